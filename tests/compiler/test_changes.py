"""Code that may change what is translated is refused, and ordinary code is not."""

import pytest

from extract._compiler.changes import slots, verdict
from extract._compiler.changes.flow import Flow

HEAD = """
import collections, copy, functools, heapq, itertools, json, math, operator, random, sys
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import ClassVar
import numpy as np

SIZE = 3
STOPS = [1, 2]
GRID = [[0], [1]]
TABLE = {"a": [1]}

class Colour(Enum):
    RED = 1

@dataclass(frozen=True)
class Box:
    width: int = 1
    SIDES: ClassVar[list[int]] = [4]

UNIT = Box()

def helper(n, extra=[5]):
    return n + extra[0]

def grow(items):
    items.append(9)

@functools.cache
def row(n):
    return [n]

def f(n: int) -> int:
    total = SIZE + len(STOPS) + len(GRID[0]) + len(TABLE["a"]) + Colour.RED.value + abs(n)
    return total + UNIT.width + len(Box.SIDES) + helper(n) + len(row(1)) + math.gcd(n, 4)
"""
# Lines are parted by ` ~ `.
HARMFUL = """
for stops in (STOPS, GRID): stops.clear()
held = {"k": [STOPS]}; held["k"][0].pop()
a, b = 1, STOPS; b += [1]
(lambda xs=STOPS: xs.pop())()
push = STOPS.append; push(1)
list(map(STOPS.append, [1]))
list.append(STOPS, 1)
getattr(STOPS, "cl" + "ear")()
STOPS.__init__()
STOPS.__iadd__([1])
operator.setitem(STOPS, 0, 5)
operator.methodcaller("clear")(STOPS)
functools.partial(grow, STOPS)()
functools.reduce(lambda a, b: grow(a), [STOPS, 1])
heapq.heappush(STOPS, 0)
random.Random(1).shuffle(STOPS)
np.random.shuffle(STOPS)
np.random.default_rng().shuffle(STOPS)
import unheard_of; unheard_of.use([STOPS])
list(GRID)[0].append(1)
GRID[:][0].append(1)
(GRID + [])[0].append(1)
copy.copy(GRID)[0].append(1)
dict(TABLE)["a"].append(1)
{**TABLE}["a"].append(1)
[v.clear() for k, v in TABLE.items()]
[r.clear() for i, r in enumerate(GRID)]
next(itertools.chain(GRID)).clear()
max(GRID, key=len).clear()
sorted(GRID, key=grow)
grow(*[STOPS])
grow(**{"items": STOPS})
globals()["SIZE"] = 4
globals().update(SIZE=4)
setattr(sys.modules[__name__], "SIZE", 4)
import importlib; importlib.import_module("f").SIZE = 4
import f as me; me.SIZE = 4
import f as me; vars(me)["SIZE"] = 4
import f as me; me.len = lambda x: 0
import builtins; builtins.abs = lambda n: 0
import os; os.sys.modules["f"].SIZE = 4
from unittest import mock; mock.patch("f.SIZE", 4).start()
exec("SIZE = 4")
alias = math; alias.gcd = max
helper.__defaults__[0].clear()
helper.__defaults__ = ([6],)
helper.__code__ = grow.__code__
grow.__globals__["SIZE"] = 4
sys._getframe().f_globals["SIZE"] = 4
object.__setattr__(UNIT, "width", 2)
UNIT.__dict__["width"] = 2
type(UNIT).SIDES = []
Box().__class__.SIDES = []
Box().SIDES.append(1)
Colour.RED._value_ = 2
row(1).append(2)
class R: ~  def __init__(self): self.kept = STOPS ~  def go(self): self.kept.pop() ~ R().go()
class Sink: ~  def __add__(self, other): other.pop() ~ Sink() + STOPS
class Base: ~  def __init_subclass__(cls): cls.kept.pop() ~ class Child(Base): kept = STOPS
class Meta(type): ~  def __init__(c, n, b, d): d["k"].pop() ~ class A(metaclass=Meta): k = STOPS
class Lazy: ~  @property ~  def stops(self): return STOPS ~ Lazy().stops.pop()
def each(): yield STOPS ~ for one in each(): one.pop()
def spoil(cls): cls.SIDES = [] ~ spoil(Box)
def out(g): return lambda: g().pop() ~ @out ~ def get(): return STOPS ~ get()
try: raise ValueError(STOPS) ~ except ValueError as error: error.args[0].pop()
match GRID: ~  case [first, *_]: first.pop()
seen = [] ~ for i in range(2): ~  seen.append(1) ~  seen = STOPS
state = {"a": STOPS, "b": []}; state["a"].pop()
state = {"a": STOPS, "b": []}; key = "a"; state[key].pop()
state = {}; state["a"] = STOPS; state.get("a").pop()
state = {}; state["a" * 1] = STOPS; dict(state).copy()["a"].pop()
state = {"items": STOPS}; grow(**state)
import types; types.SimpleNamespace(a=STOPS, b=[]).a.pop()
import types; types.SimpleNamespace(**TABLE).a.pop()
collections.namedtuple("N", "a b")(STOPS, []).a.pop()
collections.namedtuple("N", ["a", "b"])([], b=STOPS)[1].pop()
collections.namedtuple("N", "a b")._make([STOPS, []]).a.pop()
for a, b in itertools.combinations(GRID, 2): a += b
next(itertools.accumulate([1], initial=STOPS)).pop()
random.Random(1).sample(GRID, 1)[0].pop()
random.Random(1).choice(GRID).pop()
next(itertools.repeat(STOPS)).pop()
next(itertools.chain.from_iterable([GRID])).pop()
functools.reduce(lambda a, b: a, GRID).pop()
functools.partial(lambda a: a, STOPS)().pop()
operator.itemgetter(0)(GRID).pop()
operator.getitem(GRID, 0).pop()
dict(a=STOPS, b=[]).setdefault("a", []).pop()
@dataclass ~ class A: a: list ~ @dataclass ~ class B(A): b: list ~ B([], STOPS).b.pop()
class A: a: list ~ @dataclass ~ class B(A): b: list ~ B(STOPS).b.pop()
random.shuffle(x=STOPS)
import threading; threading.Thread(target=grow, args=(STOPS,)).start()
class G: ~  def __getitem__(self, at): return GRID[at] ~ G()[0].pop()
"""
HARMLESS = """
a = np.array(GRID); a[0][0] = 1; a.fill(SIZE); a[a == 0] = STOPS[0]
np.isin(np.zeros((SIZE, SIZE)), STOPS).sort()
g = copy.deepcopy(GRID); g[0].append(1)
g = [r[:] for r in GRID]; g[0][0] = 1
g = GRID; g = [list(r) for r in g]; g[0][0] = 1
s = list(STOPS); random.shuffle(s); grow(s); s += STOPS
s = STOPS + [1]; s.sort(); s = STOPS.copy(); s.pop()
d = dict(TABLE); d["b"] = []; del d["a"]
print(json.dumps(TABLE), ", ".join(TABLE), random.choice(STOPS), file=sys.stderr)
import unheard_of; unheard_of.use(SIZE, UNIT, STOPS[0], tuple(STOPS), f, Box, *TABLE)
q = collections.deque([(STOPS, [])]); stops, path = q.popleft(); path.append(stops[0])
h = []; heapq.heappush(h, (0, GRID)); heapq.heappop(h)
c = collections.Counter(STOPS); c[1] += 1; c.update(STOPS)
d = collections.defaultdict(list); d[1].append(STOPS)
for a, b in itertools.product(STOPS, STOPS): a += b
x = getattr(Colour, "R" + "ED"); y = vars(UNIT)["width"]; z = type(UNIT).__name__
from pathlib import Path; rows = (Path(__file__).parent / "l").read_text().split(); rows.pop()
class P: ~  def __init__(s): s.t = TABLE; s.seen = set() ~  def go(s): s.seen.add(1) ~ P().go()
class P: ~  def __init__(self, **k): ~   for n in k: setattr(self, n, k[n]) ~ P(a=STOPS)
@dataclass ~ class N: ~  g: list ~  path: list = field(default_factory=list) ~ N(GRID).path.pop()
@functools.lru_cache(maxsize=9) ~ def own(n): return [n] ~ own(1).append(2)
state = {"a": GRID, "n": 0, "seen": []}; state["seen"].append(1); state["n"] += 1
import types; s = types.SimpleNamespace(a=GRID, path=[]); s.path.append(1)
collections.namedtuple("N", "a b")(STOPS, []).b.append(1)
for a, b in itertools.combinations(STOPS, 2): a += b
r = random.Random(1); s = r.sample(STOPS, 2); r.shuffle(s); g = list(GRID); random.shuffle(g)
r = np.random.default_rng(); r.shuffle(r.permutation(STOPS))
import argparse; argparse.ArgumentParser(description=__doc__).add_argument("a", default=STOPS)
import importlib; importlib.import_module("numpy").array(GRID)
dict(a=STOPS, b=[]).get("b").append(1)
@dataclass ~ class A: a: list ~ @dataclass ~ class B(A): b: list ~ B(STOPS, []).b.append(1)
import pickle; pickle.loads(pickle.dumps(GRID))[0].pop()
import tqdm, yaml, sympy; yaml.dump(TABLE, sys.stdout); tqdm.tqdm(STOPS); sympy.Matrix(GRID)
import tracemalloc, timeit; tracemalloc.start(); timeit.default_timer(); helper.__doc__ = ""
class G: ~  def __init__(s): s.g = GRID ~  def __getitem__(s, p): return 0 ~ v = G()[0]; v += 1
"""


