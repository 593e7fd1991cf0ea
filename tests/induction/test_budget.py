"""The work on one law is counted, and the clock ends what the count lets run too long."""

import signal
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial

import pytest

from extract._contracts import induction, kernel
from extract._contracts.judge import Effort
from extract._induction import search
from extract._lean.messages import Message

UNPROVABLE = """
    def f(xs):
        total = 0
        for x in xs:
            if 7 * x + 3 * total != 1234567 or total <= 10:
                total += x
        return total
"""
ADDS = "def adds(f, xs: list[int]) -> bool:\n    return f(xs) == sum(xs)\n"


def test_no_round_begins_once_the_budget_is_spent(laws_of, written, monkeypatch):
    left, tried = [], induction.Induction._tried

    def watched(self, parts):
        left.append(self._left)
        outcome = tried(self, parts)
        left.append(self._left)
        return outcome

    monkeypatch.setattr(induction.Induction, "_tried", watched)
    monkeypatch.setattr(induction.Induction, "_pushed", lambda _: None)
    monkeypatch.setattr(induction, "_MOST_BUDGET", induction._LEAST_WORK)
    assert laws_of(written(UNPROVABLE, ADDS, [[1]], 1))["adds"]["status"] == "tested"
    before, after = left
    assert after < before < induction._LEAST_WORK


def test_the_search_ends_at_its_count_of_evaluations(written, cli, monkeypatch):
    monkeypatch.setattr(induction.Induction, "_pushed", lambda _: None)
    monkeypatch.setattr(induction, "Request", partial(search.Request, most_evaluations=100))
    result = cli("contract", written(UNPROVABLE, ADDS, [[1]], 1), "--examples", 30, "--solver", 0)
    assert "the search for an invariant took too long" in result.out


def test_a_lean_that_ends_early_is_charged_its_whole_limit():
    text = "metered set_option maxHeartbeats 500 in\ntheorem one : True := trivial\n"
    readings = [Message("info", count, None, 1) for count in ("1000", "43000")]
    assert (kernel._work(text, readings), kernel._work(text, readings[:1])) == (42, 500)


def test_with_no_time_nothing_is_tried_and_the_output_says_so(cli, case, monkeypatch):
    monkeypatch.setattr(induction, "prove", None)
    result = cli("contract", case("count-bounds"), "--examples", 30, "--solver", 0, "--prover", 0)
    assert "not proved" in result.out
    assert "ran out of time: --prover gives it more" in result.out


def test_a_lean_that_is_stopped_blames_no_invariant(laws_of, case, monkeypatch):
    stated = induction.proofs.proof
    endless = "#eval (do repeat discard IO.monoNanosNow : IO Unit)\n"
    monkeypatch.setattr(
        induction.proofs, "proof", lambda *given: replace(stated(*given), preamble=endless)
    )
    proved = induction.Induction._proved

    def hurried(self, section):
        self._deadline = min(self._deadline, time.process_time() + 1.5)
        return proved(self, section)

    monkeypatch.setattr(induction.Induction, "_proved", hurried)
    law = laws_of(case("count-bounds"))["law"]
    assert (law["status"], law["out_of_time"], law["obstacle"]) == ("tested", True, None)


def test_a_law_that_is_given_up_by_its_count_is_not_out_of_time(laws_of, written):
    law = laws_of(written(UNPROVABLE, ADDS, [[1]], 1))["adds"]
    assert (law["status"], law["out_of_time"]) == ("tested", False)


@pytest.mark.parametrize(
    ("chosen", "unused", "seconds"), [(None, 20, 5), (None, 1, 3), (None, -1, 2), (60, -1, 60)]
)
def test_the_solver_gets_what_the_prover_leaves(chosen, unused, seconds):
    assert Effort(5, 300, 0, solver_seconds=chosen).for_solver(unused) == seconds


def test_the_solver_is_ended_inside_a_call_in_c():
    script = (
        "from extract._contracts.symbolic import _ended_after\n"
        "with _ended_after(0.05): sum(range(10**15))"
    )
    ended = subprocess.run([sys.executable, "-c", script], check=False, timeout=120)
    assert ended.returncode == -signal.SIGVTALRM


def test_the_law_after_an_ended_solver_is_still_proved(laws_of, written):
    laws = (
        ADDS + "def rises(f, xs: list[int]) -> bool:\n    return min([0, *xs]) < 0 or f(xs) >= 0\n"
    )
    found = laws_of(written(UNPROVABLE, laws, [[1]], 1), "--solver", 0.01)
    assert [one["status"] for one in found.values()] == ["tested", "proved"]
