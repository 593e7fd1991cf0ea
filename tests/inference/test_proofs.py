"""The kernel's part: it trusts nothing that Python inferred."""

import zipfile
from types import SimpleNamespace

import pytest

from extract._certificates.regeneration import _gaps
from extract._check.checker import check_project
from extract._proof.build import job_of, prove_job
from extract._runner.project import open_project
from tests.certificates.forgery import Forgery

MODEL, LOG = "model/__init__.py", "recordings/a.jsonl"


def failures_of(project, change):
    """Of the proof of a job that is changed after Python has accepted the model."""
    opened = open_project(project.root)
    verdict = check_project(opened)
    proof = prove_job(change(job_of(opened, verdict)), verdict, project.root, jobs=1)
    return [(one.line, one.cause) for one in proof.failures]


def test_a_partial_log_is_proved_sealed_and_verified(cli, climb, quickly, tmp_path):
    path = tmp_path / "climb.zip"
    assert cli("pack", "-C", climb.root, "-o", path).status == 0
    result = cli("verify", path, "--json")
    assert result.status == 0, result.out
    assert "Explained" in result.json["theorems"]["faithful"]["statement"]
    assert "∃ choices" in result.json["theorems"]["Game.Levels.L0_winnable"]["statement"]

    with zipfile.ZipFile(path) as archive:
        forgery = Forgery({name: archive.read(name) for name in archive.namelist()}, path)
    forgery.replace(LOG, '"at": 7', '"at": 8')
    result = cli("verify", forgery.write())
    assert result.status != 0 and "a.jsonl:3: the stored state is not the logged" in result.out


@pytest.mark.slow
def test_the_kernel_rejects_a_wrong_choice(climb):
    def change(job):
        next(iter(job.evidence.recordings["a.jsonl"].choices.values()))[0] += 1
        return job

    ((line, cause),) = failures_of(climb, change)
    assert line == 2 and "does not give the next world" in cause


def test_the_kernel_rejects_an_inferred_step_that_has_to_be_logged(climb):
    def change(job):
        climb.replace(MODEL, "(Earn,)", "(Roll,)")
        return type(job)(type(job.source)(climb.root), job.evidence, job.record)

    assert failures_of(climb, change)[0][0] == 2


def test_solve_goes_through_every_choice(cli, climb):
    climb.replace(
        MODEL,
        "def start(layout):",
        "@dataclass\nclass Layout:\n    top: int\n\n\ndef start(layout):",
    )
    climb.replace(MODEL, "WON if at >= 9 else", "WON if at == layout.top else LOST if at > 7 else")
    climb.append(MODEL, "LAYOUTS = [Layout(9), Layout(12)]")
    (climb.root / LOG).unlink()
    result = cli("solve", "-C", climb.root, "--json")
    won, lost = result.json["levels"].values()
    assert (won["length"], won["shortest"], lost["verdict"]) == (3, True, "unwinnable"), result.out
    assert "∀ choices" in result.json["theorems"]["Game.Levels.L1_unwinnable"]["statement"]


def test_verify_counts_the_steps_that_check_does_not_replay(slide, check):
    slide.write_lines(slide.read_lines("recordings/a.jsonl")[1:], "recordings/late.jsonl")
    assert check(slide).json["replay"]["not_replayed"] == 3
    project = open_project(slide.root)
    job = job_of(project, check_project(project))
    gaps = _gaps(job.source, job.evidence, job.record, {}, SimpleNamespace(partly_held=0))
    assert "the replay of steps in attempts that have no first frame: 3" in gaps


def test_whole_frames_and_restarts_are_proved(cli, slide, flat):
    flat.rename(slide.root / "recordings" / flat.name)
    theorems = cli("prove", "-C", slide.root, "--json").json["theorems"]
    assert {"faithful", "pixel_faithful", "Game.Levels.L0_winnable"} < set(theorems)
    assert (
        "10 in 7 steps; those of the other steps are not"
        in theorems["frame_faithful"]["description"]
    )


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("w.x += 1", "w.x += 2", 3), pytest.param("5 if", "4 if", 4, marks=pytest.mark.slow)],
)
def test_the_kernel_rejects_a_wrong_layer_or_ending(slide, old, new, line):
    def change(job):
        slide.replace(MODEL, old, new)
        source = type(job.source)(slide.root, shapes=job.source.shapes)
        return type(job)(source, job.evidence, job.record)

    assert failures_of(slide, change)[0] == (
        line,
        "in Lean, animate or render_end does not give the recorded screens",
    )


def test_lean_makes_the_choices_that_python_does(cli, folder):
    folder.write(
        MODEL,
        """
        import random
        from dataclasses import dataclass
        from random import Random, randint

        from extract import Key, choose

        DIE = Random()

        @dataclass
        class World:
            items: list[int]

        def start(layout):
            return World([choose(range(3)), *random.sample(range(9), 3)])

        def doubled(items):
            return [n * choose((1, 2)) % 7 for n in items]

        def step(layout, w, action):
            if action == Key.UP:
                random.shuffle(w.items)
            elif action == Key.DOWN:
                w.items = random.choices(w.items, [0, 1, 2, 1], k=2) + DIE.choices([4, 5], k=2)
            elif action == Key.LEFT:
                w.items = sorted(doubled(w.items), key=lambda _: DIE.getrandbits(2))
            elif action == Key.RIGHT and random.random() < 0.5:
                w.items[random.randrange(0, 4, 2)] = randint(-2, 2)
            elif action == Key.INTERACT:
                w.items = random.sample(w.items[:2], 4, counts=[3, 2])
            return w

        def actions(layout, w):
            return list(Key)
        """,
    )
    first = {"state": {"items": [0, 0, 1, 2]}}
    folder.write_lines([first, {"action": "up", "state": {"items": [2, 0, 1, 0]}}], LOG)
    found = cli("fuzz", "-C", folder.root, "--steps", 300, "--calls", 10, "--json").json
    assert found["counterexamples"] == [] and found["translation"]["agreed"]["step"] > 50


@pytest.mark.parametrize(
    ("added", "cause"),
    [
        (
            "def observe(layout, w) -> World: return World(choose([w.at]))",
            "only `start` and `step`",
        ),
        ("def start(layout): return World(FIRST)\nFIRST = choose([1])", "only `start` and `step`"),
        (
            "from functools import cache\n@cache\ndef first(): return choose([1])\n"
            "def start(layout): return World(first())",
            "a cache would repeat",
        ),
    ],
)
def test_a_choice_that_lean_could_not_follow_is_refused(cli, climb, added, cause):
    if "def start" in added:
        climb.replace(MODEL, "def start", "def unused")
    climb.append(MODEL, added)
    (climb.root / LOG).unlink()
    result = cli("solve", "-C", climb.root)
    assert result.status == 2 and cause in result.err and "choose([" in result.err


@pytest.mark.parametrize(
    ("good", "bad", "hint"),
    [
        ("UNLOGGED = (Earn,)", "UNLOGGED = tuple([Earn])", "write the tuple out"),
        ("def step", "import functools\n@functools.cache\ndef step", "remove the decorator"),
    ],
)
def test_a_hint_leads_back_to_a_model_that_translates(cli, climb, good, bad, hint):
    climb.replace(MODEL, good, bad)
    refused = cli("lean", "-C", climb.root)
    assert refused.status == 2 and hint in refused.err
    climb.replace(MODEL, bad, good)
    assert cli("lean", "-C", climb.root).status == 0
