"""Logs that keep their keys elsewhere."""

import json

import pytest

from extract import ExtractError
from extract._recordings.folders import load_record
from extract._recordings.suggestions import suggested


def pump(name, unit, on, litres):
    entry = {"name": name, "unit": unit, "state": {"on": on, "litres": litres}}
    return {"level": "debug", "outcome": "success", "entry": entry}


PUMPS = [
    pump("Boot", "a", False, 0),
    pump("Boot", "b", False, 0),
    pump("Start", "a", True, 0),
    pump("Pump", "a", True, 5),
    pump("Start", "b", True, 0),
]
FIELDS = {"state": "entry.state", "action": "entry.name", "run": "entry.unit"}
FLAGS = "--field state=entry.state --field action=entry.name --field run=entry.unit"


@pytest.fixture
def runs(folder):
    """Each run's actions and states."""

    def read(lines, fields, **options):
        record = load_record([folder.write_lines(lines, "log.jsonl")], fields=fields, **options)
        return [
            [(frame.action and frame.action.value, frame.shown.value) for frame in episode.frames]
            for episode in record.recordings[0].episodes
        ]

    return read


def flat(value, prefix=""):
    if not isinstance(value, dict):
        return {prefix[:-1]: value}
    return {k: v for key, part in value.items() for k, v in flat(part, f"{prefix}{key}.").items()}


@pytest.mark.parametrize(
    "form",
    [dict, flat, lambda line: line | {"entry": json.dumps(line["entry"])}],
    ids=["nested", "dotted keys", "JSON in a string"],
)
def test_a_runs_first_line_opens_it(form, runs):
    off, on = {"on": False, "litres": 0}, {"on": True, "litres": 0}
    assert runs(map(form, PUMPS), FIELDS) == [
        [(None, off), ("Start", on), ("Pump", on | {"litres": 5})],
        [(None, off), ("Start", on)],
    ]


def test_the_refusal_gives_flags_that_work(folder, cli):
    log = folder.write_lines(PUMPS, "log.jsonl")
    for path in (log, folder.root):
        assert FLAGS in cli("show", path).err
    (shown,) = cli("show", log, "--json", *FLAGS.split()).json["recordings"]
    assert (shown["runs"], shown["transitions"]) == (2, 3)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([{"op": op, "state": {"n": 1}} for op in "ab"], "with --field action=op,"),
        ([{"state": {"n": n}} for n in (1, 2)], "with --field action=,"),
        ([{"action": op, "n": 1} for op in "ab"], "with --field state=.,"),
        (
            [{"event": {"type": op, "by": 1}, "after": {"n": 1}} for op in "ab"],
            "with --field state=after --field action=event,",
        ),
        ([{"cmd": op, "my state": {"n": op}} for op in "ab"], "--field 'state=my state'"),
        ([{"action": "up", "seen": {"grid": [[[0] * 16] * 16]}}], "seem to be at seen.grid"),
        ([{"action": "up"}, {"action": "down"}], "only actions"),
    ],
)
def test_the_hint_fits_the_log(lines, words, folder, cli):
    folder.write("model/__init__.py", "World = dict")
    folder.write_lines(lines, "recordings/log.jsonl")
    assert words in cli("check", "--no-lean", "-C", folder.root).err


@pytest.mark.parametrize(
    ("fields", "action", "state"),
    [
        ({"state": ".", "action": "op"}, "put", {"key": 2, "level": 7, "at": [{"n": 3}]}),
        (
            {"state": ".", "action": "op", "action.key": "key"},
            {"type": "put", "key": 2},
            {"level": 7, "at": [{"n": 3}]},
        ),
        ({"state": "at.0", "state.height": "level", "action": ""}, None, {"n": 3, "height": 7}),
        (
            {"state": "at.0", "action": "op", "action.by": "level"},
            {"type": "put", "by": 7},
            {"n": 3},
        ),
    ],
)
def test_a_value_is_put_together_from_parts(fields, action, state, runs):
    line = {"op": "put", "key": 2, "level": 7, "at": [{"n": 3}], "run": 1}
    ((_, (found, after)),) = runs([line, line], fields)
    assert (found, after) == (action, state)


def test_a_partial_log_may_leave_out_any_state(runs):
    lines = [{"action": "a"}, {"action": "b", "state": {"n": 1}}]
    assert runs(lines, {}, is_partial=True) == [[(None, {}), ("a", {}), ("b", {"n": 1})]]
    lines = [{"op": "boot"}, {"op": "a"}, {"op": "b", "state": {"n": 1}}]
    found = runs(lines, {"action": "op"}, is_partial=True)
    assert found == [[(None, {}), ("a", {}), ("b", {"n": 1})]]


def test_a_key_that_only_one_action_has_is_not_guessed_to_be_the_run():
    lines = [{"op": "put", "size": n} for n in (1, 1, 2, 2)] + [{"op": "get", "hit": 1}]
    assert "run" not in suggested(lines)


@pytest.mark.parametrize("key", FIELDS)
def test_a_path_that_no_line_has_is_refused(key, runs):
    with pytest.raises(ExtractError, match=f"no line has 'entry.slip', where {key} is") as error:
        runs(PUMPS, FIELDS | {key: "entry.slip"})
    assert FLAGS in str(error.value)


def test_what_the_fields_pass_over_is_named(folder):
    def warning(lines, fields):
        (found,) = load_record([folder.write_lines(lines, "log.jsonl")], fields=fields).warnings
        return str(found)

    assert "no line has 'slip'" in warning(PUMPS, FIELDS | {"state.more": "slip"})
    assert "--field action=entry.name" in warning(PUMPS, {"state": "entry.state"})
    assert "log.jsonl:6: this line has no" in warning([*PUMPS, {"msg": "bye"}], FIELDS)
    own = [{"state": {"n": 0}}, {"action": "a", "state": {"n": 1}}]
    assert "is read without the fields" in warning(own, FIELDS)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("state", "has no ="),
        ("status=a", "unknown key 'status'"),
        ("run.id=a", "unknown key 'run.id'"),
        ("state=a..b", "bad path"),
        ("state=a --field state=b", "names state twice"),
    ],
)
def test_a_bad_flag_is_refused(flags, cause, cli):
    result = cli("check", "--field", *flags.split())
    assert (result.status, cause in result.err) == (2, True)


def test_a_flag_overrides_the_model(folder, cli):
    folder.write_lines(PUMPS, "recordings/log.jsonl")
    folder.write("model/__init__.py", f"World = dict\nAction = str\nLOG_FIELDS = {FIELDS}")
    folder.write(
        "model/rules/never_drains.py",
        """
        def scope_(w, action, nw, ctx): return None
        def assert_(w, action, nw, ctx): return nw["litres"] >= w["litres"]
        """,
    )
    check = ("check", "--no-lean", "--json", "-C", folder.root)
    assert [cli(*check).json[key] for key in ("ok", "transitions")] == [True, 3]
    assert [cli(*check, "--field", "run=").json[key] for key in ("ok", "transitions")] == [False, 4]
