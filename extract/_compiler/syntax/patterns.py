"""`match` as a chain of `if`."""

import ast
from collections.abc import Callable

from . import nodes
from .nodes import at, builtin

Captures = list[tuple[str, ast.expr]]
Fresh = Callable[[str], str]


def as_ifs(statement: ast.Match, fresh: Fresh) -> list[ast.stmt]:
    subject = nodes.read(statement.subject, fresh(""))
    chain: list[ast.stmt] = []
    for case in reversed(statement.cases):
        tests, captures = _tests(case.pattern, subject, fresh)
        body = case.body
        # Python binds the names once the whole pattern has matched, and before the guard.
        if case.guard:
            tests += [*(nodes.bound(value, name, value) for name, value in captures), case.guard]
        else:
            body = [*(nodes.assignment(value, name, value) for name, value in captures), *body]
        fields = (_all(case.pattern, tests), body, chain, subject)
        chain = [at(case.pattern, nodes.Cases(*fields))]  # type: ignore[arg-type, call-arg]
    return [nodes.assignment(statement, subject.id, statement.subject), *chain]


def _all(place: ast.AST, tests: list[ast.expr]) -> ast.expr:
    if len(tests) == 1:
        return tests[0]
    return at(place, ast.BoolOp(ast.And(), tests) if tests else ast.Constant(True))


def _tests(pattern: ast.pattern, value: ast.expr, fresh: Fresh) -> tuple[list[ast.expr], Captures]:
    def compared(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.expr:
        return at(pattern, ast.Compare(left, [operator], [right]))

    def number(count: int | None) -> ast.expr:
        return at(pattern, ast.Constant(count))

    def item(whole: ast.expr, index: ast.expr) -> ast.expr:
        return at(pattern, ast.Subscript(whole, index, ast.Load()))

    tests: list[ast.expr] = []
    captures: Captures = []
    parts: list[tuple[ast.pattern, ast.expr]] = []
    match pattern:
        case ast.MatchValue(wanted):
            tests.append(compared(value, ast.Eq(), wanted))
        case ast.MatchSingleton(wanted):
            tests.append(compared(value, ast.Is(), at(pattern, ast.Constant(wanted))))
        case ast.MatchAs(inner, name):
            parts += [(inner, value)] if inner else []
            captures += [(name, value)] if name else []
        case ast.MatchOr(alternatives):
            found = [_tests(alternative, value, fresh) for alternative in alternatives]
            held = {name: fresh(name.partition("#")[0]) for name, _ in found[0][1]}
            options = [
                _all(pattern, [*own, *(nodes.bound(v, held[name], v) for name, v in captured)])
                for own, captured in found
            ]
            tests.append(at(pattern, ast.BoolOp(ast.Or(), options)))
            captures += [(name, nodes.read(pattern, kept)) for name, kept in held.items()]
        case ast.MatchClass(kind, positional, names, named):
            tests.append(builtin(pattern, "isinstance", value, kind))
            for position, inner in enumerate(positional):
                parts.append((inner, builtin(pattern, nodes.POSITIONAL, value, number(position))))
            for name, inner in zip(names, named, strict=True):
                parts.append((inner, at(inner, ast.Attribute(value, name, ast.Load()))))
        case ast.MatchSequence(items):
            star = next((n for n, one in enumerate(items) if isinstance(one, ast.MatchStar)), None)
            least = number(len(items) - (star is not None))
            length = builtin(pattern, "len", value)
            tests.append(builtin(pattern, nodes.IS_SEQUENCE, value))
            tests.append(compared(length, ast.Eq() if star is None else ast.GtE(), least))
            for position, inner in enumerate(items):
                behind = position - len(items)
                if not isinstance(inner, ast.MatchStar):
                    is_after = star is not None and position > star
                    parts.append((inner, item(value, number(behind if is_after else position))))
                elif inner.name:
                    span = ast.Slice(number(position), number(behind + 1 or None), None)
                    captures.append((inner.name, item(builtin(pattern, "list", value), span)))
        case ast.MatchMapping(keys, values, rest):
            tests.append(builtin(pattern, "isinstance", value, nodes.read(pattern, "$dict")))
            tests += [compared(key, ast.In(), value) for key in keys]
            parts += [(inner, item(value, key)) for key, inner in zip(keys, values, strict=True)]
            if rest:
                captures.append((rest, builtin(pattern, "intrinsic.without", value, *keys)))
    for inner, part in parts:
        more, captured = _tests(inner, part, fresh)
        if isinstance(pattern, ast.MatchClass):
            key = ast.Constant(part.attr) if isinstance(part, ast.Attribute) else part.args[1]  # type: ignore[attr-defined]
            tests.append(builtin(pattern, nodes.HAS, value, key))
        tests, captures = tests + more, captured + captures
    return tests, captures
