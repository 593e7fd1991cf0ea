"""Marks what is translated, follows the references, and words what may change it."""

import ast
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress

from ..._errors import Problem
from ..lattice import holds_mutable
from ..refusals import Refusal
from ..sources import harmless
from ..sources.classes import Class
from ..sources.modules import Defined, External, Module, Modules
from .calls import RESULT
from .flow import Flow
from .heap import ITEMS, Change
from .references import FROM_THE_TOOLKIT, FROZEN, Anything, Arguments, Box, Code, Guard, References
from .twins import Twins

_CALLED_BY_THE_TOOLKIT = "read_layout read start step observe render actions plan scope_ assert_"
_THE_TOOLKIT = ast.Pass()
_KEEP_NOTHING = "staticmethod classmethod property setter abstractmethod final override"
_ANY = "any definition"


def problems(
    modules: Modules, used: Mapping[Defined, bool], classes: Iterable[Class]
) -> Iterator[Problem]:
    """`used` has each translated global, and whether its value has a mutable container."""
    classes = list(classes)
    # Keeping calls apart is slow, and can only take problems away.
    if any(_problems(modules, used, classes, with_twins=False)):
        yield from dict.fromkeys(_problems(modules, used, classes, with_twins=True))


def _problems(
    modules: Modules, used: Mapping[Defined, bool], classes: list[Class], *, with_twins: bool
) -> Iterator[Problem]:
    flow, translated = Flow(modules), dict[ast.AST, str]()
    kept: list[tuple[Module, ast.AST, object, object]] = []
    for symbol, is_mutable in used.items():
        if isinstance(symbol.statement, ast.FunctionDef):
            kept += _mark_function(flow, symbol.module, symbol.statement, translated)
        elif not isinstance(symbol.statement, ast.ClassDef):
            _mark_constant(flow, symbol, is_mutable, translated)
            kept += [(symbol.module, symbol.statement, symbol.module, symbol.name)] * is_mutable
    for found in classes:
        name = translated[found.statement] = found.statement.name
        flow.guards[found.statement] = FROZEN
        for attribute, value in found.values.items():
            declared = getattr(found.type, "fields", {}).get(attribute)
            is_frozen = declared is not None and not holds_mutable(declared)
            flow.guards[value] = FROZEN if is_frozen else Guard(f"{name}.{attribute}")
            kept.append((found.module, value, Code(found.statement), attribute))
        for method in {*found.methods.values(), *found.setters.values()}:
            kept += _mark_function(flow, found.module, method, translated)
    own = modules.with_imports()
    if with_twins:
        flow.twins = Twins(own, {*flow.guards, *flow.marks})
    _follow(flow, own)
    for module, node, owner, slot in kept:
        boxes = flow.within(flow.get(owner, slot)) if owner else flow.get("defaults", node)
        if any(isinstance(box, Box) and box.kind == "iterator" and box.guard for box in boxes):
            cause = "an iterator that outlives a call is not translated: its first use empties it"
            hint = "if each use should see every item, wrap it in tuple(...)"
            yield Problem(cause, module.place(node), hint, "unsupported")
    idle = _idle(flow, own, translated)
    for unit, changes in flow.changes.items():
        for change in changes:
            target = _undermined(flow, change, translated)
            if target and not (target == _ANY and unit in idle):
                yield _problem(change, target)


def _mark_constant(
    flow: Flow, symbol: Defined, is_mutable: bool, translated: dict[ast.AST, str]
) -> None:
    with suppress(Refusal):
        builders, names = flow.modules.slices(symbol.module).of(symbol.name)
        guard = (
            Guard(symbol.name, builders, flow.modules.axes.get(symbol, 0)) if is_mutable else FROZEN
        )
        for statement in builders:
            own = flow.modules.slices(symbol.module).bound_by(statement) | {symbol.name}
            flow.marks.setdefault(statement, []).extend((name, guard) for name in own & names)
            lambdas = (node for node in ast.walk(statement) if isinstance(node, ast.Lambda))
            for node in lambdas:
                _mark_function(flow, symbol.module, node, translated, symbol.name)


