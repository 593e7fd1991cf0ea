"""Importing a project's `model` package, and checking the names that it exports."""

import inspect
import re
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from .._errors import ExtractError, Place, Problem, refused
from .._games.addresses import BUILTINS, naming, setting_up
from .._games.engine import installed_engine, is_from_source
from .._imports.resolver import Resolver
from .._vocabulary.actions import Action, Move
from .claims_file import require_no_stray_claims
from .crashes import USER_ERRORS, Crash, prints_aside
from .every_value import members_of
from .importer import Importer
from .mistakes import checked_function, checked_type, described, mistake, near_miss
from .model import Function, Model, Region
from .rules import load_rules
from .source_game import SourceGame

_FUNCTIONS = {
    "read_layout": ("level", "screens"),
    "read": ("layout", "screen", "previous"),
    "start": ("layout",),
    "step": ("layout", "w", "action"),
    "observe": ("layout", "w"),
    "render": ("layout", "w"),
    "actions": ("layout", "w"),
    "plan": ("layout",),
}
# Release 0.1.0 gave these no meaning, so one with other parameters is the model's own affair.
LATER_FUNCTIONS = {
    "restart": ("layout", "w"),
    "animate": ("layout", "w", "action"),
    "render_end": ("layout", "w", "action"),
}
# Without the second, the first would be left unchecked.
_REQUIRES = (
    *(("step", "start"), ("start", "step"), ("render", "step")),
    *(("restart", "step"), ("animate", "render"), ("render_end", "render")),
)
_OF_THE_ENGINE = "Layout LAYOUTS Action read_layout read start step observe render UNLOGGED"
_DRAWING = re.compile(rb"\bchoose\s*\(|\bimport\b.*\b(choose|random)\b|\bfrom random\b")


def load_model(root: Path) -> Model:
    """Import the model of the project in `root`, afresh."""
    root = root.resolve()
    path = root / "model" / "__init__.py"
    if not path.is_file():
        hint = "run this in a project, name one with -C DIR, or start one with `extract init DIR`"
        raise refused("no model: this file is missing", Place(path), hint, "no-model")
    require_no_stray_claims(root)
    if from_source := is_from_source(root):
        installed_engine(root)
    importer = Importer(Resolver.of_model(root), BUILTINS if from_source else None)
    try:
        with prints_aside(), setting_up():
            model = _load(importer, root, path)
            model = _with_its_game(model, path) if from_source else model
    except BaseException:
        importer.release()
        raise
    weakref.finalize(model, importer.release)
    return model


def _load(importer: Importer, root: Path, path: Path) -> Model:
    try:
        module = importer.module("model")
    except USER_ERRORS as error:
        raise Crash.of(error).refusal("the model does not import", Place(path)) from None
    functions = {name: _function(module, name, given, path) for name, given in _FUNCTIONS.items()}
    warnings: list[Problem] = []
    for name, given in LATER_FUNCTIONS.items():
        try:
            functions[name] = _function(module, name, given, path)
        except ExtractError as error:
            functions[name], first = None, error.problems[0]
            warnings.append(replace(first, cause=f"{first.cause}, so it is not used"))
    for name, needed in _REQUIRES:
        if functions[name] and not functions[needed]:
            raise _missing(module, needed, path, f"the model has {name} but no {needed}")
    for name in ("UNLOGGED", "PARTIAL_LOG"):
        if getattr(module, name, None) and not functions["step"]:
            raise _missing(module, "step", path, f"the model has {name} but no step to infer with")
    if not hasattr(module, "World"):
        raise _missing(module, "World", path, "the model has no World")
    world = checked_type(module.World, "World", path)
    layout = checked_type(module.Layout, "Layout", path) if hasattr(module, "Layout") else None
    if layout is None and (functions["read_layout"] or hasattr(module, "LAYOUTS")):
        raise _missing(module, "Layout", path, "the model has layouts but no Layout")
    action = getattr(module, "Action", None)
    sources = {*importer.imported(), *path.parent.rglob("*.py")}
    return Model(
        root=root,
        module=module,
        importer=importer,
        description=inspect.cleandoc(module.__doc__ or ""),
        games=_games(module, path),
        layout_type=layout,
        world_type=world,
        reading_type=_result_type(functions["observe"]) if functions["observe"] else module.World,
        action_type=None if action in (Action, Move) else action,
        layouts=_layouts(module, layout, path),
        undrawn=_undrawn(module, path),
        allow_unreadable=_flag(module, "ALLOW_UNREADABLE", path),
        log_fields=_log_fields(module, path),
        partial_log=_flag(module, "PARTIAL_LOG", path),
        unlogged=_unlogged(module, action or Move, path),
        may_draw=any(one.is_file() and _DRAWING.search(one.read_bytes()) for one in sources),
        warnings=tuple(warnings),
        rules=load_rules(importer, path.parent / "rules"),
        game=None,
        **functions,
    )


