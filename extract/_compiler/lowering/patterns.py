"""The `match` statement."""

import ast
from dataclasses import replace
from functools import partial

from ... import _types as t
from .. import ir
from ..ir import Term
from ..lattice import is_fixed, is_lazy
from ..library.classes import is_instance
from ..library.comparison import equal, identical
from ..refusals import mistyped, unsupported
from ..sources.scopes import temporary
from . import ownership
from .builder import Builder, Ends, Given
from .cases import plain, split, split_constants
from .conditions import Case, Test, attempt_test, every, first_match, narrow, some
from .conversion import items_of
from .environment import Binding, End


def match_statement(b: Builder, statement: ast.Match) -> None:
    subject = _held(b, b.expression(statement.subject))
    key, start = temporary("subject", statement), b.here()
    b.live |= {key}
    alternatives = []
    for end, value in narrow(b, statement.subject, subject, split(b, subject)):
        b.resume(end)
        outcomes = narrow(b, statement.subject, value, split_constants(b, value))
        alternatives += [End(e.hole, {**e.variables, key: Binding(v)}) for e, v in outcomes]

    def tested(case: ast.match_case) -> tuple[Ends, Ends]:
        tests: list[Test] = [partial(_matches, b, case.pattern, b.variables[key].term)]
        return every(b, tests + [partial(b.test, guard) for guard in [case.guard] if guard])

    cases: list[Case] = [(partial(tested, case), case.body) for case in statement.cases]
    first_match(b, start, alternatives, [*cases, (None, [])])


def _held(b: Builder, value: Term) -> Term:
    """Several names may capture the subject's parts, so none of them is fresh."""
    if isinstance(value, ir.Build):
        return replace(value, items=tuple(_held(b, item) for item in value.items))
    return b.kept(b.atom(value))


def _matches(b: Builder, pattern: ast.pattern, value: Term) -> tuple[Ends, Ends]:
    value = plain(b, value)
    match pattern:
        case ast.MatchAs(None, name):
            return _captured(b, name, value)
        case ast.MatchValue(node):
            return b.branch(equal(b, value, b.expression(node)))
        case ast.MatchSingleton(constant):
            return b.branch(identical(b, value, ir.constant(constant)))
    true: Ends = []
    false: Ends = []
    for end, alternative in split(b, b.atom(value) if not isinstance(value, ir.Build) else value):
        yes, no = attempt_test(b, end, partial(_matches_one, b, pattern, alternative))
        true, false = true + yes, false + no
    return true, false


def _captured(b: Builder, name: str | None, value: Term) -> tuple[Ends, Ends]:
    if name:
        ownership.bind(
            b, name, b.retyped(value, value.type) if isinstance(value, ir.Var) else value
        )
    return [b.here()], []


def _matches_one(b: Builder, pattern: ast.pattern, value: Term) -> tuple[Ends, Ends]:
    match pattern:
        case ast.MatchAs(ast.pattern() as inner, name):
            return every(
                b, [partial(_matches, b, inner, value), partial(_captured, b, name, value)]
            )
        case ast.MatchOr(alternatives):
            return some(b, [partial(_matches, b, inner, value) for inner in alternatives])
        case ast.MatchClass():
            return _matches_class(b, pattern, plain(b, value))
        case ast.MatchSequence(patterns):
            return _matches_sequence(b, patterns, value)
    raise unsupported("a mapping pattern", "test the keys with `in`", pattern)


def _all_match(b: Builder, pairs: list[tuple[ast.pattern, Term]]) -> tuple[Ends, Ends]:
    """Python binds the names only once the whole pattern has matched."""
    before = dict(b.variables)
    true, false = every(b, [partial(_matches, b, pattern, value) for pattern, value in pairs])
    kept = [{key: before[key] for key in before if key in end.variables} for end in false]
    return true, [End(end.hole, variables) for end, variables in zip(false, kept, strict=True)]


def _matches_class(b: Builder, pattern: ast.MatchClass, value: Term) -> tuple[Ends, Ends]:
    if not is_instance(b, value.type, pattern.cls):
        return [], [b.here()]
    parts = [value]
    if isinstance(value.type, t.Record):
        found = b.instances.annotations.classes[value.type]
        parts = [] if found.keyword_only else items_of(b, value)
    if len(pattern.patterns) > len(parts):
        raise mistyped(f"{value.type} has fewer positional fields", "name the fields", pattern)
    named = [b.expression(ast.Attribute(Given(value), name)) for name in pattern.kwd_attrs]
    positional = zip(pattern.patterns, parts, strict=False)
    return _all_match(b, [*positional, *zip(pattern.kwd_patterns, named, strict=True)])


def _matches_sequence(b: Builder, patterns: list[ast.pattern], value: Term) -> tuple[Ends, Ends]:
    type_ = value.type
    stars = [at for at, pattern in enumerate(patterns) if isinstance(pattern, ast.MatchStar)]
    if is_lazy(type_) or not (is_fixed(type_) or isinstance(type_, t.Sequence)):
        return [], [b.here()]
    length = b.apply(b.instances.builtin("len"), value)
    wanted = ast.Constant(len(patterns) - len(stars))
    comparison = ast.Compare(Given(length), [ast.GtE() if stars else ast.Eq()], [wanted])

    def item(at: int, pattern: ast.pattern) -> tuple[ast.pattern, Term]:
        behind = at - len(patterns)
        if not isinstance(pattern, ast.MatchStar):
            index = ast.Constant(behind if stars and at > stars[0] else at)
            return pattern, b.expression(ast.Subscript(Given(value), index))
        if pattern.name is None:
            return ast.MatchAs(None, None), value
        middle = ast.Slice(ast.Constant(at), ast.Constant(behind + 1 or None), None)
        listed = b.apply(b.instances.builtin("list"), value)
        return ast.MatchAs(None, pattern.name), b.expression(ast.Subscript(Given(listed), middle))

    def items() -> tuple[Ends, Ends]:
        return _all_match(b, [item(at, pattern) for at, pattern in enumerate(patterns)])

    return every(b, [partial(b.test, comparison), items])
