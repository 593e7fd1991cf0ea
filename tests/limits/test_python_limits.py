"""A model that does not end in Python is stopped, and told where."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import extract
from extract._runner.timer import Overrun, time_limit
from extract.testing import fuzz_tests, play

MODEL = "model/__init__.py"
STUBBORN = """while True:
            try:
                any(False for _ in iter(int, 1))
            except BaseException: continue"""


def stopped(function, *arguments, **options):
    with pytest.raises(extract.ExtractError) as caught:
        function(*arguments, **options)
    return caught.value.problems[0]


@pytest.mark.parametrize(
    "body",
    [
        "while True: w.n",
        STUBBORN,
        "10**10**10",
        "sum(range(10**15))",
        "__import__('time').sleep(1000)",
    ],
)
def test_a_step_is_stopped_however_it_is_stuck(counter, body):
    line = counter.replace(MODEL, "        pass\n    return", f"        {body}\n    return")
    with ThreadPoolExecutor(1) as pool:
        problem = pool.submit(stopped, extract.check, counter.root, timeout=0.4).result()
    assert problem.code == "time-limit"
    assert problem.cause.startswith("step did not end within 0.4 s on ")
    assert problem.cause.endswith("recordings/a.jsonl:3")
    assert problem.place.path == counter.root / MODEL
    assert line <= problem.place.line <= line + body.count("\n")


@pytest.mark.parametrize(
    ("file", "code", "subject"),
    [
        (MODEL, "sum(range(10**15))", "the import of"),
        (MODEL, "def read(layout, screen, previous):\n    while True: pass", "read did"),
        (MODEL, "def observe(layout, w) -> World:\n    while True: pass", "observe did"),
        (MODEL, "World.__eq__ = lambda w, other: sum(1 for _ in range(10**15))", "did not end"),
        (
            "model/rules/grows.py",
            "def f(n):\n    return n and f(n - 1) + f(n - 1)\nassert_ = lambda *_: f(300) > 0",
            "the rule grows did",
        ),
    ],
)
def test_all_of_a_model_is_limited(counter, file, code, subject):
    counter.append(file, code)
    problem = stopped(extract.check, counter.root, timeout=0.4)
    assert subject in problem.cause
    assert problem.place.path == counter.root / file


def test_loading_and_playing_are_limited(counter):
    counter.replace(MODEL, "        pass\n    return", "        sum(range(10**15))\n    return")
    counter.write_lines([{"state": {"n": 0}}], "recordings/a.jsonl")
    problem = stopped(play, counter.root, level=0, actions=["Tick"] * 2, timeout=0.2)
    assert problem.cause == "step did not end within 0.2 s"
    counter.append(MODEL, "while True: pass")
    for function in (extract.load, fuzz_tests):
        assert stopped(function, counter.root, timeout=0.4).code == "time-limit"


def test_the_limit_is_for_one_call_and_can_be_raised(counter):
    counter.append("model/rules/grows.py", "import time\nscope_ = lambda *_: time.sleep(0.6)")
    assert extract.check(counter.root, timeout=1.5)
    assert stopped(extract.check, counter.root, timeout=0.2).code == "time-limit"
    assert stopped(extract.check, counter.root, timeout=0).code == "usage"


@pytest.mark.parametrize(
    "body", ["kept = [b'x' * 10**5 for _ in range(10**4)]; sum(range(10**15))", "[0] * 10**17"]
)
def test_running_out_of_memory_is_no_verdict(counter, body):
    counter.replace(MODEL, "        pass\n    return", f"        {body}\n    return")
    problem = stopped(extract.check, counter.root, max_memory=0.1)
    assert problem.code == "memory-limit"
    assert problem.cause.startswith("step ")
    assert problem.cause.endswith("a.jsonl:3")


def test_a_model_that_ends_the_process_gives_no_verdict(counter, launch):
    counter.replace(
        MODEL, "        pass\n    return", "        __import__('os')._exit(0)\n    return"
    )
    assert stopped(extract.check, counter.root).code == "python-stopped"
    assert launch("check").wait() == 2


def test_the_host_keeps_its_signals_and_timers_and_sees_the_prints(counter, capsys):
    counter.append(MODEL, "print('hello')")
    before = {number: signal.getsignal(number) for number in signal.valid_signals()}
    signal.setitimer(signal.ITIMER_PROF, 1000)
    try:
        assert extract.check(extract.load(counter.root))
        assert extract.check(counter.root)
    finally:
        left, _ = signal.setitimer(signal.ITIMER_PROF, 0)
    assert 900 < left < 1001
    assert before == {number: signal.getsignal(number) for number in before}
    assert capsys.readouterr() == ("", "hello\nhello\n")


def test_the_command_stops_with_status_2(counter, launch):
    assert launch("check").wait() == 0
    counter.replace(MODEL, "if w.n >= 1", "while w.n >= 1")
    process = launch("check", "--json", "--timeout", 0.4)
    out, err = process.communicate()
    assert process.returncode == 2
    assert [error["code"] for error in json.loads(out)["errors"]] == ["time-limit"]
    assert "step did not end within 0.4 s on recordings/a.jsonl:3" in err
    assert "raise --timeout" in err


def test_a_search_names_the_call_that_took_its_time(counter, launch):
    counter.replace(MODEL, "if w.n >= 1", "while w.n >= 1")
    out, _ = launch("solve", "--json", "--max-seconds", 0.6).communicate()
    assert "in one call of step" in json.loads(out)["levels"]["0"]["reason"]


def test_a_swallowed_overrun_is_still_one():
    with pytest.raises(Overrun), time_limit(0.01):
        try:
            while True:
                time.process_time()
        except BaseException:
            raise ValueError("what a model might make of it") from None
