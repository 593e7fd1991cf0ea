import json

import jsonschema
import pytest

PLAYING = "model/playing.py"
WALL_TEST = "    if target in layout.walls:\n"


def only_counterexample(result):
    assert result.status == 1
    assert result.json["ok"] is False
    [found] = result.json["counterexamples"]
    return found


def schema(repository, name):
    return json.loads((repository / "extract" / "_schemas" / f"{name}.schema.json").read_text())


def test_a_sound_model_passes_and_the_seed_decides_the_result(maze, fuzz, repository):
    result = fuzz(maze, "--json", "--strict")
    assert (result.status, result.json["counterexamples"], result.json["unpinned"]) == (0, [], [])
    assert result.json["walks"]["steps"] >= 600
    jsonschema.validate(result.json, schema(repository, "fuzz"))
    assert fuzz(maze, "--json", "--strict").out == result.out
    assert fuzz(maze, "--json", "--seed", 1).json["rules"] != result.json["rules"]
    assert not (maze.root / ".extract").exists()


def test_a_fault_beyond_the_record_is_shrunk_to_a_test_that_fails_until_it_is_mended(
    maze, cli, fuzz, run_pasted, repository
):
    fault = "    if action == Key.UNDO and w != start(layout):\n        return start(layout)\n"
    maze.replace(PLAYING, WALL_TEST, fault + WALL_TEST)
    assert cli("check", "-C", maze.root).status == 0
    result = fuzz(maze, "--json", "--steps", 2000)
    jsonschema.validate(result.json, schema(repository, "fuzz"))
    found = only_counterexample(result)
    assert (found["kind"], found["name"]) == ("rule", "arrows_move_one_cell")
    assert len(found["actions"]) == 2
    assert found["actions"][1] == "undo"
    assert found["test"] in fuzz(maze).out
    with pytest.raises(AssertionError, match="Rule arrows_move_one_cell fails"):
        run_pasted(found["test"])
    maze.replace(PLAYING, fault, "")
    run_pasted(found["test"])


def test_a_failure_is_remembered_for_the_next_run(tank, fuzz, repository):
    tank.replace("model/__init__.py", "turns + 1", "turns + 1 + (w.valve.turns == 9)")
    assert fuzz(tank, "--steps", 1).status == 0
    assert only_counterexample(fuzz(tank, "--json"))["actions"] == ["Turn"] * 10
    assert only_counterexample(fuzz(tank, "--json", "--steps", 1))["actions"] == ["Turn"] * 10
    published = schema(repository, "fuzz-memory")
    jsonschema.validate(json.loads((tank.root / ".extract/fuzz.json").read_text()), published)


@pytest.mark.parametrize(
    ("text", "warnings"),
    [("{", 1), ('{"version": 1, "runs": [{"level": 0, "actions": ["Gone"]}]}', 0)],
)
def test_a_broken_or_stale_memory_does_no_harm(tank, fuzz, text, warnings):
    tank.write(".extract/fuzz.json", text)
    result = fuzz(tank, "--json")
    assert (result.status, len(result.json["warnings"])) == (0, warnings)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("return 1 // 0", "step raised ZeroDivisionError"), ("return", "step must not return None")],
)
def test_a_step_that_gives_no_world_is_a_failure(maze, fuzz, run_pasted, statement, cause):
    fault = f"    if action == Key.UNDO:\n        {statement}\n"
    line = maze.replace(PLAYING, WALL_TEST, fault + WALL_TEST)
    found = only_counterexample(fuzz(maze, "--json"))
    assert (found["name"], found["actions"]) == ("step", ["undo"])
    assert found["cause"].startswith(cause)
    assert found["trace"][-1]["line"] in (line + 1, line - 2)
    with pytest.raises(AssertionError, match=cause):
        run_pasted(found["test"])


def test_a_render_that_raises_in_a_reachable_state_is_a_failure(tank, fuzz):
    tank.append(
        "model/__init__.py",
        """
        from extract import Screen

        def render(layout, w):
            return Screen.blank(2, 2, w.valve.turns + 13)
        """,
    )
    found = only_counterexample(fuzz(tank, "--json"))
    assert (found["name"], found["actions"]) == ("render", ["Turn"] * 3)


def test_a_step_that_hangs_is_a_failure(tank, fuzz, monkeypatch):
    monkeypatch.setattr("extract._fuzz.options.SECONDS", 0.5)
    hang = "    while w.level:\n        w = replace(w)\n    if w.valve.is_open and"
    tank.replace("model/__init__.py", "    if w.valve.is_open and", hang)
    result = fuzz(tank, "--json")
    assert only_counterexample(result)["kind"] == "timeout"
    assert result.json["not_checked"]["branches"] == "the model hangs"


