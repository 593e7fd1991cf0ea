import pytest

from extract import ExtractError
from extract._runner.project import open_project
from extract._runner.readings import Readings, cases_of

INIT = "model/__init__.py"


@pytest.fixture
def tiny(folder):
    folder.write(
        INIT,
        """
        from dataclasses import dataclass
        from extract import Unreadable

        @dataclass(frozen=True)
        class Layout:
            colours: tuple[int, ...]

        @dataclass(frozen=True)
        class World:
            seen: tuple[int, ...]

        def read_layout(level, screens):
            return Layout(tuple(screen.at(0, 0) for screen in screens))

        def read(layout, screen, previous):
            if screen.at(0, 0) == 15:
                return Unreadable("all purple")
            return World((*(previous.seen if previous else ()), screen.at(0, 0)))
        """,
    )
    return folder


def opened(folder, *lines):
    folder.write_lines(lines)
    return open_project(folder.root)


def test_a_layout_sees_its_level_with_a_first_screen_first(tiny, arc_line):
    lines = [arc_line(1, 7), arc_line(1, 8, state="GAME_OVER"), arc_line(0, 1), arc_line(1, 2)]
    layouts = opened(tiny, *lines, arc_line(1, 3, level=1)).readings.layouts
    assert {level: layout.colours for level, layout in layouts.items()} == {0: (1, 7, 2), 1: (3,)}


def test_previous_is_the_last_reading_of_the_same_attempt(tiny, arc_line):
    tiny.append(INIT, "ALLOW_UNREADABLE = True")
    lines = [arc_line(0, 1), arc_line(1, 1), arc_line(1, 15), arc_line(1, 1), arc_line(0, 1)]
    project = opened(tiny, *lines)
    found = [project.readings.reading(frame) for frame in project.record.frames]
    assert [w and w.seen for w in found] == [(1,), (1, 1), None, (1, 1, 1), (1,)]


def test_only_a_screen_that_ends_the_game_may_be_unreadable(tiny, arc_line):
    project = opened(tiny, arc_line(0), arc_line(1, 15, state="GAME_OVER"))
    assert list(project.readings.unreadable.values()) == ["all purple"]
    with pytest.raises(ExtractError, match=r"(?s)gz:2: .*all purple.*ALLOW_UNREADABLE"):
        opened(tiny, arc_line(0), arc_line(1, 15))


def test_the_context_at_a_level_up_and_at_the_win(tiny, arc_line):
    lines = [arc_line(0), arc_line(1, 1), arc_line(1, 2, level=1)]
    project = opened(tiny, *lines, arc_line(1, 3, level=2, state="WIN"))
    first, second = project.readings.layouts.values()
    _, up, win = cases_of(project.record.recordings[0], project.readings)
    assert dict(up.ctx) == {
        "level": 0,
        "level_next": 1,
        "state": "NOT_FINISHED",
        "state_next": "NOT_FINISHED",
        "layout": first,
        "layout_next": second,
        "k": 1,
    }
    assert [win.ctx[key] for key in ("level_next", "layout_next", "k")] == [2, second, 0]
    with pytest.raises(TypeError):
        up.ctx["k"] = 0


def test_duplicates_are_the_same_for_objects_and_for_stored_data(tiny, arc_line):
    attempt = [arc_line(0), arc_line(1, 1)]
    project = opened(tiny, *attempt * 3, arc_line(0), arc_line(2, 1))
    recording, readings = project.record.recordings[0], project.readings
    stored = Readings({0: []}, tuple([list(v.seen)] for v in readings.values), readings.numbers)
    for source in (readings, stored):
        lines = [[t.after.line for t in case.transitions] for case in cases_of(recording, source)]
        assert lines == [[2, 4, 6], [3, 5, 7], [8]]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def read(layout, screen, previous): pass", "read must return a World.*returned None"),
        ("def read(layout, screen, previous): return {}", "returned dict"),
        ("def read(layout, screen, previous): return 1 // 0", r"py:\d+: read raised on .*gz:1"),
        ("def read_layout(level, screens): return 3", "must return a Layout"),
        ("def read_layout(level, screens): exit()", "read_layout raised on level 0"),
        ("def read_layout(level, screens): return Unreadable('fog')", "unreadable: fog"),
        ("Action = int", "an Action of its own"),
        ("del read", "has no read"),
        ("del read_layout", "level 0 has no layout"),
        (
            "def read(layout, screen, previous):\n"
            "    previous and previous.seen.append(1)\n"
            "    return World([])",
            "changes the previous reading",
        ),
    ],
)
def test_mistakes_in_a_reader(code, message, tiny, arc_line):
    tiny.append(INIT, code)
    with pytest.raises(ExtractError, match=message):
        opened(tiny, arc_line(0), arc_line(1))


def test_two_games_need_a_choice(tiny, arc_line):
    with pytest.raises(ExtractError, match="several games: other, test-1"):
        opened(tiny, arc_line(0), arc_line(1), arc_line(0, game_id="other"))


def test_layouts_need_no_recording(tiny):
    tiny.append(INIT, "LAYOUTS = {3: Layout(())}")
    assert list(open_project(tiny.root, need_record=False).readings.layouts) == [3]


def test_leave_for_unreadable_screens_does_not_cover_all(maze, cli):
    maze.append(INIT, "from extract import Unreadable\nALLOW_UNREADABLE = True")
    maze.append(INIT, "def read(layout, screen, previous): return Unreadable('fog')")
    maze.write(
        "model/rules/blind.py",
        """
        NEEDS = ()
        def scope_(w, action, nw, ctx): return None
        def assert_(w, action, nw, ctx): return ctx["k"] >= 0
        """,
    )
    result = cli("check", "-C", maze.root)
    assert (result.status, "every screen is unreadable" in result.err) == (2, True)
