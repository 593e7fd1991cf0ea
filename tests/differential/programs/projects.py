"""Random projects: several modules, code that runs on import, and state between calls."""

import random

# Each leaves the list `T` with some value.
BUILDS = (
    "T = [{a}, {b}]",
    "T = []\nfor i in range({b}):\n    T.append(i * {a})",
    "T = [{a}]\nT = T + [{b}]",
    "def build():\n    return [{a}] * {b}\nT = build()",
    "T = [{b}]\ndef add(x):\n    T.append(x)\nadd({a})",
    "if {a} > {b}:\n    T = [{a}]\nelse:\n    T = [{b}, 1]",
)
# Each gives the list, or a copy of it.
ROUTES = (
    "{x}",
    "[{x}][0]",
    "dict(k={x})['k']",
    "(lambda v={x}: v)()",
    "next(iter([{x}]))",
    "max([{x}], key=len)",
    "list({x})",
    "{x}[:]",
    "({x} + [])",
    "sorted({x})",
)
USES = ("{x}.append({a})", "list.insert({x}, 0, {a})", "for v in ({x},): v += [{a}]", "len({x})")
IMPORTS = (
    "from .parts.table import T",
    "from parts.table import T",
    "from model.parts.table import *",
    "from .link import T",
)
STATES = {
    "none": "def extra(n):\n    return {a}",
    "default": "def extra(n, xs=[{a}]):\n    return xs[0]",
    "iterator": "def extra(n, xs=iter([{a}, {b}])):\n    return sum(xs)",
    "cache": "@cache\ndef extra(n):\n    return n * {a}",
    "confused": "@cache\ndef kind(m):\n    return int(isinstance(m, Up))\n"
    "def extra(n):\n    return kind(Up(1)) if n else kind(Down(1))",
}
MAIN = """\
from functools import cache
from typing import NamedTuple
{imported}
from . import reader
class Up(NamedTuple):
    by: int
class Down(NamedTuple):
    by: int
{state}
def f(n: int) -> int:
    return sum(T) * 100 + len(T) * 10 + extra(n)
"""


def write_project(root, seed):
    """`model.f` is the subject, and `model.reader.read` runs between its calls."""
    chance = random.Random(seed)

    def filled(template, **more):
        return template.format(a=chance.randint(1, 9), b=chance.randint(1, 5), **more)

    reached = "T"
    for route in chance.choices(ROUTES, k=2):
        reached = route.format(x=reached)
    use, imported = filled(chance.choice(USES), x=reached), chance.choice(IMPORTS)
    on_import, later = chance.choice([(use, "pass"), ("", use), ("", "pass")])
    state = chance.choices(list(STATES.values()), weights=(3, 1, 1, 1, 1))[0]
    files = {
        "model/__init__.py": MAIN.format(imported=imported, state=filled(state)),
        "model/reader.py": f"{imported}\n{on_import}\ndef read():\n    {later}",
        "model/parts/table.py": filled(chance.choice(BUILDS)),
        # Decoys, which Python never runs.
        "parts/table.py": "T = [1000]",
        "other/parts/table.py": "T = [2000]",
        "other/link.py": "from .parts.table import T",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text + "\n", encoding="utf-8")
    (root / "model/link.py").symlink_to("../other/link.py")
    return root
