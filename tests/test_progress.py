"""Long work shows that it is alive. The waits are shortened, and no test depends on a speed."""

import io
import os
import sys
import threading

import pytest

from extract import _progress
from extract._errors import refused
from extract._lean.cache import locked
from extract._progress import announce, note_progress, showing_progress
from extract._solve import answers
from extract._solve.levels import Level


class Stream(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty, self._written = lambda: is_terminal, threading.Condition()

    def write(self, text):
        with self._written:
            self._written.notify_all()
            return super().write(text)

    def shows(self, text):
        with self._written:
            return self._written.wait_for(lambda: text in self.getvalue(), timeout=20)


@pytest.fixture
def impatient(monkeypatch):
    def on(*, is_terminal):
        for name in ("OF_SILENCE", "BEFORE_A_LIVE_LINE", "BEFORE_ADVICE", "BETWEEN_LOOKS"):
            monkeypatch.setattr(_progress, f"_SECONDS_{name}", 0.005)
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys, "stderr", stream := Stream(is_terminal))
        return stream

    return on


def test_short_work_prints_nothing(capfd):
    with showing_progress("Level 1"):
        note_progress("3 states")
    assert capfd.readouterr() == ("", "")


def test_a_log_gets_whole_lines_that_name_each_stage(impatient):
    log = impatient(is_terminal=False)
    with showing_progress("still working", is_command=True):
        assert log.shows("] still working\n")
        with showing_progress("Level\x1b 1"), showing_progress("searching", lambda: "7 states"):
            assert log.shows("] Level\\x1b 1: searching: 7 states\n")
            note_progress("8 states")
            assert log.shows("searching: 8 states\n")
    assert not {"\r", "\x1b"} & set(log.getvalue())


def test_a_terminal_gets_one_line_which_is_cleared_before_the_results(impatient):
    terminal = impatient(is_terminal=True)
    with showing_progress("Level 1"):
        assert terminal.shows("] Level 1\r")
        announce("found")
        assert terminal.shows("\r\x1b[Kfound\n[")
    assert terminal.getvalue().endswith("\r\x1b[K\r") and terminal.getvalue().count("\n") == 1


def test_advice_is_given_once(impatient):
    log = impatient(is_terminal=False)
    with showing_progress("Building") as task:
        task.advise("try less")
        assert log.shows("try less\n")
        note_progress("later")
        assert log.shows("later")
    assert log.getvalue().count("try less") == 1


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_fork_shows_its_own_work(impatient):
    log = impatient(is_terminal=False)
    with showing_progress("parent"):
        if not (pid := os.fork()):
            with showing_progress("child"):
                os._exit(not log.shows("] child\n"))
    assert os.waitpid(pid, 0)[1] == 0


def test_solve_says_how_far_its_search_is(impatient, cli, maze, monkeypatch):
    log = impatient(is_terminal=False)

    def held_up(*_):
        assert log.shows("] Level 0: searching: 1 state, to depth 0\n")
        raise refused("seen")

    monkeypatch.setattr(Level, "suggested", held_up)
    monkeypatch.setattr(answers, "planned", lambda _: (None, None))
    cli("solve", "-C", maze.root, "--level", "0")
    assert "error: seen" in log.getvalue()


def test_a_run_that_waits_for_another_says_so(impatient, tmp_path):
    log = impatient(is_terminal=False)

    def second():
        with locked(tmp_path / "lock"):
            pass

    with locked(tmp_path / "lock"):
        (waiting := threading.Thread(target=second)).start()
        assert log.shows(f"Waiting for another run of extract: it holds {tmp_path}")
    waiting.join()
