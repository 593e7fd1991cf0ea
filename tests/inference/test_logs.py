"""Logs that leave out choices, steps, fields or actions, in Python."""

import json
import random

import jsonschema
import pytest

import extract
from extract._check.checker import check_project
from extract._pipeline.prove import checked_project
from extract._runner.project import project_of

MODEL, LOG = "model/__init__.py", "recordings/a.jsonl"


def test_the_output_says_how_much_was_inferred(cli, climb, check, schema):
    found = check(climb).json
    jsonschema.validate(found, schema("check"))
    assert (found["ok"], found["transitions"], found["replay"]["steps"]) == (True, 5, 5)
    counts = {"unlogged_steps": 3, "unnamed_actions": 0, "choices": 7}
    assert found["inference"] == counts | {"fields": 8, "logged_fields": 4}
    assert "3 of 8 steps (38%)" in cli("check", "-C", climb.root, "--no-lean").out


def test_a_line_that_nothing_explains_is_named_with_the_nearest_worlds(climb, check):
    climb.replace(LOG, '"at": 7', '"at": 8')
    result = check(climb)
    (failure,) = result.json["replay"]["failures"]
    assert (result.status, failure["line"], result.json["replay"]["not_replayed"]) == (1, 3, 1)
    assert "no run explains this line" in failure["cause"]
    assert len(failure["nearest"]) == 3
    for near in failure["nearest"]:
        assert [(one["field"], one["right"]) for one in near["differences"]] == [("at", "8")]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("UNLOGGED = (Earn,)", "", 3), ("choose([0, 1])", "0", 1), ("at >= 9", "at >= 12", 4)],
)
def test_each_freedom_is_needed(climb, check, old, new, line):
    climb.replace(MODEL, old, new)
    assert check(climb).json["replay"]["failures"][0]["line"] == line


def test_without_partial_log_an_absent_field_is_its_default(climb, check):
    climb.replace(MODEL, "PARTIAL_LOG = True", "")
    climb.write_lines(climb.read_lines(LOG)[:4], LOG)
    assert check(climb).json["replay"]["failures"][0]["line"] == 3


def test_a_log_with_no_value_is_no_evidence(climb, check):
    climb.write_lines([{"action": "Roll"}, {"action": "Roll", "state": {}}], LOG)
    result = check(climb)
    assert result.status == 2 and "nothing is checked" in result.err


def test_rules_see_the_inferred_steps(climb, check):
    climb.write(
        "model/rules/tokens_stay.py",
        """
        def scope_(w, action, nw, ctx): return None
        def assert_(w, action, nw, ctx): return nw.tokens == w.tokens
        """,
    )
    failures = check(climb).json["rules"]["tokens_stay"]["failures"]
    assert {one["action"][:4] for one in failures} == {"Earn"}


def test_a_search_that_runs_out_is_no_verdict(climb, check):
    climb.replace(MODEL, "min(w.tokens + action.count, 3)", "w.tokens + action.count")
    climb.write_lines([{"action": "Roll", "state": {"tokens": 900}}], LOG)
    assert check(climb).json["inference"]["unlogged_steps"] == 450
    result = check(climb, "--max-inference", "300")
    (error,) = result.json["errors"]
    assert (result.status, error["code"], error["line"]) == (2, "inference-limit", 1)


def test_unlogged_actions_of_a_wide_type_come_from_actions(climb, check):
    climb.replace(MODEL, "Annotated[int, Between(1, 2)]", "int")
    assert "Earn.count has too many values" in check(climb).err
    climb.append(MODEL, "def actions(layout, w): return [Roll(), Earn(1)]")
    assert check(climb).json["inference"]["unlogged_steps"] == 5


@pytest.mark.parametrize("wrong", ["Earn", "(World,)", "(Earn(1),)"])
def test_unlogged_lists_kinds_of_action(climb, check, wrong):
    climb.replace(MODEL, "(Earn,)", wrong)
    result = check(climb)
    assert result.status == 2 and "UNLOGGED" in result.err


