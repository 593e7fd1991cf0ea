"""Running a self-checking script in the sandbox, and noting its calls of `solve` and `check`."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .._imports.parser import compiled, parsed
from .._portable import Opaque, equal, is_aliased, portable, shown
from .._runner.timer import Overrun, time_limit
from .fixtures import Call, Fixture, Outcome, Raised, Returned, Stopped
from .invocation import new_module, outcome_of

_CHECK = "check"
_WATCHER = "__extract_watcher__"


@dataclass
class ScriptRun:
    fixtures: list[tuple[Fixture, Outcome]] = field(default_factory=list)
    # The checks of something other than a result of the function, and whether each holds.
    other_checks: list[tuple[str, bool]] = field(default_factory=list)
    # Why the script did not reach its end, if it did not.
    cut_short: Raised | Stopped | None = None
    exits_with_failure: bool = False


@dataclass(eq=False)
class _Made:
    """A call of the function that no check has used yet."""

    call: Call
    outcome: Outcome
    result: object
    checks_before: int


class _Watcher:
    def __init__(self, seconds: float, from_json: bool) -> None:
        self.run = ScriptRun()
        self.seconds, self.from_json = seconds, from_json
        self.unused: list[_Made] = []
        self.is_inside = False
        self.checks = 0

    def solve(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        if self.is_inside:
            return function(*arguments, **named)
        values = [*arguments, *named.values()]
        call = Call(tuple(map(portable, values)), tuple(named), is_aliased(values))
        self.is_inside = True
        try:
            with time_limit(self.seconds):
                result = function(*arguments, **named)
        except BaseException as error:
            if isinstance(error, Overrun):
                self.seconds = shortened(self.seconds)
            self.unused.append(_Made(call, outcome_of(error), error, self.checks))
            raise
        finally:
            self.is_inside = False
        self.unused.append(_Made(call, Returned(portable(result)), result, self.checks))
        return result

    def solve_to_check(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """A failure is handed to `check`, so that the script goes on to its other fixtures."""
        try:
            return self.solve(function, *arguments, **named)
        except BaseException:
            if self.is_inside:
                raise
            return self.unused[-1]

    def check(self, check: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        if self.is_inside:
            return check(*arguments, **named)
        given = list(inspect.signature(check).bind(*arguments, **named).arguments.items())
        values = list(arguments) if not named else [value for _, value in given]
        label, actual, expected = _roles(values, [name for name, _ in given])
        found = self._fixture_of(label, actual, expected)
        self.checks += 1
        if found is None:
            label = label or f"check {self.checks}"
            self.run.other_checks.append((label, _holds(actual, expected)))
        else:
            fixture, made = found
            self.unused.remove(made)
            self.run.fixtures.append((fixture, made.outcome))
        if any(isinstance(value, _Made) for value in values):
            return False
        try:
            return check(*arguments, **named)
        except (AssertionError, SystemExit):
            self.run.exits_with_failure = True
            return False

    def _fixture_of(
        self, label: str | None, actual: Any, expected: Any
    ) -> tuple[Fixture, _Made] | None:
        """The call whose result is being checked, however it got here."""
        if isinstance(actual, _Made):
            return Fixture(label, actual.call, portable(expected)), actual
        recent = [made for made in self.unused if made.checks_before == self.checks]
        value, holds = portable(actual), _holds(actual, expected)
        for made in [*(made for made in self.unused if made.result is actual), *recent]:
            if not isinstance(made.outcome, Returned) or (recent and made not in recent):
                continue
            # On its way here a result may have had its tuples turned into lists.
            is_intact = shown(made.outcome.value) == shown(value)
            if is_intact or equal(made.outcome.value, value, from_json=True):
                from_json = self.from_json or not is_intact
                fixture = Fixture(label, made.call, portable(expected), from_json=from_json)
                if self.from_json or fixture.is_met_by(made.outcome) == holds:
                    return fixture, made
        # The script caught an exception that it did not expect, and checks a stand-in.
        if recent and isinstance(recent[-1].outcome, Raised) and not holds:
            return Fixture(label, recent[-1].call, portable(expected)), recent[-1]
        return None

    def ended_by(self, error: BaseException) -> None:
        self.run.cut_short = outcome_of(error)
        if self.unused and (made := self.unused[-1]).result is error:
            fixture = Fixture("the script stops here", made.call, Opaque("a value"))
            self.run.fixtures.append((fixture, made.outcome))


def shortened(seconds: float) -> float:
    """After one endless call more are likely, and each need not take as long."""
    return max(seconds / 4, min(seconds, 0.25))


def _roles(values: list[Any], names: list[str]) -> tuple[str | None, Any, Any]:
    """The label, the actual value and the expected one."""
    if len(values) < 2:
        return None, bool(values and values[0]), True
    if len(values) == 2:
        is_condition = isinstance(values[0], str) and names[0] in ("label", "name")
        return (values[0], bool(values[1]), True) if is_condition else (None, values[0], values[1])
    is_reversed = len(names) > 2 and names[1].startswith(("exp", "want"))
    actual, expected = (values[2], values[1]) if is_reversed else values[1:3]
    return str(values[0]), actual, expected


def _holds(actual: Any, expected: Any) -> bool:
    try:
        return bool(actual == expected)
    except Exception:
        return False


class _Watched(ast.NodeTransformer):
    """Sends the calls through the watcher, and leaves the function itself as it is."""

    def __init__(self, function: str) -> None:
        self.function = function
        self.is_guarded = False

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        return node if node.name == self.function else self.generic_visit(node)

    def visit_Try(self, node: ast.Try) -> ast.AST:
        outer, self.is_guarded = self.is_guarded, True
        self.generic_visit(node)
        self.is_guarded = outer
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = getattr(node.func, "id", None)
        operands = [*node.args, *(keyword.value for keyword in node.keywords)]
        direct = [part for part in operands if self._is_solve(part)]
        self.generic_visit(node)
        if name == _CHECK and len(direct) == 1 and not self.is_guarded:
            direct[0].func.attr = "solve_to_check"  # type: ignore[attr-defined]
        if name in (_CHECK, self.function):
            method = "check" if name == _CHECK else "solve"
            node.args.insert(0, node.func)
            node.func = ast.Attribute(ast.Name(_WATCHER, ast.Load()), method, ast.Load())
        return node

    def _is_solve(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Call) and getattr(node.func, "id", None) == self.function


def _goes_through_json(tree: ast.Module) -> bool:
    """Whether `check` compares values as JSON, where a tuple is a list, and not just with `==`."""
    for check in ast.walk(tree):
        if isinstance(check, ast.FunctionDef) and check.name == _CHECK:
            names = [node for node in ast.walk(check) if isinstance(node, ast.Name)]
            rebound = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            given = {parameter.arg for parameter in check.args.args} - rebound
            is_plain = any(
                all(getattr(side, "id", None) in given for side in [node.left, *node.comparators])
                for node in ast.walk(check)
                if isinstance(node, ast.Compare)
            )
            return not is_plain and any(name.id == "json" for name in names)
    return False


def run_script(path: Path, function: str, seconds: float) -> ScriptRun:
    tree = parsed(path)
    watcher = _Watcher(seconds, _goes_through_json(tree))
    module = new_module(path, "__main__")
    setattr(module, _WATCHER, watcher)
    try:
        with time_limit(seconds):
            watched = ast.fix_missing_locations(_Watched(function).visit(tree))
            exec(compiled(watched, path), vars(module))
    except SystemExit as stop:
        watcher.run.exits_with_failure |= stop.code not in (None, 0)
    except BaseException as error:
        watcher.ended_by(error)
    return watcher.run
