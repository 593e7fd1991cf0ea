"""Parsed modules, and following a name through their imports."""

import ast
import builtins
import contextlib
import importlib
import importlib.util
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..._errors import ExtractError, Place, Problem
from ..._imports.parser import parsed
from ..._imports.resolver import Resolver
from ..refusals import Refusal
from .files import Module, module_statements
from .scopes import mentions
from .slices import Slices

__all__ = ["Defined", "External", "Host", "Module", "Modules", "Symbol"]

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


@dataclass(frozen=True)
class External:
    """Something outside the user's files, by its dotted name, such as `math.floor`."""

    name: str


@dataclass(frozen=True)
class Defined:
    """A function, class or assignment at the top level of a module.

    For a constant that several statements build, `statement` is the stand-in `NAME = NAME`, and
    `Functions.constant` has the real ones.
    """

    module: Module
    name: str
    statement: ast.stmt


Symbol = External | Defined | Module


@dataclass(frozen=True)
class Host:
    """A package that runs the project's classes, and is translated with them.

    `stand_ins` has a text for some modules, by their shown paths. What such a text defines is read
    in the place of the module's own definition of that name.
    """

    folder: Path
    stand_ins: Mapping[str, str]


def _read_on_import(body: list[ast.stmt]) -> set[str]:
    """The names that may be read while these run. A call may reach any function's body."""
    evaluated: list[ast.AST] = []
    for statement in body:
        is_function = isinstance(statement, ast.FunctionDef)
        evaluated.append(statement.args if is_function else statement)  # type: ignore[attr-defined]
    read = set(mentions(evaluated))
    functions = [statement for statement in body if isinstance(statement, ast.FunctionDef)]
    return read | set(mentions(functions)) if any(f.name in read for f in functions) else read


def _listed(module: Module) -> list[str] | None:
    """Its `__all__`, if that is written out once."""
    match module.bindings.get("__all__"):
        case [(ast.Assign(value=value) | ast.AnnAssign(value=value), True)]:
            items = getattr(value, "elts", [None])
            if all(isinstance(item, ast.Constant) for item in items):
                return [str(item.value) for item in items]
    return None


def _is_toolkits(path: Path) -> bool:
    return path.parent in (_TOOLKIT / "_vocabulary", _TOOLKIT / "_games")


def _rebound(name: str, module: Module, statement: ast.stmt) -> Refusal:
    place = f"{module.shown_path}:{statement.lineno}"
    cause = f"`{name}` is bound again, or under a condition, at {place}"
    return Refusal("rebound", cause, "bind a module's name once, at the top level")


