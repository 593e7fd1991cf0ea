"""The model's rules, types and functions, each as Python beside the Lean that it became."""

import ast
import inspect
import tokenize
from dataclasses import dataclass, field
from pathlib import Path

from .._check.verdicts import RuleVerdict
from .._compiler.program import Declaration
from .._imports.parser import parsed
from .._proof.source import ModelSource
from .._runner.importer import without_prefix
from .._runner.model import Rule
from .subject import Subject


@dataclass(frozen=True)
class Pair:
    name: str
    place: str
    description: str
    python: str
    # None where there is no translation.
    lean: str | None
    # The other pairs that it uses.
    uses: tuple[str, ...] = ()


@dataclass
class Sources:
    rules: list[tuple[Rule, RuleVerdict, Pair]] = field(default_factory=list)
    types: list[Pair] = field(default_factory=list)
    functions: list[Pair] = field(default_factory=list)


def sources_of(subject: Subject) -> Sources:
    source = subject.job.source if subject.job else None
    found = definitions_of(source) if source else Sources(types=_untranslated_types(subject))
    for rule in subject.project.model.rules:
        pair = rule_pair(source, rule.path, subject.name_of(rule.path), rule.description)
        found.rules.append((rule, subject.verdict.rules[rule.name], pair))
    return found


def rule_pair(source: ModelSource | None, path: Path, place: str, description: str) -> Pair:
    declared = {d.name: d for d in source.translation.declarations} if source else {}
    translated = _rule_functions(source) if source else {}
    own = [declared[name] for name, rule in translated.items() if rule == path.stem]
    with tokenize.open(path) as file:
        python = _without_preamble(path, file.read())
    lean = "\n\n".join(one.opening + one.code for one in own) or None
    uses = dict.fromkeys(name for d in own for name in d.uses if name not in translated)
    return Pair(path.stem, place, description, python, lean, (*uses,))


def definitions_of(source: ModelSource) -> Sources:
    """All but the rules."""
    found, in_rules = Sources(), set(_rule_functions(source))
    for declaration in source.translation.declarations:
        if declaration.name not in in_rules:
            group = found.types if declaration.kind == "type" else found.functions
            group.append(_pair(declaration, in_rules))
    # The model's own types come before the toolkit's, and before those that have no name in Python.
    found.types.sort(key=lambda pair: not pair.python or pair.place.startswith("extract/"))
    return found


def _rule_functions(source: ModelSource) -> dict[str, str]:
    """The rule to which each belongs."""
    return {one.name: rule.name for rule in source.rules for one in (rule.scope, rule.holds)}


def _without_preamble(path: Path, python: str) -> str:
    """Without the docstring and the imports, so that the code stands level with its Lean."""
    end = 0
    for statement in parsed(path, python).body:
        match statement:
            case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
                end = statement.end_lineno or end
            case _:
                return "\n".join(python.split("\n")[min(end, statement.lineno - 1) :])
    return python


def _pair(declaration: Declaration, hidden: set[str]) -> Pair:
    origin = declaration.origin
    return Pair(
        name=declaration.name,
        place=f"{origin.path}:{origin.line}" if origin and origin.path else "",
        description=(origin and origin.doc) or ", ".join(f"`{one}`" for one in declaration.members),
        python=declaration.python,
        lean=declaration.opening + declaration.code,
        uses=tuple(name for name in declaration.uses if name not in hidden),
    )


def _untranslated_types(subject: Subject) -> list[Pair]:
    model, pairs = subject.project.model, []
    for kind in filter(None, (model.layout_type, model.world_type)):
        # The model's modules are not in `sys.modules`, where `inspect` would look for the source.
        hints = inspect.get_annotations(kind)
        lines = (f"    {name}: {_annotation(hint)}" for name, hint in hints.items())
        python = "\n".join([f"class {kind.__name__}:", *lines])
        pairs.append(Pair(kind.__name__, "", "", python, None))
    return pairs


def _annotation(hint: object) -> str:
    return without_prefix(hint if isinstance(hint, str) else inspect.formatannotation(hint))
