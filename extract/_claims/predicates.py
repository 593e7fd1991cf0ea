"""Reading a model's claims, and finding what they name in its source."""

import ast
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .. import _types as t
from .._compiler.program import Function
from .._errors import ExtractError, Place, Problem, refused
from .._imports.parser import parsed
from .._proof.source import ModelSource, TranslatedRule
from .._runner.mistakes import near_miss
from .parser import parse_claims
from .syntax import Claim, Condition, Name, names_in

_FORMS = "a predicate takes (layout, w) or (layout, w, k), and after `without` (layout, w, action)"


@dataclass(frozen=True)
class Predicate:
    """`extra` is what it takes after the layout and the world."""

    function: Function
    extra: Literal["k", "action"] | None


@dataclass(frozen=True)
class Claims:
    """A model's claims, in the order of the file. All that they name exists."""

    source: ModelSource
    all: tuple[Claim, ...]
    predicates: Mapping[str, Predicate]

    def rule(self, name: Name) -> TranslatedRule:
        return next(rule for rule in self.source.rules if rule.name == name.text)

    def counts_actions(self, condition: Condition | None) -> bool:
        return any(self.predicates[name.text].extra == "k" for name in names_in(condition))

    def skipped(self, laid_out: Collection[int]) -> dict[str, list[int]]:
        """For each claim that names levels which have no layout, those levels."""
        missing = {c.name: [n for n in c.levels or () if n not in laid_out] for c in self.all}
        return {name: levels for name, levels in missing.items() if levels}


def levels_of(claim: Claim, laid_out: Collection[int]) -> list[int]:
    """The levels that the claim's theorem is about."""
    return [n for n in claim.levels or sorted(laid_out) if n in laid_out]


def claims_path(root: Path) -> Path:
    return root / "model" / "claims.txt"


def written_claims(root: Path) -> list[Claim]:
    path = claims_path(root)
    if not path.exists() and not path.is_symlink():
        return []
    try:
        return parse_claims(path.read_text("utf-8-sig"), path)
    except (OSError, UnicodeDecodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise refused(f"cannot read the claims: {reason}", Place(path)) from None


def read_claims(source: ModelSource) -> Claims:
    """This has the predicates translated, so call it before `source.translation` is read."""
    claims = written_claims(source.root)
    if claims and not (source.start and source.step):
        cause = "a claim is about the runs of `start` and `step`, which the model must export"
        raise refused(cause, claims[0].place, code="no-step")
    predicates: dict[str, Predicate] = {}
    problems: list[Problem] = []
    for claim in claims:
        problems += _rule_problems(source, claim.rule) if claim.rule else ()
        for name, barred in _uses(claim):
            found = predicates.get(name.text) or _predicate(source, name)
            if isinstance(found, Problem):
                problems.append(found)
                continue
            predicates[name.text] = found
            if found.extra in barred:
                cause = f"`{name.text}` takes {'an action' if found.extra == 'action' else '`k`'}"
                problems.append(_misfit(f"{cause}, and there is none here", name))
    if problems:
        raise ExtractError(*problems)
    return Claims(source, tuple(claims), predicates)


def _uses(claim: Claim) -> Iterator[tuple[Name, tuple[str, ...]]]:
    """Each predicate, with the arguments that it cannot have in its place."""
    timeless = ("action", "k") if claim.is_over_time else ("action",)
    yield from ((name, timeless) for name in names_in(claim.condition))
    yield from ((name, ("k",)) for name in names_in(claim.banned))
    for condition in (claim.premise, claim.goal, claim.helper):
        yield from ((name, timeless) for name in names_in(condition))


def _misfit(cause: str, name: Name, hint: str = _FORMS) -> Problem:
    return Problem(cause, name.place, hint, "bad-predicate")


def _predicate(source: ModelSource, name: Name) -> Predicate | Problem:
    compiler = source.compiler
    if not compiler.defines(source.path, name.text):
        return _unknown_predicate(source, name)
    parameters = list(compiler.parameters(source.path, name.text))
    if len(parameters) not in (2, 3):
        return _misfit(f"`{name.text}` is not a function of two or three parameters", name)
    extra: Literal["k", "action"] | None = None
    types = [source.layout, source.world]
    if len(parameters) == 3:
        extra = "k" if parameters[2] == "k" else "action"
        types.append(t.INT if extra == "k" else source.act)
    function = compiler.function(source.path, name.text, types)
    # A world or a tuple would count as true, and the claim would say nothing.
    if function.result not in (t.BOOL, t.NEVER):
        cause = f"`{name.text}` returns {function.result}"
        return _misfit(cause, name, "a predicate returns True or False")
    return Predicate(function, extra)


def _unknown_predicate(source: ModelSource, name: Name) -> Problem:
    defined = {
        node.name: path.relative_to(source.root).as_posix()
        for path in sorted(source.path.parent.rglob("*.py"))
        for node in _statements(path)
        if isinstance(node, ast.FunctionDef)
    }
    exported = [other for other in defined if source.compiler.defines(source.path, other)]
    if name.text in defined:
        hint = f"it is in {defined[name.text]}: import it in model/__init__.py"
    elif any(rule.name == name.text for rule in source.rules):
        hint = f"it is a rule: write `rule {name.text} holds`"
    elif nearest := near_miss(name.text, exported) or near_miss(name.text, defined):
        hint = f"did you mean `{nearest}`?"
    else:
        hint = f"define `def {name.text}(layout, w) -> bool`, and import it in model/__init__.py"
    return Problem(f"the model exports no `{name.text}`", name.place, hint, "unknown-name")


def _statements(path: Path) -> list[ast.stmt]:
    try:
        return parsed(path).body
    except ExtractError:
        return []


def _rule_problems(source: ModelSource, name: Name) -> Iterator[Problem]:
    names = [rule.name for rule in source.rules]
    if name.text in source.python_only:
        cause = f"the rule {name.text} is PYTHON_ONLY, so nothing can be proved of it"
        yield Problem(cause, name.place, code="python-only")
    elif name.text not in names:
        nearest = near_miss(name.text, names)
        hint = f"did you mean `{nearest}`?" if nearest else "a rule is a file in model/rules/"
        yield Problem(f"the model has no rule `{name.text}`", name.place, hint, "unknown-name")
