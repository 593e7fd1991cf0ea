"""A type that is described in one place reaches every stage."""

from dataclasses import dataclass

import pytest
from hypothesis import find

from extract import _types as t
from extract._lean.checker import check_text
from extract._proof.theorems import lean_module
from extract._types.base import Infinite, ValueMismatch, to_data
from extract._types.draws import Draws, st
from extract._types.names import Pool
from extract._types.rows import Column
from extract._types.spelling import Spelling
from extract._types.tables import Tables


@dataclass(frozen=True)
class Byte(t.Type):
    lean = "Nat"

    def __str__(self):
        return "byte"

    def term(self, data, spelling, argument):
        return f"nat_lit {data}"

    def encode(self, value, leeway):
        if type(value) is not bytes or len(value) != 1:
            raise self.mismatch(value)
        return value[0]

    def validate(self, data):
        return t.Bounded(0, 255).validate(data)

    def rebuild(self, data, find_class):
        return bytes([data])

    def strategy(self, draws):
        return st.integers(0, 255)


HOLDER = t.Dict(t.INT, t.Optional(t.Set(Byte())))
VALUE, DATA = {1: {b"b", b"a"}, -2: None}, [[1, [[97, 98]]], [-2, None]]


def test_it_is_data_inside_other_types():
    assert to_data(VALUE, HOLDER) == DATA == HOLDER.validate(DATA)
    assert HOLDER.rebuild(DATA, None) == VALUE
    assert find(Draws().data(t.Set(Byte())), lambda data: len(data) == 2) == [0, 1]
    with pytest.raises(ValueMismatch, match=r"\[0\]\[1\]\[0\]: expected byte, found str"):
        to_data({1: {"a"}}, HOLDER)
    with pytest.raises(Infinite, match=r"action\[1\]"):
        t.Tuple((t.BOOL, Byte())).count("action")


def test_the_kernel_unpacks_it():
    tables = Tables(Spelling(Pool(), {}))
    packed = HOLDER.unpacked(Column(str(HOLDER.code(DATA, tables))), tables)
    checks = [
        f"example : {packed} = {tables.spelling.term(data, HOLDER)} := by decide +kernel"
        for data in (DATA, DATA[::-1])
    ]
    imports = ["Extract.Py", "Extract.Replay.Tables"]
    text = lean_module(imports, "", [*tables.definitions, *checks], namespace="T", opens="Extract")
    (error,) = check_text(text).errors
    assert text.splitlines()[error.line - 1] == checks[1]
