"""How everything in a scene changes, and when a level ends."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

import numpy as np

from ..._vocabulary.actions import Key
from ..._vocabulary.outcomes import LOST, WON
from ..library.looking import colours_of
from ..library.mechanics import ABSENT, Bar, Panel
from ..program import Program
from ..seeing.bars import longest
from ..seeing.flashes import Flash
from ..seeing.marks import Mark
from ..seeing.movers import Mover
from ..seeing.scenes import Gauge, Scene
from ..seeing.switches import REACH
from ..spelling import by_level, changes, colour, fresh, numbers, spoken
from . import questions
from .choices import best_choice
from .counting import budgeted, direct, resting, showing, timer_of
from .memory import counter
from .motion import define_fits, define_steps, motion_of, turning
from .painting import edits_of, fill_in_hidden, source_of
from .questions import ARROW, CLICK, own, start_of
from .steering import steering_of
from .table import Branch, Choice, Edit, Effect, Effort, Table, Test, Variable, flag

_FIELD = re.compile(r"\bn?w\.(\w+)")
_ON_BOARD = flag("clicked != NOWHERE", "a cell [is|is not] clicked", 0)
# For a wrong ending. A wrong branch there spoils the rest of an attempt; a missing one, a move.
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


def _source(variable: Variable) -> str:
    change = variable.change
    return change.source if isinstance(change, Choice) else source_of(change)


class _Learner:
    def __init__(
        self, scene: Scene, program: Program, layouts: dict[int, Any], effort: Effort
    ) -> None:
        self.scene, self.table = scene, Table(scene.footage, program, layouts, effort)
        self.variables: dict[str, Variable] = {}

    def adopt(self, change: Choice | tuple[Edit, ...]) -> None:
        """With the hidden variables that it needs. Those that wait for a piece come after that."""
        parts = change.branches if isinstance(change, Choice) else change
        self.table.adopt(test for part in parts for test in part.tests if test.cost)
        waiting = {test for test, _ in self.table.coming}
        for name, one in self.table.adopted.items():
            assert isinstance(one.change, Choice)
            if not any(waiting.intersection(branch.tests) for branch in one.change.branches):
                self.variables.setdefault(name, one)

    def settle(self, variable: Variable) -> None:
        self.adopt(variable.change)
        self.table.run(variable.name, _source(variable), variable.start)
        self.variables[variable.name] = variable

    def remember(self, name: str, kind: str, start: str, about: str, *branches: Branch) -> None:
        """A hidden variable that changes in a known way. It is dropped if nothing uses it."""
        same = [Branch((), Effect(f"w.{name}", "stays", 0))] if branches[-1].tests else []
        self.settle(Variable(name, Choice((*branches, *same)), start, kind, about))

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
            table.show(gauge.name, gauge.values)
        questions.ask_of_actions(table, scene)
        questions.ask_of_clicks(table, scene)
        for gauge in scene.gauges:
            table.ask(f"w.{gauge.name}", spoken(gauge.name), 3.5, "number")
        for mover in scene.movers:
            define_steps(table, mover)
        if scene.movers and (player := scene.movers[0]).headings and player.is_one_cell:
            self.foresee(player)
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

    def foresee(self, mover: Mover) -> None:
        """Its motion may depend on its own earlier moves, which the screens show."""
        for row in self.table.rows:
            vars(row["nw"]).setdefault(mover.name, getattr(row["w"], mover.name))
        tests = questions.comings(self.table, self.scene, mover) if mover.headings else ()
        self.table.coming += [(test, self.table.holds(test)) for test in tests]

    def keep_time(self) -> None:
        usual = questions.usual_action(self.table)
        for name, tests, about in (
            ("turns", (usual,), "How many of the usual actions the attempt has had."),
            ("moves", (), "How many actions the attempt has had."),
        ):
            self.settle(counter(name, ((tests, 1),), about))
            self.ask_of_count(name)
        self.table.add(flag("w.moves == 0", "this [is|is not] the first move", 4))

    def ask_of_count(self, name: str, cost: float = 6.5) -> None:
        self.table.ask(f"nw.{name}", f"the number of {name.replace('_', ' ')}", 4.5, "number")
        for period in range(2, 9):
            words = f"the remainder of {spoken(name)} by {period}"
            self.table.ask(f"nw.{name} % {period}", words, cost + period / 4, "number")

    def keep_history(self) -> None:
        scene, table = self.scene, self.table
        clicked = Branch((_ON_BOARD,), Effect("clicked", "becomes the place of the click", 0))
        self.remember("last_click", "Place", "NOWHERE", "Where the last click was.", clicked)
        if scene.grids:
            words = "the distance from the click before"
            table.ask("distance(clicked, w.last_click)", words, 4, "number")
            board = questions.board_of(scene)
            before = f"colour_at({board}, w.last_click)"
            table.ask(before, "what was clicked before", 4.5, "colour")
            words = "what is clicked [has|has not] the colour of what was clicked before"
            table.add(flag(f"colour_at({board}, clicked) == {before}", words, 4.5))
        if scene.mark:
            self.keep_mark(scene.mark)
        if scene.movers and (player := scene.movers[0]).headings:
            heading = player.step
            is_step = flag(f"{heading} != STILL", "the key [asks|does not ask] for a step", 0)
            last = Branch((is_step,), Effect(heading, "becomes that step", 0))
            self.remember("last_heading", "Place", "STILL", "The last step asked for.", last)
            words = "the step [is|is not] the same as the last"
            table.add(flag(f"{heading} == w.last_heading", words, 4))
            table.add(flag("w.last_heading == STILL", "[no|a] step was asked for before", 4))
            words = "the step [is|is not] the opposite of the last"
            table.add(flag(f"plus({heading}, w.last_heading) == STILL", words, 4.2))
            table.ask("nw.last_heading", "the last step asked for", 4.5, "value")
            faced = f"colour_at({questions.board_of(scene)}, plus(w.{player.name}, w.last_heading))"
            table.ask(faced, f"what {spoken(player.name)} faces", 4.5, "colour")

    def keep_mark(self, mark: Mark) -> None:
        aim = mark.aim
        causes = {_ON_BOARD if aim.needs_cell else CLICK: Effect(aim.source, "goes there", 0)}
        if aim.astray:
            astray = flag("action == OFF_GRID", "a click [is|is not] off the screen", 0)
            causes[astray] = Effect(numbers(aim.astray), "goes to the corner", 0)
        puts = [Branch((test,), effect) for test, effect in causes.items()]
        self.remember("mark", "Place", "NOWHERE", "The pixel of the last click's mark.", *puts)
        anew = [Branch((test,), Effect("0", "begins again", 0)) for test in causes]
        older = Branch((), Effect("min(len(MARK), w.mark_age + 1)", "goes up by 1", 0))
        self.remember("mark_age", "int", "len(MARK)", "The moves since then.", *anew, older)
        for name in ("mark", "mark_age"):
            self.variables[name] = replace(self.variables[name], is_drawn=True)

    def foresee_flash(self, name: str, flash: Flash) -> Variable:
        """Its place, from the ages that the screens show. Other things may depend on both."""
        table, age = self.table, f"{name}_age"
        table.show(age, flash.ages)
        words = f"{spoken(name)} [shows|does not show]"
        sources = (f"w.{age} {sign} len({name.upper()})" for sign in ("<", ">="))
        table.add(Test(next(sources), next(sources), words, 2.7))
        for row in table.rows:
            vars(row["nw"]).setdefault(age, 1)
        is_new = flag(f"nw.{age} == 0", f"{spoken(name)} [begins|does not begin]", 0)
        put = Branch((is_new,), Effect(flash.anchor, "goes there", 0))
        change = Choice((put, Branch((), Effect(f"w.{name}", "stays", 0))))
        if "action" in flash.anchor:
            table.run(name, change.source, "NOWHERE")
            words = f"the click's distance from {spoken(name)}"
            table.ask(f"distance(clicked, cell_of(layout.grid, w.{name}))", words, 3.5, "number")
        return Variable(name, change, "NOWHERE", "Place", "Its pixel.", is_drawn=True)

    def flash(self, flash: Flash, place: Variable) -> None:
        table, age, gone = self.table, f"{place.name}_age", f"len({place.name.upper()})"
        older = f"max(1, w.{age})" if flash.lasts else f"min({gone}, w.{age} + 1)"
        effects = [
            Effect(older, "grows older", 0.5),
            Effect("0", "begins again", 1),
            Effect(gone, "is over", 2),
        ]
        _, new, known = table.seen(age)
        choice = best_choice(table, table.explains(effects, new), known)
        self.settle(Variable(age, choice, gone, about="Which look shows, if any.", is_drawn=True))
        self.settle(place)

    def foresee_hits(self) -> list[Variable]:
        """The last clicks that did something, which the screens show. They are settled last."""
        scene, table = self.scene, self.table
        is_click = table.holds(_ON_BOARD) & table.goes_on
        if not is_click.any() or not (scene.grids or scene.boards):
            return []
        changing: dict[str, Test] = {}
        for name in (*["board"] * bool(scene.boards), *(gauge.name for gauge in scene.gauges)):
            for row in table.rows:
                vars(row["nw"]).setdefault(name, getattr(row["w"], name))
            test = flag(f"nw.{name} != w.{name}", f"{spoken(name)} [changes|does not change]", 0)
            if (holds := table.holds(test))[is_click].mean() < 0.7 and not holds[~is_click].any():
                changing[name] = test
        put = Effect("clicked", "becomes the place of the click", 0)
        change = Choice(
            (
                *(Branch((test,), put) for test in changing.values()),
                Branch((), Effect("w.last_hit", "stays", 0)),
            )
        )
        found = Variable(
            "last_hit", change, "NOWHERE", "Place", "The last click that did something."
        )
        table.run(found.name, change.source, found.start)
        words = "the distance from the last click that did something"
        table.ask("distance(clicked, w.last_hit)", words, 3.5, "number")
        return [found]

    def first_way(self, mover: Mover) -> str:
        """A piece that no key steers may be on its way from the start."""
        footage, ways = self.scene.footage, dict[int, str]()
        for frame, by in () if mover.headings else mover.steps(footage):
            ways.setdefault(int(footage.levels[frame]), numbers(by))
        if not ways:
            return "STILL"
        constant, source = by_level(f"{mover.name.upper()}_FIRST_WAY", ways, "layout.level")
        self.table.program.define("world", constant)
        return source

    def pasts(self, mover: Mover) -> list[Variable]:
        """What its own moves leave behind: its way, and the places that an undo may go back to."""
        name, footage = mover.name, self.scene.footage
        moved = flag(f"nw.{name} != w.{name}", f"{spoken(name)} [moves|does not move]", 0)
        turn = Branch((moved,), Effect(f"minus(nw.{name}, w.{name})", "becomes that step", 0))
        choice = Choice((turn, Branch((), Effect(f"w.{name}_way", "stays", 0))))
        found = [Variable(f"{name}_way", choice, self.first_way(mover), "Place", "Its last step.")]
        causes = [footage.actions[frame] for frame, _ in mover.steps(footage)]
        if mover is self.scene.movers[0] and Key.UNDO in causes:
            undo = flag("action == Key.UNDO", "the key [is|is not] undo", 0)
            for trail, test in (("trail", moved), ("history", ARROW)):
                pop = Branch((undo,), Effect(f"w.{trail}[:-1]", "loses its last place", 0))
                push = Branch((test,), Effect(f"(*w.{trail}, w.{name})", "gains the old place", 0))
                choice = Choice((pop, push, Branch((), Effect(f"w.{trail}", "stays", 0))))
                about = f"Where undo takes {spoken(name)}, the last place first."
                found.append(Variable(trail, choice, "()", "tuple[Place, ...]", about))
        # Its motion may depend on these, so they are worked out from what the screens show.
        for row in self.table.rows:
            vars(row["nw"]).setdefault(name, getattr(row["w"], name))
        for one in found:
            self.table.run(one.name, _source(one), one.start)
        self.table.ask(f"w.{name}_way", f"the last step of {spoken(name)}", 4.5, "value")
        return found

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
        pasts = self.pasts(mover)
        self.settle(Variable(name, motion_of(table, scene, mover, is_turned, pasts[1:])))
        table.coming = []
        for past in pasts:
            self.settle(past)
        questions.ask_of_move(table, scene, mover)
        if mover is scene.movers[0] and mover.is_one_cell:
            about = f"Where {spoken(name)} has been."
            more = Branch((), Effect(f"w.visited | {{nw.{name}}}", "gains the new place", 0))
            start = f"frozenset({{{start_of(mover)}}})"
            self.remember("visited", "frozenset[Place]", start, about, more)
            words = f"{spoken(name)} [has|has not] been there before"
            table.add(flag(f"nw.{name} in w.visited", words, 4))
            if mover.headings:
                table.add(flag(f"{own(mover, 'target')} in w.visited", words, 4))
            moved = flag(f"nw.{name} != w.{name}", f"{spoken(name)} [moves|does not move]", 0)
            longer = Branch((moved,), Effect(f"(*w.path, nw.{name})", "gains the new place", 0))
            about = f"The places of {spoken(name)}, in their order."
            self.remember("path", "tuple[Place, ...]", f"({start_of(mover)},)", about, longer)
            words = f"the number of visits to {spoken(name)}'s new place"
            table.ask(f"nw.path.count(nw.{name})", words, 4.5, "number")
            for steps in range(2, 9):
                words = f"{spoken(name)} [was|was not] there in its last {steps} places"
                table.add(flag(f"nw.{name} in w.path[-{steps}:-1]", words, 5))
            self.settle(counter("steps", (((moved,), 1),), f"How often {spoken(name)} has moved."))
            self.ask_of_count("steps")
            under = f"colour_at({questions.board_of(scene)}, nw.{name})"
            floor = colour(Counter(table.values(under)).most_common(1)[0][0])
            is_new = flag(
                f"{under} != {floor}", f"{spoken(name)} [ends|does not end] on something", 0
            )
            about, touch = f"What {spoken(name)} last stood on.", Effect(under, "becomes that", 0)
            self.remember("last_touched", "int", floor, about, Branch((is_new,), touch))
            table.ask("nw.last_touched", f"what {spoken(name)} last touched", 4.5, "colour")
        if has_looks and not is_turned:
            self.learn_look(mover)

    def switch(self) -> None:
        scene, table = self.scene, self.table
        assert scene.switches
        boxes = [scene.switches.boxes[level] for level in scene.footage.levels.tolist()]
        table.show("switches", list(map(colours_of, scene.footage.screens, boxes)))
        tables = {level: changes(own) for level, own in scene.switches.changes.items()}
        constant, following = by_level("NEXT_COLOUR", tables, "layout.level")
        table.program.define("world", constant)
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
            if other.start and _source(other).replace(other.name, count.name) == _source(count):
                effect = choice.branches[0].effect
                source = effect.source.replace(f"nw.{count.name}", f"nw.{other.name}")
                shared = Effect(source, effect.words, effect.cost)
                choice, count = replace(choice, branches=(Branch((), shared),)), other
                break
        self.settle(count)
        table.ask(f"nw.{count.name}", f"the count behind {spoken(name)}", 3.5, "number")
        return choice

    def panel(self, name: str, panel: Panel) -> Choice:
        choice = direct(self.table, name, len(panel.looks) - 1)
        is_plain = choice.cost <= _PLAIN
        found = None if is_plain else timer_of(self.table, name)
        if not found or found[1] >= choice.cost:
            return choice
        self.settle(timer := found[0])
        words = f"the timer of {spoken(name)} [has|has not] run out"
        self.table.add(is_out := flag(f"nw.{timer.name} == 0", words, 1))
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
        choice = best_choice(self.table, explains, np.ones(len(outcomes), bool), _ENDING_ERROR)
        self.adopt(choice)
        return choice


def dynamics_of(
    scene: Scene, program: Program, layouts: dict[int, Any], effort: Effort
) -> Dynamics:
    learner = _Learner(scene, program, layouts, effort)
    learner.look()
    learner.keep_time()
    learner.keep_history()
    hits = learner.foresee_hits()
    flashes = {one: learner.foresee_flash(name, one) for name, one in scene.flashes.items()}
    for mover in scene.movers:
        learner.move(mover)
    later = [gauge for gauge in scene.gauges if not (scene.boards and learner.is_dial(gauge))]
    for gauge in scene.gauges:
        if gauge not in later:
            learner.gauge(gauge)
    if scene.boards:
        learner.settle(Variable("board", edits := edits_of(learner.table, scene)))
        fill_in_hidden(learner.table, scene, edits)
        questions.ask_of_board(learner.table, scene, "nw")
    if scene.switches:
        learner.switch()
    # A cause changes at least as often as what shows it.
    for gauge in sorted(later, key=lambda one: -one.changes):
        learner.gauge(gauge)
    for flash, place in flashes.items():
        learner.flash(flash, place)
    for hit in hits:
        learner.settle(hit)
    questions.ask_of_matches(learner.table, scene)
    ending = learner.ending()
    variables, table = needed(learner.variables, ending, learner.table.shorthands), learner.table
    rivals = set[tuple[Branch, Branch]]()
    for change in (one.change for one in variables if not one.start):
        branches = change.branches if isinstance(change, Choice) else ()
        holds = {branch: table.holds(*branch.tests) for branch in branches}
        rivals |= {(a, b) for a, b in combinations(holds, 2) if (holds[a] & holds[b]).any()}
    return Dynamics(variables, ending, table.shorthands, rivals)