def test_a_declared_range_is_an_invariant_and_amounts_are_shrunk(tank, fuzz, run_pasted):
    tank.replace("model/__init__.py", "level: int", "level: Annotated[int, Between(0, 20)]")
    found = only_counterexample(fuzz(tank, "--json"))
    assert (found["kind"], found["name"]) == ("range", "level")
    assert found["actions"] == ["Turn", {"type": "Fill", "amount": 21}]
    with pytest.raises(AssertionError, match=r"level is 21, which is not Between\(0, 20\)"):
        run_pasted(found["test"])


def test_always_and_never_claims_are_checked(tank, fuzz, run_pasted):
    tank.write(
        "model/claims.txt",
        """
        counted: always turns_are_counted
        shut: always is_untouched without turns
        elsewhere: never is_low in level 7
        overflow: never not is_low and not is_untouched
        """,
    )
    result = fuzz(tank, "--json")
    found = only_counterexample(result)
    assert (found["kind"], found["name"], len(found["actions"])) == ("invariant", "overflow", 2)
    checked = result.json["walks"]["invariants"]
    assert checked["counted"] > checked["shut"] > checked["elsewhere"] == 0
    assert "elsewhere" in result.json["not_checked"]["invariants"]
    with pytest.raises(AssertionError, match="Invariant overflow fails"):
        run_pasted(found["test"])


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("always is_lwo", "did you mean `is_low`?"),
        ("always turns", "does not fit here"),
        ("always whole", "must return True or False"),
    ],
)
def test_a_claim_that_cannot_be_evaluated_is_refused(tank, fuzz, claim, message):
    tank.append("model/__init__.py", "def whole(layout, w):\n    return w")
    tank.write("model/claims.txt", claim)
    result = fuzz(tank)
    assert result.status == 2
    assert message in result.err


def test_ctx_is_computed_along_the_run(maze, fuzz, add_rule, run_pasted):
    add_rule("short", 'return ctx["k"] < 60')
    found = only_counterexample(fuzz(maze, "--json", "--steps", 3000))
    assert len(found["actions"]) == 61
    assert "] * 6" in found["test"]
    with pytest.raises(AssertionError, match="k=60"):
        run_pasted(found["test"])


def test_the_ends_of_a_level_give_the_ctx_that_a_recording_gives(maze, fuzz, add_rule):
    for name, state, body in (
        ("level_up", "NOT_FINISHED", 'nw.player == ctx["layout_next"].entrance'),
        ("win", "WIN", '(ctx["level"], ctx["level_next"]) == (1, 2)'),
    ):
        applies = f'ctx["state_next"] == "{state}" and ctx["level_next"] > ctx["level"]'
        add_rule(name, f"return {body}", f'None if {applies} else "no"', 'NEEDS = ("w",)')
    result = fuzz(maze, "--json")
    assert result.status == 0
    assert all(result.json["rules"][name]["walked_hits"] for name in ("level_up", "win"))


def test_walks_begin_at_recorded_states_that_step_does_not_reach(tank, fuzz, run_pasted):
    def state(level):
        return {"level": level, "valve": {"turns": 0, "is_open": False}}

    lines = [{"state": state(-5)}, {"action": {"type": "Fill", "amount": 1}, "state": state(-5)}]
    tank.write_lines(lines, "recordings/run.jsonl")
    tank.replace("model/__init__.py", "turns + 1", "turns + 1 + (w.level < 0)")
    found = only_counterexample(fuzz(tank, "--json"))
    assert (found["start"], found["actions"]) == ("recordings/run.jsonl:1", ["Turn"])
    with pytest.raises(AssertionError, match="valve_turns"):
        run_pasted(found["test"])


def test_without_step_the_record_is_still_judged(maze, fuzz, run_pasted):
    maze.replace("model/__init__.py", "from .playing import actions, render, start, step\n", "")
    result = fuzz(maze, "--json")
    assert (result.status, result.json["walks"], result.json["unpinned"]) == (0, None, [])
    assert "walks and invariants: the model has no step" in fuzz(maze).out
    maze.replace("model/rules/walls_block.py", "==", "!=")
    found = only_counterexample(fuzz(maze, "--json"))
    assert found["frame"]["path"].endswith("first-run.jsonl.gz")
    with pytest.raises(AssertionError):
        run_pasted(found["test"])


def test_checking_nothing_is_an_error(tank, fuzz):
    for name in ("fills", "valve_turns"):
        tank.replace(f"model/rules/{name}.py", "return None", 'return "never"')
    result = fuzz(tank, "--json")
    assert (result.status, result.json["errors"][0]["code"]) == (2, "no-hit")
    tank.append("model/__init__.py", "start = step = None")
    result = fuzz(tank, "--json")
    assert (result.status, result.json["errors"][0]["code"]) == (2, "no-transition")
