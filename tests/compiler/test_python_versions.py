"""A translation has the meaning of the Python that it is asked for, whichever one is running."""

import ast

import pytest

from extract import ExtractError
from extract._compiler.program import Compiler
from extract._compiler.versions import RUNNING_PYTHON, docstring_of
from extract._types.names import comment_text, identifier

HEADER = "from fractions import Fraction\n"
VERSIONS = [(3, 11), (3, 12), (3, 13), (3, 14)]
# What CPython 3.11.7, 3.12.1, 3.13.0 and 3.14.8 give.
SUMS = {
    "sum([0.1] * 10)": (0.9999999999999999, 1.0, 1.0, 1.0),
    "sum([1e100, 1.0, -1e100])": (0.0, 1.0, 1.0, 1.0),
    "sum([1e100, 1, -1e100])": (0.0, 0.0, 0.0, 1.0),
    "sum([1e100, True, -1e100])": (0.0, 0.0, 0.0, 1.0),
    "sum([1, 1e100, -1e100])": (0.0, 0.0, 0.0, 0.0),
    "sum([1e100, -1e100], 1)": (0.0, 0.0, 0.0, 0.0),
    "sum([1e100, -1e100], 1.0)": (0.0, 1.0, 1.0, 1.0),
    "sum([True, 1e100, 1.0, -1e100])": (0.0, 1.0, 1.0, 1.0),
    "sum([1e100, 1.0, -1e100], False)": (0.0, 0.0, 0.0, 0.0),
    "sum([1e100, 1.0, -1e100], 2**63)": (0.0, 0.0, 0.0, 0.0),
    "sum([2**62, 2**62, 1e100, 1.0, -1e100])": (0.0, 0.0, 0.0, 0.0),
    "sum([2**63, -(2**63), 1e100, 1.0, -1e100])": (0.0, 0.0, 0.0, 0.0),
    "sum([1e100, 1.0, 2**63, -1e100])": (0.0, 0.0, 0.0, 9.223372036854776e18),
    "sum([1e100, 1.0, -(2**63), -1e100])": (0.0, 1.0, 1.0, -9.223372036854776e18),
    "sum([1, 1, 1], 1e16)": (1e16, 1e16, 1e16, 1.0000000000000004e16),
    "sum([True, True], 1e16)": (1e16, 1e16, 1e16, 1.0000000000000002e16),
    "sum([1e100, 1.0, Fraction(1, 3), -1e100])": (0.0, 0.0, 0.0, 0.0),
    "sum([1e100, 1.0, -1e100], Fraction(0))": (0.0, 0.0, 0.0, 0.0),
    "sum([1e308, 1e308, -1e308]) > 1e308": (True, True, True, True),
}


def translated(path, names, python):
    compiler = Compiler(path.parent, python=python)
    functions = [compiler.function(path, name, []) for name in names]
    return functions, compiler.finish()


def test_the_table_is_true_of_this_python():
    column = VERSIONS.index(min(RUNNING_PYTHON, VERSIONS[-1]))
    names = {}
    exec(HEADER, names)
    assert {text: eval(text, names) for text in SUMS} == {t: r[column] for t, r in SUMS.items()}


@pytest.mark.parametrize("column", [0, 1, 3], ids=["3.11", "3.12", "3.14"])
def test_sum_is_that_of_the_version_asked_for(sources, column):
    checks = {
        f"case{n}": f"({text}) == {row[column]!r}" for n, (text, row) in enumerate(SUMS.items())
    }
    text = "".join(f"def {name}():\n    return {check}\n" for name, check in checks.items())
    functions, translation = translated(
        sources.write("m.py", HEADER + text), checks, VERSIONS[column]
    )
    facts = [f"Same.same {f.name} {'(.ok true)' if f.fails else 'true'}" for f in functions]
    result = sources.lean(translation, *facts)
    assert result.ok, result.output


@pytest.mark.parametrize("python", VERSIONS)
@pytest.mark.parametrize("total", ["sum(1e308 * k for k in keys)", "sum(keys, 0.5)"])
def test_floats_are_never_summed_in_the_order_of_a_set(sources, python, total):
    path = sources.write("m.py", f"def f():\n    keys = set([8, 0, 1])\n    return {total}")
    with pytest.raises(ExtractError, match="order"):
        translated(path, ["f"], python)


def test_text_does_not_depend_on_the_running_pythons_unicode():
    # A letter and an emoji of Unicode 15, which Python 3.11 does not know.
    assert identifier("é\U00011f04\U0001fae8") == "«é\U00011f04%1fae8;»"
    assert comment_text("\U0001fae8 \u2066\x00\n") == "\U0001fae8 \\u2066\\x00\n"


def test_nor_does_a_docstrings_margin():
    assert docstring_of(ast.parse('"\u3000a\\n\\n  \u3000b\\n    c\\n"')) == "a\n\nb\n c"


def test_a_keyword_of_a_later_lean_is_quoted():
    assert identifier("recall") == "«recall»"
