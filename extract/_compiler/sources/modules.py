"""Parsed modules, and following a name through their imports."""

import ast
import builtins
import contextlib
import importlib
import importlib.util
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..._errors import ExtractError, Place, Problem
from ..refusals import Refusal
from ..types import Origin
from ..versions import docstring_of
from .scopes import mentions

# These are trusted to be themselves, so a star import from them hides only known names.
_STANDARD = frozenset(
    """
    collections copy dataclasses enum fractions functools itertools math operator string typing
    """.split()  # noqa: SIM905
)
_TOOLKIT = Path(__file__).resolve().parents[2]
_VOCABULARY = {
    "actions": ("Key", "Click", "OffGridClick", "Reset", "OFF_GRID", "RESET", "Move", "Action"),
    "outcomes": ("Outcome", "WON", "LOST", "Unreadable"),
}


@dataclass(eq=False)
class Module:
    path: Path
    shown_path: str
    text: str
    tree: ast.Module
    # Each statement that binds a name, and whether it runs exactly once.
    bindings: dict[str, list[tuple[ast.stmt, bool]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.lines = self.text.split("\n")
        for statement, certain in _module_statements(self.tree.body, True):
            for name in _bound_names(statement):
                self.bindings.setdefault(name, []).append((statement, certain))

    @cached_property
    def may_stop(self) -> bool:
        """Whether its code may raise `StopIteration`."""
        calls = [node for node in ast.walk(self.tree) if isinstance(node, ast.Call)]
        with_default = sum(ast.unparse(c.func) == "next" and len(c.args) == 2 for c in calls)
        read = mentions([self.tree])
        return "StopIteration" in read or read.count("next") > with_default

    def position(self, statement: ast.stmt) -> int:
        return sum(other.lineno < statement.lineno for other in self.tree.body)

    def place(self, node: ast.AST | None) -> Place:
        line = getattr(node, "lineno", None)
        if line is None or not isinstance(node, ast.expr | ast.stmt | ast.pattern | ast.arg):
            return Place(self.path, line)
        source = self.lines[line - 1]
        encoded = source.encode()
        end = node.end_col_offset if node.end_lineno == line else len(encoded)
        start, stop = (len(encoded[:at].decode(errors="ignore")) for at in (node.col_offset, end))
        return Place(self.path, line, start + 1, stop - start, source)

    def origin(self, node: ast.stmt | ast.expr) -> Origin:
        documented = isinstance(node, ast.FunctionDef | ast.ClassDef)
        doc = docstring_of(node) if documented else None  # type: ignore[arg-type]
        return Origin(self.shown_path, node.lineno, doc)

    def excerpt(self, node: ast.stmt | ast.expr) -> str:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        return "\n".join(self.lines[first - 1 : node.end_lineno])


@dataclass(frozen=True)
class External:
    """Something outside the user's files, by its dotted name, such as `math.floor`."""

    name: str


@dataclass(frozen=True)
class Defined:
    """A function, class or assignment at the top level of a module."""

    module: Module
    name: str
    statement: ast.stmt


Symbol = External | Defined | Module


def _module_statements(body: list[ast.stmt], certain: bool) -> Iterator[tuple[ast.stmt, bool]]:
    for statement in body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test).endswith("TYPE_CHECKING"):
            for guarded in statement.body:
                yield guarded, certain and not _is_code(guarded)
            yield from _module_statements(statement.orelse, False)
            continue
        yield statement, certain
        if not isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            for child in ast.iter_child_nodes(statement):
                inner = [child] if isinstance(child, ast.stmt) else getattr(child, "body", [])
                yield from _module_statements(inner if isinstance(inner, list) else [], False)


def _is_code(statement: ast.stmt) -> bool:
    """Under `TYPE_CHECKING`, only what annotations use can be taken as defined."""
    shadows = any(hasattr(builtins, name) for name in _bound_names(statement))
    return shadows or isinstance(statement, ast.FunctionDef)


def _read_on_import(body: list[ast.stmt]) -> set[str]:
    """The names that may be read while these run. A call may reach any function's body."""
    evaluated: list[ast.AST] = []
    for statement in body:
        is_function = isinstance(statement, ast.FunctionDef)
        evaluated.append(statement.args if is_function else statement)  # type: ignore[attr-defined]
    read = set(mentions(evaluated))
    functions = [statement for statement in body if isinstance(statement, ast.FunctionDef)]
    return read | set(mentions(functions)) if any(f.name in read for f in functions) else read


def _bound_names(statement: ast.stmt) -> set[str]:
    declared = {n for s in ast.walk(statement) if isinstance(s, ast.Global) for n in s.names}
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {statement.name} | declared
        case ast.Import() | ast.ImportFrom():
            return {alias.asname or alias.name.split(".")[0] for alias in statement.names}
        case ast.AnnAssign(value=None):
            return set()
    names, pending = set(), list(ast.iter_child_nodes(statement))
    while pending:
        match node := pending.pop():
            case ast.Name(ctx=ast.Store() | ast.Del()):
                names.add(node.id)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
                names.add(name)
            case ast.MatchMapping(rest=str(name)) | ast.ExceptHandler(name=str(name)):
                names.add(name)
            case ast.comprehension():
                pending += [node.iter, *node.ifs]
                continue
        if not isinstance(node, ast.stmt):
            pending += ast.iter_child_nodes(node)
    return names


class Modules:
    """The user's files, each parsed once."""

    def __init__(self, root: Path, search: Sequence[Path]) -> None:
        self.root = root.resolve()
        self.search = [folder.resolve() for folder in search]
        self.loaded: dict[Path, Module] = {}

    def load(self, path: Path) -> Module:
        path = path.resolve()
        if path not in self.loaded:
            self.loaded[path] = self._parsed(path)
        return self.loaded[path]

    def _parsed(self, path: Path) -> Module:
        try:
            text = "" if path.is_dir() else importlib.util.decode_source(path.read_bytes())
            tree = ast.parse(text, str(path))
        except SyntaxError as error:
            place = Place(path, error.lineno, error.offset, 1, (error.text or "").rstrip("\n"))
            raise ExtractError(Problem(f"invalid Python: {error.msg}", place)) from None
        except (OSError, ValueError, RecursionError) as error:
            raise ExtractError(Problem(f"cannot read this file: {error}", Place(path))) from None
        base = _TOOLKIT.parent if path.is_relative_to(_TOOLKIT / "_modelling") else self.root
        shown = path.relative_to(base).as_posix() if path.is_relative_to(base) else path.name
        return Module(path, shown, text, tree)

    def with_imports(self) -> list[Module]:
        """The modules read so far, and every module of the user's that they import."""
        seen: list[Module] = []
        while fresh := [module for module in self.loaded.values() if module not in seen]:
            seen += fresh
            for module in fresh:
                for statement in ast.walk(module.tree):
                    with contextlib.suppress(Refusal, ExtractError):
                        self._load_imported(module, statement)
        return seen

    def _load_imported(self, module: Module, statement: ast.AST) -> None:
        if isinstance(statement, ast.Import):
            for alias in statement.names:
                self._imported(module, alias.name, 0)
        elif isinstance(statement, ast.ImportFrom):
            owner = self._imported(module, statement.module or "", statement.level)
            for alias in statement.names if isinstance(owner, Module) else ():
                self.member(owner, alias.name)

    def vocabulary(self, name: str) -> Symbol:
        for stem, names in _VOCABULARY.items():
            if name in names:
                return self.resolve(self.load(_TOOLKIT / "_modelling" / f"{stem}.py"), name)
        return External(f"extract.{name}")

    def _found(self, folder: Path, dotted: str) -> Module | None:
        base = folder.joinpath(*dotted.split(".")) if dotted else folder
        for path in (base / "__init__.py", base.parent / f"{base.name}.py"):
            if path.is_file() and (dotted or path.parent == base):
                return self.load(path)
        return self.load(base) if base.is_dir() and any(base.rglob("*.py")) else None

    def _imported(self, importer: Module, dotted: str, level: int) -> Symbol:
        if level:
            if importer.path.is_relative_to(_TOOLKIT / "_modelling"):
                return External("extract")
            found = self._found(importer.path.parents[level - 1], dotted)
            if found is None:
                raise Refusal("name", f"there is no module {'.' * level}{dotted}", "check its name")
            return found
        top = dotted.split(".")[0]
        if top == "extract":
            return External(dotted)
        for folder in self.search:
            if found := self._found(folder, dotted):
                if top in _STANDARD:
                    cause = f"{found.shown_path} has the name of a standard module"
                    raise Refusal("name", cause, "rename the file")
                return found
        return External(dotted)

    def member(self, owner: Symbol, name: str) -> Symbol | None:
        """`owner.name`, where the owner is a module."""
        if isinstance(owner, External):
            is_toolkit = owner.name.split(".")[0] == "extract" and owner.name.islower()
            return self.vocabulary(name) if is_toolkit else External(f"{owner.name}.{name}")
        if not isinstance(owner, Module):
            return None
        return self._own(owner, name, ()) or self._submodule(owner, name)

    def _submodule(self, package: Module, name: str) -> Module | None:
        if package.path.is_dir():
            return self._found(package.path, name)
        return self._found(package.path.parent, name) if package.path.stem == "__init__" else None

    def resolve(self, module: Module, name: str) -> Symbol:
        """What a global name means in a module."""
        if symbol := self._own(module, name, ()):
            return symbol
        if hasattr(builtins, name):
            return External(name)
        raise Refusal("name", f"`{name}` is not defined", "define it, or import it")

    def defines(self, module: Module, name: str) -> bool:
        try:
            return self._own(module, name, ()) is not None
        except Refusal:
            return True

    def _own(self, module: Module, name: str, trail: tuple[object, ...]) -> Symbol | None:
        if (module, name) in trail:
            return None
        trail = (*trail, (module, name))
        meanings: dict[Symbol, ast.stmt] = {}
        for statement, certain in [*module.bindings.get(name, ()), *module.bindings.get("*", ())]:
            symbol = self._meaning(module, name, statement, trail)
            if symbol is None:
                continue
            meanings.setdefault(symbol, statement)
            if len(meanings) > 1 or not (certain or isinstance(symbol, External | Module)):
                raise Refusal(
                    "rebound",
                    f"`{name}` is bound again, or under a condition, at "
                    f"{module.shown_path}:{statement.lineno}",
                    "bind a module's name once, at the top level",
                )
        for statement in meanings.values() if hasattr(builtins, name) else ():
            if name in _read_on_import(module.tree.body[: module.position(statement)]):
                cause = (
                    f"`{name}` is first the builtin, and then defined at line {statement.lineno}"
                )
                raise Refusal("rebound", cause, "give your own a different name")
        return next(iter(meanings), None)

    def _meaning(
        self, module: Module, name: str, statement: ast.stmt, trail: tuple[object, ...]
    ) -> Symbol | None:
        if isinstance(statement, ast.Import):
            alias = next(a for a in statement.names if (a.asname or a.name.split(".")[0]) == name)
            return self._imported(module, alias.name if alias.asname else name, 0)
        if not isinstance(statement, ast.ImportFrom):
            return Defined(module, name, statement)
        owner = self._imported(module, statement.module or "", statement.level)
        if statement.names[0].name == "*":
            return self._starred(owner, name, trail)
        original = [a.name for a in statement.names if (a.asname or a.name) == name][-1]
        if not isinstance(owner, Module):
            return self.member(owner, original)
        symbol = self._own(owner, original, trail) or self._submodule(owner, original)
        if symbol is None:
            raise Refusal("name", f"{owner.shown_path} has no `{original}`", "check the import")
        return symbol

    def _starred(self, owner: Symbol, name: str, trail: tuple[object, ...]) -> Symbol | None:
        if isinstance(owner, Module):
            listed = [getattr(s, "value", None) for s, _ in owner.bindings.get("__all__", ())]
            if not listed:
                return None if name.startswith("_") else self._own(owner, name, trail)
            if len(listed) == 1 and isinstance(listed[0], ast.List | ast.Tuple):
                names = [getattr(item, "value", None) for item in listed[0].elts]
                return self._own(owner, name, trail) if name in names else None
        elif isinstance(owner, External) and owner.name in {*_STANDARD, "extract"}:
            real = importlib.import_module(owner.name)
            exported = getattr(real, "__all__", [n for n in dir(real) if not n.startswith("_")])
            return self.member(owner, name) if name in exported else None
        cause = f"a star import may hide `{name}`"
        raise Refusal("name", cause, "import the names that you need, one by one")

    def symbol(self, module: Module, node: ast.expr) -> Symbol | None:
        """What a dotted global name means. `None` for other expressions."""
        match node:
            case ast.Name():
                return self.resolve(module, node.id)
            case ast.Attribute() if owner := self.symbol(module, node.value):
                return self.member(owner, node.attr)
        return None

    def external(self, module: Module, node: ast.expr) -> str | None:
        symbol = self.symbol(module, node)
        return symbol.name if isinstance(symbol, External) else None
