"""`extract.Game`: stepping and branching the real engine."""

import random

import numpy as np
import pytest

from extract import OFF_GRID, Click, ExtractError, Key
from extract._api import Game, read_runs

SOURCE = "environment_files/maze/v1/maze.py"


@pytest.fixture
def counting(maze):
    """A game whose background counts its steps, by the code that is given."""

    def game(setup, count):
        maze.append(
            SOURCE,
            f"""
            import random
            TAKEN = []
            def first(self, _):
                {setup}
            def step(self):
                if self.action.id.value == 7:
                    self.camera.background = 15
                    1 // 0
                if self.action.id.value:
                    self.camera.background = {count}
                self.complete_action()
            Maze.on_set_level, Maze.step = first, step
            """,
        )
        return Game(maze.root / SOURCE)

    return game


def screens(run):
    return [frame.screen for frame in run]


def test_a_game_is_stepped_and_saved(maze, cli):
    game = Game(maze.root / "environment_files", game="maze")
    assert game.available == [Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT]
    frame = game.step("right", Click(1, 2), 4)
    assert (frame.action, frame.level, frame.state) == (Key.RIGHT, 0, "NOT_FINISHED")
    assert "moved 8 right" in frame.changes[0]
    game.save(path := maze.root / "recordings" / "probe.jsonl.gz")
    (saved,) = read_runs(path)
    assert (screens(saved), saved.game) == (screens(game.run), "maze-v1")
    assert cli("check", "--no-lean", "-C", maze.root).status == 0
    with pytest.raises(ExtractError, match="File exists"):
        game.save(path)
    with pytest.raises(ExtractError, match="'jump' is no action"):
        game.step("up", "jump")
    assert len(game.run) == 4


def test_a_click_is_taken_as_a_recording_gives_it(maze):
    game = Game(maze.root / SOURCE)
    game.step(Click(*np.array([3, 4])), Click(70, 3))
    for click, cause in ((Click, "needs a place"), (Click(1.5, 2), "whole numbers")):
        with pytest.raises(ExtractError, match=cause):
            game.step("up", click)
    game.save(path := maze.root / "probe.jsonl")
    for run in (game.run, *read_runs(path)):
        assert [frame.action for frame in run[1:]] == [Click(3, 4), OFF_GRID]


@pytest.mark.parametrize(
    ("setup", "count"),
    [
        ("self.n = []", "self.n.append(1) or len(self.n)"),
        ("n = []; self.add = lambda: n.append(1) or len(n)", "self.add()"),
        ("self.n = []; self.add = self.n.append", "self.add(1) or len(self.n)"),
        ("pass", "TAKEN.append(1) or len(TAKEN)"),
        ("Maze.n = 0", "Maze.n = Maze.n + 1"),
        ("random.seed(1)", "random.randrange(16)"),
        ("self.n = (n for n in range(1, 16))", "next(self.n)"),
    ],
    ids=["attribute", "closure", "method", "module", "class", "chance", "generator"],
)
def test_a_branch_goes_its_own_way(setup, count, counting):
    straight, game = counting(setup, count), counting(setup, count)
    straight.step("up", "up", "up")
    chance = random.getstate()
    game.step("up")
    branch = game.branch()
    branch.step("up")
    game.step("up", "up")
    branch.step("up")
    assert len(set(screens(straight.run))) > 2
    assert screens(game.run) == screens(branch.run) == screens(straight.run)
    assert random.getstate() == chance


def test_a_branch_does_not_replay(counting, capsys):
    game = counting("pass", "print('step') or 1")
    game.step("up", "up")
    game.branch().step("up")
    assert capsys.readouterr().out.count("step") == 3


def test_a_step_that_raises_leaves_no_trace(counting):
    game = counting("self.camera.background = 0", "self.camera.background + 1")
    game.step("up")
    with pytest.raises(ExtractError, match="ZeroDivisionError"):
        game.step("undo")
    assert 2 in game.step("up").screen._cells
    assert len(game.run) == 3
