import pytest

from extract._contracts.laws import read_laws
from extract._contracts.sandbox import Sandbox
from extract._contracts.translation import translate_law
from extract._contracts.trials import Experiment, try_law
from extract._errors import ExtractError

LAW = "def law(solve, x: int) -> bool: return solve(x) != 123_456_789 + 7\n"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("from _more import law\n", "is imported"),
        ("from _more import *\n", "is imported"),
        (f"if True:\n    {LAW}", "within another statement"),
        (f"class Laws:\n    {LAW}", "within another statement"),
        ("law = lambda solve, x: False\n", "assignment"),
        (LAW + LAW, "twice"),
    ],
)
def test_a_law_that_would_be_passed_over_is_an_error(contract, text, why):
    root = contract([], laws=LAW.replace("law", "other") + text, _more=LAW)
    with pytest.raises(ExtractError, match=rf"laws.py:\d: the law `law` .*{why}"):
        read_laws(root / "laws.py", "solve")


def test_a_law_is_tried_around_the_constants(contract):
    root = contract([], laws=LAW, f="def solve(x): return x - 1000\n")
    (law,) = read_laws(root / "laws.py", "solve")
    types = translate_law(root / "f.py", "solve", law).function.parameters
    with Sandbox() as sandbox:
        trial = sandbox.run(
            60, try_law, Experiment(root / "f.py", "solve", law, types, ([],), 5, 0)
        )
    assert trial.counterexample.data == [123_457_796]


@pytest.mark.parametrize("annotation", ["", ": float"])
def test_a_whole_number_is_passed_as_written(cli, contract, annotation):
    source = f"def solve(x{annotation}): return x / 2 if isinstance(x, float) else x // 2"
    result = cli("contract", contract([([3], 1.5), ([0.5], 0.25)], f=source), "--json")
    fixtures = result.json["implementations"]["f"]["fixtures"]
    assert [(f["call"], f["status"]) for f in fixtures] == [
        ("solve(3)", "failed"),
        ("solve(0.5)", "passed"),
    ]


def test_a_whole_number_in_a_field_is_not_taken_for_a_float_that_differs(cli, contract):
    source = """
        from dataclasses import dataclass

        @dataclass(frozen=True)
        class Box:
            x: float

        def solve(boxes: list[Box]):
            x = boxes[0].x
            return x / 2 if isinstance(x, float) else x // 2
    """
    cases = [([[{"x": 3}]], 1.5), ([[{"x": 4}]], 2), ([[{"x": 0.5}]], 0.25)]
    result = cli("contract", contract(cases, f=source), "--json")
    found = result.json["implementations"]["f"]
    assert [(f["call"], f["status"]) for f in found["fixtures"]] == [
        ("solve([Box(x=3)])", "undecided"),
        ("solve([Box(x=4.0)])", "passed"),
        ("solve([Box(x=0.5)])", "passed"),
    ]
    assert (result.status, len(found["errors"]), len(found["warnings"])) == (2, 1, 1)
