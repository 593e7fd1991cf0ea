"""Reading and writing the items and attributes of objects, and noting what that may change."""

import ast
import builtins
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from ..sources import harmless
from ..sources.modules import External, Module, Modules
from . import arrays
from .references import (
    ANYTHING,
    FROM_THE_TOOLKIT,
    FROZEN,
    Anything,
    Arguments,
    Box,
    Code,
    Guard,
    Kind,
    Method,
    Namespace,
    Reference,
    References,
)
from .slots import Slots

# Slots of a box, beside its attributes and the positions of a tuple.
ITEMS, KEYS = "[]", "{}"
_CONTAINER_METHODS = harmless.READING_METHODS | harmless.KEEPING_METHODS


@dataclass(frozen=True)
class Change:
    module: Module
    node: ast.AST
    # The function that makes it, or else the top-level statement.
    context: ast.AST
    target: Guard | Code | Module | External | Anything
    attribute: str | None = None
    is_handed_over: bool = False


class Heap(Slots):
    module: Module
    node: ast.AST
    context: ast.AST

    def __init__(self, modules: Modules) -> None:
        super().__init__()
        self.modules = modules
        self._submodule = cache(modules.resolver.submodule)
        # By unit: a function with all that is nested in it, or a module's other statements.
        self.changes: dict[object, dict[Change, None]] = {}

    def call(self, callees: References, arguments: Arguments) -> References:
        raise NotImplementedError

    def box(self, kind: Kind, items: Iterable[Reference] = (), role: str = "") -> Box:
        held = set(items)
        is_shared = kind in ("known", "opaque") and is_plain(held) and not is_marked(held)
        box = Box(kind, self.module if is_shared else (self.node, role))
        self.put(box, ITEMS, held)
        return box

    def row(self, parts: list[References], role: str = "") -> Box:
        box = self.box("tuple", (), role)
        for position, part in enumerate(parts):
            self.put(box, position, part)
        return box

    def note(self, target: Reference | Guard, attribute: str | None, handed: bool = False) -> None:
        if isinstance(target, Guard | Code | Module | External | Anything):
            change = Change(self.module, self.node, self.context, target, attribute, handed)
            self.changes.setdefault(self.unit, {})[change] = None

    def change(self, target: Reference, *, handed: bool = False) -> None:
        """Its items may change."""
        match target:
            case Box(kind, guard=Guard() as guard):
                if kind not in ("tuple", "instance") and guard is not FROZEN:
                    self.note(guard, None, handed)
            case Namespace(owner):
                self.set_attribute({owner}, None, set())
            case Anything():
                self.note(target, None, handed)

    def lineage(self, code: Code | None) -> list[Reference]:
        found: list[Reference] = [code] if code else []
        for one in found:
            found += [base for base in self.get((one, "bases")) if base not in found]
        return found

    def class_attribute(self, code: Code | None, name: str | None) -> References:
        slots = [name, ITEMS] if name else []
        return {value for one in self.lineage(code) for value in self.get(one, *slots)}

    def implicit(self, receivers: References, operands: References) -> References:
        """What the special methods of these may give, since any operation may call one."""
        found: References = set()
        for receiver in receivers:
            if isinstance(receiver, Box) and receiver.of_class:
                for one in self.lineage(receiver.of_class):
                    special = self.get((one, "special"))
                    found |= self.call(special, Arguments([{receiver}], {}, operands))
        return found

    def items(self, owners: References, position: int | None = None) -> References:
        """What iterating gives. A mapping gives its keys."""
        found = self.implicit(owners, set())
        if found:
            found |= {inner for one in found if isinstance(one, Box) for inner in self.get(one)}
        for owner in owners:
            match owner:
                case Box("dict"):
                    found |= self.get(owner, KEYS)
                case Box() if arrays.is_array(owner):
                    found |= arrays.indexed(owner, 1)
                case Box("tuple") if position is not None:
                    found |= self.get(owner, position, ITEMS)
                case Box(kind):
                    found |= self.get(owner) | ({owner} if kind in ("known", "opaque") else set())
                case Code():
                    found |= self.get((owner, "members"))
                case Anything() | External():
                    found.add(owner)
        return found

    def values(self, owners: References, index: object = None) -> References:
        """What a subscript gives. `index` is its constant, if it is one."""
        found: References = set()
        for owner in owners:
            match owner:
                case Box("dict"):
                    slots = [slot_of(index)] if type(index) is str else self.names_in(owner)
                    found |= self.get(owner, ITEMS, *(slot for slot in slots if slot != KEYS))
                case Box("instance", of_class=code) if self._is_subscripted_by_itself(code):
                    found |= self.implicit({owner}, set())
                case Namespace(inner):
                    found |= self.attribute({inner}, None)
                case _:
                    found |= self.items({owner}, index if type(index) is int else None)
        return found | {owner for owner in owners if isinstance(owner, Code)}

    def _is_subscripted_by_itself(self, code: Code | None) -> bool:
        has_no_base = len(self.lineage(code)) == 1
        return has_no_base and bool(self.class_attribute(code, "__getitem__"))

    def copies(self, owners: References, role: str = "copy") -> References:
        """New containers with the same items."""
        found: References = set()
        for owner in owners:
            if arrays.is_array(owner):
                found.add(arrays.NEW)
            elif isinstance(owner, Box) and self._stands_for_its_copy(owner):
                found.add(owner)
            elif isinstance(owner, Box):
                found.add(copy := Box(owner.kind, (self.node, role), owner.of_class))
                for slot in self.names_in(owner):
                    is_moved = isinstance(slot, int) and role != "copy"
                    self.put(copy, ITEMS if is_moved else slot, self.get(owner, slot))
            elif isinstance(owner, Namespace):
                found.add(self.box("dict", self.values({owner}), role))
            else:
                found.add(owner)
        return found

    def _stands_for_its_copy(self, box: Box) -> bool:
        if box.kind in ("known", "opaque"):
            return box.guard in (None, FROZEN)
        return box.kind == "tuple" and not any(type(slot) is int for slot in self.names_in(box))

    def within(self, owners: References) -> References:
        """These, and all that they hold."""
        found, pending = set(owners), list(owners)
        while pending:
            owner = pending.pop()
            inner = self.get(owner) if isinstance(owner, Box) else set()
            if isinstance(owner, Namespace):
                inner = self.values({owner})
            pending += inner - found
            found |= inner
        return found

    def attribute(self, owners: References, name: str | None) -> References:
        """Without a name, any attribute."""
        if name == "__class__":
            return self.classes_of(owners)
        if name == "__dict__":
            return namespaces(owners)
        is_special = name and name[:2] == name[-2:] == "__" and name not in harmless.PLAIN_SPECIALS
        if is_special or name in harmless.FRAME_ATTRIBUTES:
            return {ANYTHING}
        return {value for owner in owners for value in self._attribute(owner, name)}

    def _attribute(self, owner: Reference, name: str | None) -> References:
        slots = [name, ITEMS] if name else []
        match owner:
            case Module():
                found = self.get(owner, *slots)
                path = self._submodule(owner.path, name) if name else None
                if path in self.modules.loaded:
                    found.add(self.modules.loaded[path])
                if name not in owner.bindings:
                    found |= self.call(self.get(owner, "__getattr__"), Arguments())
                    found |= self.attribute(self.get((owner, "starred")), name)
                return found
            case External(dotted):
                top, _, rest = dotted.partition(".")
                if (
                    name
                    and hasattr(builtins, top)
                    and (rest or not hasattr(vars(builtins)[top], name))
                ):
                    return set()
                # All that is inside a harmless name is alike, and such chains can be endless.
                is_harmless = "." in dotted and harmless.is_among(dotted, harmless.THROUGHOUT)
                if is_harmless and name and name not in harmless.EXCEPTIONS | harmless.LEAKS:
                    return {owner}
                return {external(f"{dotted}.{name or '*'}") if dotted.count(".") < 3 else owner}
            case Code(ast.ClassDef()):
                return self._members(owner, owner, name)
            case Code() | Method():
                return self.get(owner, *slots) if name else {ANYTHING}
            case Box("instance", of_class=code):
                found = self.get(owner, *slots) | self._members(owner, code, name)
                if self.class_attribute(code, "__getattr__"):
                    found |= self.implicit({owner}, set())
                return found if name else found | self.classes_of({owner})
            case Box() if arrays.is_array(owner):
                return arrays.attribute(owner, name)
            case Box("known" | "opaque"):
                properties = self.get("computed", *filter(None, [name]))
                return {owner} | self.get(owner) | self.call(properties, Arguments([{owner}]))
            case Box() if name is None or name in _CONTAINER_METHODS or name[:2] == "__":
                return {Method(owner, name or "*")}
            case Namespace() | Anything():
                return {ANYTHING}
        return set()

    def _members(self, receiver: Box | Code, code: Code | None, name: str | None) -> References:
        found: References = set()
        for one in self.lineage(code):
            for slot in [name, ITEMS] if name else self.names_in(one):
                for value in self.get(one, slot):
                    is_function = isinstance(value, Code) and not is_class(value)
                    found.add(Method(receiver, str(slot)) if is_function else value)
                    if isinstance(value, Box) and self.class_attribute(value.of_class, "__get__"):
                        found |= self.implicit({value}, {receiver})
            if isinstance(receiver, Box):
                computed = self.get((one, "computed"), *filter(None, [name]))
                found |= self.call(computed, Arguments([{receiver}]))
        return found

    def classes_of(self, owners: References) -> References:
        found: References = set()
        for owner in owners:
            if isinstance(owner, Box) and owner.of_class:
                found.add(owner.of_class)
            elif isinstance(owner, Box) and owner.kind == "opaque":
                found |= self.get("classes")
            else:
                found.add(External("list") if isinstance(owner, Box) else ANYTHING)
        return found

    def set_attribute(self, owners: References, name: str | None, values: References) -> None:
        self.implicit(owners, values)
        for owner in owners:
            self.note(owner.guard or owner if isinstance(owner, Box) else owner, name)
            self.put(owner, name or ITEMS, values)
            if isinstance(owner, Module):
                self.put((owner, "foreign"), name or ITEMS, values)
            elif isinstance(owner, External):
                self.hand_over(values)
            elif isinstance(owner, Box) and name:
                for one in self.lineage(owner.of_class):
                    self.call(self.get((one, "computed"), name), Arguments([{owner}, values]))

    def keep(self, owners: References, values: References, slot: str = ITEMS) -> None:
        """The owners change, and may hold these afterwards."""
        self.implicit(owners, values)
        # An array is no key, and takes the cells of what it is given.
        values = values - arrays.among(values) if slot == KEYS else values
        for owner in owners:
            self.change(owner)
            if arrays.is_array(owner):
                continue
            if isinstance(owner, Namespace):
                self.set_attribute({owner.owner}, None, values)
            elif isinstance(owner, External):
                self.hand_over(values)
            elif isinstance(owner, Box):
                self.put(owner, slot if owner.kind == "dict" or slot == KEYS else ITEMS, values)

    def hand_over(self, values: References) -> References:
        """To code of which nothing is known. It may change them, call them and give them back."""
        reached = self.within(values)
        if reached == {FROM_THE_TOOLKIT}:
            return reached
        for one in reached:
            self.change(one, handed=True)
            if isinstance(one, Module):
                self.note(one, None, handed=True)
        objects = {
            one for one in reached if isinstance(one, Box) and one.of_class and not one.guard
        }
        for one in objects:
            reached |= self._members(one, one.of_class, None)
        return {self.box("opaque", reached | self.call_back(reached))}

    def call_back(self, reached: References) -> References:
        functions: References = {
            one for one in reached if isinstance(one, Code | Method | External)
        }
        if not functions or self.get((self.node, "calling back")):
            return set()
        # A library's function that is called back may come here again.
        self.slots[self.node, "calling back"] = {ITEMS: functions}
        given: References = {
            one for one in reached if isinstance(one, Box | Namespace | Module | Anything)
        }
        results = self.call(functions, Arguments(spread=given))
        del self.slots[self.node, "calling back"]
        return results


def slot_of(key: object) -> str:
    """A dict whose keys are written out is often a record, so its values are kept apart."""
    return f"[{key!r}]" if type(key) is str else ITEMS


def is_marked(values: References) -> bool:
    return any(type(one) is Box and one.guard for one in values)


def is_plain(values: References) -> bool:
    """Whether nothing is lost by mixing up the objects that hold these. It only saves time."""
    return all(
        type(one) is External
        or (type(one) is Box and one.kind not in ("list", "dict") and one.guard in (None, FROZEN))
        for one in values
    )


def is_class(value: Reference) -> bool:
    return isinstance(value, Code) and isinstance(value.node, ast.ClassDef)


def namespaces(owners: References) -> References:
    return {
        Namespace(owner) if isinstance(owner, Box | Code | Module | External) else ANYTHING
        for owner in owners
    }


def external(dotted: str) -> Reference:
    is_leak = harmless.LEAKS.intersection(dotted.split(".")[1:])
    if is_leak or dotted == "__builtins__" or harmless.is_among(dotted, harmless.EVERYTHING):
        return ANYTHING
    return External(dotted.removeprefix("builtins."))
