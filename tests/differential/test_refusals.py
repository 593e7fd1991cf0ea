"""What could be mistranslated is refused: exactly the lines marked `# refused: words`."""

import re
from pathlib import Path

import pytest

from extract import ExtractError
from tests.differential.subjects import public_names, translate

FILES = sorted((Path(__file__).parent / "refused").glob("*.py"))


def marked_lines(path):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    return {n: mark[1] for n, line in lines if (mark := re.search(r"# refused: (.+)", line))}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_one_run_lists_exactly_the_marked_lines(path):
    with pytest.raises(ExtractError) as refusal:
        translate(path, public_names(path), owned=False)
    problems, expected = refusal.value.problems, marked_lines(path)
    assert {problem.place.line for problem in problems} == set(expected), str(refusal.value)
    for line, words in expected.items():
        causes = [problem.cause for problem in problems if problem.place.line == line]
        assert any(words in cause for cause in causes), f"line {line}: {causes}"
    for problem in problems:
        assert problem.place.path.name == path.name
        assert re.search(r"^ +\^+$", str(problem), re.MULTILINE), f"no caret: {problem}"
        assert problem.hint, f"no hint: {problem}"


def test_there_are_many_refusals():
    assert sum(len(marked_lines(path)) for path in FILES) >= 100