def program(lines, *, later=True):
    indented = "".join(f"    {line}\n" for line in lines.split(" ~ "))
    return f"{HEAD}\n{'def plan(layout):' if later else 'class Later:'}\n{indented}"


@pytest.mark.parametrize("lines", HARMFUL.strip().split("\n"))
def test_a_change_is_refused_by_whatever_route(sources, lines):
    problems = sources.refusals(sources.write("f.py", program(lines)), "f")
    assert {problem.code for problem in problems} == {"rebound"}


def test_a_class_body_runs_on_import(sources):
    (problem,) = sources.refusals(sources.write("f.py", program("STOPS.pop()", later=False)), "f")
    assert "`STOPS`" in problem.cause


@pytest.mark.parametrize("lines", HARMLESS.strip().split("\n"))
def test_ordinary_code_is_left_alone(sources, lines):
    assert sources.translate(sources.write("f.py", program(lines)), "f").declarations


@pytest.mark.parametrize(
    "head",
    [
        "def g(n, caps=iter([1])):\n    return n in caps",
        "CAPS = (n for n in [1])\ndef g(n):\n    return n in CAPS",
        "X = [1]\ndef size():\n    return len(X)\nN = size()\nX.append(2)\ng = lambda n: N",
        "N = 1\ndef g(n, by=N):\n    return by\nN += 1",
        "T = []\ndef add():\n    T.append(1)\nadd()\ng = lambda n: len(T)\ndef plan(l):\n    add()",
        "import typing\nif typing.TYPE_CHECKING:\n    N = 1\ng = lambda n: N",
        "import functools, typing\n"
        "class A(typing.NamedTuple):\n    by: int\n"
        "@functools.cache\ndef h(m):\n    return isinstance(m, A)\n"
        "g = lambda n: h(A(n)) and h((n,))",
    ],
)
def test_what_depends_on_the_time_of_a_call_is_refused(sources, head):
    assert sources.refusals(sources.write("f.py", f"{head}\ndef f(n: int):\n    return g(n)"), "f")


