"""Asking the compiler for the parts of a model that the theorems are about."""

from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self, cast

from .. import _types as t
from .._compiler.passes import Observer
from .._compiler.program import Compiler, Function, Translation
from .._compiler.sources.modules import Host
from .._compiler.versions import RUNNING_PYTHON, PythonVersion
from .._errors import ExtractError, Place, Problem, refused
from .._games.engine import PLAYING, Engine, installed_engine, is_from_source
from .._imports.expectations import unmet
from .._imports.resolver import Resolver
from .._runner.crashes import prints_aside
from .._runner.loader import LATER_FUNCTIONS
from .._runner.model import Model
from .._runner.project import Project
from .._types.shapes import Shapes
from .._vocabulary.context import CONTEXT_KEYS, STATES

# The generated files name these types and namespaces next to the model's own.
_RESERVED = ("Act", "Attempt", "Game", "Levels", "Model", "Replay", "Rules", "Transition")
STATE = t.Choice(STATES)


@dataclass(frozen=True)
class TranslatedRule:
    name: str
    description: str
    needs: tuple[str, ...]
    scope: Function
    holds: Function


class ModelSource:
    """A model as the compiler sees it. What the model does not define is None.

    A later stage may ask `compiler` for more functions, until `translation` is first read.
    From then on, a type whose values hold shared objects is a `Graph`.
    """

    def __init__(
        self,
        root: Path,
        python: PythonVersion = RUNNING_PYTHON,
        shapes: Shapes | None = None,
        engine: Engine | None = None,
    ) -> None:
        """`engine` takes the place of the installed one, for a model with FROM_SOURCE."""
        self.root = root = root.resolve()
        self.path = root / "model" / "__init__.py"
        self.python = python
        self.engine = engine = (engine or installed_engine(root)) if is_from_source(root) else None
        shapes = shapes or Shapes()
        host = Host(engine.folder, shapes.tables | engine.stand_ins) if engine else None
        self.compiler = Compiler(root, Resolver.of_model(root).search, _RESERVED, python, host=host)
        self._translation: Translation | None = None
        self._live: Model | None = None
        # It is shown the definitions after each of the compiler's passes.
        self.observer: Observer = lambda name, definitions: None
        self.shapes = self.compiler.admit(self.path, shapes)
        self.layout, self.world = self._state_types()
        # `action` is what rules get, and `act` what `step` takes.
        self.action, self.act = self._action_types()
        self.start = self._function("start", [], self.world, is_kept=True, may_draw=True)
        acting = partial(self._function, rest=[self.world, self.act], owned=[1], may_draw=True)
        self.step = acting("step", result=self.compiler.next_type(self.world), is_kept=True)
        self.observe = self._function("observe", [self.world], None)
        self.render = self._function("render", [self.world], t.SCREEN)
        self.restart = self._function("restart", [self.world], self.world, is_kept=True, owned=[1])
        self.animate = acting("animate", result=t.Sequence(t.SCREEN))
        self.render_end = acting("render_end", result=t.SCREEN)
        self.is_unlogged = None
        if self.compiler.defines(self.path, "UNLOGGED"):
            self.is_unlogged = self.compiler.membership(
                self.path, "UNLOGGED", self.act, name="is_unlogged"
            )
        self.is_partial = self.compiler.literal(self.path, "PARTIAL_LOG", False) is True
        self.reading = self.observe.result if self.observe else self.world
        self.context = self._context()
        self.python_only: dict[str, str] = {}
        self.rules = self._rules()
        for needed in (self.layout, self.world, self.reading, self.action, self.context):
            self.compiler.need(needed)

    @classmethod
    def of(cls, project: Project) -> Self:
        """Its translation is also compared with the model as it is loaded."""
        source = cls(project.model.root, shapes=project.shapes)
        source._live = project.model
        return source

    @property
    def translation(self) -> Translation:
        """Raises with all that the compiler refused. Its spelling is for use inside `Game`."""
        if self._translation is None:
            finished = self.compiler.finish(
                computable=False, fast_loops=True, observe=self.observer
            )
            if self._live:
                with prints_aside():
                    problems = list(unmet(finished.expectations, self._live.module_at))
                if self._live.game:
                    problems = [*self._live.game.globals.problems()] or problems
                if problems:
                    raise ExtractError(*problems)
            types = (self.layout, self.world, self.reading, self.action, self.act, self.context)
            self.layout, self.world, self.reading, self.action, self.act, self.context = map(
                self.compiler.outside, types
            )
            # Outside the model's namespace, a bare `Add` or `Task` would be Lean's own.
            spelling = copy(finished.spelling)
            spelling.declared = {key: f"Model.{name}" for key, name in spelling.declared.items()}
            self._translation = replace(finished, spelling=spelling)
        return self._translation

    @property
    def step_draws(self) -> bool:
        return bool(self.translation and self.step and self.step.draws)

    @property
    def start_draws(self) -> bool:
        return bool(self.translation and self.start and self.start.draws)

    @property
    def move(self) -> t.Type:
        """Lean's `Act`: an action, with its choices if `step` makes any."""
        return t.WithChoices.of(self.act) if self.step_draws else self.act

    @property
    def doubts(self) -> list[Problem]:
        """Why nothing can be proved of every run. A recording has its screens to go by."""
        game = self._live.game if self._live else None
        return [*self.translation.unordered, *(game.doubts if game else ())]

    def require_no_doubt(self) -> None:
        if self.doubts:
            cause = "so nothing is proved of every run of this game; its recordings still can be"
            raise ExtractError(*self.doubts, Problem(cause, code=self.doubts[0].code))

    def _state_types(self) -> tuple[t.Type, t.Type]:
        compiler, seen, layout = self.compiler, self.shapes.wholes, cast(t.Type, t.NONE)
        if self.engine:
            return (game := compiler.own_class(self.path, "World")), game
        if compiler.defines(self.path, "Layout"):
            layout = compiler.state_type(self.path, "Layout", seen.get("layouts", {}))
        worlds = {} if compiler.defines(self.path, "observe") else seen.get("readings", {})
        return layout, compiler.state_type(self.path, "World", worlds, layout)

    def _type(self, name: str) -> t.Type | None:
        if not self.compiler.defines(self.path, name):
            return None
        return self.compiler.named_type(self.path, name)

    def _function(
        self, name: str, rest: list[t.Type], result: t.Type | None, **options: Any
    ) -> Function | None:
        path = PLAYING if self.engine else self.path
        if not self.compiler.defines(path, name):
            return None
        if name in LATER_FUNCTIONS and not self.compiler.takes(path, name, len(rest) + 1):
            return None
        return self.compiler.function(path, name, [self.layout, *rest], result=result, **options)

    def _action_types(self) -> tuple[t.Type, t.Type]:
        """The annotation of `step` has no say: Python passes it every action all the same."""
        any_action, any_move = map(self.compiler.vocabulary, ("Action", "Move"))
        own = self._type("Action")
        if own is not None and not self.compiler.says_all(own):
            cause = "a theorem about every action needs a type for each field of an Action"
            hint = "make its classes dataclasses, and annotate their fields in full"
            raise refused(cause, Place(self.path), hint, "type")
        if own is not None and own not in (any_action, any_move):
            any_action = any_move = own
        return any_action, any_move

    def _context(self) -> t.Type:
        types = (t.INT, t.INT, STATE, STATE, self.layout, self.layout, t.INT)
        origin = t.Origin("extract/_vocabulary/context.py", 1, "What a rule gets as `ctx`.")
        fields = dict(zip(CONTEXT_KEYS, types, strict=True))
        context = t.Record("Ctx", origin, fields, is_mapping=True)
        self.compiler.declare(context)
        return context

    def _rules(self) -> tuple[TranslatedRule, ...]:
        rules = []
        for path in sorted(self.path.with_name("rules").glob("*.py"), key=lambda path: path.stem):
            if path.name.startswith(("_", ".")):
                continue
            if (reason := self.compiler.literal(path, "PYTHON_ONLY", None)) is not None:
                self.python_only[path.stem] = str(reason)
            else:
                rules.append(self._rule(path))
        return tuple(rules)

    def _rule(self, path: Path) -> TranslatedRule:
        declared = self.compiler.literal(path, "NEEDS", ("w", "nw"))
        if not isinstance(declared, tuple | list):
            raise refused("NEEDS must be a tuple of strings", Place(path))
        needs = tuple(name for name in ("w", "nw") if name in declared)
        w, nw = (self.reading if n in needs else t.Optional(self.reading) for n in ("w", "nw"))
        parameters = [w, self.action, nw, self.context]

        def function(name: str, result: t.Type, lean: str) -> Function:
            return self.compiler.function(
                path, name, parameters, result=result, name=f"{path.stem}.{lean}"
            )

        return TranslatedRule(
            name=path.stem,
            description=self.compiler.docstring(path) or "",
            needs=needs,
            scope=function("scope_", t.Optional(t.STR), "scope"),
            holds=function("assert_", t.BOOL, "holds"),
        )
