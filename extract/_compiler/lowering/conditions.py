"""Tests, and what they reveal about types.

To narrow a variable, its alternatives are split first and the test is lowered in each, where it
is mostly constant. So Lean's type checker confirms every narrowing.
"""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ... import _types as t
from ..._types import Type
from .. import ir
from ..ir import Term
from ..library.comparison import truth
from ..sources.scopes import is_local, written
from .builder import Builder, Ends, Outcomes
from .cases import has_cases, plain, split, split_constants
from .environment import Binding, End
from .joins import condense

Test = Callable[[], tuple[Ends, Ends]]
Case = tuple[Test | None, list[ast.stmt]]


def path_key(node: ast.expr) -> str | None:
    """The key of a variable, or of a path into one, that a test can narrow."""
    match node:
        case ast.Name(name) if is_local(name):
            return name
        case ast.Attribute(value, attribute) if owner := path_key(value):
            return f"{owner}.{attribute}"
        case ast.Subscript(value, ast.Constant(int() | str() as key)) if owner := path_key(value):
            return f"{owner}.item{key!r}"
    return None


def narrow(b: Builder, node: ast.expr, whole: Term, outcomes: Outcomes) -> Outcomes:
    """Records in each end that the expression has the value given there."""
    key = node.target.id if isinstance(node, ast.NamedExpr) else path_key(node)
    if key is None or (len(outcomes) == 1 and outcomes[0][1] is whole):
        return outcomes
    narrowed = []
    for end, value in outcomes:
        binding = end.variables.get(key, Binding(whole))
        if isinstance(value, ir.Var) and not value.name:
            value.name = written(key.rpartition(".")[2]).replace("'", "")
        known = replace(binding, term=b.kept(value), narrowed_from=binding.original)
        narrowed.append((End(end.hole, {**end.variables, key: known}), value))
    return narrowed


def test(b: Builder, node: ast.expr) -> tuple[Ends, Ends]:
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            true, false = b.test(operand)
            return false, true
        case ast.BoolOp(operator, values):
            tests: list[Test] = [partial(b.test, value) for value in values]
            return every(b, tests) if isinstance(operator, ast.And) else some(b, tests)
    if is_boolean(b, node):
        node = _after_walrus(b, node)
    start = b.here()
    if is_boolean(b, node):
        true, false = [], []
        for end in _split_subject(b, node):
            yes, no = attempt_test(b, end, lambda: b.branch(b.expression(node)))
            true, false = true + yes, false + no
    else:
        true, false = ([end for end, _ in side] for side in _by_truth(b, node))
    return condense(b, start, true, false)


def attempt_test(b: Builder, end: End, lower: Test) -> tuple[Ends, Ends]:
    results: list[tuple[Ends, Ends]] = [([], [])]
    b.attempt(end, lambda: results.append(lower()))
    return results[-1]


def _in_turn(b: Builder, start: End, tests: list[Test]) -> tuple[Ends, Ends]:
    true, false = [start], []
    for lower in tests:
        true, failed = attempt_test(b, start, _once_merged(b, start, true, lower))
        false += failed
    return true, false


def every(b: Builder, tests: list[Test]) -> tuple[Ends, Ends]:
    start = b.here()
    return condense(b, start, *_in_turn(b, start, tests))


def some(b: Builder, tests: list[Test]) -> tuple[Ends, Ends]:
    def negated(lower: Test) -> Test:
        return lambda: lower()[::-1]

    start = b.here()
    false, true = _in_turn(b, start, [negated(lower) for lower in tests])
    return condense(b, start, true, false)


def is_boolean(b: Builder, node: ast.expr) -> bool:
    """Whether the syntax alone shows that this gives a bool."""
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
        case ast.BoolOp():
            return all(is_boolean(b, value) for value in node.values)
        case ast.Call(ast.Name("isinstance")):
            return b.instances.modules.external(b.module, node.func) == "isinstance"
    return False


def _subjects(node: ast.expr) -> list[ast.expr]:
    """The paths whose alternatives a test tells apart, the outermost first."""
    match node:
        case ast.Call(ast.Name("isinstance"), [subject, _]):
            pass
        case ast.Compare(subject, [ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()], [_]):
            pass
        case ast.Compare(subject, [ast.In() | ast.NotIn()], [ast.Tuple() | ast.List() | ast.Set()]):
            pass
        case _:
            return []
    owners = [subject.value] if isinstance(subject, ast.Attribute | ast.Subscript) else []
    return [path for path in [*owners, subject] if path_key(path)]


