from dataclasses import dataclass

import pytest

from extract._report.markup import prose
from extract._report.values import changes, spelled


@dataclass(frozen=True)
class Room:
    guests: frozenset[str]
    keys: dict[str, int]
    doors: tuple[int, ...]


@pytest.mark.parametrize(
    "name",
    [
        "model/world.py",
        "recordings/first-run.jsonl.gz",
        "recordings/other.jsonl",
        "lakefile.toml",
        "environment_files",
    ],
)
def test_the_page_never_replaces_the_project(cli, maze, name):
    def contents():
        return {path: path.read_bytes() for path in maze.root.rglob("*") if path.is_file()}

    before = contents()
    assert cli("report", "-C", maze.root, "-o", maze.root / name).status == 2
    assert contents() == before


def test_a_place_that_cannot_be_written(cli, maze):
    result = cli("report", "-C", maze.root, "-o", maze.root / "README.md" / "page.html")
    assert (result.status, "cannot write" in result.err) == (2, True)


def test_no_recording_is_an_error(cli, maze, tmp_path):
    (maze.root / "recordings" / "first-run.jsonl.gz").unlink()
    assert cli("report", "-C", maze.root, "-o", tmp_path / "page.html").status == 2
    assert not (tmp_path / "page.html").exists()


def test_a_set_is_spelled_in_one_order():
    room = Room(frozenset("dbca"), {}, (1,))
    assert spelled([room]) == "[Room(guests={'a', 'b', 'c', 'd'}, keys={}, doors=(1,))]"


def test_of_a_long_collection_only_the_change_is_shown():
    keys = dict.fromkeys("abcdef", 0)
    before = Room(frozenset("abcdefgh"), keys, (0,) * 20)
    after = Room(frozenset("bcdefghi"), keys | {"g": 1}, (0,) * 19 + (1,))
    assert list(changes(before, after)) == [
        ("guests (lost, gained)", "{'a'}", "{'i'}"),
        ("keys['g']", "(absent)", "1"),
        ("doors[19]", "0", "1"),
    ]


def test_a_docstring_has_paragraphs_lists_and_blocks():
    assert prose("Keys:\n- `<up>`\n- down\n\n    a < b").split("\n") == [
        "<p>Keys:",
        "</p><ul><li><code>&lt;up&gt;</code>",
        "</li><li>down</li></ul>",
        "<pre>    a &lt; b</pre>",
    ]
