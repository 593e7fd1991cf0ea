"""Each game is drafted from one run, and must predict every screen of another."""

import pytest

from extract._draft.misses import Replay
from extract._draft.package import Claim, model_files
from extract._draft.search import best_draft
from extract._recordings.folders import load_record
from tests.draft import games, habits, secrets

# Each with what a short program for it has to say.
MECHANICS = {
    games.Maze: "colour_at(layout.board, nw.player) == GREEN",
    games.Budget: "YELLOW_BAR_MOVES = 45",
    games.Collecting: "{YELLOW: BLACK}",
    games.Crates: "shove(",
    games.OneCrate: "push(",
    games.Ice: "slide(",
    games.Portals: "find(",
    games.Patrol: "patrol(",
    games.Following: "goes where the player was",
    games.Gates: "1 - w.player_look",
    games.Lights: "AROUND_CLICK",
    games.Framed: "AROUND_CLICK",
    games.Copying: "is_copy(",
    games.Undoing: "w.trail[-1]",
    games.Flashing: "red_lamp_timer",
    games.Switches: "{RED: YELLOW, YELLOW: GREEN, GREEN: RED}",
    games.Reversing: "nw.step_asked",
    games.Linked: "exit_of(PORTALS",
    games.Stamping: "count(nw.board, ",
    games.Sparking: "centre_of(layout.grid, nw.player)",
    games.Swapping: "cycle(",
    games.Flooding: "area_at(",
    games.Painting: "reflected(",
    games.Turning: "turn_tile(",
    games.Crowding: "neighbours(w.board, at, YELLOW) > 3",
    games.Herding: "flow(",
    games.Choosing: "max(1, w.white_mark_age)",
    games.Selecting: "9..9\n",
    secrets.Outlasting: "def restart(",
    secrets.Digging: "UNDER_GREY_CELLS",
    secrets.Fog: "SIGHT = 2",
    secrets.Tides: "TURNS_TO_A_PHASE = 4",
    secrets.Pitfalls: "(Place(0, 2), Place(2, 4), Place(4, 1))",
    secrets.Combination: "in GOALS",
    secrets.Refuelling: "begins again",
    secrets.Dowsing: "number_at(",
    secrets.Filling: "count(nw.board, RED) //",
    secrets.Checkpoints: "goes back to its checkpoint",
    secrets.Tunnels: "PLAYER_COVERS = (PINK,)",
    secrets.Invisible: "PLAYER_COVERS = (YELLOW,)",
    habits.Weighted: "colour_at(layout.board, landing) == PINK",
    habits.Circling: "onward(MAGENTA_PIECE_ROUTE",
    habits.Straying: "PLAYER_COVERS = (OUTSIDE,)",
    habits.Quota: ">= LIMIT",
    habits.Slowing: "- nw.moves) // 3",
    habits.Pointing: ".get(arrow(action), ",
    habits.Remembering: "pink_lamp=w.pink_lamp",
    habits.Dashing: "w.last_heading, player_fits, 2)",
    habits.Pointer: "PLAYER_MARK = ",
}


def played(kind, folder, moves, seed):
    return load_record([games.record(kind, folder / f"{seed}.jsonl", moves, seed)])


LONG = (
    games.Turning,
    games.Swapping,
    games.Crowding,
    games.Choosing,
    secrets.Fog,
    secrets.Refuelling,
)
KINDS = [pytest.param(kind, marks=[pytest.mark.slow] * (kind in LONG)) for kind in MECHANICS]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_a_draft_predicts_play_that_it_has_not_seen(kind, tmp_path):
    draft = best_draft(played(kind, tmp_path, 400, 0))
    replay = Replay(draft, played(kind, tmp_path, 150, 1), may_look=False)
    assert replay.moves > 100
    assert [str(miss) for miss in replay.misses] == []
    files = model_files(draft, Claim(()), None)
    own = files["model/world.py"] + files["model/playing.py"]
    assert MECHANICS[kind] in own
    assert own.count("\n") < 200


def test_a_draft_of_one_game_misses_on_another(tmp_path):
    draft = best_draft(played(games.Following, tmp_path, 100, 0))
    assert Replay(draft, played(games.Ice, tmp_path, 30, 1), may_look=True).misses


def test_a_draft_reads_a_level_that_it_has_not_seen(tmp_path):
    class Other(games.Crates):
        levels = ("#....... #.c..c.. #....P.. #.###c.. #....... ....c... ........",)

    draft = best_draft(played(games.Crates, tmp_path, 400, 0))
    assert not Replay(draft, played(Other, tmp_path, 150, 1), may_look=False).misses
