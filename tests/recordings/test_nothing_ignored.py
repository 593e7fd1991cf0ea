import pytest

from extract._errors import ExtractError, Place, Problem
from extract._recordings.folders import load_record
from extract._terminal.text import plain

LOG = '{"state":{"n":0}}\n{"action":"Tick","state":{"n":1}}\n'


def test_a_last_line_may_be_cut_anywhere(folder):
    line = r'{"action": "é\u00e9\ud83d\ude00\n", "state": {"n": [-1.5e+3, true, null, NaN]}}'
    for end in range(1, len(line)):
        (warning,) = load_record([folder.write("a.jsonl", LOG + line[:end])]).warnings
        assert "cut short" in warning.cause


@pytest.mark.parametrize("line", ['{"state":{"n":-7},}', '{"a":1}}', '{"a":True', "{'a':1}"])
def test_a_broken_last_line_is_refused(folder, line):
    with pytest.raises(ExtractError, match=r"a\.jsonl:3: the line is not valid JSON"):
        load_record([folder.write("a.jsonl", LOG + line)])


def test_what_is_left_out_of_a_log_is_named(folder):
    folder.write("a.jsonl", LOG + '{"event":"Tick","after":{"n":-7}}\n')
    folder.write("b.jsonl", "")
    places = [warning.place for warning in load_record([folder.root]).warnings]
    assert [(p.path.name, p.line) for p in places] == [("a.jsonl", 3), ("b.jsonl", 1)]


@pytest.mark.parametrize("mark", ["\n", "\r", "\x1b[1G", "\u2028", "\x85", "\x0b"])
def test_no_text_of_the_user_starts_a_line(tmp_path, mark):
    text = f"x{mark}PROVED"
    problem = Problem(text, Place(tmp_path / text, 1, source=text), text)
    for shown in (str(problem), plain(text).plain):
        assert "\x1b" not in shown
        assert not any(line.lstrip().startswith("PROVED") for line in shown.splitlines())
