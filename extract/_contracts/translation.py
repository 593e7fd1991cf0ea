"""Translating an implementation at the types of its fixtures, or of a law."""

import ast
import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from .. import _types as t
from .._compiler.lattice import is_generator
from .._compiler.passes import Observer
from .._compiler.program import Compiler, Function, Translation
from .._errors import ExtractError, Place, Problem
from .._imports.parser import parsed
from .._induction.outline import StateNames
from .._induction.sites import Part, Site, names_in, parameters
from .._types.base import Data, Leeway, Type, ValueMismatch
from .._types.expectations import fitted
from .fixtures import Call
from .inference import RECORD_NAME, Inference, NoType
from .laws import Law

# The names that the theorems use.
_RESERVED = ("Laws", "Proved", "Contract")
_RECORD = re.compile(rf"\b({RECORD_NAME}|ctx)\b")


@dataclass(frozen=True)
class TypedCall:
    function: Function
    arguments: tuple[Data, ...]


@dataclass(frozen=True)
class _Reading:
    from_json: bool
    records: bool
    columns: bool
    # Whether each fixture gets types of its own.
    apart: bool
    negative_powers: bool = False
    # Whether the result is an iterator, which stands for the list of its items.
    listed: bool = False


def _readings(*, from_json: bool) -> Iterator[_Reading]:
    """The most natural first. Most give the same types, and those are compiled once."""
    for apart in (False, True):
        for columns, records in product((True, False), (False, True)):
            yield _Reading(from_json, records, columns, apart)


class _Driver:
    """Modules that call the user's, whose files can have any name."""

    def __init__(self, folder: Path, path: Path, function: str, laws: Path | None) -> None:
        self.folder, self.path, self.function = folder, path, function
        self.heading = f"from _implementation_ import {function} as implementation\n"
        self.named = {"_implementation_": path} | ({"_laws_": laws} if laws else {})

    def compiler(self) -> Compiler:
        return Compiler(self.path.parent, reserved=_RESERVED, named=self.named)

    def module(self, text: str) -> Path:
        path = self.folder / f"call_{len(list(self.folder.iterdir()))}.py"
        path.write_text(self.heading + text, encoding="utf-8")
        return path

    def finish(
        self,
        compiler: Compiler,
        place: Place,
        observe: Observer = lambda name, definitions: None,
        keep: Collection[Path] = (),
    ) -> Translation:
        """A refusal within the driver is shown at `place`, since the user never sees the driver."""
        try:
            return compiler.finish(computable=False, observe=observe)
        except ExtractError as error:
            own = set(self.folder.iterdir()).difference(keep)
            problems = (
                replace(p, place=place) if p.place and p.place.path in own else p
                for p in error.problems
            )
            raise ExtractError(*problems) from None


@contextmanager
def _driver(path: Path, function: str, laws: Path | None = None) -> Iterator[_Driver]:
    with tempfile.TemporaryDirectory(prefix="extract-") as folder:
        yield _Driver(Path(folder).resolve(), path, function, laws)


def parameter_names(path: Path, function: str) -> list[str]:
    """Raises `ExtractError` unless the file defines the function."""
    compiler = Compiler(path.parent)
    if not compiler.defines(path, function):
        hint = f"define it, or call the file _{path.name} if it is no implementation"
        raise ExtractError(Problem(f"`{function}` is not defined here", Place(path), hint, "name"))
    return list(compiler.parameters(path, function))


def _definition(path: Path, function: str) -> ast.FunctionDef | None:
    nodes = (n for n in parsed(path).body if isinstance(n, ast.FunctionDef) and n.name == function)
    return next(nodes, None)


def translate_calls(
    path: Path, function: str, calls: Sequence[Call], *, from_json: bool, may_list: bool = True
) -> tuple[Translation, list[TypedCall]]:
    """At the first reading of the arguments that the compiler accepts.

    A script's values keep their exact types, because the script has already run with them.
    """
    return _translated(path, function, calls, _readings(from_json=from_json), may_list)


def translate_apart(
    path: Path, function: str, calls: Sequence[Call], *, negative_powers: bool
) -> tuple[Translation, list[TypedCall]]:
    """At the narrowest types of calls that have been made."""
    narrowest = _Reading(
        from_json=False, records=True, columns=True, apart=True, negative_powers=negative_powers
    )
    return _translated(path, function, calls, [narrowest])