def _split_subject(b: Builder, node: ast.expr, *, constants: bool = False) -> Ends:
    against = node.comparators[0] if isinstance(node, ast.Compare) else None
    about_none = isinstance(against, ast.Constant) and against.value is None
    paths = _subjects(node)
    for path in paths:
        whole, is_subject = b.expression(path), path is paths[-1]
        is_union = isinstance(getattr(whole.type, "value", whole.type), t.Union)
        if is_subject and constants and isinstance(whole.type, t.Enum | t.Choice):
            outcomes = split_constants(b, whole)
        elif is_union or (has_cases(whole) and is_subject and (about_none or not against)):
            outcomes = split(b, whole, deep=not (about_none and is_subject and not constants))
        else:
            continue
        return [end for end, _ in narrow(b, path, whole, outcomes)]
    return [b.here()]


def _after_walrus(b: Builder, node: ast.expr) -> ast.expr:
    """Assigns the `x` of `(x := ...) is None`, and gives the same test on that name."""
    if not (isinstance(node, ast.Compare) and isinstance(walrus := node.left, ast.NamedExpr)):
        return node
    b.expression(walrus)
    name = ast.copy_location(ast.Name(walrus.target.id, ast.Load()), walrus)
    return ast.copy_location(ast.Compare(name, node.ops, node.comparators), node)


def _by_truth(b: Builder, node: ast.expr, hint: Type | None = None) -> tuple[Outcomes, Outcomes]:
    whole = b.expression(node, hint)
    true: Outcomes = []
    false: Outcomes = []
    for end, value in narrow(b, node, whole, split(b, whole, deep=False)):
        b.resume(end)
        if value.type == t.BOOL:
            yes, no = b.branch(value)
            true += [(end, ir.constant(True)) for end in yes]
            false += [(end, ir.constant(False)) for end in no]
        else:
            value = b.atom(plain(b, value))
            yes, no = b.branch(truth(b, value))
            true += [(end, value) for end in yes]
            false += [(end, value) for end in no]
    return true, false


def truth_value(b: Builder, node: ast.expr) -> Term:
    """`bool(node)`, without asking the operands of `and` and `or` to share a type."""
    start = b.here()
    true, false = b.test(node)
    return b.choose(start, [(end, ir.constant(end in true)) for end in [*true, *false]])


def boolean_operation(b: Builder, node: ast.BoolOp, hint: Type | None) -> Term:
    start, is_and = b.here(), isinstance(node.op, ast.And)
    (first, *others), reads = node.values, dict(b.reads)
    if is_boolean(b, first):
        yes, no = b.test(first)
        true: Outcomes = [(end, ir.constant(True)) for end in yes]
        false: Outcomes = [(end, ir.constant(False)) for end in no]
    else:
        true, false = _by_truth(b, first, hint)
    going, decided = (true, false) if is_and else (false, true)
    rest = ast.copy_location(ast.BoolOp(node.op, others), node) if others[1:] else others[0]
    b.reads, first_reads = reads, b.reads
    last = b.after(start, [end for end, _ in going], lambda: b.expression(rest, hint))
    b.reads |= {name: held | b.reads.get(name, held) for name, held in first_reads.items()}
    return b.choose(start, last + decided)


def conditional(b: Builder, node: ast.IfExp, hint: Type | None) -> Term:
    start = b.here()
    true, false = b.test(node.test)
    yes = b.after(start, true, lambda: b.expression(node.body, hint))
    return b.choose(start, yes + b.after(start, false, lambda: b.expression(node.orelse, hint)))


def if_statement(b: Builder, statement: ast.If) -> None:
    start, chain = b.here(), [statement]
    subjects = [path_key(path) for path in _subjects(statement.test)]
    while len(chain[-1].orelse) == 1 and isinstance(following := chain[-1].orelse[0], ast.If):
        if not subjects or subjects != [path_key(path) for path in _subjects(following.test)]:
            break
        chain.append(following)
    alternatives = _split_subject(b, statement.test, constants=True) if chain[1:] else [start]
    cases: list[Case] = [(partial(b.test, link.test), link.body) for link in chain]
    first_match(b, start, alternatives, [*cases, (None, chain[-1].orelse)])


def first_match(b: Builder, start: End, alternatives: Ends, cases: list[Case]) -> None:
    """Runs the body of the first case whose test holds. The last case has no test."""
    live_after, finished = b.live_after, []
    waiting = [(alternative, [alternative]) for alternative in alternatives]
    for lower, body in cases:
        if lower is None:
            true = [end for _, ends in waiting for end in ends]
        else:
            true = []
            for position, (top, ends) in enumerate(waiting):
                yes, no = attempt_test(b, top, _once_merged(b, top, ends, lower))
                true += yes
                waiting[position] = (top, no)
        if not body:
            finished += true
            continue
        for end in b.attempt(start, partial(b.merge, start, true)):
            finished += b.attempt(end, partial(b.block, body))
    b.merge(start, finished, live_after)


def _once_merged(b: Builder, top: End, ends: Ends, lower: Test) -> Test:
    def merged() -> tuple[Ends, Ends]:
        b.merge(top, ends)
        return lower()

    return merged