SHARED = """
def first(items):
    return items[0]

def again(items, depth=0):
    return again(items, depth - 1) if depth else first(items)

def logged(function):
    return lambda: function()

def keeping(item, kept=[]):
    kept.append(item)
    return kept[0]
"""


@pytest.mark.parametrize(
    ("lines", "is_harmless"),
    [
        ("first(GRID); first([[]]).pop()", True),
        ("first(GRID).pop(); first([[]])", False),
        ("logged(lambda: GRID)(); logged(lambda: [1])().pop()", True),
        ("logged(lambda: GRID)().pop(); logged(lambda: [1])()", False),
        ("again(GRID, 9).pop()", False),
        ("keeping(STOPS); keeping([]).pop()", False),
    ],
)
def test_the_calls_of_a_helper_are_kept_apart(sources, lines, is_harmless):
    path = sources.write("f.py", program(lines) + SHARED)
    if is_harmless:
        assert sources.translate(path, "f").declarations
    else:
        assert [problem.code for problem in sources.refusals(path, "f")] == ["rebound"]


@pytest.mark.parametrize(
    "lines",
    [
        "for line in np.array(GRID): line[0] = 1",
        "for line in [list(r) for r in GRID]: line.append(np.zeros(1))",
        "OUT = [[], []]\nfor out, stop in zip(OUT, STOPS): out.append(np.zeros(stop))",
        "OUT = []\ndef fill(out, sizes): out.append(np.zeros(sizes))\nfill(OUT, STOPS)",
    ],
)
def test_import_time_code_that_only_reads_a_constant_is_not_translated(sources, lines):
    assert sources.translate(sources.write("f.py", f"{HEAD}\n{lines}"), "f").declarations


