"""Each pass, on the examples in `passes/`. `pytest --refresh` writes their outputs anew."""

import re
from pathlib import Path

import pytest

from extract._compiler import passes
from tests.differential.dumps import after_each_pass

FOLDER = Path(__file__).parent / "passes"
EXAMPLE = re.compile(r"^\[case (\w+)\]\n(.*?)^\[out\]\n", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("name", passes.NAMES)
def test_a_pass_gives_its_examples_outputs(name, sources, request):
    path = FOLDER / f"{name}.txt"
    examples, written = EXAMPLE.findall(path.read_text(encoding="utf-8")), []
    assert len(examples) >= 3
    for function, source in examples:
        texts = after_each_pass(sources.write(f"{function}.py", source), function)
        earlier = ["source", *passes.NAMES][passes.NAMES.index(name)]
        assert texts[name] != texts[earlier], f"{name} leaves {function} as it is"
        written.append(f"[case {function}]\n{source}[out]\n{texts[name]}\n")
    if request.config.getoption("refresh"):
        path.write_text("\n".join(written), encoding="utf-8")
    assert "\n".join(written) == path.read_text(encoding="utf-8")


def test_one_run_lists_the_refusals_of_every_pass(sources):
    text = """
        def helper(n: int) -> int:
            return n.missing

        def faulty(xs: list[int], cells: frozenset[int], n: int) -> list[int]:
            a = n @ n
            b = unknown_name
            xs.append(n)
            c = helper(n)
            with open("file"):
                pass
            return list(cells)
    """
    problems = sources.refusals(sources.write("faulty.py", text), "faulty")
    assert sorted(problem.place.line for problem in problems) == [2, 5, 6, 7, 9, 11]
