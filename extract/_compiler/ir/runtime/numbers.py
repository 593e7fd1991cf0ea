"""Integers, floats, fractions, and numbers of mixed kind."""

from .... import _types as t
from ..primitive import Primitive

_INTS, _FLOATS, _RATS = "Int → Int → ", "Float → Float → ", "Rat → Rat → "
_NUMBERS = "Number → Number → "
_ZERO, _LARGE, _VALUE = (ZeroDivisionError,), (OverflowError,), (ValueError,)

ADD = Primitive("+", _INTS + "Int", commutes="+")
SUB = Primitive("-", _INTS + "Int", commutes="+")
MUL = Primitive("*", _INTS + "Int", commutes="*")
# These two are Python's for a positive divisor, and the next two for any but 0.
DIV = Primitive("/", _INTS + "Int")
MOD = Primitive("%", _INTS + "Int")
SIGNED_DIV = Primitive("Int.fdiv", _INTS + "Int")
SIGNED_MOD = Primitive("Int.fmod", _INTS + "Int")
FLOOR_DIV = Primitive("Py.floorDiv", _INTS + "Res Int", _ZERO)
FLOOR_MOD = Primitive("Py.floorMod", _INTS + "Res Int", _ZERO)
POWER = Primitive("Py.power", _INTS + "Int")
CHECKED_POWER = Primitive("Py.checkedPower", _INTS + "Res Int", _ZERO)
POWER_MOD = Primitive("Py.powerMod", _INTS + "Int → Res Int", _VALUE)
BIT_AND = Primitive("Py.bitAnd", _INTS + "Int", commutes="&")
BIT_OR = Primitive("Py.bitOr", _INTS + "Int", commutes="|")
BIT_XOR = Primitive("Py.bitXor", _INTS + "Int", commutes="^")
BIT_NOT = Primitive("Py.bitNot", "Int → Int")
SHIFT_LEFT = Primitive("Py.shiftLeft", _INTS + "Int")
SHIFT_RIGHT = Primitive("Py.shiftRight", _INTS + "Int")
BITWISE = (BIT_AND, BIT_OR, BIT_XOR, BIT_NOT, SHIFT_LEFT, SHIFT_RIGHT)
BIT_LENGTH = Primitive("Py.bitLength", "Int → Int")
BIT_COUNT = Primitive("Py.bitCount", "Int → Int")
MIN = Primitive("Py.min", _INTS + "Int", commutes="min")
MAX = Primitive("Py.max", _INTS + "Int", commutes="max")
GCD = Primitive("Py.gcd", _INTS + "Int")
LCM = Primitive("Py.lcm", _INTS + "Int")
ISQRT = Primitive("Py.isqrt", "Int → Res Int", _VALUE)
FACTORIAL = Primitive("Py.factorial", "Int → Res Int", _VALUE)
COMB = Primitive("Py.comb", _INTS + "Res Int", _VALUE)
OF_BOOL = Primitive("Py.ofBool", "Bool → Int")
ORDERS = {sign: Primitive(sign, _INTS + "Bool") for sign in "<≤>≥"}
UNBOUNDED = Primitive("Between.val", "Between → Int")
BOUNDED = Primitive("Between.check", _INTS + "Int → Res Between")