class Modules:
    """The user's files, each parsed once."""

    def __init__(
        self,
        root: Path,
        search: Sequence[Path],
        named: Mapping[str, Path] | None = None,
        host: Host | None = None,
    ) -> None:
        self.host = host
        self.root, self._given_root = root.resolve(), root.absolute()
        files = {name: self._spelled(path) for name, path in (named or {}).items()}
        files |= {host.folder.name: host.folder / "__init__.py"} if host else {}
        search = tuple(map(self._spelled, search))
        self.resolver = Resolver(self.root, search, files, host.folder if host else None)
        self.loaded: dict[Path, Module] = {}
        # What each global that was asked for means. None if the module does not bind it.
        self.consulted: dict[tuple[Module, str], Symbol | None] = {}
        # For each translated constant, the most axes that an array in it has.
        self.axes: dict[Defined, int] = {}
        # The names that annotations and `__all__` go by.
        self.annotating: set[tuple[Module, str]] = set()
        self._slices: dict[Module, Slices] = {}
        self._built: dict[tuple[Module, str], Defined] = {}
        self._imports: dict[ast.AST, list[Module]] = {}
        self._known: dict[tuple[Module, str, bool], Symbol | None] = {}
        self._in_annotation = False

    def _spelled(self, path: Path) -> Path:
        """Links inside the project stay, since imports go by them."""
        path = path.absolute()
        for root in (self.root, self._given_root):
            if path.is_relative_to(root):
                return self.root / path.relative_to(root)
        return path.resolve()

    def load(self, path: Path) -> Module:
        path = path if path in self.loaded else self._spelled(path)
        if path not in self.loaded:
            self.loaded[path] = self._parsed(path)
        return self.loaded[path]

    def is_users(self, module: Module) -> bool:
        return not module.path.is_relative_to(_TOOLKIT)

    def slices(self, module: Module) -> Slices:
        if module not in self._slices:
            self._slices[module] = Slices(module)
        return self._slices[module]

    @contextlib.contextmanager
    def in_annotation(self) -> Iterator[None]:
        """Meanwhile, what stands under `if TYPE_CHECKING` counts as defined."""
        outer, self._in_annotation = self._in_annotation, True
        try:
            yield
        finally:
            self._in_annotation = outer

    def _parsed(self, path: Path) -> Module:
        try:
            text = "" if path.is_dir() else importlib.util.decode_source(path.read_bytes())
        except (OSError, SyntaxError, ValueError) as error:
            raise ExtractError(Problem(f"cannot read this file: {error}", Place(path))) from None
        base = _TOOLKIT.parent if _is_toolkits(path) else self.root
        base = self.host.folder.parent if self.host and path.parent == self.host.folder else base
        shown = path.relative_to(base).as_posix() if path.is_relative_to(base) else path.name
        return Module(path, shown, text, parsed(path, text))

    def with_imports(self) -> list[Module]:
        """The user's modules that were read so far, and all that they import."""
        seen: list[Module] = []
        while fresh := [m for m in self.loaded.values() if m not in seen and self.is_users(m)]:
            seen += fresh
            for module in fresh:
                self._load_all(self.resolver.packages_above(module.path))
                for node in ast.walk(module.tree):
                    self.imported_by(module, node)
        return seen

    def _load_all(self, paths: Iterable[Path | None]) -> list[Module]:
        loaded = []
        for path in filter(None, paths):
            with contextlib.suppress(ExtractError):
                loaded.append(self.load(path))
        return loaded

    def imported_by(self, module: Module, node: ast.AST) -> list[Module]:
        """The project's modules that an import names."""
        if not isinstance(node, ast.Import | ast.ImportFrom):
            return []
        if node not in self._imports:
            chain, paths = self.resolver.chain, list[Path | None]()
            if isinstance(node, ast.Import):
                paths += [p for alias in node.names for p in chain(module.path, alias.name) or ()]
            elif found := chain(module.path, node.module or "", node.level):
                names = [alias.name for alias in node.names]
                for owner in self._load_all(found[-1:]) if names == ["*"] else ():
                    names = _listed(owner) or []
                paths += found[bool(node.level and node.module) :]
                paths += [self.resolver.submodule(found[-1], name) for name in names]
            self._imports[node] = self._load_all(paths)
        return self._imports[node]

    def _run_by(self, module: Module, body: list[ast.stmt]) -> list[Module]:
        """The other modules that these statements may be the first to import."""
        running = {module.path, *self.resolver.packages_above(module.path)}
        pending, found = [(module, body)], []
        for importer, statements in pending:
            for statement, _ in module_statements(statements):
                for other in self.imported_by(importer, statement):
                    if other.path not in running and other not in found:
                        found.append(other)
                        pending.append((other, other.body))
        return found

    def vocabulary(self, name: str) -> Symbol:
        for stem, names in _VOCABULARY.items():
            if name in names:
                return self.resolve(self.load(_TOOLKIT / "_vocabulary" / f"{stem}.py"), name)
        return External(f"extract.{name}")

    def imported(self, importer: Module, dotted: str, level: int) -> External | Module:
        if level and _is_toolkits(importer.path):
            return External("extract")
        top = dotted.split(".")[0]
        if not level and self.resolver.top(top) is None:
            return External(dotted)
        if not (chain := self.resolver.chain(importer.path, dotted, level)):
            raise Refusal("name", f"there is no module {'.' * level}{dotted}", "check its name")
        return self.load(chain[-1])

    def _imported(self, importer: Module, dotted: str, level: int) -> Symbol:
        found = self.imported(importer, dotted, level)
        if isinstance(found, Module) and not level and dotted.split(".")[0] in _STANDARD:
            cause = f"{found.shown_path} has the name of a standard module"
            raise Refusal("name", cause, "rename the file")
        return found

    def member(self, owner: Symbol, name: str) -> Symbol | None:
        """`owner.name`, where the owner is a module."""
        if isinstance(owner, External):
            is_toolkit = owner.name.split(".")[0] == "extract" and owner.name.islower()
            return self.vocabulary(name) if is_toolkit else External(f"{owner.name}.{name}")
        if not isinstance(owner, Module):
            return None
        return self._own(owner, name, ()) or self._submodule(owner, name)

    def _submodule(self, package: Module, name: str) -> Module | None:
        path = self.resolver.submodule(package.path, name)
        if path and (hooks := {"__getattr__", "__path__"} & package.bindings.keys()):
            cause = f"`{min(hooks)}` in {package.shown_path} may give another `{name}`"
            raise Refusal("name", cause, f"write `from .{name} import ...`")
        return self.load(path) if path else None

    def resolve(self, module: Module, name: str) -> Symbol:
        """What a global name means in a module."""
        if symbol := self._own(module, name, ()):
            return symbol
        if hasattr(builtins, name):
            return External("intrinsic.id" if self.host and name == "id" else name)
        if name in module.hints:
            cause = f"`{name}` is defined only under `if TYPE_CHECKING`, so Python would raise"
            raise Refusal("name", cause, "move it out of that block")
        raise Refusal("name", f"`{name}` is not defined", "define it, or import it")

    def defines(self, module: Module, name: str) -> bool:
        try:
            return self._own(module, name, ()) is not None
        except Refusal:
            return True

    def _own(self, module: Module, name: str, trail: tuple[object, ...]) -> Symbol | None:
        if (module, name) in trail:
            return None
        key = (module, name, self._in_annotation)
        if not trail and key in self._known:
            return self._known[key]
        symbol = self._looked_up(module, name, (*trail, (module, name)))
        if not trail:
            self._known[key] = symbol
        return symbol

    def _looked_up(self, module: Module, name: str, trail: tuple[object, ...]) -> Symbol | None:
        if self._in_annotation and (hinted := self._bound(module, name, module.hints, trail)):
            return hinted
        if (ours := self._stand_ins(module)) and name in ours.bindings:
            symbol = self._own(ours, name, ())
            if isinstance(symbol, Defined) and symbol.module is ours:
                return symbol
        symbol = self._bound(module, name, module.bindings, trail)
        if self._in_annotation:
            self.annotating.add((module, name))
        else:
            self.consulted[module, name] = symbol
        return symbol

    def _stand_ins(self, module: Module) -> Module | None:
        text = self.host and self.is_users(module) and self.host.stand_ins.get(module.shown_path)
        if not text:
            return None
        if (path := _TOOLKIT / "_games" / "stand_ins" / module.shown_path) not in self.loaded:
            self.loaded[path] = Module(path, module.shown_path, text, parsed(path, text))
        return self.loaded[path]

    def _bound(
        self,
        module: Module,
        name: str,
        table: dict[str, list[tuple[ast.stmt, bool]]],
        trail: tuple[object, ...],
    ) -> Symbol | None:
        is_built = table is module.bindings and name in table and self._is_built(module, name)
        meanings: dict[Symbol, ast.stmt] = {}
        for statement, certain in [*table.get(name, ()), *table.get("*", ())]:
            if is_built and not isinstance(statement, ast.ImportFrom):
                symbol: Symbol | None = self._built_constant(module, name)
            elif (symbol := self._meaning(module, name, statement, trail)) is None:
                continue
            assert symbol is not None
            meanings.setdefault(symbol, statement)
            is_sure = certain or is_built or self._is_surely_imported(module, symbol, statement)
            if len(meanings) > 1 or not is_sure:
                raise _rebound(name, module, statement)
        for symbol, statement in meanings.items():
            earlier = [s for s in module.body if s.lineno < statement.lineno]
            if hasattr(builtins, name) and name in _read_on_import(earlier):
                cause = (
                    f"`{name}` is first the builtin, and then defined at line {statement.lineno}"
                )
                raise Refusal("rebound", cause, "give your own a different name")
            self._require_no_later_submodule(module, name, symbol, [*earlier, statement])
        return next(iter(meanings), None)

    def _is_built(self, module: Module, name: str) -> bool:
        return not hasattr(builtins, name) and self.slices(module).is_built(name)

    def _is_surely_imported(self, module: Module, symbol: Symbol, statement: ast.stmt) -> bool:
        """An import under a condition may be skipped, unless it opens a `try` or is repeated."""
        if isinstance(symbol, Defined):
            return False
        opening = [s.body for s in module.body if isinstance(s, ast.Try)]
        plain = [ast.unparse(s) for s in module.body if isinstance(s, ast.Import | ast.ImportFrom)]
        is_tried = any(statement in body for body in opening)
        return self._in_annotation or is_tried or ast.unparse(statement) in plain

    def _built_constant(self, module: Module, name: str) -> Defined:
        if (module, name) not in self._built:
            builders = self.slices(module).builders[name]
            earlier = [s for s in module.body if s.lineno <= builders[-1].lineno]
            # In a circle of imports, another module could see it half built.
            for other in self._run_by(module, earlier):
                nodes = list(ast.walk(other.tree))
                if any(module in self.imported_by(other, node) for node in nodes) and any(
                    getattr(node, "attr", getattr(node, "name", None)) in (name, "*")
                    for node in nodes
                ):
                    raise _rebound(name, module, builders[-1])
            stand_in = ast.Assign([ast.Name(name, ast.Store())], ast.Name(name, ast.Load()))
            ast.fix_missing_locations(ast.copy_location(stand_in, builders[0]))
            self._built[module, name] = Defined(module, name, stand_in)
        return self._built[module, name]

    def _require_no_later_submodule(
        self, package: Module, name: str, symbol: Symbol, so_far: list[ast.stmt]
    ) -> None:
        """The first import of a submodule binds its name in the package."""
        path = self.resolver.submodule(package.path, name)
        if path is None or getattr(symbol, "path", None) == path:
            return
        if any(module.path == path for module in self._run_by(package, so_far)):
            return
        if any(module.path == path for module in self.with_imports()):
            cause = f"importing the module `{name}` replaces the `{name}` of {package.shown_path}"
            raise Refusal("rebound", cause, "rename one of them")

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
            symbol = self._starred(owner, name, trail)
            if symbol and isinstance(owner, Module) and self._is_early(module, owner, name):
                cause = f"in this circle of imports, a star import may come too early for `{name}`"
                raise Refusal("name", cause, "import the names that you need, one by one")
            return symbol
        original = [a.name for a in statement.names if (a.asname or a.name) == name][-1]
        if not isinstance(owner, Module):
            return self.member(owner, original)
        symbol = self._own(owner, original, trail) or self._submodule(owner, original)
        if symbol is None:
            raise Refusal("name", f"{owner.shown_path} has no `{original}`", "check the import")
        return symbol

    def _is_early(self, module: Module, owner: Module, name: str) -> bool:
        """Whether the owner may import the module before it has bound the name."""
        binders = owner.bindings.get(name) or owner.bindings.get("*", [])
        last = max((statement.lineno for statement, _ in binders), default=0)
        return module in self._run_by(owner, [s for s in owner.body if s.lineno < last])

    def _starred(self, owner: Symbol, name: str, trail: tuple[object, ...]) -> Symbol | None:
        if isinstance(owner, Module):
            self.annotating.add((owner, "__all__"))
            if "__all__" not in owner.bindings:
                return None if name.startswith("_") else self._own(owner, name, trail)
            names = _listed(owner)
            if names is not None and "__all__" not in mentions(owner.body):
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
