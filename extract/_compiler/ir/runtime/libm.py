"""Powers, logarithms and angles. Each gives the floats that the platform's library may give."""

from ..primitive import Primitive

_ZERO, _LARGE, _VALUE = (ZeroDivisionError,), (OverflowError,), (ValueError,)


def _of(name: str, takes: str, raises: tuple[type[Exception], ...] = ()) -> Primitive:
    return Primitive(f"Py.Libm.{name}", f"{takes} → Res (List Float)", raises, module="Py.Libm")


AGREED = Primitive("Py.Libm.agreed", "[Same a] List a → Res a", only_doubts=True, module="Py.Libm")
POWER = _of("power", "Float → Float", _ZERO + _LARGE)
NUMBER_POWER = Primitive(
    "Py.Libm.numberPower", "Number → Number → Res (List Number)", _ZERO + _LARGE, module="Py.Libm"
)
OF_ONE = {
    "exp": _of("exp", "Float", _LARGE),
    "atan": _of("atan", "Float"),
    **{name: _of(name, "Float", _VALUE) for name in ("sin", "cos", "tan", "asin", "acos")},
}
OF_TWO = {
    "pow": _of("pow", "Float → Float", _VALUE + _LARGE),
    "atan2": _of("atan2", "Float → Float"),
}
LOGARITHMS = {name: _of(name, "Number", _VALUE) for name in ("log", "log2", "log10")}
LOG_TO = _of("logTo", "Number → Number", _VALUE + _ZERO)
HYPOT = _of("hypot", "List Float")
FSUM = Primitive("Py.Libm.fsum", "List Float → Res Float", order="ignores", module="Py.Libm")
FMOD = Primitive("Py.Libm.fmod", "Float → Float → Res Float", _VALUE, module="Py.Libm")