QUOTIENT = Primitive("Py.Real.quotient", _INTS + "Res Float", _ZERO + _LARGE)
FLOAT_DIV = Primitive("Float.div", _FLOATS + "Float")
FRACTION_DIV = Primitive("Py.Fraction.quotient", _RATS + "Rat")
FRACTION_POWER = Primitive("Py.Fraction.power", "Rat → Int → Res Rat", _ZERO)
ARITHMETIC = {
    t.FLOAT: {
        "+": Primitive("Float.add", _FLOATS + "Float"),
        "-": Primitive("Float.sub", _FLOATS + "Float"),
        "*": Primitive("Float.mul", _FLOATS + "Float"),
        "/": Primitive("Py.Real.div", _FLOATS + "Res Float", _ZERO),
        "//": Primitive("Py.Real.floorDiv", _FLOATS + "Res Float", _ZERO),
        "%": Primitive("Py.Real.mod", _FLOATS + "Res Float", _ZERO),
    },
    t.FRACTION: {
        "+": Primitive("Py.Fraction.add", _RATS + "Rat", commutes="+"),
        "-": Primitive("Py.Fraction.sub", _RATS + "Rat", commutes="+"),
        "*": Primitive("Py.Fraction.mul", _RATS + "Rat", commutes="*"),
        "/": Primitive("Py.Fraction.div", _RATS + "Res Rat", _ZERO),
        "//": Primitive("Py.Fraction.floorDiv", _RATS + "Res Int", _ZERO),
        "%": Primitive("Py.Fraction.mod", _RATS + "Res Rat", _ZERO),
    },
    t.NUMBER: {
        "+": Primitive("Number.add", _NUMBERS + "Res Number", _LARGE),
        "-": Primitive("Number.sub", _NUMBERS + "Res Number", _LARGE),
        "*": Primitive("Number.mul", _NUMBERS + "Res Number", _LARGE),
        "/": Primitive("Number.div", _NUMBERS + "Res Number", _ZERO + _LARGE),
        "//": Primitive("Number.floorDiv", _NUMBERS + "Res Number", _ZERO + _LARGE),
        "%": Primitive("Number.mod", _NUMBERS + "Res Number", _ZERO + _LARGE),
    },
}
COMPARISONS = {
    t.FLOAT: {
        "<": Primitive("Float.lt", _FLOATS + "Bool"),
        "≤": Primitive("Float.le", _FLOATS + "Bool"),
        "==": Primitive("Float.beq", _FLOATS + "Bool"),
    },
    t.FRACTION: {
        "<": Primitive("Py.Fraction.lt", _RATS + "Bool"),
        "≤": Primitive("Py.Fraction.le", _RATS + "Bool"),
    },
    t.NUMBER: {
        "<": Primitive("Number.lt", _NUMBERS + "Bool"),
        "≤": Primitive("Number.le", _NUMBERS + "Bool"),
        "==": Primitive("Number.eq", _NUMBERS + "Bool"),
    },
}
NEGATIONS: dict[t.Type, Primitive] = {
    t.INT: Primitive("neg", "Int → Int"),
    t.FLOAT: Primitive("Float.neg", "Float → Float"),
    t.FRACTION: Primitive("Py.Fraction.neg", "Rat → Rat"),
    t.NUMBER: Primitive("Number.neg", "Number → Number"),
}
ABSOLUTES: dict[t.Type, Primitive] = {
    t.INT: Primitive("Py.abs", "Int → Int"),
    t.FLOAT: Primitive("Float.abs", "Float → Float"),
    t.FRACTION: Primitive("Py.Fraction.abs", "Rat → Rat"),
    t.NUMBER: Primitive("Number.abs", "Number → Number"),
}
TO_FLOAT: dict[t.Type, Primitive] = {
    t.INT: Primitive("Py.Real.ofInt", "Int → Res Float", _LARGE),
    t.FRACTION: Primitive("Py.Real.ofFraction", "Rat → Res Float", _LARGE),
    t.NUMBER: Primitive("Number.toFloat", "Number → Res Float", _LARGE),
}
TO_NUMBER: dict[t.Type, Primitive] = {
    t.INT: Primitive("Number.int", "Int → Number"),
    t.FLOAT: Primitive("Number.float", "Float → Number"),
    t.FRACTION: Primitive("Number.fraction", "Rat → Number"),
}
FROM_NUMBER: dict[t.Type, Primitive] = {
    t.INT: Primitive("Number.asInt", "Number → Res Int"),
    t.FLOAT: Primitive("Number.asFloat", "Number → Res Float"),
    t.FRACTION: Primitive("Number.asFraction", "Number → Res Rat"),
}
IS_KIND: dict[t.Type, Primitive] = {
    t.INT: Primitive("Number.isInt", "Number → Bool"),
    t.FLOAT: Primitive("Number.isFloat", "Number → Bool"),
    t.FRACTION: Primitive("Number.isFraction", "Number → Bool"),
}
WHOLES = {
    name: Primitive(f"Py.Fraction.{name}", "Rat → Int")
    for name in ("floor", "ceil", "trunc", "round", "numerator", "denominator")
}
# Each of those on a quotient of integers.
WHOLE_QUOTIENTS = {
    WHOLES[name]: Primitive(
        f"Py.Real.{name}Quotient", _INTS + "Res Int", _ZERO + _LARGE, module="Py.Numbers"
    )
    for name in ("floor", "ceil", "trunc", "round")
}
FLOAT_TESTS = {
    "isnan": Primitive("Float.isNaN", "Float → Bool"),
    "isinf": Primitive("Float.isInf", "Float → Bool"),
    "isfinite": Primitive("Float.isFinite", "Float → Bool"),
}
FRACTION_OF_INT = Primitive("Py.Fraction.ofInt", "Int → Rat")
EXACT = Primitive("Number.exact", "Number → Res Rat", _LARGE + _VALUE)
NUMBER_KEY = Primitive("Number.key", "Number → Res (Int × Rat)")
NUMBER_SUM = Primitive("Number.sum", "Int → List Number → Number → Res Number", _LARGE)
ROUND_FLOAT = Primitive("Py.Real.roundTo", "Float → Int → Res Float", _LARGE)
ROUND_NUMBER = Primitive("Number.roundTo", "Int → Number → Res Number", _LARGE)
ROUND_FRACTION = Primitive("Py.Fraction.roundTo", "Rat → Int → Rat")
SQRT = Primitive("Py.Real.sqrt", "Float → Res Float", _VALUE)
COPY_SIGN = Primitive("Py.Real.copySign", _FLOATS + "Res Float")
IS_INTEGER = Primitive("Py.Real.isInteger", "Float → Bool")