def _translated(
    path: Path,
    function: str,
    calls: Sequence[Call],
    readings: Iterable[_Reading],
    may_list: bool = False,
) -> tuple[Translation, list[TypedCall]]:
    refusals, tried = [], set()
    place = Place(path, getattr(_definition(path, function), "lineno", None))
    untyped = None
    owned = not any(call.is_aliased for call in calls)
    with _driver(path, function) as driver:
        for reading in (pending := list(readings)):
            compiler = driver.compiler()
            if reading.negative_powers:
                compiler.allow_negative_powers()
            try:
                signatures = _signatures(compiler, path, function, calls, reading)
                data = [
                    tuple(
                        fitted(v, t_, Leeway(reading.from_json))
                        for v, t_ in zip(c.arguments, types, strict=True)
                    )
                    for c, types in zip(calls, signatures, strict=True)
                ]
            except (NoType, ValueMismatch) as error:
                untyped = error
                continue
            if (repr(signatures), reading.listed) in tried:
                continue
            tried.add((repr(signatures), reading.listed))
            keys = [(call.shape, types) for call, types in zip(calls, signatures, strict=True)]
            functions = {
                key: _entry(driver, compiler, *key, owned, reading.listed)
                for key in dict.fromkeys(keys)
            }
            results = [one.result for one in functions.values()]
            if reading.listed and t.NEVER in results:
                continue  # It has no end.
            if may_list and not reading.listed and all(map(_is_iterator, results)):
                pending.append(replace(reading, listed=True))
            try:
                translation = driver.finish(compiler, place)
            except ExtractError as error:
                refusals.append((_is_about_a_record(error), not _has_record(signatures), error))
                continue
            return translation, list(map(TypedCall, map(functions.__getitem__, keys), data))
    if refusals:
        # Records have the most precise types, and so the fewest needless refusals.
        raise min(refusals, key=lambda refusal: refusal[:2])[2]
    cause = f"the arguments have no type that is translated: {untyped}"
    raise ExtractError(
        Problem(cause, place, "pass numbers, strings and containers of them", "type")
    )


def _is_iterator(type_: Type) -> bool:
    return is_generator(type_) or getattr(type_, "kind", None) in ("iterator", "cursor")


def _has_record(signatures: list[tuple[Type, ...]]) -> bool:
    inside = (inner for types in signatures for inner in t.within(t.Tuple(types)))
    return any(getattr(inner, "is_mapping", False) for inner in inside)


def _is_about_a_record(error: ExtractError) -> bool:
    """Such a message would puzzle the user, who wrote a dict."""
    return any(_RECORD.search(problem.cause) for problem in error.problems)


def _with_floats_as(number: Type, type_: Type) -> Type:
    """What an annotation comes to where whole numbers are passed for its floats."""
    if type_ == t.FLOAT or isinstance(type_, t.Union):
        return number if type_ == t.FLOAT else type_
    return type_.with_parts(tuple(_with_floats_as(number, part) for part in type_.parts))


def with_room_for_ints(type_: Type, made: dict[int, Type] | None = None) -> Type:
    """For CPython alone. In Lean a class has one type, and an int does not fit its float."""
    made = {} if made is None else made
    if not isinstance(type_, t.Record):
        parts = tuple(with_room_for_ints(part, made) for part in type_.parts)
        return t.NUMBER if type_ == t.FLOAT else type_.with_parts(parts)
    if id(type_) not in made:
        made[id(type_)] = record = copy(type_)
        record.fields = {name: with_room_for_ints(one, made) for name, one in type_.fields.items()}
    return made[id(type_)]


def _signatures(
    compiler: Compiler, path: Path, function: str, calls: Sequence[Call], reading: _Reading
) -> list[tuple[Type, ...]]:
    annotations = compiler.parameters(path, function)
    inference = Inference(
        lambda name: compiler.named_type(path, name),
        reading.records,
        reading.columns,
    )

    def type_of(name: str, values: list[object]) -> Type:
        if reading.from_json and (annotated := annotations.get(name)):
            # Python does not enforce an annotation, so values that do not fit it go by their own.
            for number in (t.FLOAT, t.INT, t.NUMBER):
                candidate = _with_floats_as(number, annotated)
                with suppress(ValueMismatch):
                    for value in values:
                        fitted(value, candidate, Leeway.JSON)
                    return candidate
        return inference.type_of(values)

    def signatures(group: Sequence[Call]) -> list[tuple[Type, ...]]:
        names = [*annotations, *map(str, range(max(len(call.arguments) for call in group)))]
        rows = [[*names[: call.shape[0]], *call.keywords] for call in group]
        columns: dict[str, list[object]] = {}
        for row, call in zip(rows, group, strict=True):
            for name, value in zip(row, call.arguments, strict=True):
                columns.setdefault(name, []).append(value)
        types = {name: type_of(name, values) for name, values in columns.items()}
        return [tuple(types[name] for name in row) for row in rows]

    return [signatures([call])[0] for call in calls] if reading.apart else signatures(calls)


