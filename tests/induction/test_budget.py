"""The work on one law is counted, and so ends alike on every machine."""

from extract._contracts import induction, kernel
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
    monkeypatch.setattr(
        induction, "Request", lambda *given: search.Request(*given, most_evaluations=100)
    )
    result = cli("contract", written(UNPROVABLE, ADDS, [[1]], 1), "--examples", 30, "--solver", 0)
    assert "the search for an invariant took too long" in result.out


def test_a_lean_that_ends_early_is_charged_its_whole_limit():
    text = "metered set_option maxHeartbeats 500 in\ntheorem one : True := trivial\n"
    readings = [Message("info", count, None, 1) for count in ("1000", "43000")]
    assert (kernel._work(text, readings), kernel._work(text, readings[:1])) == (42, 500)
