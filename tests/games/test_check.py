"""A game's own source as the model, in Python."""

import shutil

import pytest

import extract
from extract._games import engine
from extract._runner.project import open_project

GAME = "model/lamps.py"


def check(cli, project, *options):
    return cli("check", "-C", project.root, "--json", *options)


def test_the_model_is_the_file_and_needs_no_rule(cli, folder, game_folder, recording):
    assert cli("init", folder.root, "--source", game_folder).status == 0
    played = cli("record", "-C", folder.root, "right", "click:40,20", "left", "reset", "right")
    assert played.status == 0 and "nothing surprised" in played.out
    shutil.copy(recording, folder.root / "recordings")
    assert (folder.root / GAME).read_bytes() == (game_folder / "v1" / "lamps.py").read_bytes()
    found = check(cli, folder).json
    assert (found["ok"], found["warnings"], found["levels_won"]) == (True, [], [0, 1])
    assert (found["replay"]["steps"], found["pixels"]["screens"]) == (14, 15)


def test_a_changed_game_fails_on_its_old_recording(cli, lamps):
    lamps.replace(GAME, "frame[63, :] = 11", "frame[62, :] = 11")
    result = cli("check", "-C", lamps.root, "--no-lean")
    assert result.status == 1 and "128 pixels differ" in result.out


def test_a_game_that_raises_fails_at_its_own_line(cli, lamps):
    line = lamps.replace(GAME, "self.display.flash = 2", "self.display.flash = 2 // 0")
    result = cli("check", "-C", lamps.root, "--no-lean")
    assert result.status == 1 and f"lamps.py:{line}" in result.out


def test_a_game_that_ends_elsewhere_fails(cli, lamps):
    lamps.replace(GAME, "self.walker.x == 0", "self.walker.x == 3")
    result = cli("check", "-C", lamps.root, "--no-lean")
    assert result.status == 1 and "in the record the level is lost" in result.out


def test_a_level_that_cannot_be_set_up_is_named(cli, lamps):
    line = lamps.replace(GAME, "self.lit = {}", "self.lit = [{}][self.level_index]")
    result = cli("check", "-C", lamps.root)
    assert result.status == 2 and f"lamps.py:{line}: setting up level 1 raised" in result.err


def test_a_run_that_lacks_its_beginning_is_no_evidence(cli, lamps):
    lamps.write_lines(lamps.read_lines()[5:])
    result = cli("check", "-C", lamps.root, "--no-lean")
    assert result.status != 0 and "OK" not in result.out


def test_rules_read_the_games_attributes(cli, lamps):
    lamps.write(
        "model/rules/stays.py",
        """
        def scope_(w, action, nw, ctx):
            return None if ctx["level"] == ctx["level_next"] else "a win"

        def assert_(w, action, nw, ctx):
            return nw.walker.x >= w.walker.x and nw.game_id == "lamps"
        """,
    )
    rule = check(cli, lamps, "--no-lean").json["rules"]["stays"]
    assert (rule["hits"], rule["violations"]) == (9, 1)


def test_a_world_holds_only_what_play_can_touch(lamps):
    first = open_project(lamps.root).readings.layouts[1]
    assert first._levels[0] is None and first.current_level._data == {"lamps": 2}
    assert not {"_clean_levels", "_action_count", "_action"} & vars(first).keys()


@pytest.mark.parametrize(
    ("added", "kept"),
    [("self.level_reset()", "_clean_levels"), ("self.moves = self._action_count", "_action_count")],
)
def test_a_game_that_reads_more_gets_more(cli, unplayed, play, added, kept):
    unplayed.replace(GAME, "            self.lose()", f"            {added}")
    unplayed.replace(GAME, '"author": object(), ', "")
    play("right left left right")
    assert kept in vars(open_project(unplayed.root).readings.layouts[0])
    assert check(cli, unplayed).json["warnings"] == []


