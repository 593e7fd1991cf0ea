"""The modules of the runtime that a translation's types need."""

from ... import _types as t
from ..._types import Type


def runtime_imports(types: set[Type], draws: bool) -> list[str]:
    inside = {inner for type_ in types for inner in t.within(type_)}
    parts = [
        "Py.Notation",
        "Py.Tables",
        "Py.Numbers" if inside & {t.FLOAT, t.FRACTION, t.NUMBER, t.NP_FLOAT} else "Py.Str",
    ]
    tables = (inner for inner in inside if isinstance(inner, t.Ref | t.Table))
    parts += ["Py.Store"] * any(t.parts(table) != (t.DICE,) for table in tables)
    return [f"Extract.{part}" for part in parts + ["Drawing"] * draws]