SCRIPT = """
import doctest, timeit
SIZE = 3

def f(n: int):
    return n + SIZE

def benchmark():
    print(timeit.timeit("f(1)", setup="from __main__ import f"))

def main():
    doctest.testmod()
    benchmark()

if __name__ == "__main__":
    main()
"""


def test_reflection_that_only_a_script_reaches_is_left_alone(sources):
    namesake = "def plan(layout):\n    return layout.main, getattr(layout, 'benchmark')"
    assert sources.translate(sources.write("f.py", SCRIPT + namesake), "f").declarations


@pytest.mark.parametrize(
    "use",
    [
        "main()",
        "def plan(layout):\n    benchmark()",
        "JOBS = [main]",
        "class Timer:\n    __eq__ = main",
        "def read(*_):\n    globals()['ma' + 'in']()",
        "class Timer:\n    def run(self):\n        main()",
    ],
)
def test_it_is_refused_once_other_code_can_reach_it(sources, use):
    problems = sources.refusals(sources.write("f.py", f"{SCRIPT}\n{use}"), "f")
    assert {problem.code for problem in problems} == {"rebound"}


ARITHMETIC = """
from dataclasses import dataclass, replace
from typing import NamedTuple

class Place(NamedTuple):
    x: int
    y: int

@dataclass
class World:
    at: Place
    trail: list

STOPS = [1, 2]
ROWS = [[0], [1]]
WAYS = {"up": Place(0, -1), "down": Place(0, 1)}

def f(n: int):
    return len(STOPS) + len(ROWS) + WAYS["up"].x

def start(layout):
    return World(Place(0, 0), [])
"""
MOVE = """
def move{n}(w, by):
    x, y = w.at
    x += by.x * {n} + w.trail[y]
    return replace(w, at=Place(x - 1, y + by.y), trail=w.trail[1:] + [(x, y * 2)])
"""


def arithmetic(count, last=""):
    """Any number of a world might be a list, and each operator might copy it."""
    moves = "".join(MOVE.format(n=n) for n in range(count))
    calls = "".join(f"    w = move{n}(w, WAYS[action])\n" for n in range(count))
    return f"{ARITHMETIC}{moves}\ndef step(layout, w, action):\n{calls}    {last}\n    return w\n"


@pytest.fixture
def flows(monkeypatch):
    """Those that are made. Each merges from its start, where a small project would not need to."""
    made = []

    def noted(modules):
        made.append(Flow(modules))
        return made[-1]

    monkeypatch.setattr(verdict, "Flow", noted)
    monkeypatch.setattr(slots, "_FREE_WORK", 0)
    return made


def test_the_work_on_arithmetic_grows_with_its_length_and_no_faster(sources, flows):
    # One run's work varies by a tenth, with the order of sets.
    for count in (6, 24) * 20:
        assert sources.translate(sources.write("f.py", arithmetic(count)), "f").declarations
    assert len(flows) == 40
    short, long = (sum(flow.work for flow in flows[first::2]) for first in (0, 1))
    assert long < 6 * short


@pytest.mark.usefixtures("flows")
def test_a_change_is_found_through_boxes_that_were_merged(sources):
    last = "w.trail.append(STOPS); move0(w, w.at).trail[0].pop()"
    problems = sources.refusals(sources.write("f.py", arithmetic(4, last)), "f")
    assert any("`STOPS`" in problem.cause for problem in problems)


@pytest.mark.parametrize("lines", HARMFUL.strip().split("\n")[::4])
@pytest.mark.usefixtures("flows")
def test_no_merging_hides_a_change(sources, monkeypatch, lines):
    monkeypatch.setattr(slots, "_CROWD", 1)
    assert sources.refusals(sources.write("f.py", program(lines)), "f")
