"""Tests, and what they reveal about types.

To narrow a variable, its alternatives are split first and the test is lowered in each, where it
is mostly constant. So Lean's type checker confirms every narrowing.
"""

import ast
from collections.abc import Callable
from functools import partial

from ... import _types as t
from ..._types import Type
from ..emitter.cases import has_cases, narrow, plain, split, split_constants
from ..emitter.environment import End, Ends, Outcomes
from ..emitter.joins import condense
from ..ir import terms as ir
from ..ir.runtime import logic
from ..ir.terms import Term
from ..lattice import is_fixed
from ..library.comparison import truth
from ..syntax import nodes
from .frames import Inferrer
from .names import external

Test = Callable[[], tuple[Ends, Ends]]
Case = tuple[Test | None, list[ast.stmt]]

_NARROWING = ("isinstance", nodes.IS_SEQUENCE)


def _peeked(b: Inferrer, node: ast.expr) -> Term | None:
    """A variable's value, or a part of it that cannot be replaced. A test can narrow it."""
    if isinstance(node, ast.Name):
        binding = b.variables.get(b.frame.key(node.id))
        return binding.term if binding and not binding.is_function else None
    if not isinstance(node, ast.Attribute | ast.Subscript):
        return None
    if (owner := _peeked(b, node.value)) is None or owner.type.is_mutable:
        return None
    key = node.attr if isinstance(node, ast.Attribute) else getattr(node.slice, "value", None)
    fields = list(getattr(owner.type, "fields", ()))
    if key in fields and getattr(owner.type, "is_mapping", False) == isinstance(
        node, ast.Subscript
    ):
        return b.part(owner, fields.index(key))
    if is_fixed(owner.type) and type(key) is int and key < len(t.parts(owner.type)):
        return b.part(owner, key)
    return None


def _branch(b: Inferrer, condition: Term) -> tuple[Ends, Ends]:
    """After a refusal both sides are examined."""
    is_refused = condition.type == t.REFUSED
    if not is_refused and condition.type != t.BOOL:
        condition, b.numpy_tests = truth(b, condition), b.numpy_tests + 1
    return b.branch(ir.Apply(t.BOOL, logic.NOT, (ir.constant(True),)) if is_refused else condition)


def test(b: Inferrer, node: ast.expr) -> tuple[Ends, Ends]:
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
            yes, no = attempt_test(b, end, lambda: _branch(b, b.expression(node)))
            true, false = true + yes, false + no
    else:
        true, false = ([end for end, _ in side] for side in _by_truth(b, node))
    return condense(b, start, true, false)


def attempt_test(b: Inferrer, end: End, write: Test) -> tuple[Ends, Ends]:
    results: list[tuple[Ends, Ends]] = [([], [])]
    b.attempt(end, lambda: results.append(write()))
    return results[-1]


def _in_turn(b: Inferrer, start: End, tests: list[Test]) -> tuple[Ends, Ends]:
    true, false = [start], []
    for write in tests:
        true, failed = attempt_test(b, start, _once_merged(b, start, true, write))
        false += failed
    return true, false


def every(b: Inferrer, tests: list[Test]) -> tuple[Ends, Ends]:
    start = b.here()
    return condense(b, start, *_in_turn(b, start, tests))


def some(b: Inferrer, tests: list[Test]) -> tuple[Ends, Ends]:
    def negated(write: Test) -> Test:
        return lambda: write()[::-1]

    start = b.here()
    false, true = _in_turn(b, start, [negated(write) for write in tests])
    return condense(b, start, true, false)


def is_boolean(b: Inferrer, node: ast.expr) -> bool:
    """Whether the syntax alone shows that this gives a bool."""
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
        case ast.BoolOp():
            return all(is_boolean(b, value) for value in node.values)
        case ast.Call(ast.Name()):
            return external(b, node.func) in (*_NARROWING, nodes.HOLDS, nodes.HAS)
    return False


def _subjects(b: Inferrer, node: ast.expr) -> list[ast.expr]:
    """The paths whose alternatives a test tells apart, the outermost first."""
    match node:
        case ast.Call(callee, [subject, *_]) if external(b, callee) in _NARROWING:
            pass
        case ast.Compare(subject, [ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()], [_]):
            pass
        case ast.Compare(subject, [ast.In() | ast.NotIn()], [ast.Tuple() | ast.List() | ast.Set()]):
            pass
        case _:
            return []
    owners = [subject.value] if isinstance(subject, ast.Attribute | ast.Subscript) else []
    return [*owners, subject]


def _split_subject(b: Inferrer, node: ast.expr, *, constants: bool = False) -> Ends:
    against = node.comparators[0] if isinstance(node, ast.Compare) else None
    about_none = isinstance(against, ast.Constant) and against.value is None
    paths = _subjects(b, node)
    for path in paths:
        whole, is_subject = _peeked(b, path), path is paths[-1]
        if whole is None or isinstance(whole.type, t.Unset | t.Cell):
            continue
        is_union = isinstance(getattr(whole.type, "value", whole.type), t.Union)
        if is_subject and constants and isinstance(whole.type, t.Enum | t.Choice):
            outcomes = split_constants(b, whole)
        elif is_union or (has_cases(whole) and is_subject and (about_none or not against)):
            outcomes = split(b, whole, deep=not (about_none and is_subject and not constants))
        else:
            continue
        return [end for end, _ in narrow(whole, outcomes)]
    return [b.here()]


