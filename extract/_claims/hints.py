"""A claim's own words, as templates for the invariants of loops.

A loop mostly keeps what the claim says of the world, with its variables in the place of fields.
"""

import ast
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice, product, starmap
from typing import Final

from .. import _types as t
from .._induction.outline import Outline
from .._induction.sites import Part, Site
from .._induction.templates import Template, of_law, replaced, written
from .statements import Stated
from .syntax import names_in

_FIELD: Final = "_field"
_MOST_FIELDS: Final = 3
_MOST_TEMPLATES: Final = 80


def templates(
    stated: Stated, invariant: Sequence[str], outline: Outline, *, only_whole: bool = False
) -> list[Template]:
    """Of every expression in the claim and its invariant, or only of their conjuncts."""
    types = {name: one.type for name, one in outline.inputs.items()}
    moving = {site.variables[name] for site in outline.sites.values() for name in site.moving}
    fields = getattr(types["w"], "fields", {})
    held = {name: kind for name, kind in fields.items() if any(_fits(x, kind) for x in moving)}
    laws = list(_laws(stated, invariant))
    wholes = {ast.unparse(one) for law in laws for one in _conjuncts(law.body[-1])}
    every = dict.fromkeys(one for law in laws for one in of_law(law, types, t.NEVER))
    said = [one for one in every if one.text in wholes or not only_whole]
    found = (one for size in range(_MOST_FIELDS + 1) for x in said for one in _holed(x, held, size))
    return list(islice(dict.fromkeys(found), _MOST_TEMPLATES))


def echoes(hints: Sequence[Template], site: Site) -> Iterator[Part]:
    """The templates with the site's own variables: for a field, its namesake if there is one."""

    def fillers(hole: str, kind: t.Type) -> list[str]:
        alike = [name for name in site.state if _fits(site.variables[name], kind)]
        if not hole.endswith(_FIELD):
            return [*alike, hole]
        return [name] if (name := hole.removesuffix(_FIELD)) in alike else alike

    for hint in hints:
        names = [name for name, _ in hint.holes]
        for chosen in islice(product(*starmap(fillers, hint.holes)), _MOST_TEMPLATES):
            text = replaced(hint.text, dict(zip(names, chosen, strict=True)))
            yield Part(site.name, written(text))


def _fits(variable: t.Type, field: t.Type) -> bool:
    """A loop may hold a tuple as a list, and a set as a frozenset."""
    are_alike = isinstance(variable, t.Container) and type(variable) is type(field)
    return variable == field or (are_alike and variable.parts == field.parts)


def _conjuncts(node: ast.AST | None) -> Iterator[ast.AST]:
    match node:
        case ast.Return(value):
            yield from _conjuncts(value)
        case ast.BoolOp(ast.And(), values):
            yield from (one for value in values for one in _conjuncts(value))
        case ast.expr():
            yield node


def _laws(stated: Stated, invariant: Sequence[str]) -> Iterator[ast.FunctionDef]:
    claims, claim = stated.claims, stated.claim
    texts = [f"return {text}" for text in invariant]
    conditions = (claim.condition, claim.helper, claim.premise, claim.goal)
    wanted = {claims.predicates[x.text].function.name for c in conditions for x in names_in(c)}
    for declaration in claims.source.translation.declarations:
        with suppress(SyntaxError):
            match (
                declaration.name in wanted and ast.parse(textwrap.dedent(declaration.python)).body
            ):
                case [ast.FunctionDef(args=ast.arguments(args=[layout, w, *_]), body=body)]:
                    renamed = {layout.arg: "layout", w.arg: "w"}
                    texts.append(replaced("\n".join(map(ast.unparse, body)), renamed))
                    if isinstance(last := body[-1], ast.Return) and last.value:
                        texts.append(replaced(f"if {ast.unparse(last.value)}: pass", renamed))
    for text in texts:
        law = ast.parse(f"def law(_, layout, w):\n{textwrap.indent(text, ' ')}").body[0]
        assert isinstance(law, ast.FunctionDef)
        yield law


def _holed(template: Template, fields: Mapping[str, t.Type], size: int) -> Iterator[Template]:
    """With so many of these fields of `w` as holes."""

    def field_of(node: ast.AST) -> str | None:
        match node:
            case ast.Attribute(ast.Name("w"), name) | ast.Subscript(
                ast.Name("w"), ast.Constant(name)
            ):
                return name if isinstance(name, str) and name in fields else None
        return None

    class Holes(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            if (name := field_of(node)) in chosen:
                return ast.Name(f"{name}{_FIELD}", ast.Load())
            return self.generic_visit(node)

    read = dict.fromkeys(filter(None, map(field_of, ast.walk(ast.parse(template.text)))))
    for chosen in combinations(read, size):
        tree = Holes().visit(ast.parse(template.text))
        left = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        holes = [*template.holes, *((f"{name}{_FIELD}", fields[name]) for name in chosen)]
        yield Template(ast.unparse(tree), tuple(hole for hole in holes if hole[0] in left))
