"""The kernel accepts true certificates for any types, and no false one."""

from dataclasses import replace

from hypothesis import HealthCheck, Phase, given, settings

from extract._lean.checker import check_text
from extract._lean.runtime import module_path, split_imports
from extract._proof.collector import gather_layouts
from extract._proof.generator import generate
from extract._proof.interface import model_module
from extract._proof.source import ModelSource
from extract._proof.terms import Terms
from extract._proof.theorems import lean_module
from extract._recordings.episodes import Record
from extract._runner.project import open_project
from extract._solve import certificates
from extract._solve.conclusions import Conclusions
from extract._solve.levels import Condition
from extract._solve.search import Exploration, exhaust, shorter_than
from extract._types.draws import Draws
from extract._types.rows import Column
from extract._types.tables import Tables

MANY_TYPES = """
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from extract import Between, Outcome


class Hand(Enum):
    LEFT = 1
    RIGHT = 2


class Lone(Enum):
    ONLY = 1


@dataclass(frozen=True)
class Wait:
    pass


@dataclass(frozen=True)
class Turn:
    by: Annotated[int, Between(-2, 1)]


class Grip(NamedTuple):
    hand: Hand | None
    how: tuple[bool, Literal["soft", "hard"]]
    lone: Lone


@dataclass(frozen=True)
class Say:
    word: Literal["yes"]


Action = Wait | Turn | Grip | Say | Hand


@dataclass(frozen=True)
class Crate:
    weight: int


@dataclass(frozen=True)
class World:
    number: int
    rows: tuple[tuple[int, ...], ...]
    marks: frozenset[tuple[int, Hand]]
    owed: dict[str, int | None]
    thing: Crate | Turn
    exact: tuple[float, Fraction, bool]


def start(layout: None) -> World:
    return World(0, (), frozenset(), {}, Crate(0), (0.0, Fraction(0), False))


def step(layout: None, w: World, action: Action) -> World | Outcome:
    return w
"""


def check_about(source, paragraphs):
    imports, model = split_imports(model_module(source))
    _, own = split_imports(lean_module([], "", paragraphs, namespace="Game"))
    header = "".join(f"import {name}\n" for name in [*imports, "Extract.Search"])
    return check_text(header + model + own)


def test_python_and_lean_list_the_same_actions_in_the_same_order(folder):
    folder.write("model/__init__.py", MANY_TYPES)
    source = ModelSource(folder.root)
    actions, spelling = source.act.values(), source.translation.spelling
    assert len(actions) == source.act.count() == 1 + 4 + 12 + 1 + 2
    listed = ", ".join(spelling.term(action, source.act) for action in actions)
    run = check_about(
        source,
        [
            f"noncomputable def listing := {spelling.listing(source.act)}",
            f"example : same ((List.range listing.size).map listing.get) [{listed}] = true :="
            " by decide +kernel",
        ],
    )
    assert run.ok, run.output


def test_lean_decodes_the_worlds_that_python_packs(folder):
    folder.write("model/__init__.py", MANY_TYPES)
    source, worlds = ModelSource(folder.root), []

    @settings(
        max_examples=30,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(Draws(size=3).data(source.world))
    def draw(world):
        worlds.append(world)

    draw()
    tables, terms = Tables(source.translation.spelling), Terms(source.translation, "expected")
    codes = [Column(str(source.world.code(world, tables))) for world in worlds]
    examples = [
        f"example : same {source.world.unpacked(code, tables)} {terms.term(world, source.world)}"
        " = true := by decide +kernel"
        for code, world in zip(codes, worlds, strict=True)
    ]
    run = check_about(source, [*tables.definitions, *terms.resolved(examples)])
    assert len(worlds) == 30
    assert run.ok, run.output


def test_the_kernel_rejects_each_false_certificate(corridor, levels, monkeypatch):
    monkeypatch.setattr("extract._solve.levels._STEPS_IN_A_THEOREM", 4)
    monkeypatch.setattr(certificates, "_THEOREMS_IN_A_MODULE", 2)
    folder = corridor("...##", "...#G", "...#!", "...##", "...##", "...##", ".....G", ".....G")
    level = levels(folder)
    true, near = exhaust(level[0]), shorter_than(level[6], 3)
    drawn = {n: Conclusions(level[n], f"L{n}") for n in level}
    name = "Game.Levels.L{}_claimed".format

    drawn[0].unwinnable(name(0), true)
    drawn[0].always(name(0) + "_near", Condition(bool, "fun w => .ok (Py.le w.«at» 2)"), True, true)
    drawn[6].needs(name(6), 3, near)
    # A win or a failure is passed off as a wall.
    drawn[1].unwinnable(name(1), true)
    drawn[2].unwinnable(name(2), true)
    # A world is left out; the last step is; the condition is false in one world.
    drawn[3].unwinnable(name(3), Exploration(true.worlds[:2], [0, 1], true.hints[:6]))
    drawn[4].unwinnable(name(4), replace(true, hints=true.hints[:-1]))
    drawn[5].always(name(5), Condition(bool, "fun w => .ok (Py.le w.«at» 1)"), True, true)
    # The bound is raised by one, and the worlds are said to be farther than they are.
    drawn[7].needs(name(7), 4, replace(near, depths=[0, 2, 2]))

    source = level[0].game.source
    evidence = gather_layouts(open_project(folder.root, need_record=False), source)
    project = generate(source, evidence, Record(), [one.addition for one in drawn.values()])
    assert any(".Part1" in module for module in project.modules)
    # One file is checked to its end, where Lake would stop at the first error.
    runtime = ["Search", "Py", "Replay.Attempts", "Replay.Tables", "Replay.Winning"]
    text = "".join(f"import Extract.{module}\n" for module in runtime) + "".join(
        f"section\n{split_imports(project.files[module_path(m)])[1]}\nend\n"
        for m in project.modules
        if m.startswith("Game")
    )
    run = check_text(text)
    unsound = {n for n in level for line in run.printed if name(n) in line and "sorryAx" in line}
    assert unsound == {1, 2, 3, 4, 5, 7}
    assert {error.text.splitlines()[0][:8] for error in run.errors} == {"in Lean,", "the cert"}
