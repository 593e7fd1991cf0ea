import pytest

from extract._report.markup import prose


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


def test_a_docstring_has_paragraphs_lists_and_blocks():
    assert prose("Keys:\n- `<up>`\n- down\n\n    a < b").split("\n") == [
        "<p>Keys:",
        "</p><ul><li><code>&lt;up&gt;</code>",
        "</li><li>down</li></ul>",
        "<pre>    a &lt; b</pre>",
    ]
