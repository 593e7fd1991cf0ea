import pytest

from extract import LOST, OFF_GRID, RESET, WON, Click, ExtractError, Key
from extract._recordings.actions import format_action, parse_action
from extract._recordings.folders import load_record, require_transitions


@pytest.fixture
def record_of(folder):
    return lambda *lines, games=None: load_record([folder.write_lines(lines, "r.jsonl")], games)


def test_attempts_begin_at_resets_and_level_ups(record_of, arc_line):
    record = record_of(
        arc_line("RESET"),
        arc_line(1, 1),
        arc_line("ACTION2", 2, level=1),
        arc_line(3, 3, level=1, state="GAME_OVER"),
        arc_line(4, state="GAME_OVER", frame=[]),
        arc_line(0, 2, level=1),
        arc_line(5, 4, level=2, state="WIN"),
        arc_line(0),
    )
    assert [(t.after.line, t.k, t.outcome) for t in record.transitions] == [
        (2, 0, None),
        (3, 1, WON),
        (4, 0, LOST),
        (6, 1, None),
        (7, 0, WON),
        (8, 1, None),
    ]
    attempts = [(a.level, [frame.line for frame in a.frames]) for a in record.attempts]
    assert attempts == [(0, [1, 2]), (1, [3, 4]), (1, [6, 7]), (0, [8])]
    assert [(f.level, f.shown_level) for f in record.frames if f.state == "WIN"] == [(2, 1)]
    assert dict(record.skipped) == {"lines with an empty frame": 1}


def test_the_last_layer_is_the_screen_and_x_is_the_column(record_of, arc_line):
    layers = [[[9, 9], [9, 9]], [[1, 2], [3, 4]]]
    frames = list(
        record_of(arc_line(0), arc_line(6, at=(5, 7), frame=layers), arc_line(6, at=(64, 0))).frames
    )
    assert frames[1].shown.at(1, 0) == 2
    assert [frame.action for frame in frames] == [RESET, Click(x=5, y=7), OFF_GRID]
    assert frames[0].shown is frames[2].shown


def test_interleaved_runs_are_kept_apart(record_of, arc_line):
    record = record_of(arc_line(0), arc_line(0, guid="b"), arc_line(1), arc_line(2, guid="b"))
    assert [(t.before.line, t.after.line) for t in record.transitions] == [(1, 3), (2, 4)]


def test_a_file_appended_to_itself_holds_two_runs(record_of, arc_line):
    run = [arc_line(n, n) | {"timestamp": f"12:0{n}"} for n in range(3)]
    assert [len(e.transitions) for e in record_of(*run, *run).recordings[0].episodes] == [2, 2]


def test_a_missing_reset_splits_the_run_with_a_warning(record_of, arc_line):
    record = record_of(arc_line(0), arc_line(1, state="GAME_OVER"), arc_line(2), arc_line(3))
    assert [t.after.line for t in record.transitions] == [2, 4]
    assert "a line must be missing" in record.warnings[0].cause


def test_frames_repeated_after_the_end_are_no_transitions(record_of, arc_line):
    record = record_of(arc_line(0), *[arc_line(1, state="GAME_OVER")] * 3)
    assert len(list(record.transitions)) == 1
    assert dict(record.skipped) == {"actions after the game had ended": 2}


def test_honest_resets_are_not_taken_for_lost_actions(record_of, arc_line):
    record = record_of(arc_line(0, 1, level=1), arc_line(0), arc_line(0))
    assert len(list(record.transitions)) == 2


def test_other_games_are_counted_with_the_id_to_add(record_of, arc_line):
    other = [arc_line(n, game_id="test-2") for n in range(3)]
    record = record_of(arc_line(0), *other, arc_line(1), games=["test-1"])
    assert len(list(record.transitions)) == 1
    assert "skipped 1 recording of test-2" in record.warnings[0].cause
    assert "add 'test-2' to GAME" in record.warnings[0].hint
    with pytest.raises(ExtractError, match="add 'test-2' to GAME"):
        require_transitions(record_of(*other, games=["test-1"]), [])


def test_a_log_may_name_its_system_on_the_opening_line_only(record_of):
    step = {"action": "tick", "state": {}}
    mine, other = ({"state": {}, "game_id": name} for name in ("mine", "other"))
    record = record_of(mine, step, other, step, games=["mine"])
    assert [t.after.line for t in record.transitions] == [2]