def _mark_function(
    flow: Flow,
    module: Module,
    node: ast.FunctionDef | ast.Lambda,
    translated: dict[ast.AST, str],
    name: str = "",
) -> list[tuple[Module, ast.AST, object, object]]:
    name = translated[node] = getattr(node, "name", name)
    kept: list[tuple[Module, ast.AST, object, object]] = []
    for default in filter(None, [*node.args.defaults, *node.args.kw_defaults]):
        flow.guards[default] = Guard(f"a default of {name}")
        kept.append((module, default, None, None))
    decorators = [ast.unparse(decorator) for decorator in getattr(node, "decorator_list", ())]
    if any(one.split(".")[-1] not in _KEEP_NOTHING.split() for one in decorators):
        flow.guards[node] = Guard(f"the cached result of {name}")
        kept.append((module, node, (node, RESULT), ITEMS))
    return kept


def _follow(flow: Flow, modules: list[Module]) -> None:
    flow.has_grown = True
    while flow.has_grown:
        flow.has_grown = False
        for module in modules:
            flow.walk(module)
        # The toolkit passes on the worlds and layouts that it gets, and others that it has read.
        entries = {f for m in modules for f in flow.get(m, *_CALLED_BY_THE_TOOLKIT.split())}
        flow.context, flow.node, flow.unit = _THE_TOOLKIT, _THE_TOOLKIT, None
        passed: References = {FROM_THE_TOOLKIT} | flow.get("the toolkit")
        results = flow.call({f for f in entries if isinstance(f, Code)}, Arguments(spread=passed))
        results |= flow.values({one for module in modules for one in flow.get(module, "LAYOUTS")})
        records = {one for one in results if isinstance(one, Box) and one.kind == "instance"}
        flow.put("the toolkit", ITEMS, set(records))
        flow.end_round()


def _idle(flow: Flow, modules: list[Module], translated: Container[ast.AST]) -> set[object]:
    """The functions that no running code gets hold of, such as a script's `main`."""
    idle: set[object] = {
        node
        for module in modules
        for node in module.body
        if isinstance(node, ast.FunctionDef)
        and not (node.decorator_list or node.name.startswith("__") or node in translated)
    }
    running = list(flow.globals_read.keys() - idle)
    for unit in running:
        found = idle & {one.node for one in flow.globals_read[unit] if isinstance(one, Code)}
        idle -= found
        running += found
    return idle


def _builds(flow: Flow, context: ast.AST, guard: Guard, trail: tuple[ast.AST, ...] = ()) -> bool:
    """Whether this code runs only as a part of the statements that build the constant."""
    if not isinstance(context, ast.FunctionDef):
        return context in guard.builders
    callers = flow.callers[context]
    others = callers - {context, *trail}
    return bool(callers) and all(_builds(flow, one, guard, (*trail, context)) for one in others)


def _undermined(flow: Flow, change: Change, translated: dict[ast.AST, str]) -> str | None:
    match change.target:
        case Guard() as guard if not _builds(flow, change.context, guard):
            return guard.name if " " in guard.name else f"`{guard.name}`"
        case Code(node) if node in translated:
            # A function may carry attributes of its own, which translated code cannot read.
            is_note = not isinstance(node, ast.ClassDef) and (change.attribute or "_")[0] != "_"
            return None if is_note or change.attribute == "__doc__" else f"`{translated[node]}`"
        case Module() as module:
            asked = [*flow.modules.consulted, *flow.modules.annotating]
            names = {name for owner, name in asked if owner is module}
            if change.attribute in names:
                return f"`{change.attribute}`"
            is_any = (change.attribute or "__").startswith("__") and change.attribute != "__doc__"
            return module.shown_path if names and is_any else None
        case External(name) if name.split(".")[0] in harmless.RELIED_ON:
            return f"`{name}.{change.attribute}`" if change.attribute else f"`{name}`"
        case Anything():
            return _ANY
    return None


def _problem(change: Change, name: str) -> Problem:
    if isinstance(change.target, Anything):
        cause = "this is not known to leave the translated definitions as they are"
        hint = "do without reflection, or move it to a script that the model does not import"
    elif change.is_handed_over:
        cause = f"this is not known to leave {name} as it is translated"
        hint = "if it is only read there, pass copy.deepcopy(...), or make the constant of tuples"
    else:
        cause = f"this changes {name}, which is translated without that change"
        hint = "if the change need not last, change a copy; or else keep the value in the world"
    return Problem(cause, change.module.place(change.node), hint, "rebound")
