import pytest


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_a_project_from_a_recording_is_proved_and_can_be_refuted(repository, folder, cli):
    source = repository / "recordings/resets.jsonl.gz"
    assert cli("init", folder.root, "--from", source).status == 0
    result = cli("prove", "-C", folder.root, "--json")
    assert result.status == 0, result.err
    assert "consistent" in result.json["theorems"]
    assert "reset_restarts" in result.json["guard_hits"]
    assert all(result.json["guard_hits"].values())
    lines = folder.read_lines("recordings/resets.jsonl.gz")
    for line in (3, 10):
        lines[line - 1]["data"]["frame"] = [[[15] * 64] * 64]
    folder.write_lines(lines, "recordings/resets.jsonl.gz")
    rules = cli("check", "-C", folder.root, "--json").json["rules"]
    assert rules["reset_restarts"]["violations"]


@pytest.mark.parametrize("name", ["flat-events", "no-opening-frame", "cut-last-line"])
def test_any_dialect_starts_a_project(name, repository, folder, cli):
    source = repository / f"tests/recordings/dialects/{name}.jsonl.gz"
    assert cli("init", folder.root, "--from", source).status == 0
    assert cli("check", "-C", folder.root).status == 0


def test_a_game_id_stays_text_and_recordings_in_place_stay_there(folder, cli, arc_line):
    lines = [arc_line(n, game_id='a"\nraise SystemExit #') for n in range(2)]
    source = folder.write_lines(lines, "recordings/card/run.jsonl")
    assert cli("init", folder.root, "--from", source).status == 0
    assert cli("check", "-C", folder.root, "--json").json["transitions"] == 1


def test_nothing_is_overwritten(folder, cli):
    folder.write("README.md", "mine")
    clash = folder.write("recordings/first-run.jsonl.gz", "mine")
    before = contents(folder.root)
    assert cli("init", folder.root).status == 2
    assert contents(folder.root) == before
    clash.unlink()
    assert cli("init", folder.root).status == 0
    assert (folder.root / "README.md").read_text() == "mine"
    assert "never overwrites" in cli("init", folder.root).err


def test_a_failure_half_way_leaves_nothing(folder, cli):
    blocker = folder.write("recordings", "a file, where a folder must go")
    assert cli("init", folder.root).status == 2
    assert list(folder.root.iterdir()) == [blocker]


@pytest.mark.parametrize("choice", ["b-1", "b"])
def test_several_games_need_a_choice(choice, folder, cli, arc_line):
    lines = [arc_line(n, game_id=game) for game in ("a-1", "b-1") for n in range(2)]
    source, target = folder.write_lines(lines, "run.jsonl"), folder.root / "new"
    assert "--game: a-1, b-1" in cli("init", target, "--from", source).err
    assert not target.exists()
    assert "among a-1, b-1" in cli("init", target, "--from", source, "--game", "c").err
    assert cli("init", target, "--from", source, "--game", choice).status == 0
    assert 'GAME = "b-1"' in (target / "model/__init__.py").read_text()


def test_a_single_move_that_ends_the_game_starts_a_project(folder, cli, arc_line):
    source = folder.write_lines([arc_line(0), arc_line(1, state="GAME_OVER")], "run.jsonl")
    assert cli("init", folder.root / "new", "--from", source).status == 0
    assert cli("check", "-C", folder.root / "new").status == 0


def test_a_best_guess_needs_recordings(folder, cli):
    assert "--from" in cli("init", folder.root, "--best-guess").err
    assert not list(folder.root.iterdir())