def test_an_untested_engine_is_named(cli, lamps, monkeypatch):
    monkeypatch.setattr(engine, "_TESTED", {"another digest": "0.0.1"})
    (warning,) = check(cli, lamps, "--no-lean").json["warnings"]
    assert f"arcengine {engine.installed_engine(lamps.root).installed_as}" in warning


def test_what_cannot_be_translated_is_told_at_the_games_line(cli, lamps):
    line = lamps.replace(GAME, "self.display.flash = 2", "self.display.flash = len(bytes(2))")
    assert any(f"lamps.py:{line}" in one for one in check(cli, lamps).json["warnings"])


def test_nothing_is_proved_of_every_run_where_the_order_of_a_set_may_show(cli, unplayed, play):
    last = "self.last = list({self.walker.x + 7, 1})[0]\n        self.complete_action()"
    line = unplayed.replace(GAME, "self.complete_action()", last)
    play("right right")
    found = check(cli, unplayed).json
    assert found["ok"] and f"lamps.py:{line}" in found["warnings"][0]
    unplayed.write("model/claims.txt", "level 0 is unwinnable")
    result = cli("lean", "-C", unplayed.root)
    assert result.status == 2 and f"lamps.py:{line}" in result.err and "every run" in result.err


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        (GAME, "def click(", "def perform_action(", "overrides `perform_action`"),
        ("model/__init__.py", "Lamps as", "Display as", "must be a subclass"),
        ("model/__init__.py", "GAME =", "LAYOUTS = ()\nLayout = World\nGAME =", "remove Layout"),
    ],
)
def test_mistakes(unplayed, name, old, new, said):
    unplayed.replace(name, old, new)
    with pytest.raises(extract.ExtractError, match=said):
        extract.load(unplayed.root)


def test_init_writes_nothing_for_what_is_no_game(cli, folder, tmp_path):
    assert cli("init", folder.root, "--source", tmp_path).status == 2
    assert not any(folder.root.iterdir())


def test_fuzz_finds_a_step_that_raises_and_needs_no_rule(cli, lamps):
    options = ("fuzz", "-C", lamps.root, "--no-lean", "--steps", 100)
    assert cli(*options).status == 0
    line = lamps.replace(
        GAME, "self.walker.move(1, 0)", "self.walker.move([1][self.display.flash], 0)"
    )
    result = cli(*options)
    assert result.status == 1 and f"lamps.py:{line}" in result.out


@pytest.mark.parametrize(
    ("declared", "name"),
    [("REACH = [3]", "REACH"), ("class Rules:\n    _reach = [3]", "Rules._reach")],
)
def test_a_global_that_a_level_changes_is_refused(cli, unplayed, declared, name):
    """The last level puts it back, so only a look after each level can tell."""
    unplayed.append(GAME, declared)
    unplayed.replace(GAME, "self.walker.x < 3", f"self.walker.x < {name}[0]")
    unplayed.replace(GAME, "self.lit = {}", f"self.lit, {name}[0] = {{}}, 2 + self.level_index")
    result = cli("solve", "-C", unplayed.root)
    assert result.status == 2 and f"`{name}` changes while the game runs" in result.err


def test_a_game_that_draws_at_random_is_followed(cli, unplayed, play):
    unplayed.replace(GAME, "from arcengine import", "import random\nfrom arcengine import")
    unplayed.replace(GAME, "self.display.flash = 2", "self.display.flash = random.randint(1, 2)")
    play("click:40,20 right click:40,20 left reset up click:20,20 right right")
    found = check(cli, unplayed).json
    assert (found["ok"], found["warnings"]) == (True, []) and found["inference"]["choices"] > 0
    # Whatever was drawn, the flash showed and ended. From -1 it never ends, and from 0 never shows.
    unplayed.replace(GAME, "random.randint(1, 2)", "random.randint(-1, 0)")
    assert check(cli, unplayed, "--no-lean").status == 1