def test_a_trace_with_no_actions_has_them_found(climb, check):
    (climb.root / LOG).unlink()
    climb.replace(MODEL, "UNLOGGED = (Earn,)", "")

    def trace(*states):
        states = [{"at": at, "tokens": tokens} for at, tokens in states]
        climb.write("recordings/a.itf.json", json.dumps({"vars": [*states[0]], "states": states}))
        return check(climb)

    assert trace((0, 0), (0, 2), (3, 2)).json["inference"]["unnamed_actions"] == 2
    assert trace((0, 0), (0, 2), (3, 3)).status == 1


def test_choices_too_many_to_try_are_found_from_the_line(folder, check):
    folder.write(
        MODEL,
        """
        import random
        from dataclasses import dataclass

        @dataclass
        class World:
            cards: list[int]
            nonce: int
            is_lucky: bool

        def start(layout):
            return World(list(range(8)), 0, False)

        def step(layout, w, action):
            random.shuffle(w.cards)
            return World(w.cards, random.randrange(10**12), random.random() > 0.9)
        """,
    )
    chance = random.Random(1)
    states = [
        {"cards": chance.sample(range(8), 8), "nonce": chance.randrange(10**12), "is_lucky": n}
        for n in (True, False, True)
    ]
    first = {"state": {"cards": list(range(8)), "nonce": 0, "is_lucky": False}}
    folder.write_lines([first, *({"action": "up", "state": one} for one in states)], LOG)
    assert check(folder).json["inference"]["choices"] == 3 * 9


TABLES = """
    from dataclasses import dataclass
    from enum import Enum
    from extract import choose

    @dataclass(frozen=True)
    class World:
        shown: int
        hidden: int

    class Action(Enum):
        A, B, QUIET = range(3)

    UNLOGGED = (Action.QUIET,)
    PARTIAL_LOG = True
    NEXT = {table!r}

    def start(layout):
        return World(0, 0)

    def step(layout, w, action):
        return World(*choose(NEXT[w.shown, w.hidden, action.value]))
    """


@pytest.mark.parametrize("seed", range(4))
def test_the_verdict_is_that_of_keeping_every_world(folder, seed):
    """There are more worlds than the narrowest search keeps."""
    chance = random.Random(seed)
    worlds = [(shown, hidden) for shown in range(3) for hidden in range(150)]
    table = {
        (*w, a): chance.sample(worlds, chance.choice([1, 1, 2])) for w in worlds for a in (0, 1)
    }
    table |= {(*w, 2): [(w[0], chance.choice([w[1], chance.randrange(150)]))] for w in worlds}
    for w in worlds:
        table[*w, 1] = [one for one in table[*w, 1] if one[0] < 2 or w[1] % 25 == 0] or [(0, w[1])]
    folder.write(MODEL, TABLES.format(table=table))

    def played():
        w = (0, 0)
        for _ in range(12):
            for action in [2] * chance.choice([0, 1, 9]) + [chance.randrange(2)]:
                w = chance.choice(table[*w, action])
            yield action, w[0] if chance.random() < 0.9 else 2

    runs = [list(played()) for _ in range(12)]
    lines, stuck = [], []
    for number, run in enumerate(runs):
        possible = {(0, 0)}
        for action, shown in run:
            lines.append({"run": number, "action": "AB"[action], "state": {"shown": shown}})
            while more := {one for w in possible for one in table[*w, 2]} - possible:
                possible |= more
            was_possible = bool(possible)
            possible = {one for w in possible for one in table[*w, action] if one[0] == shown}
            stuck += [len(lines)] * (was_possible and not possible)
    path = folder.write_lines(lines, LOG)
    verdict = check_project(project_of(extract.load(folder.root), [path]))
    assert 0 < len(stuck) < len(runs)
    assert [one.frame.line for one in verdict.mismatches] == stuck


def test_fuzz_counts_the_wrong_lines_that_would_be_accepted(cli, climb):
    def lines():
        return cli("fuzz", "-C", climb.root, "--no-lean", "--steps", 200, "--json").json[
            "corrupted_lines"
        ]

    loose = lines()
    assert 0 < loose["accepted"] < loose["tried"]
    climb.replace(MODEL, "random.randint(1, 3)", "random.randint(-9, 9)")
    assert lines()["accepted"] > loose["accepted"]


