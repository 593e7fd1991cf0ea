"""One winning run, as each recorder, editor and shell would leave it."""

import codecs
import gzip
import json
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from extract import ExtractError
from extract._recordings import streams
from extract._recordings.folders import load_record

DIALECTS = Path(__file__).with_name("dialects")


def story(path):
    transitions = load_record([path]).transitions
    return [(t.before.shown, t.after.action, t.after.shown, t.after.level) for t in transitions]


@pytest.fixture(scope="module")
def win(repository):
    return repository / "recordings" / "win.jsonl.gz"


@pytest.fixture(scope="module")
def expected(win):
    return story(win)


@pytest.fixture(scope="module")
def lines(win):
    return gzip.decompress(win.read_bytes()).decode().splitlines()[:9]


@pytest.mark.parametrize("name", ["score-and-scorecard", "interleaved-notes", "flat-events"])
def test_a_whole_run_gives_the_same_transitions(name, expected):
    path = DIALECTS / f"{name}.jsonl.gz"
    assert len(expected) == 94
    assert story(path) == expected
    record = load_record([path])
    assert not record.warnings
    assert dict(record.skipped)["notes and scorecards"] > 0


def test_a_run_with_no_opening_frame_loses_its_first_transition(expected):
    path = DIALECTS / "no-opening-frame.jsonl.gz"
    assert story(path) == expected[1:]
    record = load_record([path])
    assert "level 0 has no first screen" in record.warnings[0].cause
    assert [attempt.from_start for attempt in record.attempts] == [False] + [True] * 6


def test_a_cut_last_line_is_left_out_with_a_warning(expected):
    path = DIALECTS / "cut-last-line.jsonl.gz"
    assert story(path) == expected[:-1]
    assert [warning.place.line for warning in load_record([path]).warnings] == [95]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("every-action-reset", "every action is recorded as RESET"), ("actions-only", "no frames")],
)
def test_a_run_that_lost_its_actions_or_frames_is_refused(name, cause):
    with pytest.raises(ExtractError, match=cause):
        load_record([DIALECTS / f"{name}.jsonl.gz"])


def with_note(note):
    return lambda lines: "\n".join(lines).encode().replace(b": null", b": " + note)


FORMS = {
    "byte-order mark": lambda lines: "\n".join(lines).encode("utf-8-sig"),
    "a mark on each line": lambda lines: b"\n".join(line.encode("utf-8-sig") for line in lines),
    "CRLF": lambda lines: "\r\n".join([*lines, ""]).encode(),
    "CR": lambda lines: "\r".join(lines).encode(),
    "blank lines": lambda lines: "\n \n\n".join(["", *lines, ""]).encode(),
    "UTF-16": lambda lines: "\r\n".join([*lines, ""]).encode("utf-16"),
    "UTF-16 BE": lambda lines: codecs.BOM_UTF16_BE + "\n".join(lines).encode("utf-16-be"),
    "UTF-16 with no mark": lambda lines: "\n".join(lines).encode("utf-16-le"),
    "UTF-16 in gzip": lambda lines: gzip.compress("\n".join(lines).encode("utf-16"), 1),
    "gzip members": lambda lines: b"".join(gzip.compress(f"{x}\n".encode(), 1) for x in lines),
    "array": lambda lines: f"[{','.join(lines)}]".encode(),
    "indented array": lambda lines: json.dumps(list(map(json.loads, lines)), indent=1).encode(),
    "indented objects": lambda lines: "\n".join(
        json.dumps(json.loads(line), indent=1) for line in lines
    ).encode(),
    "no envelope": lambda lines: "\n".join(
        json.dumps(json.loads(x)["data"]) for x in lines
    ).encode(),
    "NaN in a note": with_note(b"NaN"),
    "half a surrogate in a note": with_note(rb'"\ud83d"'),
    "a code page in a note": with_note(b'"caf\xe9"'),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_of_the_file_does_not_matter(form, lines, expected, tmp_path):
    path = tmp_path / "run.jsonl"
    path.write_bytes(FORMS[form](lines))
    assert story(path) == expected[:8]


@pytest.mark.parametrize("chunk", range(5, 40, 3))
@pytest.mark.parametrize("as_array", [False, True])
def test_chunks_may_end_anywhere(chunk, as_array, arc_line, tmp_path, monkeypatch):
    texts = [json.dumps(arc_line(n, n, note='}{"\\ é\\'), ensure_ascii=False) for n in range(4)]
    path = tmp_path / "run.json"
    path.write_text(f"[{', '.join(texts)}]" if as_array else "\r\n".join(texts), encoding="utf-16")
    monkeypatch.setattr(streams, "_CHUNK", chunk)
    frames = load_record([path]).frames
    assert [(f.line, f.shown.at(1, 1)) for f in frames] == [(1, 0), (2, 1), (3, 2), (4, 3)]


def test_a_cut_gzip_stream_keeps_what_came_before(win, expected, tmp_path):
    path = tmp_path / "run.jsonl.gz"
    path.write_bytes(win.read_bytes()[:-3000])
    found = story(path)
    assert 60 < len(found) < 94
    assert found == expected[: len(found)]
    assert "ends early" in load_record([path]).warnings[0].cause


def validator(name):
    schema = json.loads((files("extract") / "_schemas" / f"{name}.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@pytest.mark.parametrize("name", ["score-and-scorecard", "interleaved-notes", "flat-events"])
def test_the_schema_accepts_each_dialect(name):
    for line in gzip.decompress((DIALECTS / f"{name}.jsonl.gz").read_bytes()).splitlines()[:3]:
        validator("recording-line").validate(json.loads(line))


def test_the_schemas_refuse_bad_lines(arc_line):
    recording, log = validator("recording-line"), validator("log-line")
    assert recording.is_valid(arc_line(6, at=(1, 2)))
    for line in (arc_line(6), arc_line(8), arc_line(1, 16), arc_line(1, state="DONE")):
        assert not recording.is_valid(line)
    assert log.is_valid({"action": "tick", "state": {"now": 1}})
    assert not log.is_valid({"action": "tick"})
