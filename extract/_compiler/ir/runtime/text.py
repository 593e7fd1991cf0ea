"""Strings."""

from functools import cache

from ..primitive import Primitive

_VALUE = (ValueError,)
_TWO = "Str → Str → "
_PADDED = "Str → Int → Str → Str"

# By the name of the method, for those that take only strings.
METHODS = {
    **{
        name.lower(): Primitive(f"Py.{name}", "Str → Res Str")
        for name in ("upper", "lower", "swapCase", "capitalize", "title")
    },
    **{
        name.lower(): Primitive(f"Py.{name}", "Str → Res Bool")
        for name in ("isDigit", "isAlpha", "isAlnum", "isUpper", "isLower")
    },
    "isdecimal": Primitive("Py.isDigit", "Str → Res Bool"),
    "isnumeric": Primitive("Py.isDigit", "Str → Res Bool"),
    "casefold": Primitive("Py.lower", "Str → Res Str"),
    "isspace": Primitive("Py.isSpace", "Str → Bool"),
    "isascii": Primitive("Py.isAscii", "Str → Bool"),
    "removeprefix": Primitive("Py.removePrefix", _TWO + "Str"),
    "removesuffix": Primitive("Py.removeSuffix", _TWO + "Str"),
    "partition": Primitive("Py.partition", _TWO + "Res (Str × Str × Str)", _VALUE),
    "rpartition": Primitive("Py.rpartition", _TWO + "Res (Str × Str × Str)", _VALUE),
}
STRIPS = {name: Primitive(f"Py.{name}", _TWO + "Str") for name in ("strip", "lstrip", "rstrip")}
PADS = {name: Primitive(f"Py.{name}", _PADDED) for name in ("ljust", "rjust", "center")}
AFFIXES = {
    name.lower(): Primitive(f"Py.{name}", _TWO + "Bool") for name in ("startsWith", "endsWith")
}
CHARS = Primitive("Py.chars", "Str → List Str")
JOIN = Primitive("Py.join", "Str → List Str → Str")
HAS_PART = Primitive("Py.hasPart", _TWO + "Bool")
FIND = Primitive("Py.find", _TWO + "Int")
RFIND = Primitive("Py.rfind", _TWO + "Int")
COUNT = Primitive("Py.countParts", _TWO + "Int")
LINES = Primitive("Py.lines", "Str → List Str")
WINDOW = Primitive("Py.window", "Str → Option Int → Option Int → Option (Int × Str)")
FOUND = Primitive("Py.found", "Int → Res Int", _VALUE)
WHITESPACE = Primitive("Py.whitespace", "Str")
WORDS = Primitive("Py.words", "Str → List Str")
SOME_WORDS = Primitive("Py.someWords", "Str → Int → List Str")
SPLIT_AT = Primitive("Py.splitAt", _TWO + "Int → List Str")
SPLIT = Primitive("Py.split", _TWO + "Int → Res (List Str)", _VALUE)
RSPLIT = Primitive("Py.rsplit", _TWO + "Int → Res (List Str)", _VALUE)
REPLACE = Primitive("Py.replace", _TWO + "Str → Int → Str")
ZFILL = Primitive("Py.zfill", "Str → Int → Str")
ORD = Primitive("Py.ord", "Str → Res Int", (TypeError,))
CHR = Primitive("Py.chr", "Int → Res Str", (ValueError, OverflowError))
PARSE_INT = Primitive("Py.parseInt", "Str → Int → Res Int", _VALUE)
NUMERAL = Primitive("Py.numeral", "Int → Int → Str → Str")
DECIMAL = Primitive("Py.decimal", "Int → Res Str")
QUOTED = Primitive("Py.quoted", "Str → Res Str")
TUPLE_TEXT = Primitive("Py.tupleText", "List Str → Str")
FRACTION_TEXT = Primitive("Py.Fraction.text", "Rat → Res Str")
FORMAT_TEXT = Primitive("Py.Format.text", _TWO + "Res Str", _VALUE, module="Py.Format")
FORMAT_INT = Primitive("Py.Format.int", "Int → Str → Res Str", _VALUE, module="Py.Format")
FORMAT_NUMBER = Primitive(
    "Py.Decimals.format", "Number → Str → Res Str", (*_VALUE, OverflowError), module="Py.Decimals"
)
PARSE_FLOAT = Primitive("Py.Decimals.read", "Str → Res Float", _VALUE, module="Py.Decimals")

_MATCHES = "Py.Regex → Int → Str → Int → List (List (Int × Int))"
ANCHORED = Primitive("Py.Regex.anchored", _MATCHES, module="Py.Regex")
EVERY_MATCH = Primitive("Py.Regex.every", _MATCHES, module="Py.Regex")


@cache
def regex(lean: str) -> Primitive:
    """A value of `Py.Regex`, which takes no arguments."""
    return Primitive(lean, "Py.Regex", module="Py.Regex")