def test_fuzz_finds_a_fault_that_needs_choices_and_its_test_replays_it(cli, climb):
    climb.replace(MODEL, "return WON if", "assert (w.at, at) != (1, 4)\n    return WON if")
    result = cli("fuzz", "-C", climb.root, "--no-lean", "--steps", 300, "--json")
    (found,) = result.json["counterexamples"]
    assert found["actions"][-1] == {"action": "Roll", "choosing": [2]}
    exec(found["test"], names := {})
    with pytest.raises(AssertionError, match="step raised"):
        names["test_step"]()


def test_an_unlogged_step_that_raises_is_named(climb, check):
    line = climb.replace(MODEL, "min(w.tokens + action.count, 3)", "choose({3})")
    cause = check(climb).json["replay"]["failures"][0]["cause"]
    assert "Earn(count=1) was not taken, since step raised TypeError" in cause
    assert cause.endswith(f"__init__.py:{line}")


def test_claims_need_no_rule_and_no_recording(folder):
    folder.write(
        MODEL,
        """
        from typing import NamedTuple
        class World(NamedTuple):
            count: int
        def start(layout): return World(0)
        def step(layout, w, action): return World(w.count + 1)
        def is_natural(layout, w): return w.count >= 0
        """,
    )
    folder.write("model/claims.txt", "always is_natural")
    project, verdict = checked_project(folder.root, None)
    assert verdict.ok and project.readings.layouts == {0: None}


@pytest.mark.parametrize(("first", "at", "steps"), [("Roll", 4, 2), ("boot", 1, 1)])
def test_a_first_line_is_a_step_if_the_model_has_its_action(climb, check, first, at, steps):
    climb.append(MODEL, 'LOG_FIELDS = {"action": "op"}')
    lines = [{"op": first, "state": {"at": at}}, {"op": "Roll", "state": {"at": 5}}]
    climb.write_lines(lines, LOG)
    found = check(climb).json
    assert (found["ok"], found["replay"]["steps"], found["warnings"]) == (True, steps, [])


def test_a_first_step_that_is_dropped_gets_a_warning(climb, check):
    climb.replace(MODEL, "PARTIAL_LOG = True", 'LOG_FIELDS = {"action": "op"}')
    climb.write_lines([{"op": "Roll", "state": {"at": at}} for at in (2, 3)], LOG)
    (warning,) = check(climb).json["warnings"]
    assert "PARTIAL_LOG" in warning


def test_a_model_of_a_partial_log_reads_its_own_traces(cli, climb, tmp_path):
    assert cli("walk", "-C", climb.root, "-o", tmp_path / "traces", "--runs", "2").status == 0
    assert cli("check", "-C", climb.root, "--no-lean", tmp_path / "traces").status == 0


def test_a_replay_keeps_the_models_order_of_a_dict(climb, check):
    model = """
from dataclasses import dataclass
from enum import Enum

@dataclass
class World:
    held: dict[str, int]

class Action(Enum):
    FILL = "fill"
    EVICT = "evict"

def start(layout):
    return World({})

def step(layout, w, action):
    return World({"b": 1, "a": 1} if action is Action.FILL else dict(list(w.held.items())[1:]))
"""
    (climb.root / MODEL).write_text(model)
    filled = [{"state": {"held": {}}}, {"action": "fill", "state": {"held": {"a": 1, "b": 1}}}]
    climb.write_lines([*filled, *filled, {"action": "evict", "state": {"held": {"a": 1}}}], LOG)
    assert check(climb).status == 0


def test_unnamed_actions_may_be_plain_strings(cli, folder):
    model = """
        from typing import Literal

        Action = Literal["add", "clear"]
        LOG_FIELDS = {"action": ""}
        World = dict

        def start(layout):
            return {"n": 0}

        def step(layout, w, action):
            return {"n": w["n"] + 1 if action == "add" else 0}
    """
    folder.write("model/__init__.py", model)
    for counts, status in (((0, 1, 2, 0), 0), ((0, 1, 3), 1)):
        folder.write_lines([{"state": {"n": n}} for n in counts], "recordings/run.jsonl")
        assert cli("check", "-C", folder.root, "--no-lean").status == status
