"""Twins of the interface's functions, which give the same results at less cost to the kernel.

The kernel remembers each term that it has evaluated. But `draw screen w.piece` is a new term at
every step, because it names `w`. A twin takes the world apart first, and Lean writes the functions
that are handed the whole into its body. What is left names only the fields that it reads, and is
evaluated once for all the steps in which they are the same. So is work on the layout alone.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Final

from .. import _types as t
from .._compiler.ir import terms as ir
from .._compiler.program import Function
from .source import ModelSource

# The kernel copies a twin's whole body at each step, with the branches that are not taken.
_MOST_TERMS: Final = 2000


def twin_of(name: str) -> str:
    return f"Replay.{name.removeprefix('Replay.')}_twin"


def binders(source: ModelSource, variables: Mapping[str, t.Type]) -> str:
    spell = source.translation.spelling.type
    return " ".join(f"({name} : {spell(type_)})" for name, type_ in variables.items())


def twin(
    source: ModelSource,
    name: str,
    parameters: Mapping[str, t.Type],
    result: str,
    called: Sequence[Function],
) -> str:
    """Defines `twin_of(name)`, and proves it equal to `name`, whose body has the `called`."""
    spell, own = source.translation.spelling.type, twin_of(name)
    changing = (source.world, source.reading, source.context)
    opened = {
        key: {f"{key}{n}": held for n, held in enumerate(type_.fields.values())}
        for key, type_ in parameters.items()
        if isinstance(type_, t.Record) and type_.fields and type_ in changing
    }
    flat = {
        n: held for key in parameters for n, held in opened.get(key, {key: parameters[key]}).items()
    }
    wholes = (f"⟨{', '.join(opened[key])}⟩" if key in opened else key for key in parameters)
    inlined = _inlined(source, called, {parameters[key] for key in opened})
    body = f"{own}'.val {' '.join(flat)}"
    for key, fields in reversed(opened.items()):
        body = f"{spell(parameters[key])}.rec (fun {' '.join(fields)} =>\n  {body}) {key}"
    return (
        f"noncomputable def {own}' : Replay.Twin fun {binders(source, flat)} =>\n"
        f"    {name} {' '.join(wholes)} :=\n"
        f"  inlining% [{', '.join([name, *inlined])}]\n"
        f"noncomputable def {own} {binders(source, parameters)} : {result} :=\n  {body}\n"
        f"theorem {own}_eq : {own} = {name} := by delta {own}; rw [{own}'.eq] <;> rfl"
    )


def _inlined(
    source: ModelSource, called: Sequence[Function], opened: Collection[t.Type]
) -> list[str]:
    """The functions that are handed an opened value, the nearest first, as far as there is room."""
    wholes = {*opened, *map(t.Optional, opened)}
    names = {
        one.definition: one.fast_copy or one.name
        for one in source.translation.declarations
        if one.definition
        and not one.is_recursive
        and any(parameter.type in wholes for parameter in one.definition.parameters)
    }
    wanted = {function.name for function in called}
    roots = [definition for definition, name in names.items() if name in wanted]
    chosen: dict[ir.Definition, None] = {}
    for one in (pending := list(roots)):
        trial = chosen | {one: None}
        if sum(_size(root.body, {}, trial) for root in roots if root in trial) <= _MOST_TERMS:
            chosen = trial
            pending += [new for new in ir.called(one.body) if new in names and new not in pending]
    return [f"Model.{names[one]}" for one in chosen]


def _size(term: ir.Term, given: Mapping[ir.Term, int], inlined: Collection[ir.Definition]) -> int:
    """How many terms it has once the calls are written out. Past the limit, at least that many."""
    size, pending = 0, [term]
    while pending and size <= _MOST_TERMS:
        part = pending.pop()
        if isinstance(part, ir.Call) and (callee := part.definition) in inlined:
            sizes = (_size(argument, given, inlined) for argument in part.arguments)
            size += _size(callee.body, dict(zip(callee.parameters, sizes, strict=True)), inlined)
        else:
            size += given.get(part, 1)
            pending += ir.children(part)
    return size
