"""A hint's rewrite is accepted, and does in CPython what the refused code does.

In `hints.txt`, `## hint` begins a case, `⟦old ⇒ new⟧` applies it, and `# in path` begins another
file. A hint that cannot keep the meaning begins with "if", and its case must show the difference.
Code that always raises has no meaning to keep. `advice.txt` lists the hints that give no rewrite.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest

from extract import ExtractError
from extract._compiler.program import Compiler
from tests.differential.cases import Program
from tests.differential.hint_texts import HOLE, all_hints, written_in
from tests.differential.subjects import translate

HEADER, *CASES = Path(__file__).with_name("hints.txt").read_text("utf-8").split("\n## ")
ADVICE = Path(__file__).with_name("advice.txt").read_text("utf-8").splitlines()
EDIT = re.compile(r"⟦(.*?) ?⇒ ?(.*?)⟧", re.DOTALL)


def written(folder, text):
    main, *others = text.split("\n# in ")
    for name, _, source in (one.partition("\n") for one in [f"main.py\n{main}", *others]):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, "utf-8")
    return folder / "main.py"


def loaded(path):
    with mock.patch.object(sys, "path", [str(path.parent), *sys.path]):
        program = Program(path)
    for name, module in sys.modules.copy().items():
        if str(vars(module).get("__file__")).startswith(str(path.parent)):
            del sys.modules[name]
    return program


def check(case, folder):
    hint, _, source = case.partition("\n")
    before = written(folder / "before", HEADER + EDIT.sub(r"\1", source))
    after = written(folder / "after", HEADER + EDIT.sub(r"\2", source))
    compiler = Compiler(before.parent)
    compiler.function(before, "f", [*compiler.parameters(before, "f").values()])
    with pytest.raises(ExtractError) as refusal:
        compiler.finish()
    pattern = ".*".join(map(re.escape, hint.split(HOLE)))
    given = [one for one in refusal.value.problems if re.fullmatch(pattern, one.hint)]
    assert given, str(refusal.value)

    function = translate(after, ["f"], owned=False)[0]["f"]
    old, new = loaded(before), loaded(after)
    inputs = [one.arguments for one in new.cases("f", function, 10, 0)]
    was, now = ([program.outcome("f", function, one) for one in inputs] for program in (old, new))
    assert any(outcome.startswith("returns") for outcome in now)
    if set(was) != {"raises"}:
        assert (was == now) != hint.startswith("if "), [*zip(inputs, was, now, strict=True)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.partition("\n")[0])
def test_the_rewrite_keeps_the_meaning(case, tmp_path):
    check(case, tmp_path)


def test_a_rewrite_that_changes_the_meaning_is_noticed(tmp_path):
    case = "write the result out\ndef f(n: int):\n    return n + len(⟦list(zip()) ⇒ [0]⟧)"
    with pytest.raises(AssertionError, match=r"returns 0.*returns 1"):
        check(case, tmp_path)


def test_each_place_that_gives_a_hint_has_an_entry():
    hints, advice = all_hints(), {line for line in ADVICE if line and line[0] != "#"}
    applied = Counter(case.partition("\n")[0] for case in CASES)
    missing = sorted((hints - applied).keys() - advice)
    assert not missing, "apply each in hints.txt; or, if it gives no rewrite, list it in advice.txt"
    assert not advice - hints.keys()


def test_a_new_hint_is_found_however_it_is_written():
    source = """
hint = "one" if odd else f"two {name}"
unsupported(what, hint), mistyped(cause, "three"), Problem(cause, hint="four")
Refusal("name", cause, HINTS[name])"""
    assert set(written_in(source)) == {"one", "two …", "three", "four", "HINTS[name]"}
