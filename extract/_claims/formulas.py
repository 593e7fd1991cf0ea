"""The Python expressions that a finding holds, as Lean definitions.

They are translated in a second run of the compiler, so that the model's own Lean stays as it is
whatever is found. They only help a proof, so none of this is trusted.
"""

import ast
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Final

from .. import _types as t
from .._compiler.program import Declaration, Function, Translation
from .._errors import ExtractError
from .._induction.outline import Outline
from .._induction.sites import Part, parameters
from .._proof.source import ModelSource
from .._vocabulary.actions import Click, Key, OffGridClick
from .findings import Finding
from .outlines import Recompiled, outline_of
from .statements import Stated
from .syntax import Claim

VOCABULARY: Final = {kind.__name__: kind for kind in (Click, Key, OffGridClick)}
_LONGEST: Final = 2000
_MOST: Final = 200


class Untranslatable(Exception):
    pass


@dataclass(frozen=True)
class Formulas:
    """Terms that mention `layout`, `w` and `k`, and the declarations in `Model` that they need."""

    facts: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    lean: str = ""
    imports: tuple[str, ...] = ()
    # For a finding that has `loops`: what a `Stepper` is made of.
    looped: tuple[Translation, Outline, Mapping[Part, Function]] | None = None


def counter_of(claim: Claim) -> str:
    """What an expression calls Lean's `k`."""
    return "wait" if claim.within else "k"


def model_files(source: ModelSource) -> list[Path]:
    """Where a name in an expression is looked for, in order."""
    files = (path for path in source.compiler.files if path.is_relative_to(source.root))
    return sorted((p for p in files if p.is_file()), key=lambda p: (p != source.path, p.parts))


def formulas_of(stated: Stated, finding: Finding, namespace: str) -> Formulas:
    texts = finding.invariant, finding.moves, finding.measures
    if not any(texts) and finding.loops is None:
        return Formulas()
    source, counter = stated.claims.source, counter_of(stated.claim)
    try:
        return _translated(source, namespace, counter, *texts, finding.loops)
    except ExtractError as error:
        raise Untranslatable(error.problems[0].cause) from None


@lru_cache(maxsize=256)
def _translated(
    source: ModelSource,
    namespace: str,
    counter: str,
    invariant: tuple[str, ...],
    moves: tuple[str, ...],
    measures: tuple[str, ...],
    loops: tuple[Part, ...] | None,
) -> Formulas:
    again = (recompiled := Recompiled.of(source)).source
    state = {"layout": again.layout, "w": again.world}
    groups = {
        "fact": (invariant, state | {counter: t.INT}, t.BOOL),
        "move": (moves, state, again.act),
        "measure": (measures, state, t.INT),
    }
    trees = [_parsed(text) for text in (*invariant, *moves, *measures)]
    if len(trees) + len(loops or ()) > _MOST:
        raise Untranslatable(f"there are over {_MOST} expressions")
    lines = [*_imports(source, trees, {*state, counter})] + [
        f"def found_{word}_{n}({', '.join(types)}): return {ast.unparse(_parsed(text))}"
        for word, (texts, types, _) in groups.items()
        for n, text in enumerate(texts, 1)
    ]
    with tempfile.TemporaryDirectory(prefix="extract-") as folder:
        (path := Path(folder) / "found.py").write_text("\n".join(lines), encoding="utf-8")
        made = [
            [
                again.compiler.function(
                    path,
                    f"found_{word}_{n}",
                    [*types.values()],
                    result,
                )
                for n in range(1, len(texts) + 1)
            ]
            for word, (texts, types, result) in groups.items()
        ]
        parts = {
            part: _part(source, recompiled, part, Path(folder) / f"found_part_{n}.py")
            for n, part in enumerate(loops or (), 1)
        }
        translation = again.translation
    old = {one.name: one.code for one in source.translation.declarations}
    if any(old.get(one.name, one.code) != one.code for one in translation.declarations):
        raise Untranslatable("with them, the model is translated in another way")
    variants = (function for part, function in parts.items() if part.is_variant)
    if any(function.fails for function in (*made[1], *made[2], *variants)):
        raise Untranslatable("a move, a measure or a variant can raise")
    new = tuple(replace(d, origin=None) for d in translation.declarations if d.name not in old)
    own = {one.name: f"{namespace}.{one.name}" for one in new}

    def call(function: Function) -> str:
        return f"Model.{own[function.name]} layout w"

    text = replace(translation, declarations=new).text.strip()
    return Formulas(
        facts=tuple(f"{call(one)} k = {'.ok ' * one.fails}true" for one in made[0]),
        moves=tuple(map(call, made[1])),
        measures=tuple(map(call, made[2])),
        roots=tuple(own[function.name] for group in made for function in group),
        declarations=tuple(
            replace(one, name=own[one.name], uses=tuple(own.get(name, name) for name in one.uses))
            for one in new
        ),
        lean=f"namespace Model.{namespace}\n\n{text}\n\nend Model.{namespace}",
        imports=tuple(translation.imports),
        looped=None if loops is None else (translation, recompiled.outline(), parts),
    )


def _part(source: ModelSource, recompiled: Recompiled, part: Part, path: Path) -> Function:
    tree = _parsed(part.text)
    if (site := outline_of(source).sites.get(part.site)) is None:
        raise Untranslatable(f"the model has no loop {part.site!r:.60}")
    names = parameters(part, site)
    lines = [*_imports(source, [tree], {*site.variables})]
    lines.append(f"def {path.stem}({', '.join(names)}): return {ast.unparse(tree)}")
    path.write_text("\n".join(lines), encoding="utf-8")
    types = [recompiled.ported(site.variables[name]) for name in names]
    result = t.INT if part.is_variant else t.BOOL
    return recompiled.source.compiler.function(path, path.stem, types, result)


def _parsed(text: str) -> ast.expr:
    if len(text) > _LONGEST:
        raise Untranslatable(f"an expression has over {_LONGEST:,} characters")
    try:
        return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Untranslatable(f"{text!r:.60} is no Python expression") from None


def _imports(source: ModelSource, trees: list[ast.expr], given: set[str]) -> Iterator[str]:
    names = {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
    files = model_files(source)
    for name in sorted(names - given):
        if home := next((path for path in files if source.compiler.defines(path, name)), None):
            dotted = ".".join(home.relative_to(source.root).with_suffix("").parts)
            yield f"from {dotted.removesuffix('.__init__')} import {name}"
        elif name in VOCABULARY:
            yield f"from extract import {name}"
