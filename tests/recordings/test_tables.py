"""CSV logs."""

import re
from dataclasses import dataclass
from enum import Enum

import pytest

from extract import ExtractError
from extract._recordings.cells import Cell
from extract._recordings.episodes import UNNAMED
from extract._recordings.folders import load_record
from extract._runner.typed_json import Misfit, TypedReader


@dataclass(frozen=True)
class Tank:
    is_open: bool
    level: int
    owner: str | None


@dataclass(frozen=True)
class Fill:
    litres: int


@dataclass(frozen=True)
class Shut:
    pass


class Grade(Enum):
    LOW = "1"
    HIGH = 2


TABLE = (
    "action,action.litres,is_open,level,owner\n,,true,0,\nFill,5,true,5,007\nShut,,false,5,007\n"
)
STORY = [
    (None, Tank(True, 0, None)),
    (Fill(5), Tank(True, 5, "007")),
    (Shut(), Tank(False, 5, "007")),
]


@pytest.fixture
def load(tmp_path):
    def loaded(text, **options):
        (path := tmp_path / "log.csv").write_bytes(text.encode() if type(text) is str else text)
        return load_record([path], **options)

    return loaded


def story(record):
    reader = TypedReader()
    found = [
        (
            frame.action and reader.read(frame.action.value, Fill | Shut, "action"),
            reader.read(frame.shown.value, Tank, "state"),
        )
        for frame in record.frames
    ]
    assert not reader.ignored
    assert not record.warnings
    return found


FORMS = {
    "plain": TABLE,
    "semicolons": TABLE.replace(",", ";"),
    "tabs in UTF-16": TABLE.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "a declared separator": "sep=|\n" + TABLE.replace(",", "|"),
    "a title": "Tank 4, east wing,,,\n\nexported today\n" + TABLE,
    "empty rows": "\n" + TABLE.replace("\n", "\n,,,,\n\n"),
    "spaces": TABLE.replace(",", " , "),
    "capitals": TABLE.upper().replace("IS_OPEN", "Is Open"),
    "a trailing separator": TABLE.replace("\n", ",\n"),
    "no last line break": TABLE.rstrip(),
    "an index": "".join(f"{n or ''},{row}\n" for n, row in enumerate(TABLE.split())),
    "the header again": TABLE.replace("Shut", TABLE.split()[0] + "\nShut"),
    "an action on the first row": TABLE.replace("\n,,", "\nBoot,,"),
    "columns of the state": TABLE.replace("is_open,level,", "state.is_open,state.level,state."),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_of_the_table_does_not_matter(form, load):
    assert story(load(FORMS[form])) == STORY


def test_columns_are_named_by_fields(load):
    text = TABLE.replace("action,action.litres", "Event,Amount")
    assert story(load(text, fields={"action": "event", "action.litres": "amount"})) == STORY
    with pytest.raises(ExtractError, match="--field action=Event"):
        load(text)


def test_a_table_may_name_no_actions(load):
    with pytest.raises(ExtractError, match="--field action=,"):
        load("n,m\n1,2\n3,4\n")
    for record in (load("n,m\n1,2\n3,4\n", fields={"action": ""}), load("state.n\n1\n3\n")):
        assert [frame.action for frame in record.frames] == [None, UNNAMED]


def test_runs_outcomes_and_lines(load):
    text = 'run,action,n,outcome\na,,"1\n",\nb,,1,\na,go,,won\nb,go,2,\n'
    frames = load(text).frames
    assert [(f.line, f.state[:3]) for f in frames] == [
        (2, "NOT"),
        (5, "WIN"),
        (4, "NOT"),
        (6, "NOT"),
    ]


def test_json_in_a_cell_keeps_its_strings(load):
    (frame,) = load('action,state\n,"{""owner"": ""null""}"\n').frames
    assert TypedReader().read(frame.shown.value["owner"], str | None, "owner") == "null"


def test_an_empty_cell_of_a_partial_log_is_unknown(load):
    frames = load("action,n,m\na,1,\nb,,\n", is_partial=True).frames
    assert [frame.shown.value for frame in frames] == [{}, {"n": "1"}, {}]


@pytest.mark.parametrize(
    ("kind", "cell", "value"),
    [
        (str, "12", "12"),
        (str, "[a", "[a"),
        (str, "", ""),
        (int, "5.0", 5),
        (int | None, "NULL", None),
        (float, "1,5", 1.5),
        (bool, "TRUE", True),
        (bool, "0", False),
        (Grade, "1", Grade.LOW),
        (Grade, "2", Grade.HIGH),
        (frozenset[str], "{'a'}", frozenset("a")),
        (tuple[int, ...], "[1, 2]", (1, 2)),
    ],
)
def test_a_cell_is_read_by_its_type(kind, cell, value):
    found = TypedReader().read(Cell(cell), kind, "state")
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("kind", "cell"),
    [(int, "1.000"), (int, "1,000"), (float, "1,234"), (int, ""), (bool, "2"), (int, "(3)")],
)
def test_a_doubtful_cell_is_refused(kind, cell):
    with pytest.raises(Misfit, match=re.escape(f'not "{cell}"')):
        TypedReader().read(Cell(cell), kind, "state")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TABLE + "Shut,,false\n", ":5: the row has 3 of the header's 5 cells"),
        (TABLE + "Fill,1,true,1,000,me\n", ":5: the cell 'me' is under no heading"),
        (TABLE + 'Shut,"\n', ":5: the row is not valid CSV"),
        (TABLE.encode() + b"caf\xe9\n", ":5: the line is not UTF-8"),
        ("action,n,n\n", ":1: two columns are called 'n'"),
        ("\n", "the file is empty"),
    ],
)
def test_a_broken_table_is_refused(text, cause, load):
    with pytest.raises(ExtractError, match=cause):
        load(text)


def test_a_cut_last_row_is_left_out(load):
    assert "line 5 is cut short" in load(TABLE + "Fill,5").warnings[0].cause


def test_a_table_beside_a_games_recordings_is_no_log(folder, arc_line):
    folder.write("a-scores.csv", "action,score\nup,1\nup\n")
    folder.write_lines([arc_line(0), arc_line(1)], "run.jsonl")
    record = load_record([folder.root])
    assert ([one.name for one in record.recordings], record.warnings) == (["run.jsonl"], ())
