"""Hidden variables that many games have: clocks, the last click, marks, and a piece's past."""

from collections import Counter
from dataclasses import replace

import numpy as np

from ..._screens.components import to_numpy
from ..._vocabulary.actions import Key
from ..library.mechanics import NOWHERE, OUTSIDE, STILL, colour_at, distance
from ..seeing.areas import commonest
from ..seeing.flashes import Flash
from ..seeing.marks import Mark
from ..seeing.movers import Mover
from ..seeing.scenes import Scene
from ..spelling import COLOURS, colour, colours, numbers, spoken
from . import questions
from .choices import best_choice
from .ledger import Ledger
from .memory import counter
from .questions import ARROW, CLICK, own, start_of
from .sites import LONGEST_DELAY
from .table import Branch, Choice, Effect, Test, Variable, at_least, flag

_HINT_ENDS = range(8, 31)
_ON_BOARD = flag("clicked != NOWHERE", "a cell [is|is not] clicked", 0)


def foresee(ledger: Ledger, mover: Mover) -> None:
    """Its motion may depend on its own earlier moves, which the screens show."""
    for row in ledger.table.rows:
        vars(row["nw"]).setdefault(mover.name, getattr(row["w"], mover.name))
    tests = questions.comings(ledger.table, ledger.scene, mover) if mover.headings else ()
    ledger.table.coming += [(test, ledger.table.holds(test)) for test in tests]


def keep_time(ledger: Ledger) -> None:
    usual = questions.usual_action(ledger.table)
    for name, tests, about in (
        ("turns", (usual,), "How many of the usual actions the attempt has had."),
        ("moves", (), "How many actions the attempt has had."),
    ):
        ledger.settle(counter(name, ((tests, 1),), about))
        _ask_of_count(ledger, name)
    ledger.table.add(flag("w.moves == 0", "this [is|is not] the first move", 4))
    # A hint may show for the first few moves.
    for move in _HINT_ENDS:
        ledger.table.add(at_least("nw.moves", "the number of moves", move, 4.9), against=3)


def _ask_of_count(ledger: Ledger, name: str, cost: float = 6.5) -> None:
    ledger.table.ask(f"nw.{name}", f"the number of {name.replace('_', ' ')}", 4.5, "number")
    for period in range(2, 9):
        words = f"the remainder of {spoken(name)} by {period}"
        ledger.table.ask(f"nw.{name} % {period}", words, cost + period / 4, "number")


def keep_history(ledger: Ledger) -> None:
    scene, table = ledger.scene, ledger.table
    clicked = Branch((_ON_BOARD,), Effect("clicked", "becomes the place of the click", 0))
    ledger.remember("last_click", "Place", "NOWHERE", "Where the last click was.", clicked)
    if scene.grids:
        words = "the distance from the click before"
        table.ask("distance(clicked, w.last_click)", words, 4, "number")
        board = questions.board_of(scene)
        before = f"colour_at({board}, w.last_click)"
        table.ask(before, "what was clicked before", 5, "colour")
        words = "what is clicked [has|has not] the colour of what was clicked before"
        table.add(flag(f"colour_at({board}, clicked) == {before}", words, 4.5))
    if scene.boards and scene.footage.has_clicks:
        _keep_track(ledger, "clicks", "clicked")
        loads = _loads(scene) - {commonest(to_numpy(scene.boards[0]))}
        source = f"colour_at(w.board, clicked) in {colours(loads or [OUTSIDE])}"
        is_thing = flag(source, "[a|no] thing is clicked", 0)
        pick = Branch((is_thing,), clicked.effect)
        ledger.remember("last_pick", "Place", "NOWHERE", "Where a thing was last clicked.", pick)
    if scene.mark:
        _keep_mark(ledger, scene.mark)
    if scene.movers and (player := scene.movers[0]).headings:
        heading = player.step
        is_step = flag(f"{heading} != STILL", "the key [asks|does not ask] for a step", 0)
        last = Branch((is_step,), Effect(heading, "becomes that step", 0))
        ledger.remember("last_heading", "Place", "STILL", "The last step asked for.", last)
        words = "the step [is|is not] the same as the last"
        table.add(flag(f"{heading} == w.last_heading", words, 4))
        table.add(flag("w.last_heading == STILL", "[no|a] step was asked for before", 4))
        words = "the step [is|is not] the opposite of the last"
        table.add(flag(f"plus({heading}, w.last_heading) == STILL", words, 4.2))
        table.ask("nw.last_heading", "the last step asked for", 5, "value")
        table.ask("w.last_heading", "the step asked for before", 5.2, "value")
        faced = f"colour_at({questions.board_of(scene)}, plus(w.{player.name}, w.last_heading))"
        table.ask(faced, f"what {spoken(player.name)} faces", 5, "colour")


