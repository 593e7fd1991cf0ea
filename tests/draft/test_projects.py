"""What `init --from` claims of a draft, and what it leaves out."""

import random
import re
import subprocess
import sys

import pytest

from tests.draft import games, habits
from tests.draft.test_mechanics import MECHANICS


@pytest.fixture
def draft(folder, cli, tmp_path):
    def start(kind, *options, moves=200):
        source = games.record(kind, tmp_path / "runs" / "first.jsonl", moves)
        result = cli("init", folder.root, "--from", source.parent, *options)
        assert result.status == 0, result.err
        return result

    return start


def notes(folder):
    return (folder.root / "UNEXPLAINED.md").read_text(encoding="utf-8")


def test_a_draft_that_fits_is_proved_down_to_its_pixels(draft, folder, cli):
    assert "fits" in draft(games.Collecting, moves=100).out
    proof = cli("prove", "-C", folder.root, "--json")
    assert proof.status == 0, proof.err
    assert {"consistent", "faithful", "pixel_faithful"} <= set(proof.json["theorems"])
    assert all(proof.json["guard_hits"].values())
    assert "never returns `LOST`" in notes(folder)
    folder.replace("model/playing.py", "Place(1, 0)", "Place(2, 0)")
    checked = cli("check", "-C", folder.root, "--json", "--no-lean").json
    assert checked["replay"]["mismatches"]
    assert any(rule["violations"] for rule in checked["rules"].values())


def test_what_the_record_refutes_is_left_out_and_listed(draft, folder, cli):
    assert "Left out of the theorems: step, render" in draft(games.Drunk).out
    checked = cli("check", "-C", folder.root, "--json")
    assert checked.status == 0, checked.err
    assert not checked.json["replay"]["checked"]
    assert (
        "# from .playing import actions, start, step"
        in (folder.root / "model/__init__.py").read_text()
    )
    assert "## `first.jsonl`" in notes(folder)


def test_a_best_guess_keeps_its_mismatches(draft, folder, cli):
    draft(games.Drunk, "--best-guess")
    checked = cli("check", "-C", folder.root, "--json", "--no-lean")
    assert checked.status == 1
    listed = [int(line) for line in re.findall(r"^- Lines? (\d+)", notes(folder), re.MULTILINE)]
    assert listed[0] == checked.json["pixels"]["failures"][0]["line"]


def test_a_sprite_that_is_not_explained_is_cut_out(draft, folder):
    class Firework(games.Maze):
        chance = random.Random(0)

        def screen(self):
            screen, (x, y) = super().screen(), (self.chance.randrange(25), 20)
            screen[y : y + 3, x : x + 3] = (
                [[5, 7, 5], [7, 6, 7], [5, 7, 5]] if self.moves % 2 else 5
            )
            return screen

    draft(Firework, moves=60)
    assert ".7.\n    767\n    .7." in (folder.root / "model/spares.py").read_text()


def test_a_few_unexplained_pixels_cost_only_themselves(draft, folder, cli):
    assert "UNDRAWN" in draft(games.Noisy, moves=100).out
    checked = cli("check", "-C", folder.root, "--json")
    assert checked.status == 0, checked.err
    assert checked.json["pixels"]["screens"] > 90
    assert checked.json["pixels"]["share"] == pytest.approx(1 - 1 / 32**2, abs=1e-4)
    assert "the 1×1 at (0, 31)" in notes(folder)


def test_the_pixels_are_the_check_where_the_readings_differ(draft, folder, cli, monkeypatch):
    monkeypatch.setattr(games.Lingering, "was_played", False)
    assert "Left out of the theorems: read." in draft(games.Lingering).out
    checked = cli("check", "-C", folder.root, "--json")
    assert checked.status == 0, checked.err
    assert checked.json["pixels"]["screens"] > 150
    assert any(name.startswith("player") for name in checked.json["rules"])


def test_a_draft_is_the_same_each_time_and_tidy(tmp_path):
    source = games.record(games.Selecting, tmp_path / "run.jsonl", 150)
    texts = []
    for name in ("one", "two"):
        command = [sys.executable, "-m", "extract", "init", tmp_path / name, "--from", source]
        subprocess.run(command, check=True, capture_output=True)
        texts.append([path.read_text() for path in sorted((tmp_path / name).rglob("*.py"))])
    assert texts[0] == texts[1]
    lint = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "E,F"]
    subprocess.run([*lint, "--line-length", "100", "--no-cache", tmp_path / "one"], check=True)


def noise(chance, arc_line):
    """A short run that follows no rule: in any size, with any actions and endings."""
    size, lines, level = (chance.randint(1, 9), chance.randint(1, 9)), [], 0
    rows = [[0] * size[0] for _ in range(size[1])]
    for number in range(chance.choice((2, 3, 12, 40))):
        for _ in range(chance.choice((0, 1, 1, 20))):
            chance.choice(rows)[chance.randrange(size[0])] = chance.choice((0, 0, 1, 15))
        level += chance.random() < 0.1
        state = "GAME_OVER" if number and chance.random() < 0.05 else "NOT_FINISHED"
        is_over = lines and lines[-1]["data"]["state"] == "GAME_OVER"
        action = 0 if is_over or (not number and chance.random() < 0.8) else chance.randint(1, 7)
        shown = [list(row) for row in rows]
        at = (chance.randrange(-1, 12), chance.randrange(12))
        lines.append(arc_line(action, level=level, state=state, at=at, frame=[shown]))
    return lines


@pytest.mark.parametrize("seed", range(20))
def test_any_recording_gives_a_project_that_passes(seed, folder, cli, arc_line):
    chance, source = random.Random(seed), folder.root / "runs"
    for number in range(chance.choice((1, 1, 2))):
        folder.write_lines(noise(chance, arc_line), f"runs/{number}.jsonl")
    started = cli("init", folder.root / "new", "--from", source)
    assert started.status == 0, started.err
    checked = cli("check", "-C", folder.root / "new", *["--no-lean"] * bool(seed % 5))
    assert checked.status == 0, checked.out + checked.err


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*MECHANICS, games.Drunk, games.Noisy], ids=lambda k: k.__name__)
def test_every_mechanic_is_proved(kind, draft, folder, cli):
    draft(kind, moves=400)
    proof = cli("prove", "-C", folder.root, "--json")
    assert proof.status == 0, proof.out + proof.err
    assert ("pixel_faithful" in proof.json["theorems"]) == (kind is not games.Drunk)


def test_a_cursor_is_read_from_the_screens(draft, folder, cli):
    assert "Left out" not in draft(habits.Pointer).out
    checked = cli("check", "-C", folder.root, "--json", "--no-lean")
    assert checked.status == 0, checked.err
    assert any(name.startswith("player_takes") for name in checked.json["rules"])
