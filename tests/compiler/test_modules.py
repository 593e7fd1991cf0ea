"""Following imports, and reporting what cannot be followed."""

import pytest

from extract import ExtractError
from extract import _types as t
from extract._compiler.program import Compiler


def test_every_way_of_importing_reaches_one_definition(sources):
    sources.write("model/__init__.py", "from .derive.doors import *")
    sources.write("model/derive/doors.py", "WIDTH = 3\ndef wide(n):\n    return n * WIDTH")
    path = sources.write(
        "model/rules/rule.py",
        """
        import model.derive.doors
        from derive import doors
        from derive.doors import wide as absolute
        from .. import wide
        from ..derive.doors import wide as relative

        def f(n: int) -> int:
            return model.derive.doors.wide(doors.wide(absolute(wide(relative(n)))))
        """,
    )
    translation = sources.translate(path, "f")
    assert [declaration.name for declaration in translation.declarations] == ["WIDTH", "wide", "f"]
    assert sources.lean(translation, "f 1 = 243").ok


def test_the_source_is_never_run(sources):
    path = sources.write("f.py", "raise SystemExit\ndef f(n: int):\n    return n")
    assert [declaration.name for declaration in sources.translate(path, "f").declarations] == ["f"]


def test_one_run_lists_the_refusals_of_every_file(sources):
    sources.write("other.py", "def g(n):\n    é = 1; return é + id(n)")
    path = sources.write(
        "f.py",
        """
        from other import g

        def f(n: int) -> int:
            a = g(n)
            with open("x"):
                pass
            return a + lenght(n)

        def h(n: int) -> int:
            return lenght(n)
        """,
    )
    places = [problem.place for problem in sources.refusals(path, "f", "h")]
    assert [(p.path.name, p.line, p.column) for p in places] == [
        ("f.py", 5, 5),
        ("f.py", 7, 16),
        ("f.py", 10, 12),
        ("other.py", 2, 23),
    ]


def test_a_change_made_by_another_file_is_found(sources):
    sources.write("model/__init__.py", "from . import read\nfrom .step import f")
    sources.write("model/step.py", "SPEED = 1\ndef f(n: int):\n    return n + SPEED")
    sources.write("model/read.py", "from . import step\ndef read():\n    step.SPEED = 2")
    (problem,) = sources.refusals(sources.root / "model/__init__.py", "f")
    assert (problem.code, problem.place.path.name, problem.place.line) == ("rebound", "read.py", 3)


def test_a_syntax_error_has_its_place(sources):
    path = sources.write("f.py", "def f(n: int):\n    return n +")
    with pytest.raises(ExtractError, match=r"f\.py:2:\d+: invalid Python"):
        sources.translate(path, "f")


def test_a_helper_is_translated_once_for_each_type_that_it_gets(sources):
    source = (
        "def twice(x):\n    return x + x\ndef f(n: int, s: str):\n    return twice(n), twice(s)"
    )
    translation = sources.translate(sources.write("f.py", source), "f")
    assert sources.lean(translation, 'same (f 2 py"ab") (4, py"abab")').ok


def test_arguments_may_be_changed_only_when_they_are_owned(sources):
    path = sources.write(
        "f.py", "def f(grid: list[list[int]]):\n    grid[0][0] = 1\n    return grid"
    )
    assert sources.refusals(path, "f")[0].code == "alias"
    assert sources.lean(sources.translate(path, "f", owned=True), "same (f [[0]]) (.ok [[1]])").ok


def test_a_wrong_number_of_parameters_is_refused(sources):
    compiler = Compiler(sources.root)
    compiler.function(sources.write("f.py", "def f(a):\n    return a"), "f", [t.INT, t.INT])
    with pytest.raises(ExtractError, match="gets 2 arguments, but has 1"):
        compiler.finish()


def test_the_toolkit_is_not_read_where_it_lies_in_the_project(repository):
    compiler = Compiler(repository)
    compiler.vocabulary("Action")
    compiler.finish()
    assert {path.parent.name for path in compiler.files} == {"_vocabulary"}


@pytest.mark.parametrize(
    ("source", "library"),
    [
        ("import scipy.ndimage as nd\ndef f(n: int):\n    return nd.label(n)", "scipy"),
        ("from networkx import Graph\ndef f(n: int):\n    return Graph(n)", "networkx"),
        ("import pygame\nclass A(pygame.Rect): ...\ndef f(n: int):\n    return A(n)", "pygame"),
        ("import numba\n@numba.njit\ndef f(n: int):\n    return n", "numba"),
        ("import math\ndef f(n: int):\n    return math.nothing(n)", None),
        ("import numpy as np\ndef f(n: int):\n    return np.nothing(n)", None),
    ],
)
def test_a_library_that_is_not_translated_is_named(sources, source, library):
    with pytest.raises(ExtractError) as refusal:
        sources.translate(sources.write("f.py", source), "f")
    _, _, named = refusal.value.problems[0].cause.partition("; nothing of the library ")
    assert named == (f"`{library}` is translated" if library else "")
