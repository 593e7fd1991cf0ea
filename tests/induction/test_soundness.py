"""The premise of a law about arrays holds of those that Python has, and of no others."""

import numpy as np

from extract import _types as t
from extract._compiler.program import Compiler
from extract._induction.proofs import lemma_modules
from extract._induction.soundness import soundness
from extract._lean.checker import check_text
from extract._types.base import to_data
from extract._types.names import Pool
from extract._types.spelling import Spelling

ARRAYS = [
    np.array([[1, -128], [127, 0]], np.int8),
    np.array([0, 255], np.uint8),
    np.array([[[True], [False]]]),
    np.array([[-(2**63), 2**63 - 1]]),
    np.arange(140, dtype=np.int16).reshape(2, 70),
    np.zeros((0, 3), int),
]
# A stray bit, a wrong height, a boolean that is 2, and wide lanes for a small value.
BROKEN = [
    "⟨17, [1], 1, 1, 8, 256⟩",
    "⟨17, [2, 1], 1, 1, 8, 0⟩",
    "⟨2, [1], 1, 1, 8, 2⟩",
    "⟨129, [1], 1, 1, 72, 1⟩",
]


def test_the_premise_is_true_of_real_arrays_alone():
    spelling = Spelling(Pool(), {})
    held = t.Tuple((t.INT, t.Sequence(t.Optional(t.ARRAY))))
    real = [spelling.term(to_data(one, t.ARRAY), t.ARRAY) for one in ARRAYS]

    def decided(arrays, truth):
        term = f"((0, [{', '.join(f'some ({one})' for one in arrays)}]) : {spelling.type(held)})"
        premise = " ∧ ".join(soundness(held, term, spelling))
        return f"example : decide ({premise}) = {truth} := by decide +kernel\n"

    lines = [decided(real, "true"), *(decided([one], "false") for one in BROKEN)]
    run = check_text("import Extract.Lemmas.Arrays\nopen Extract\n" + "".join(lines))
    assert run.ok, run.errors


def test_only_the_lemmas_of_the_primitives_in_use_are_imported(folder):
    path = folder.write("text.py", "def plain(n): return [n + 1]\ndef text(n): return str(n)\n")

    def modules(name):
        compiler = Compiler(folder.root)
        compiler.function(path, name, [t.INT])
        return lemma_modules(compiler.finish().declarations)

    assert (modules("plain"), modules("text")) == ((), ("Extract.Lemmas.Numerals",))