def _entry(
    driver: _Driver,
    compiler: Compiler,
    shape: tuple[int, tuple[str, ...]],
    types: tuple[Type, ...],
    owned: bool,
    listed: bool,
) -> Function:
    count, keywords = shape
    node = _definition(driver.path, driver.function)
    if node and not (keywords or node.args.kwonlyargs or node.args.vararg or node.args.kwarg):
        plain = node.args.posonlyargs + node.args.args
        if len(plain) == count and not (node.decorator_list or listed):
            return compiler.function(driver.path, driver.function, types, owned=owned)
    # Defaults and keywords are left to the compiler, which binds them in any call.
    names = tuple(f"argument_{at}" for at in range(len(types)))
    passed = [*names[:count], *map("{}={}".format, keywords, names[count:])]
    made = f"implementation({', '.join(passed)})"
    text = f"def call({', '.join(names)}):\n    return {f'list({made})' if listed else made}\n"
    return compiler.function(driver.module(text), "call", types, owned=owned)


@dataclass(frozen=True)
class LawTranslation:
    translation: Translation
    function: Function
    state_names: StateNames
    # The functions of those parts of invariants that the compiler accepts.
    parts: dict[Part, Function]


def translate_law(
    path: Path,
    function: str,
    law: Law,
    parts: Mapping[Part, Site] | None = None,
    result: Type | None = None,
) -> LawTranslation:
    """The law's annotations choose the types at which the implementation is translated."""
    parts, state_names = dict(parts or {}), StateNames()
    with _driver(path, function, law.place.path) as driver:
        compiler = driver.compiler()
        annotations = compiler.parameters(law.place.path, law.name)
        types = [annotations[name] or t.NEVER for name in law.parameters]
        names = ", ".join(f"argument_{at}" for at in range(len(types)))
        text = (
            f"from _laws_ import {law.name} as predicate\n"
            f"def law({names}):\n    return predicate(implementation, {names})\n"
        )
        entry = compiler.function(driver.module(text), "law", types, result)
        files = {part: _part_file(driver, compiler, part, site) for part, site in parts.items()}
        functions = {
            part: _part(driver, compiler, part, parts[part], files[part]) for part in parts
        }
        try:
            translation = driver.finish(compiler, law.place, state_names, keep=files.values())
        except ExtractError as error:
            places = {problem.place.path for problem in error.problems if problem.place}
            left = {part: site for part, site in parts.items() if files[part] not in places}
            if len(left) == len(parts):
                raise
            return translate_law(path, function, law, left, result)
    if entry.result not in (t.BOOL, t.NEVER):
        if _is_truth(entry.result):
            return translate_law(path, function, law, parts, t.BOOL)
        cause = f"the law `{law.name}` gives {entry.result}"
        raise ExtractError(Problem(cause, law.place, "return True or False on every path", "type"))
    return LawTranslation(translation, entry, state_names, functions)


def _is_truth(type_: Type) -> bool:
    """Python's bool or NumPy's, which `(a == b).all()` gives."""
    if isinstance(type_, t.Union):
        return all(map(_is_truth, type_.cases))
    return type_ in (t.BOOL, t.NP_BOOL) or getattr(type_, "classes", None) == {"bool"}


def _part_file(driver: _Driver, compiler: Compiler, part: Part, site: Site) -> Path:
    """A file of its own, so that a refusal names the part. A global is that of the laws, if any."""
    text = ""
    for name in sorted(names_in(part.text) - site.variables.keys()):
        homes = [module for module, path in driver.named.items() if compiler.defines(path, name)]
        text += "".join(f"from {module} import {name}\n" for module in homes[-1:])
    signature = ", ".join(parameters(part, site))
    return driver.module(f"{text}def invariant({signature}):\n    return {part.text}\n")


def _part(driver: _Driver, compiler: Compiler, part: Part, site: Site, file: Path) -> Function:
    def ported(type_: Type) -> Type:
        """Each compiler has its own type for a class."""
        if isinstance(type_, t.Record | t.Enum):
            return compiler.own_class(driver.path.parent / type_.origin.path, type_.name)
        return type_.with_parts(tuple(map(ported, type_.parts)))

    types = [ported(site.variables[name]) for name in parameters(part, site)]
    return compiler.function(file, "invariant", types, t.INT if part.is_variant else t.BOOL)