def _loads(scene: Scene) -> set[int]:
    """The colours that some cell has lost."""
    pairs = {(scene.boards[n - 1], scene.boards[n]) for n in np.flatnonzero(scene.footage.follows)}
    return {a for old, new in pairs for a, b in zip(old._cells, new._cells, strict=True) if a != b}


def _keep_track(ledger: Ledger, name: str, place: str) -> None:
    more = Effect(f"(*w.{name}[-{LONGEST_DELAY}:], {place})", "gains a place", 0)
    branch = Branch((questions.usual_action(ledger.table),), more)
    ledger.remember(name, "tuple[Place, ...]", "()", "A place for each recent move.", branch)


def _keep_mark(ledger: Ledger, mark: Mark) -> None:
    aim = mark.aim
    causes = {_ON_BOARD if aim.needs_cell else CLICK: Effect(aim.source, "goes there", 0)}
    if aim.astray:
        astray = flag("action == OFF_GRID", "a click [is|is not] off the screen", 0)
        causes[astray] = Effect(numbers(aim.astray), "goes to the corner", 0)
    puts = [Branch((test,), effect) for test, effect in causes.items()]
    ledger.remember("mark", "Place", "NOWHERE", "The pixel of the last click's mark.", *puts)
    anew = [Branch((test,), Effect("0", "begins again", 0)) for test in causes]
    older = Branch((), Effect("min(len(MARK), w.mark_age + 1)", "goes up by 1", 0))
    ledger.remember("mark_age", "int", "len(MARK)", "The moves since then.", *anew, older)
    for name in ("mark", "mark_age"):
        ledger.variables[name] = replace(ledger.variables[name], is_drawn=True)


def foresee_flash(ledger: Ledger, name: str, flash: Flash) -> Variable:
    """Its place, from the ages that the screens show. Other things may depend on both."""
    table, age = ledger.table, f"{name}_age"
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


def learn_flash(ledger: Ledger, flash: Flash, place: Variable) -> None:
    table, age, gone = ledger.table, f"{place.name}_age", f"len({place.name.upper()})"
    older = f"max(1, w.{age})" if flash.lasts else f"min({gone}, w.{age} + 1)"
    effects = [
        Effect(older, "grows older", 0.5),
        Effect("0", "begins again", 1),
        Effect(gone, "is over", 2),
    ]
    _, new, known = table.seen(age)
    choice = best_choice(table, table.explains(effects, new), known)
    ledger.settle(Variable(age, choice, gone, about="Which look shows, if any.", is_drawn=True))
    ledger.settle(place)


def foresee_hits(ledger: Ledger) -> list[Variable]:
    """The last clicks that did something, which the screens show. They are settled last."""
    scene, table = ledger.scene, ledger.table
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
    found = Variable("last_hit", change, "NOWHERE", "Place", "The last click that did something.")
    table.run(found.name, change.source, found.start)
    words = "the distance from the last click that did something"
    table.ask("distance(clicked, w.last_hit)", words, 3.5, "number")
    return [found]


def _first_way(ledger: Ledger, mover: Mover) -> str:
    """A piece that no key steers may be on its way from the start."""
    footage, ways = ledger.scene.footage, dict[int, str]()
    for frame, by in () if mover.headings else mover.steps(footage):
        ways.setdefault(int(footage.levels[frame]), numbers(by))
    if not ways:
        return "STILL"
    return ledger.table.constant(f"{mover.name.upper()}_FIRST_WAY", ways)


