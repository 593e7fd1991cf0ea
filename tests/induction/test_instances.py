from extract._compiler.program import Compiler
from extract._induction.instances import type_instances
from extract._lean.checker import check_text

SOURCE = """
from dataclasses import dataclass
from enum import Enum
from typing import Annotated
from extract import Between

class Colour(Enum):
    RED = 1
    BLUE = 2

@dataclass(frozen=True)
class Cell:
    x: Annotated[int, Between(-2, 9)]
    colour: Colour
    name: str | None

@dataclass(frozen=True)
class Gap:
    pass

def first(cells: list[Cell | Gap], others: frozenset[Cell | Gap]) -> bool:
    return cells[0] in others | {cells[0]}
"""


def test_the_library_applies_to_lists_and_sets_of_a_models_own_types(folder):
    path = folder.write("cells.py", SOURCE)
    compiler = Compiler(folder.root)
    compiler.function(path, "first", list(compiler.parameters(path, "first").values()))
    translation = compiler.finish()
    theorem = (
        "example (cells others) (h : 0 < cells.length) : first cells others = .ok true := by\n"
        "  simp [first]; omega\n"
    )
    heading = "import Extract.Py.Notation\nimport Extract.Lemmas\nopen Extract\n" + translation.text
    assert not check_text(heading + type_instances(translation) + theorem).errors