def _with_its_game(model: Model, path: Path) -> Model:
    from .._games import playing

    taken = (*_OF_THE_ENGINE.split(), *LATER_FUNCTIONS)
    for name in (name for name in taken if name in vars(model.module)):
        cause = f"with FROM_SOURCE the game itself says what {name} would"
        raise mistake(cause, Place(path), f"remove {name}, or else FROM_SOURCE")
    game = SourceGame(model.importer, model.world_type)
    return replace(
        model,
        game=game,
        layout_type=model.world_type,
        layouts=game.first_worlds(),
        allow_unreadable=True,
        start=playing.start,
        step=naming()(playing.step),
        render=playing.render,
        animate=naming()(playing.animate),
        render_end=naming()(playing.render_end),
        actions=model.actions or playing.actions,
    )


def _missing(module: ModuleType, name: str, path: Path, cause: str) -> ExtractError:
    similar = near_miss(name, (n for n, value in vars(module).items() if callable(value)))
    hint = f"rename {similar} to {name}" if similar else f"define {name} here, or import it here"
    return mistake(cause, Place(path), hint)


def _function(
    module: ModuleType, name: str, parameters: tuple[str, ...], path: Path
) -> Function | None:
    value = getattr(module, name, None)
    if value is not None and not isinstance(value, ModuleType):
        return checked_function(value, name, parameters, path)
    file = path.with_name(f"{name}.py")
    if file.is_file() and re.search(rb"(?m)^def %b\(" % name.encode(), file.read_bytes()):
        cause = f"{file.name} defines {name}, but the model does not export it"
        raise mistake(cause, Place(path), f"add `from .{name} import {name}`")
    return None


def _result_type(function: Function) -> Any:
    try:
        return get_type_hints(function, include_extras=True).get("return")
    except (NameError, TypeError):
        return None


def _games(module: ModuleType, path: Path) -> tuple[str, ...] | None:
    given = getattr(module, "GAME", None)
    if given is None:
        return None
    games = [given] if isinstance(given, str) else given
    if isinstance(games, tuple | list | set | frozenset) and all(type(g) is str for g in games):
        return tuple(sorted(games))
    cause = f"GAME must be a game id or a tuple of them, not {described(given)}"
    raise mistake(cause, Place(path))


def _flag(module: ModuleType, name: str, path: Path) -> bool:
    if not isinstance(given := getattr(module, name, False), bool):
        raise mistake(f"{name} must be True or False, not {described(given)}", Place(path))
    return given


def _unlogged(module: ModuleType, action: Any, path: Path) -> tuple[Any, ...]:
    given = getattr(module, "UNLOGGED", ())
    hint = "write UNLOGGED = (Deliver, Timeout), with classes or constant values of Action"
    if not isinstance(given, tuple | list):
        raise mistake(f"UNLOGGED cannot be {described(given)}", Place(path), hint)
    kinds = members_of(action)
    values = [one for kind in kinds if get_origin(kind) is Literal for one in get_args(kind)]
    for one in given:
        if one not in values and (type(one) if isinstance(one, Enum) else one) not in kinds:
            cause = f"UNLOGGED holds {described(one)}, which is no kind of action that step takes"
            raise mistake(cause, Place(path), hint)
    return tuple(given)


def _log_fields(module: ModuleType, path: Path) -> dict[str, str]:
    given = getattr(module, "LOG_FIELDS", {})
    if isinstance(given, Mapping) and all(type(part) is str for part in (*given, *given.values())):
        return dict(given)
    hint = 'write LOG_FIELDS = {"state": "event.state"}'
    raise mistake(f"LOG_FIELDS cannot be {described(given)}", Place(path), hint)


def _layouts(module: ModuleType, kind: type | None, path: Path) -> dict[int, Any]:
    given = getattr(module, "LAYOUTS", ())
    if not isinstance(given, Mapping | Sequence):
        cause = f"LAYOUTS must be a sequence, or a mapping from levels, not {described(given)}"
        raise mistake(cause, Place(path))
    layouts = dict(given.items() if isinstance(given, Mapping) else enumerate(given))
    for level, layout in layouts.items():
        if type(level) is not int or level < 0:
            raise mistake(f"a level is a number from 0, not {described(level)}", Place(path))
        if type(layout) is not kind:
            cause = f"LAYOUTS[{level}] must be a Layout, not {described(layout)}"
            raise mistake(cause, Place(path))
    return dict(sorted(layouts.items()))


def _undrawn(module: ModuleType, path: Path) -> tuple[Region, ...]:
    given = getattr(module, "UNDRAWN", ())
    regions = []
    for region in given if isinstance(given, tuple | list) else [None]:
        match region:
            case (int(x), int(y), int(width), int(height)) if width > 0 and height > 0:
                regions.append((x, y, width, height))
            case _:
                hint = "write UNDRAWN = ((x, y, width, height),) with positive sizes"
                raise mistake(f"UNDRAWN cannot be {described(given)}", Place(path), hint)
    return tuple(regions)