def test_folders_nest_and_may_hold_other_files(folder, arc_line):
    run = [arc_line(0), arc_line(1)]
    named = folder.write_lines(run, "b/deep/run.JSONL")
    folder.write_lines(run, "a/run.jsonl.gz")
    folder.write("a/notes.txt", "hello")
    folder.write("a/scorecard.json", '{\n "game_id": "x", "state": {},\n "cards": {}\n}')
    folder.write("a/list.json", "[1, 2]")
    folder.write("a/empty.jsonl", "")
    folder.write("a/._run.jsonl", "\0\5 left by macOS")
    (folder.root / "b" / "loop").symlink_to(folder.root)
    record = load_record([folder.root, named])
    assert [r.name for r in record.recordings] == ["a/run.jsonl.gz", "b/deep/run.JSONL"]
    assert dict(record.skipped) == {"files that are not recordings": 3}
    assert [warning.place.path.name for warning in record.warnings] == ["empty.jsonl", "list.json"]


def test_files_of_one_name_get_different_names(folder, arc_line):
    paths = [folder.write_lines([arc_line(0)], f"{part}/run.jsonl") for part in "ab"]
    assert [r.name for r in load_record(paths).recordings] == ["run.jsonl", "2/run.jsonl"]


@pytest.mark.parametrize("action", [*Key, RESET, OFF_GRID, Click(0, 63)])
def test_an_action_is_read_as_it_is_written(action):
    assert parse_action(format_action(action)) == action


@pytest.mark.parametrize("text", ["3,4", "Click(x=3, y=4)", "ACTION6:3,4", "MOUSE(row=4, col=3)"])
def test_other_spellings_of_a_click(text):
    assert parse_action(text) == Click(3, 4)


@pytest.mark.parametrize("text", ["", "jump", "ACTION6", "click:1", "click:1,2,3"])
def test_what_is_no_action_is_refused(text):
    with pytest.raises(ValueError, match="is no action"):
        parse_action(text)


def event(kind, colour):
    names = {"action_name": "ACTION4", "action_display": "RIGHT"}
    return {"type": kind, "board": [[colour]], "score": 0, "state": "NOT_FINISHED", **names}


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("aa11-00000001_p0_events.jsonl", "aa11-00000001"),
        ("bb22-9607627b/events.jsonl", "bb22-9607627b"),
        ("ls20-9607627b-0f8fad5b-d9cb-469f-a165-70867728950e.jsonl", "ls20-9607627b"),
        ("ls20-0f8fad5b-d9cb-469f-a165-70867728950e.jsonl", None),
        ("run1-20260131.jsonl", None),
        ("play-00000001.jsonl", None),
    ],
)
def test_a_files_name_may_be_all_that_names_its_game(name, game, folder, cli):
    folder.write_lines([event("initial", 1), event("action", 2)], name)
    folder.write_lines([event("initial", 1), event("action", 2)] * 2, "zz99-00000002.jsonl")
    games = [one.episodes[0].game for one in load_record([folder.root]).recordings]
    assert games == [game, "zz99-00000002"]
    assert len(load_record([folder.root], ["zz99-00000002"]).recordings) == (1 if game else 2)
    assert cli("show", folder.root, "--game", "zz99", "--json").json["transitions"] == 2


def test_a_line_may_hold_a_pair_of_screens(record_of):
    def half(colour, **others):
        return {"state": "NOT_FINISHED", "levels_completed": 0, "grid": [[colour]], **others}

    record = record_of(
        {
            "before": half(1, action_input={"id": 0}),
            "action": {"action": "ACTION4"},
            "after": half(2),
        },
        {"before": half(2), "action": 1, "after": half(3)},
        {"before": half(7), "action": {"id": 6, "x": 1, "y": 2}, "after": half(8)},
    )
    found = [(t.before.shown.at(0, 0), t.after.action, t.after.line) for t in record.transitions]
    assert found == [(1, Key.RIGHT, 1), (2, Key.UP, 2), (7, Click(1, 2), 3)]
    assert [attempt.from_start for attempt in record.attempts] == [True, False]


def test_a_board_of_an_unknown_type_is_not_dropped_silently(record_of):
    kinds = ("Initial", "analysis", " ACTION", "move")
    record = record_of(*(event(kind, colour) for colour, kind in enumerate(kinds)))
    assert [frame.line for frame in record.frames] == [1, 3]
    assert [warning.place.line for warning in record.warnings] == [4]
