"""Loading `model/rules/`: one rule a file."""

import inspect
from pathlib import Path
from types import ModuleType

from .._errors import ExtractError, Place, Problem
from .crashes import USER_ERRORS, Crash
from .importer import Importer
from .mistakes import checked_function, described, mistake, near_miss
from .model import Function, Rule

PARAMETERS = ("w", "action", "nw", "ctx")
READINGS = ("w", "nw")


def load_rules(importer: Importer, folder: Path) -> tuple[Rule, ...]:
    """Every rule, by name. One error lists all that are wrong."""
    rules, problems = [], list[Problem]()
    for path in sorted(folder.glob("**/*.py"), key=lambda path: path.stem):
        parts = path.relative_to(folder).parts
        # A package in rules/ is named by its folder.
        names = parts[:-1] if len(parts) > 1 and path.stem == "__init__" else parts
        if any(name.startswith(("_", ".")) for name in names):
            continue
        try:
            if len(parts) > 1:
                hint = "move it up to rules/, or begin the folder's name with _ if it holds no rule"
                raise mistake("a rule in a subfolder would never run", Place(path), hint)
            rules.append(_load(importer, path))
        except ExtractError as error:
            problems.extend(error.problems)
    if problems:
        raise ExtractError(*problems)
    return tuple(rules)


def _load(importer: Importer, path: Path) -> Rule:
    # GUARD_HITS lists the names, between commas and equals signs.
    if not f"_{path.stem}".replace("-", "_").isidentifier():
        hint = "use letters, digits, _ and -"
        raise mistake("a rule cannot have this file name", Place(path), hint)
    try:
        module = importer.module(f"model.rules.{path.stem}")
    except USER_ERRORS as error:
        raise Crash.of(error).refusal("the rule does not import", Place(path)) from None
    return Rule(
        name=path.stem,
        path=path,
        description=inspect.cleandoc(module.__doc__ or ""),
        needs=_needs(module, path),
        python_only=_python_only(module, path),
        scope=_function(module, "scope_", path, "returns None where the rule applies, or why not"),
        holds=_function(module, "assert_", path, "returns whether the rule holds"),
    )


def _function(module: ModuleType, name: str, path: Path, job: str) -> Function:
    if hasattr(module, name):
        return checked_function(getattr(module, name), name, PARAMETERS, path)
    functions = [other for other, value in vars(module).items() if callable(value)]
    if similar := near_miss(name, functions):
        hint = f"rename {similar} to {name}"
    else:
        hint = (
            f"add `def {name}({', '.join(PARAMETERS)})`, which {job}; "
            "the name of a file that is no rule begins with _"
        )
    raise mistake(f"the rule has no {name}", Place(path), hint)


def _setting(module: ModuleType, name: str, path: Path, default: object) -> object:
    if hasattr(module, name):
        return getattr(module, name)
    spellings = {name.lower(), name.removesuffix("S"), name.replace("_", "")}
    for other in spellings & vars(module).keys():
        if isinstance(getattr(module, other), str | tuple | list):
            raise mistake(f"{other} has no effect", Place(path), f"rename it to {name}")
    return default


def _needs(module: ModuleType, path: Path) -> tuple[str, ...]:
    needs = _setting(module, "NEEDS", path, READINGS)
    if not isinstance(needs, tuple | list) or any(name not in READINGS for name in needs):
        hint = 'write ("w", "nw"), ("w",), ("nw",) or ()'
        raise mistake(f"NEEDS cannot be {described(needs)}", Place(path), hint)
    return tuple(name for name in READINGS if name in needs)


def _python_only(module: ModuleType, path: Path) -> str | None:
    reason = _setting(module, "PYTHON_ONLY", path, None)
    if reason is None or (isinstance(reason, str) and reason):
        return reason
    hint = 'write PYTHON_ONLY = "why this rule is kept out of Lean"'
    raise mistake(f"PYTHON_ONLY must be a reason, not {described(reason)}", Place(path), hint)
