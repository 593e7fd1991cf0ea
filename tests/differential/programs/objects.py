"""Short programs that share and change instances carelessly, and raise in the midst of it.

Each needs a file of its own, since how a class is kept is decided for a whole file.
"""

import random
import re
from textwrap import indent

PRELUDE = """
import copy
from dataclasses import dataclass, field, replace


class _Stop(Exception):
    def __init__(self, culprit):
        self.culprit = culprit


def _same(x):
    return x
"""

_CLASSES = """
@dataclass
class Box:
    size: int
    items: list[int] = field(default_factory=list)

    def put(self, n):
        self.items.append(n)
        self.size += 1
        return self


class Hero:
    def __init__(self, hp, box=None):
        self.hp = hp
        self.box = box or Box(hp)
        self.friend = None

    @property
    def load(self):
        return len(self.box.items)

    @load.setter
    def load(self, n):
        self.box.items = [n]

    def hit(self, other):
        other.hp -= 1
        if other.hp < 0:
            raise _Stop(other)
        self.hp += other.load

    def facts(self):
        return self.hp, self.box.size, list(self.box.items)


class Boss(Hero):
    def __init__(self, hp):
        super().__init__(hp + 1)
        self.rage = 0

    def hit(self, other):
        self.rage += 1
        super().hit(other)
        other.box.put(self.rage)


class Team:
    def __init__(self, units):
        self.units = units
        self.leader = units[0]

    def drill(self):
        for one in self.units:
            one.hp += 1
"""

_STARTS = {
    "p": "Box(n, [1])",
    "a": "Hero(2)",
    "b": "Hero(n % 3)",
    "us": "[Hero(1), Hero(3)]",
    "t": "Team([Hero(4), Hero(0)])",
}
_SHOWN = {
    "p": "p",
    "a": "a.facts()",
    "b": "b.facts()",
    "us": "[u.facts() for u in us]",
    "t": "t.leader.facts(), [u.facts() for u in t.units]",
}
_VARIABLES = {"BOX": ["p", "given"], "UNIT": ["a", "b"], "UNITS": ["us"], "TEAM": ["t"]}
_VALUES = {
    "box_": """BOX; Box(n); unit_.box; copy.copy(box_); copy.deepcopy(box_); replace(box_, size=0);
        Box(0, box_.items); box_.put(5); box_ if n % 2 else box_; _same(box_)""",
    "unit_": """UNIT; UNIT; Hero(n); Hero(1, box_); Boss(n % 2); UNITS[0]; units_[-1];
        TEAM.leader; TEAM.units[n % 2]; UNIT.friend or unit_; unit_ if n > 1 else unit_;
        copy.copy(unit_); copy.deepcopy(unit_); max(units_, key=lambda u: u.hp); _same(unit_);
        next((u for u in units_ if u.hp > 1), unit_); {0: unit_, 1: unit_}[n % 2]""",
    "units_": """UNITS; TEAM.units; [unit_, unit_]; [unit_] * 2; units_ + units_; list(units_);
        [u for u in units_ if u.hp] + [unit_]; copy.deepcopy(units_); units_[::-1];
        sorted(units_, key=lambda u: u.hp); [Hero(k, box_) for k in range(2)]""",
    "team_": "TEAM; Team(units_); copy.copy(team_); copy.deepcopy(team_)",
}
_SHARING = """BOX = box_; UNIT = unit_; UNIT = unit_; UNITS = units_; TEAM = team_; UNIT.box = box_;
    UNIT.friend = unit_; UNITS.append(unit_); UNITS[0] = unit_; TEAM.leader = unit_;
    TEAM.units = units_; TEAM.units += units_; UNIT, UNIT = unit_, unit_; BOX.items = box_.items;
    UNIT.box, UNIT.box = box_, box_; for UNIT in units_: pass"""
_CHANGING = """BOX.put(9); box_.size += 1; box_.items.append(7); BOX.items += [8]; unit_.hp += 1;
    unit_.hit(unit_); UNIT.hit(UNIT); unit_.load += 1; TEAM.drill(); team_.drill();
    for u in units_: u.hp *= 2; for u in TEAM.units: UNIT.hit(u); UNITS.remove(unit_);
    n += unit_ is unit_; n += unit_ in units_; n += box_ == box_; n += box_ is box_;
    n += len({u: 0 for u in units_}); n += isinstance(unit_, Boss);
    n += getattr(unit_, 'rage', 5); n += BOX.items.pop(); UNIT.friend.hp += 1"""
_NESTING = [
    "if n > 1:\n{}",
    "if n % 2:\n{}\nelse:\n{}",
    "for _ in range(2):\n{}\n{}",
    "for i in range(3):\n{}\n    if i == n: break\n{}",
    "try:\n{}\n{}\nexcept _Stop as stop:\n    stop.culprit.hp += 10",
    "try:\n{}\n{}\nexcept (ValueError, IndexError, AttributeError):\n{}",
    "try:\n{}\nexcept Exception:\n    n += 1\nfinally:\n{}",
]


def program(name, seed):
    chance = random.Random(seed)

    def filled(choices, depth=1):
        options = [option.strip() for option in choices.split(";")]
        text = chance.choice(options if depth >= 0 else options[:1])
        text = re.sub(r"\b[a-z]+_\b", lambda m: f"({filled(_VALUES[m[0]], depth - 1)})", text)
        return re.sub(r"BOX|UNITS?|TEAM", lambda m: chance.choice(_VARIABLES[m[0]]), text)

    def statement(choices):
        if chance.random() < 0.65:
            return filled(choices)
        outer = chance.choice(_NESTING)
        inner = [filled(chance.choice([_SHARING, _CHANGING])) for _ in range(outer.count("{}"))]
        return outer.format(*(indent(line, "    ") for line in inner))

    statements = [statement(_SHARING) for _ in range(chance.randint(0, 2))]
    statements += [statement(_CHANGING) for _ in range(chance.randint(1 + (not statements), 2))]
    used = [one for one in _STARTS if re.search(rf"\b{one}\b", "\n".join(statements))]
    lines = [f"{variable} = {_STARTS[variable]}" for variable in used]
    shown = [_SHOWN[one] for one in used if chance.random() < 0.8]
    body = "\n".join([*lines, *statements, f"return n, {', '.join(shown)}"])
    text = f"def {name}(n: int, given: Box):\n{indent(body, '    ')}"
    for definition in reversed(_CLASSES.strip().split("\n\n\n")):
        if re.search(r"class (\w+)", definition)[1] in text:
            text = f"{definition}\n\n\n{text}"
    return text