def pasts(ledger: Ledger, mover: Mover) -> list[Variable]:
    """What its own moves leave behind: its way, and the places that an undo may go back to."""
    name, footage = mover.name, ledger.scene.footage
    moved = flag(f"nw.{name} != w.{name}", f"{spoken(name)} [moves|does not move]", 0)
    turn = Branch((moved,), Effect(f"minus(nw.{name}, w.{name})", "becomes that step", 0))
    choice = Choice((turn, Branch((), Effect(f"w.{name}_way", "stays", 0))))
    found = [Variable(f"{name}_way", choice, _first_way(ledger, mover), "Place", "Its last step.")]
    causes = [footage.actions[frame] for frame, _ in mover.steps(footage)]
    key = max((Key.UNDO, Key.INTERACT), key=causes.count)
    if mover is ledger.scene.movers[0] and key in causes:
        undo = flag(f"action == Key.{key.name}", f"the key [is|is not] {key.name.lower()}", 0)
        for trail, test in (("trail", moved), ("history", ARROW)):
            pop = Branch((undo,), Effect(f"w.{trail}[:-1]", "loses its last place", 0))
            push = Branch((test,), Effect(f"(*w.{trail}, w.{name})", "gains the old place", 0))
            choice = Choice((pop, push, Branch((), Effect(f"w.{trail}", "stays", 0))))
            about = f"Where undo takes {spoken(name)}, the last place first."
            found.append(Variable(trail, choice, "()", "tuple[Place, ...]", about))
    jumps = [frame for frame, by in mover.steps(footage) if distance(STILL, by) > 2]
    if jumps and mover.headings and mover.is_one_cell:
        under = f"colour_at(layout.board, nw.{name})"
        boards = dict(
            zip(ledger.table.befores + 1, ledger.table.values("layout.board"), strict=True)
        )
        ends = Counter(colour_at(boards[n], mover.places[n] or NOWHERE) for n in jumps)
        del ends[commonest(to_numpy(boards[jumps[0]]))], ends[OUTSIDE]
        for number, _ in ends.most_common(1):
            is_on = flag(f"{under} == {colour(number)}", f"it [is|is not] on {COLOURS[number]}", 0)
            put = Branch((is_on,), Effect(f"nw.{name}", "becomes that place", 0))
            point = f"{name}_{COLOURS[number]}_checkpoint"
            choice = Choice((put, Branch((), Effect(f"w.{point}", "stays", 0))))
            about = f"Where {spoken(name)} last stood on that colour."
            found.append(Variable(point, choice, start_of(mover), "Place", about))
    # Its motion may depend on these, so they are worked out from what the screens show.
    for row in ledger.table.rows:
        vars(row["nw"]).setdefault(name, getattr(row["w"], name))
    for one in found:
        ledger.table.run(one.name, one.source, one.start)
    ledger.table.ask(f"w.{name}_way", f"the last step of {spoken(name)}", 5.5, "value")
    return found


def keep_walk(ledger: Ledger, mover: Mover) -> None:
    scene, table, name = ledger.scene, ledger.table, mover.name
    about = f"Where {spoken(name)} has been."
    more = Branch((), Effect(f"w.visited | {{nw.{name}}}", "gains the new place", 0))
    start = f"frozenset({{{start_of(mover)}}})"
    ledger.remember("visited", "frozenset[Place]", start, about, more)
    words = f"{spoken(name)} [has|has not] been there before"
    table.add(flag(f"nw.{name} in w.visited", words, 4))
    if mover.headings:
        table.add(flag(f"{own(mover, 'target')} in w.visited", words, 4))
    moved = flag(f"nw.{name} != w.{name}", f"{spoken(name)} [moves|does not move]", 0)
    longer = Branch((moved,), Effect(f"(*w.path, nw.{name})", "gains the new place", 0))
    about = f"The places of {spoken(name)}, in their order."
    ledger.remember("path", "tuple[Place, ...]", f"({start_of(mover)},)", about, longer)
    if scene.boards:
        _keep_track(ledger, "track", f"nw.{name}")
    words = f"the number of visits to {spoken(name)}'s new place"
    table.ask(f"nw.path.count(nw.{name})", words, 4.5, "number")
    for steps in range(2, 9):
        words = f"{spoken(name)} [was|was not] there in its last {steps} places"
        table.add(flag(f"nw.{name} in w.path[-{steps}:-1]", words, 5))
    ledger.settle(counter("steps", (((moved,), 1),), f"How often {spoken(name)} has moved."))
    _ask_of_count(ledger, "steps")
    under = f"colour_at({questions.board_of(scene)}, nw.{name})"
    floor = colour(Counter(table.values(under)).most_common(1)[0][0])
    is_new = flag(f"{under} != {floor}", f"{spoken(name)} [ends|does not end] on something", 0)
    about, touch = f"What {spoken(name)} last stood on.", Effect(under, "becomes that", 0)
    ledger.remember("last_touched", "int", floor, about, Branch((is_new,), touch))
    table.ask("nw.last_touched", f"what {spoken(name)} last touched", 4.5, "colour")
