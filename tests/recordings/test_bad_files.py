import gzip
import json
import tracemalloc
from random import Random

import pytest

from extract import ExtractError
from extract._recordings import limits
from extract._recordings.folders import load_record


def refusal(path):
    with pytest.raises(ExtractError) as caught:
        load_record([path])
    return caught.value.problems[0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"frame": [[[0, 16], [0, 0]]]}, "pixel (1, 0) has colour 16"),
        ({"frame": [[[0, -1], [0, 0]]]}, "has colour -1"),
        ({"frame": [[[0, 0], [0]]]}, "row 1 has 1 pixels"),
        ({"frame": [[[0, 0]]]}, "the screen is 2 by 1 pixels"),
        ({"frame": [[[0, 0.5], [0, 0]]]}, "not a list of colours"),
        ({"frame": [[[0, True], [0, 0]]]}, "not a list of colours"),
        ({"frame": [[]]}, "is empty"),
        ({"frame": [7]}, "a list of layers"),
        ({"frame": "x"}, "a list of layers"),
        ({"frame": [[[0] * 257]]}, "larger than 256"),
        ({"frame": [[[0]]] * 4001}, "4,001 layers"),
        ({"state": "PAUSED"}, "state must be one of"),
        ({"levels_completed": None}, "levels_completed is missing"),
        ({"levels_completed": -1}, "must be between 0 and"),
        ({"levels_completed": True}, "must be a whole number"),
        ({"action_input": None}, "no action_input.id"),
        ({"action_input": 3}, "action_input"),
        ({"action_input": {"id": 8}}, "action id 8 is unknown"),
        ({"action_input": {"id": 6, "data": {"x": 1}}}, "the click's y is missing"),
        ({"game_id": 5}, "game_id must be a string"),
    ],
)
def test_a_bad_value_is_refused_with_its_line(change, cause, folder, arc_line):
    bad = {"data": arc_line(1)["data"] | change}
    problem = refusal(folder.write_lines([arc_line(0), bad, arc_line(1)], "run.jsonl"))
    assert cause in problem.cause
    assert problem.place.line == 2


@pytest.mark.parametrize("text", ['{"data": {"fra\n', "oops\n", "[1]\n", "oops"])
def test_only_an_unfinished_last_object_is_forgiven(text, folder, arc_line):
    problem = refusal(folder.write("run.jsonl", json.dumps(arc_line(0)) + "\n" + text))
    assert "not valid JSON" in problem.cause
    assert problem.place.line == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"tokens": 3}\n', "holds no frames"),
        (b"PK\3\4....", "zip archive"),
        (gzip.compress(b"{}\n" * 99)[:-8] + b"12345678", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not valid JSON"),
        (b'{"note": ' + b"[" * 200_000 + b"\n", "nest more than"),
        (b"[" + b'{"a":' * 200_000, "nest more than"),
        (b'{"state": ' + b'{"a":' * 101 + b"1" + b"}" * 102 + b"\n", "nest more than"),
        (b"\n" * (limits.LINES + 1), "more than 2,000,000 lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_recording_is_refused(data, cause, tmp_path):
    (path := tmp_path / "run.jsonl").write_bytes(data)
    assert cause in refusal(path).cause


def test_a_missing_file_is_refused(tmp_path):
    assert "no such file" in refusal(tmp_path / "absent").cause


@pytest.mark.parametrize("start", [b'{"a": "', b'[{"a": [', b'[{"a": "'])
def test_an_endless_line_is_refused_before_its_end(start, tmp_path):
    piece = gzip.compress(b"1" * 2**22)
    (path := tmp_path / "run.jsonl.gz").write_bytes(gzip.compress(start) + piece * 900)
    assert "longer than 64 MiB" in refusal(path).cause


def test_the_unpacked_size_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    (path := tmp_path / "run.jsonl.gz").write_bytes(gzip.compress((b" " * 999 + b"\n") * 2000))
    assert "unpacks to more than" in refusal(path).cause


def test_memory_does_not_grow_with_the_layers_thrown_away(folder, arc_line):
    line = json.dumps(arc_line(1, frame=[[[10] * 64] * 64] * 20)) + "\n"

    def peak(count):
        path = folder.write("run.jsonl", line * count)
        tracemalloc.start()
        assert len(list(load_record([path]).frames)) == count
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(100) < peak(10) + 2**20


@pytest.mark.parametrize("as_array", [False, True])
def test_damage_never_gives_another_exception(as_array, tmp_path, arc_line):
    lines = [arc_line(0), arc_line(6, at=(1, 2)), {"state": {"a": 1}}, {"board": [[1]], "score": 0}]
    texts = list(map(json.dumps, lines))
    whole = (f"[{','.join(texts)}]" if as_array else "\n".join(texts)).encode()
    pieces = [
        b"",
        b"null",
        b"[]",
        b"{}",
        b'"',
        b"\\",
        b"\xff",
        b"\n",
        b"1e999",
        b"-1",
        b"[[",
        b"\0",
    ]
    random, refused = Random(0), 0
    for _ in range(500):
        at = random.randrange(len(whole))
        damaged = whole[:at] + random.choice(pieces) + whole[at + random.randrange(5) :]
        (path := tmp_path / "run.jsonl").write_bytes(damaged)
        try:
            load_record([path])
        except ExtractError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize("name", ["log.csv", "log.itf.json", "log.jsonl", "pairs.json"])
def test_damage_to_a_log_never_gives_another_exception(name, tmp_path):
    half = {"state": "NOT_FINISHED", "score": 0, "grid": [[1]]}
    drawn = {"extract": {"layers": [["1"]], "level": 0, "action": "up"}}
    states = [{"a": {"#map": [[{"#bigint": "1"}, 2]]}, "mbt::actionTaken": "b", "#meta": drawn}] * 2
    whole, fields = {
        "log.csv": ('t\naction,action.a,n,state.m\n,,1,2\n"go",1,"[1]",2\n', {}),
        "log.itf.json": (json.dumps({"vars": ["a"], "params": [], "states": states}), {}),
        "log.jsonl": ('{"e": {"s": {"n": [1]}, "a": "go"}, "run": 1}\n' * 3, FIELDS),
        "pairs.json": (json.dumps([{"before": half, "action": {"id": 1}, "after": half}]), {}),
    }[name]
    pieces = ["", "null", "[]", "{}", '"', ",", ".", "\n", "\r", "7", '"x"', "\0", "\\ud83d"]
    random, refused, places = Random(0), 0, list(_boundaries(whole))
    for _ in range(200):
        start, end = sorted(random.choices(places, k=2))
        end = end if end - start < 30 else start
        (path := tmp_path / name).write_text(whole[:start] + random.choice(pieces) + whole[end:])
        try:
            load_record([path], fields=fields, is_partial=random.random() < 0.5)
        except ExtractError:
            refused += 1
    assert 25 < refused < 200


FIELDS = {"state": "e.s", "state.m": "e.s.n.0", "action": "e"}


def _boundaries(text):
    return (at for at in range(len(text)) if not text[at - 1 : at + 1].isalnum())
