"""Translated definitions read well, and users' text stays text."""

import textwrap

import pytest

from extract._types import names


def test_a_definition_carries_its_docstring_and_its_line(sources):
    path = sources.write(
        "doors.py",
        '''
        from dataclasses import dataclass, replace

        @dataclass(frozen=True)
        class Door:
            x: int
            is_open: bool

        def knock(doors: list[Door], at: int) -> Door | None:
            """Opens the door at a position."""
            door = doors[at]
            if door.x // 2 > 3:
                return None
            return replace(door, is_open=True)
        ''',
    )
    door, knock = sources.translate(path, "knock").declarations
    assert door.code == "structure Door where\n  x : Int\n  is_open : Bool"
    assert knock.lean == textwrap.dedent(
        """\
        /-- Opens the door at a position.

        `doors.py:8` -/
        def knock (doors : List Door) («at» : Int) : Res (Option Door) :=
          let door : Door ← Py.get doors «at»;
          if door.x / 2 > 3 then .ok .none else .ok (.some { door with is_open := true })"""
    )


@pytest.mark.parametrize(
    ("expression", "can_fail"),
    [
        ("n // 2 + n % 3", False),
        ("n // -2", False),
        ("1 // n", True),
        ("sum(x * x for x in xs if x > n)", False),
        ("xs[0]", True),
        ("xs[1:][::-1]", False),
        ("max(xs, default=0)", False),
        ("max(xs)", True),
        ("n << 3", False),
        ("3 << n", True),
        ("sorted({*xs} | {n})", False),
    ],
)
def test_a_function_stays_pure_unless_it_can_fail(sources, expression, can_fail):
    path = sources.write("f.py", f"def f(n: int, xs: list[int]):\n    return {expression}")
    sources.translate(path, "f")
    assert sources.functions["f"].fails == can_fail


def test_no_text_breaks_out_into_lean(sources):
    escape = '-/ theorem planted : False := sorry /- " \\ » \r \x00 /-'
    path = sources.write(
        "a-/ def planted := 1 /-.py",
        f"""
        from typing import Literal

        def f(tag: Literal[{escape!r}, "«", "", "mk"], n: int) -> tuple[str, bool]:
            {escape!r}
            return {escape!r} + tag, tag == {escape!r}
        """,
    )
    translation = sources.translate(path, "f")
    spelling, (choice, _) = translation.spelling, sources.functions["f"].parameters
    text = names.string(escape + escape)
    fact = f"same (f {spelling.constructor(choice, escape)} 0) ({text}, true)"
    run = sources.lean(translation, fact)
    assert run.ok
    assert not run.messages


def test_users_names_cannot_take_the_place_of_the_runtimes(sources):
    path = sources.write(
        "names.py",
        """
        from dataclasses import dataclass

        @dataclass(frozen=True)
        class List:
            mk: int
            rec: int

        def Py(Int: int) -> int:
            return Int + 1

        def same(fuel: int, some: List | None) -> int:
            true = Py(fuel)
            return same(fuel - 1, List(true, 2)) if fuel > 0 else some.mk * some.rec
        """,
    )
    translation = sources.translate(path, "same")
    assert sources.lean(translation, f"same ({sources.functions['same'].name} 2 none) (.ok 4)").ok


def test_different_names_stay_different():
    texts = ["a b", "a%20;b", "a_b", "«a»", "a", "fun", "", "%", "_", "é", "a.b"]
    assert len({names.identifier(text) for text in texts}) == len(texts)