def _after_walrus(b: Inferrer, node: ast.expr) -> ast.expr:
    """Assigns the `x` of `(x := ...) is None`, and gives the same test on that name."""
    if not (isinstance(node, ast.Compare) and isinstance(walrus := node.left, ast.NamedExpr)):
        return node
    b.expression(walrus)
    name = ast.copy_location(ast.Name(walrus.target.id, ast.Load()), walrus)
    return ast.copy_location(ast.Compare(name, node.ops, node.comparators), node)


def _by_truth(b: Inferrer, node: ast.expr, hint: Type | None = None) -> tuple[Outcomes, Outcomes]:
    whole = b.expression(node, hint)
    true: Outcomes = []
    false: Outcomes = []
    for end, value in narrow(whole, split(b, whole, deep=False)):
        b.resume(end)
        if value.type == t.REFUSED:
            true, false = ([(end, value) for end in side] for side in _branch(b, value))
        elif value.type == t.BOOL:
            yes, no = b.branch(value)
            true += [(end, ir.constant(True)) for end in yes]
            false += [(end, ir.constant(False)) for end in no]
        else:
            value = b.atom(plain(b, value))
            yes, no = b.branch(truth(b, value))
            true += [(end, value) for end in yes]
            false += [(end, value) for end in no]
    return true, false


def boolean_operation(b: Inferrer, node: ast.BoolOp, hint: Type | None) -> Term:
    start, is_and = b.here(), isinstance(node.op, ast.And)
    first, *others = node.values
    if is_boolean(b, first):
        before, (yes, no) = b.numpy_tests, b.test(first)
        kind = t.BOOL if b.numpy_tests == before else t.NP_BOOL
        true: Outcomes = [(end, ir.Const(kind, True)) for end in yes]
        false: Outcomes = [(end, ir.Const(kind, False)) for end in no]
    else:
        true, false = _by_truth(b, first, hint)
    going, decided = (true, false) if is_and else (false, true)
    rest = ast.copy_location(ast.BoolOp(node.op, others), node) if others[1:] else others[0]
    last = b.after(start, [end for end, _ in going], lambda: b.expression(rest, hint))
    return b.choose(start, last + decided)


def conditional(b: Inferrer, node: ast.IfExp, hint: Type | None) -> Term:
    start = b.here()
    true, false = b.test(node.test)
    yes = b.after(start, true, lambda: b.expression(node.body, hint))
    return b.choose(start, yes + b.after(start, false, lambda: b.expression(node.orelse, hint)))


def if_statement(b: Inferrer, statement: ast.If) -> None:
    """A chain of tests on one value begins by splitting that value, as `match` does."""
    start, chain, about = b.here(), [statement], _about(b, statement)
    while len(chain[-1].orelse) == 1 and isinstance(following := chain[-1].orelse[0], ast.If):
        if not about or about != _about(b, following):
            break
        chain.append(following)
    if isinstance(statement, nodes.Cases):
        alternatives = _every_case(b, statement.subject)
    else:
        alternatives = _split_subject(b, statement.test, constants=True) if chain[1:] else [start]
    cases: list[Case] = [(partial(b.test, link.test), link.body) for link in chain]
    live = b.frame.live(b.frame.function.liveness.after[statement])
    _first_match(b, start, alternatives, [*cases, (None, chain[-1].orelse)], live)


def _about(b: Inferrer, link: ast.If) -> list[str]:
    paths = [link.subject] if isinstance(link, nodes.Cases) else _subjects(b, link.test)
    return [ast.dump(path) for path in paths]


def _every_case(b: Inferrer, subject: ast.expr) -> Ends:
    whole, ends = b.expression(subject), []
    for end, value in narrow(whole, split(b, whole)):
        b.resume(end)
        ends += [inner for inner, _ in narrow(value, split_constants(b, value))]
    return ends


def _first_match(
    b: Inferrer, start: End, alternatives: Ends, cases: list[Case], live: frozenset[str]
) -> None:
    """Runs the body of the first case whose test holds. The last case has no test."""
    finished = []
    waiting = [(alternative, [alternative]) for alternative in alternatives]
    for write, body in cases:
        if write is None:
            true = [end for _, ends in waiting for end in ends]
        else:
            true = []
            for position, (top, ends) in enumerate(waiting):
                yes, no = attempt_test(b, top, _once_merged(b, top, ends, write))
                true += yes
                waiting[position] = (top, no)
        if not body:
            finished += true
            continue
        for end in b.attempt(start, partial(b.merge, start, true)):
            finished += b.attempt(end, partial(b.block, body))
    b.merge(start, finished, live)


def _once_merged(b: Inferrer, top: End, ends: Ends, write: Test) -> Test:
    def merged() -> tuple[Ends, Ends]:
        b.merge(top, ends)
        return write()

    return merged
