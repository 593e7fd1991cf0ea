"""The passes, in order.

`desugar` and `infer` run a function at a time, as calls are met. What `ownership` decides changes
the types of some objects, so those two run again until it decides nothing new.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from .._errors import Problem
from . import draws
from .inference.entries import Entry, entered
from .inference.program import Instance, Program
from .ir.calls import Group, in_dependency_order, is_recursive
from .ir.terms import Definition
from .ownership.analysis import Analysis, Ownership
from .ownership.conflicts import Conflicts
from .representation.carried import keep_carried
from .representation.fast_copies.choice import FastCopies
from .representation.pictures import gives_screens, pack_pictures
from .representation.searches import index_searches
from .representation.sections import cut_sections
from .translation.loop_names import name_loops
from .translation.loops import fold_loops
from .translation.order import Order
from .translation.prune import prune
from .translation.tidy import tidy
from .translation.write_back import write_back

NAMES: Final = (
    "desugar",
    "infer",
    "ownership",
    "write-back",
    "prune",
    "loops",
    "tidy",
    "represent",
    "name-loops",
)
# It is shown the definitions after each run of a pass, from `infer` on.
Observer = Callable[[str, list[Definition]], None]


@dataclass
class Outcome:
    entries: list[Instance]
    reached: list[Instance]
    problems: list[Problem]
    # The uses of the order of a set.
    unordered: list[Problem]


def inferred(program: Program, entries: Sequence[Entry]) -> list[Instance]:
    while True:
        if program.decisions.is_stale:
            program.forget()
        for entry in entries:
            if entry not in program.instances:
                program.instances[entry] = entered(program, entry)
        if not program.decisions.is_stale:
            return [program.instances[entry] for entry in entries]


def analysed(program: Program, entries: Sequence[Entry], observe: Observer) -> Outcome:
    """All passes that can refuse. Each runs whatever those before it have refused."""
    while True:
        reached = _reached(roots := inferred(program, entries))
        groups = in_dependency_order(instance.definition for instance in reached)
        problems = [problem for instance in reached for problem in instance.problems]
        show = observe if not problems else lambda name, definitions: None
        show("infer", definitions := [one for group in groups for one in group])
        ownership, conflicts = _ownership(groups, program)
        if not program.decisions.is_stale:
            break
    problems += draws.problems(program, ownership)
    show("ownership", definitions)
    write_back(ownership, program.decisions)
    show("write-back", definitions)
    for definition in definitions:
        prune(definition)
    show("prune", definitions)
    order = Order()
    for entry, root in zip(entries, roots, strict=True):
        given = tuple(frozenset[tuple[str | int, ...]]() for _ in root.definition.parameters)
        if order.result(root.definition, given, entry.last_return):
            order.refuse("this result", entry.last_return)
    problems += map(program.at_a_call, conflicts.problems)
    return Outcome(roots, reached, problems, order.problems)


def _reached(roots: list[Instance]) -> list[Instance]:
    reached = dict.fromkeys(roots)
    for instance in (pending := list(reached)):
        fresh = [callee for callee in dict.fromkeys(instance.callees) if callee not in reached]
        reached |= dict.fromkeys(fresh)
        pending += fresh
    return list(reached)


def _ownership(
    groups: list[Group], program: Program
) -> tuple[dict[Definition, Ownership], Conflicts]:
    known: dict[Definition, Ownership] = {}
    conflicts = Conflicts(program.decisions)
    for group in groups:
        known |= {definition: Ownership() for definition in group}
        while True:
            before = [known[definition].effect.facts() for definition in group]
            for definition in group:
                known[definition] = Analysis(definition, known, conflicts).run()
            if not is_recursive(group) or before == [known[one].effect.facts() for one in group]:
                break
    conflicts.decide()
    return known, conflicts


def purified(roots: list[Definition], observe: Observer) -> None:
    definitions = [definition for group in in_dependency_order(roots) for definition in group]
    for name, run in (("loops", fold_loops), ("tidy", tidy)):
        for definition in definitions:
            run(definition)
        observe(name, definitions)
    for root in roots:
        for definition in cut_sections(root) if gives_screens(root.result) else ():
            tidy(definition)
    pack_pictures(roots)
    definitions = [definition for group in in_dependency_order(roots) for definition in group]
    for definition in definitions:
        index_searches(definition)
        definition.body = keep_carried(definition.body)
    observe("represent", definitions)


def with_named_loops(
    groups: list[Group], observe: Observer, *, fast_loops: bool
) -> tuple[dict[Definition, list[Definition]], FastCopies]:
    loops = {one: name_loops(one, group) for group in groups for one in group}
    definitions = [each for one, own in loops.items() for each in [*own, one]]
    for definition in definitions:
        # A loop's call fits on one line, where the loop did not.
        tidy(definition)
    copies = FastCopies(loops.values() if fast_loops else (), groups)
    observe("name-loops", [*definitions, *(copy.definition for copy in copies.values())])
    return loops, copies
