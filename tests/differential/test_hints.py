"""A hint's rewrite is accepted, and does in CPython what the refused code does.

In `hints.txt`, `## words` begins a case with a part of its hint, and `⟦old ⇒ new⟧` applies it.
A hint that cannot keep the meaning begins with "if", and its case must show the difference.
"""

import re
from pathlib import Path

import pytest

from extract import ExtractError
from extract._compiler.program import Compiler
from tests.differential.cases import Program
from tests.differential.subjects import translate

HEADER, *CASES = Path(__file__).with_name("hints.txt").read_text("utf-8").split("\n## ")
EDIT = re.compile(r"⟦(.*?) ?⇒ ?(.*?)⟧", re.DOTALL)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.partition("\n")[0])
def test_the_rewrite_keeps_the_meaning(case, tmp_path):
    words, _, source = case.partition("\n")
    before, after = tmp_path / "before.py", tmp_path / "after.py"
    before.write_text(HEADER + EDIT.sub(r"\1", source), "utf-8")
    after.write_text(HEADER + EDIT.sub(r"\2", source), "utf-8")
    compiler = Compiler(tmp_path, search=[tmp_path])
    compiler.function(before, "f", [*compiler.parameters(before, "f").values()])
    with pytest.raises(ExtractError) as refusal:
        compiler.finish()
    hints = [problem.hint for problem in refusal.value.problems if words in problem.hint]
    assert hints, str(refusal.value)

    function = translate(after, ["f"], owned=False)[0]["f"]
    old, new = Program(before), Program(after)
    inputs = [one.arguments for one in new.cases("f", function, 40, 0)]
    was, now = ([program.outcome("f", function, one) for one in inputs] for program in (old, new))
    assert any(outcome.startswith("returns") for outcome in now)
    assert (was == now) != hints[0].startswith("if "), [*zip(inputs, was, now, strict=True)]
