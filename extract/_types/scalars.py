"""`None`, bools and strings, which are their own data."""

from collections.abc import Iterable
from typing import Any

from .base import Argument, Basic, Constants, Data, Leeway
from .draws import Draws, Strategy, st
from .enumerations import Finite
from .expectations import Expectations
from .names import string
from .numbers import equals_number, unboxed
from .spelling import Spelling

_PLAIN_CHARACTERS = "abAX01 ,.-#"
# Cases that change length, digits and spaces beyond ASCII, a combining mark, an astral character.
_EDGE_CHARACTERS = "_+=()[]\"'\\\n\r\t\x00\x0b\x1c\x85\xa0\u2028éßİΣ²٣中\u0301😀"
_EDGE_TEXTS = ("", "a", "b", "aa", "aba", " ", "0", "-12", "+7", " 1_0 ", "1__0", "1.5", "a\r\nb")


class _None(Basic, Finite):
    members = (None,)

    def term(self, _data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return "()"


class _Bool(Basic, Finite):
    members = (False, True)

    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return str(data).lower()

    def equality(self, expected: Any, tests: Expectations) -> str:
        return equals_number("Number.int (Py.ofBool x')", expected, tests)

    def facts(self, term: str, samples: list[Data], spelling: Spelling) -> Iterable[str]:
        return [f"{term} = {spelling.term(samples[0], self)}"] * (len(set(samples)) == 1)

    def encode(self, value: Any, leeway: Leeway) -> Data:
        return super().encode(unboxed(value), leeway)

    def listing(self, _spelling: Spelling) -> str:
        return "Search.Listing.bool"

    def strategy(self, draws: Draws) -> Strategy:
        return st.booleans()


class _Str(Basic):
    def term(self, data: Data, _spelling: Spelling, _argument: Argument) -> str:
        return string(data)

    def equality(self, expected: Any, tests: Expectations) -> str:
        return tests.as_plain(expected, self)

    def encode(self, value: Any, leeway: Leeway) -> Data:
        return value if type(value) is str else super().encode(value, leeway)

    def near(self, constants: Constants) -> list[Data]:
        return list(constants.texts)

    def strategy(self, draws: Draws) -> Strategy:
        plain = st.text(_PLAIN_CHARACTERS, max_size=draws.size + 2)
        strange = st.text(_PLAIN_CHARACTERS + _EDGE_CHARACTERS, max_size=draws.size + 2)
        return plain | st.sampled_from(_EDGE_TEXTS) | strange

    def like(self, samples: list[Data], draws: Draws) -> Strategy:
        if not (letters := sorted(set("".join(samples)))):
            return super().like(samples, draws)
        longest = max(map(len, samples))
        return st.text(letters, max_size=longest) | st.sampled_from(samples)


NONE: Basic = _None("None", "Unit")
BOOL: Basic = _Bool("bool", "Bool")
STR: Basic = _Str("str", "Str")
# The type without values: the items of `[]`, or the result of a call that always raises.
NEVER = Basic("Never", "Empty")
