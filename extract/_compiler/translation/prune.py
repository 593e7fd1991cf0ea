"""The pass `prune`: drops values that nothing needs, also those that a loop only carries round."""

from collections import defaultdict
from dataclasses import replace
from itertools import compress

from ..ir import terms as ir
from ..ir.terms import Term, Var


def _must_run(value: Term) -> bool:
    return ir.fails(value) and not (isinstance(value, ir.Apply) and value.primitive.only_doubts)


def prune(definition: ir.Definition) -> None:
    parameters: dict[Var, tuple[Var, ...]] = {}
    sources = defaultdict[Var, list[Term]](list)
    pending: list[Term] = []

    def scan(term: Term) -> None:
        match term:
            case ir.Let():
                (pending if _must_run(term.value) else sources[term.variable]).append(term.value)
            case ir.If(condition=tested) | ir.Match(subject=tested):
                pending.append(tested)
            case ir.Loop():
                # The state inside and after a loop are kept or dropped together.
                parameters[term.label] = parameters[term.again] = term.state
                pending.extend(filter(None, [term.items]))
                for inside, after, first in zip(
                    term.state, term.parameters, term.initial, strict=True
                ):
                    sources[inside].append(first)
                    sources[after].append(inside)
            case ir.Join():
                parameters[term.label] = term.parameters
            case ir.Jump() if term.label in parameters:
                for parameter, value in zip(parameters[term.label], term.arguments, strict=True):
                    sources[parameter].append(value)
            case _:
                pending.append(term)
        for inner in ir.continuations(term):
            scan(inner)

    scan(definition.body)
    needed: set[Term] = set()
    while pending:
        for part in ir.walk(pending.pop()):
            if isinstance(part, Var) and part not in needed:
                needed.add(part)
                pending += sources[part]

    def kept(label: Var, values: tuple[Term, ...]) -> tuple:  # type: ignore[type-arg]
        return tuple(compress(values, (one in needed for one in parameters[label])))

    def pruned(term: Term) -> Term:
        match term:
            case ir.Let() if term.variable not in needed and not _must_run(term.value):
                return pruned(term.body)
            case ir.Loop(label=label):
                term = replace(
                    term, state=kept(label, term.state), initial=kept(label, term.initial)
                )
            case ir.Jump(label=label) if label in parameters:
                return replace(term, arguments=kept(label, term.arguments))
        if isinstance(term, ir.Join):
            term = replace(term, parameters=kept(term.label, term.parameters))
        return ir.rebuilt(term, pruned) if ir.continuations(term) else term

    definition.body = pruned(definition.body)
