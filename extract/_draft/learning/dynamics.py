"""How everything in a scene changes, and when a level ends."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

import numpy as np

from ..._vocabulary.outcomes import LOST, WON
from ..library.looking import colours_of
from ..library.mechanics import ABSENT, Bar, Panel
from ..program import Program
from ..seeing.bars import longest
from ..seeing.movers import Mover
from ..seeing.scenes import Gauge, Scene
from ..seeing.switches import REACH
from ..spelling import changes, fresh, spoken
from . import histories, questions
from .choices import best_choice
from .counting import budgeted, direct, resting, showing, timer_of
from .fitting import ask_of_goals
from .ledger import Ledger
from .motion import define_fits, define_steps, motion_of, turning
from .painting import edits_of, fill_in_hidden
from .steering import steering_of
from .table import Branch, Choice, Effect, Effort, Variable, flag

_FIELD = re.compile(r"\bn?w\.(\w+)")
# For a missed ending, which spoils a move, where a false one spoils the rest of an attempt. It is
# halved where some are missed anyway, since the branches for rare ones are then likely chance.
_ENDING_ERROR = 8.5
# A gauge that is told as shortly as this has no hidden count behind it.
_PLAIN = 10


@dataclass(frozen=True)
class Dynamics:
    # In the order in which a move changes them.
    variables: tuple[Variable, ...]
    ending: Choice
    shorthands: dict[str, str]
    # Pairs of branches that were both open in some move, so that their order matters.
    rivals: set[tuple[Branch, Branch]]
    # The variables that outlast a level's RESET.
    lasting: frozenset[str] = frozenset()


def fields_in(sources: list[str], shorthands: Mapping[str, str] | None = None) -> set[str]:
    text = " ".join(sources)
    meant = [full for name, full in (shorthands or {}).items() if re.search(rf"\b{name}\b", text)]
    return set(_FIELD.findall(" ".join([text, *meant])))


def needed(
    variables: dict[str, Variable], ending: Choice, shorthands: Mapping[str, str]
) -> tuple[Variable, ...]:
    """What is drawn, and the hidden variables on which that or the ending depends."""
    names = {name for name, one in variables.items() if one.start is None or one.is_drawn}
    names |= fields_in([ending.source], shorthands)
    for _ in variables:
        sources = [s for name in names & variables.keys() for s in variables[name].sources]
        names |= fields_in(sources, shorthands)
    return tuple(one for name, one in variables.items() if name in names)


class _Learner(Ledger):
    def look(self) -> None:
        """Enter what the screens show, and ask what can be asked before anything has moved."""
        scene, table = self.scene, self.table
        for mover in scene.movers:
            table.show(mover.name, mover.places)
            table.show(
                f"{mover.name}_look",
                [None if n in mover.doubts else look for n, look in enumerate(mover.shown)],
            )
        if scene.boards:
            table.show("board", scene.boards)
        for gauge in scene.gauges:
            table.show(gauge.name, gauge.values, gauge.leftovers)
        questions.ask_of_actions(table, scene)
        questions.ask_of_clicks(table, scene)
        for gauge in scene.gauges:
            table.ask(f"w.{gauge.name}", spoken(gauge.name), 3.5, "number")
        for mover in scene.movers:
            define_steps(table, mover)
        if scene.movers and (player := scene.movers[0]).headings and player.is_one_cell:
            histories.foresee(self, player)
            if steering := steering_of(table, player):
                self.settle(steering)
                player.step = f"nw.{steering.name}"
        for mover in scene.movers:
            define_fits(table, scene, mover)
        for mover in scene.movers:
            questions.ask_of_mover(table, scene, mover)
            look, name = f"w.{mover.name}_look", spoken(mover.name)
            table.ask(look, f"{name}'s look", 3, "number")
            if 1 < mover.turns < len(mover.looks):
                table.ask(f"{look} // {mover.turns}", f"{name}'s colouring", 2.8, "number")
        questions.ask_of_board(table, scene, "w")

    def learn_look(self, mover: Mover, only_if_plain: bool = False) -> bool:
        look = f"{mover.name}_look"
        choice = direct(self.table, look, len(mover.looks) - 1, turning(mover))
        if only_if_plain and (choice.errors or len(choice.branches) > 5):
            return False
        self.settle(Variable(look, choice))
        questions.ask_of_change(self.table, look)
        return True

    def move(self, mover: Mover) -> None:
        scene, table, name = self.scene, self.table, mover.name
        has_looks = len(mover.looks) > 1
        is_turned = has_looks and self.learn_look(mover, only_if_plain=True)
        pasts = histories.pasts(self, mover)
        self.settle(Variable(name, motion_of(table, scene, mover, is_turned, pasts[1:])))
        table.coming = []
        for past in pasts:
            self.settle(past)
        questions.ask_of_move(table, scene, mover)
        if mover is scene.movers[0] and mover.is_one_cell:
            histories.keep_walk(self, mover)
        if has_looks and not is_turned:
            self.learn_look(mover)

    def switch(self) -> None:
        scene, table = self.scene, self.table
        assert scene.switches
        boxes = [scene.switches.boxes[level] for level in scene.footage.levels.tolist()]
        table.show("switches", list(map(colours_of, scene.footage.screens, boxes)))
        tables = {level: changes(own) for level, own in scene.switches.changes.items()}
        following = table.constant("NEXT_COLOUR", tables)
        effects = [
            Effect("w.switches", "stays as it is", 0.5),
            Effect("layout.first.switches", "is as it was at the start", 3),
        ]
        narrowest, lowest = map(min, zip(*scene.switches.sizes, strict=True))
        for wider, higher in product(range(0, 2 * REACH + 1, 2), repeat=2):
            size = f"{narrowest + wider}, {lowest + higher}"
            source = f"switched(w.switches, box_at(layout.switches, clicked, {size}), {following})"
            words = "gives a clicked switch its next colour"
            effects.append(Effect(source, words, 1 + (wider + higher + abs(wider - higher)) / 8))
        _, new, known = table.seen("switches")
        self.settle(Variable("switches", best_choice(table, table.explains(effects, new), known)))
        table.add(flag("nw.switches != w.switches", "[a|no] switch changes", 2.6))
        for number in scene.switches.colours:
            words = f"the new number of switches in colour {number}"
            table.ask(f"nw.switches.count({number})", words, 5, "number")

    def bar(self, name: str, bar: Bar) -> Choice:
        table = self.table
        choice = direct(table, name, longest(bar), showing(table, name, longest(bar)))
        is_plain = choice.cost <= _PLAIN
        found = (
            None if is_plain else budgeted(table, name, bar, fresh("moves_spent", self.variables))
        )
        if not found or found[1].cost >= choice.cost:
            return choice
        count, choice, constant = found
        table.program.define("world", constant)
        for other in self.variables.values():
            if other.start and other.source.replace(other.name, count.name) == count.source:
                effect = choice.branches[0].effect
                source = effect.source.replace(f"nw.{count.name}", f"nw.{other.name}")
                shared = Effect(source, effect.words, effect.cost)
                choice, count = replace(choice, branches=(Branch((), shared),)), other
                break
        self.settle(count)
        table.ask(f"nw.{count.name}", f"the count behind {spoken(name)}", 3.5, "number")
        return choice

    def panel(self, name: str, panel: Panel) -> Choice:
        most = len(panel.looks) - 1
        choice = direct(self.table, name, most, showing(self.table, name, most) if most > 1 else ())
        is_plain = choice.cost <= _PLAIN
        found = None if is_plain else timer_of(self.table, name)
        if not found or found[1] >= choice.cost:
            return choice
        self.settle(timer := found[0])
        words = f"the timer of {spoken(name)} [has|has not] run out"
        self.table.add(is_out := flag(f"nw.{timer.name} == 0", words, 1))
        span = max(self.table.values(f"nw.{timer.name}"))
        words = f"the timer of {spoken(name)} [is|is not] set"
        self.table.add(flag(f"nw.{timer.name} == {span}", words, 2.8))
        if len(panel.looks) == 2:
            off = resting(self.table, name)
            effects = [Effect(str(look), f"becomes {look}", 1.5) for look in (off, 1 - off)]
            return Choice((Branch((is_out,), effects[0]), Branch((), effects[1])))
        self.table.ask(f"nw.{timer.name}", f"the timer of {spoken(name)}", 4, "number")
        return direct(self.table, name, len(panel.looks) - 1)

    def is_dial(self, gauge: Gauge) -> bool:
        """Whether it is a panel that is plain without the board, which may then depend on it."""
        if not isinstance(gauge.shape, Panel) or gauge.changes < 20:
            return False
        choice = direct(self.table, gauge.name, len(gauge.shape.looks) - 1, is_quick=True)
        return not choice.errors and len(choice.branches) <= 3

    def gauge(self, gauge: Gauge) -> None:
        table, name, shape = self.table, gauge.name, gauge.shape
        choice = self.bar(name, shape) if isinstance(shape, Bar) else self.panel(name, shape)
        if ABSENT in gauge.values or (not self.scene.grids and not isinstance(shape, Bar)):
            is_absent = flag(f"w.{name} == ABSENT", "the level [has none|has it]", 0)
            stays = Branch((is_absent,), Effect("ABSENT", "stays absent", 0))
            choice = Choice((stays, *choice.branches), choice.cost, choice.errors)
        self.settle(Variable(name, choice))
        questions.ask_of_change(table, name)

    def ending(self) -> Choice:
        outcomes = [turn.outcome for turn in self.scene.footage.turns]
        effects = {
            Effect("None", "goes on", 0): None,
            Effect("WON", "is won", 0.5): WON,
            Effect("LOST", "is lost", 0.5): LOST,
        }
        explains = {
            effect: np.array([outcome is own for outcome in outcomes], bool)
            for effect, own in effects.items()
        }
        rows = np.ones(len(outcomes), bool)
        choice = best_choice(self.table, explains, rows, _ENDING_ERROR)
        if choice.errors:
            choice = best_choice(self.table, explains, rows, _ENDING_ERROR / 2)
        self.adopt(choice)
        return choice


def _precedence(gauge: Gauge) -> tuple[bool, int]:
    """A lamp may tell what a move did. Otherwise a cause changes as often as what shows it."""
    return not (isinstance(gauge.shape, Panel) and len(gauge.shape.looks) == 2), -gauge.changes


def dynamics_of(
    scene: Scene, program: Program, layouts: dict[int, Any], effort: Effort
) -> Dynamics:
    learner = _Learner(scene, program, layouts, effort)
    learner.look()
    histories.keep_time(learner)
    histories.keep_history(learner)
    hits = histories.foresee_hits(learner)
    flashes = {
        one: histories.foresee_flash(learner, name, one) for name, one in scene.flashes.items()
    }
    for mover in scene.movers:
        learner.move(mover)
    later = [gauge for gauge in scene.gauges if not (scene.boards and learner.is_dial(gauge))]
    for gauge in scene.gauges:
        if gauge not in later:
            learner.gauge(gauge)
    if scene.boards:
        learner.settle(board := Variable("board", edits_of(learner.table, scene)))
        fill_in_hidden(learner.table, scene, board)
        questions.ask_of_board(learner.table, scene, "nw")
    if scene.switches:
        learner.switch()
    for gauge in sorted(later, key=_precedence):
        learner.gauge(gauge)
    for flash, place in flashes.items():
        histories.learn_flash(learner, flash, place)
    for hit in hits:
        learner.settle(hit)
    questions.ask_of_matches(learner.table, scene)
    ask_of_goals(learner.table, scene)
    ending = learner.ending()
    variables, table = needed(learner.variables, ending, learner.table.shorthands), learner.table
    rivals = set[tuple[Branch, Branch]]()
    for change in (one.change for one in variables if not one.start):
        branches = change.branches if isinstance(change, Choice) else ()
        holds = {branch: table.holds(*branch.tests) for branch in branches}
        rivals |= {(a, b) for a, b in combinations(holds, 2) if (holds[a] & holds[b]).any()}
    return Dynamics(variables, ending, table.shorthands, rivals)
