"""Each primitive on collections, text and loops has a lemma that `simp` or `grind` will use."""

import re

import pytest

from extract._compiler.ir.primitive import Primitive
from extract._compiler.ir.runtime import arrays, lists, logic, loops, tables, text
from extract._induction.proofs import _LEMMAS
from extract._lean.checker import check_text
from extract._lean.runtime import runtime_files

# The constants that `simp` unfolds, and those in the statements of the lemmas in use.
QUERY = """
import Lean
import Extract.Py
import Extract.Py.Buckets
import Extract.Lemmas
{imports}
open Lean Meta
def Extract.Py.bare (xs : List Nat) := xs
run_meta do
  let (rules, known) := (← getSimpTheorems, (← getEnv).constants)
  let others := {others}
  let ours := fun name : Name => (`Extract).isPrefixOf name
  for name in rules.toUnfold.toList.filter ours do IO.println name
  for (name, found) in known.toList.filter (ours ·.1) do
    if rules.lemmaNames.contains (.decl name) || rules.lemmaNames.contains (.decl name false)
        || others.contains name.getString! then
      -- A definition's own equation says nothing of what it calls.
      if name.getString!.startsWith "eq_" && known.contains name.getPrefix
      then IO.println name.getPrefix
      else for used in found.type.getUsedConstants.filter ours do IO.println used
"""
# What a proof cannot see into. Taking one off this list takes a lemma; a new one needs a reason.
OPAQUE = {
    "it has no argument that could be given": "Py.unreachable",
    "Lean knows nothing of floats": "Py.Decimals.read",
}


def primitives_in(module):
    """Also those in tables, traversals and lenses."""
    pending, found = list(vars(module).values()), set()
    while pending:
        match one := pending.pop():
            case Primitive():
                found.add(one.lean.partition(" ")[0])
                pending.append(one.lens)
            case dict():
                pending += one.values() if "__name__" not in one else ()
            case _ if hasattr(one, "__dataclass_fields__") and not isinstance(one, type):
                pending += vars(one).values()
    return {name for name in found if name.startswith(("Py.", "Np."))}


@pytest.fixture(scope="module")
def covered():
    source = "".join(text for path, text in runtime_files().items() if "/Lemmas/" in path)
    names = re.findall(r"grind_pattern (\w+) |grind =\] theorem (\w+)|theorem (\w+_rule) ", source)
    others = [f'"{"".join(name)}"' for name in names]
    # Only the modules that a proof can come to import.
    imports = "\n".join(f"import Extract.{module}" for module in _LEMMAS)
    run = check_text(QUERY.lstrip().format(imports=imports, others=f"[{', '.join(others)}]"))
    assert run.ok, run.errors
    return {line.removeprefix("Extract.") for said in run.printed for line in said.split()}


def test_each_primitive_has_a_lemma(covered):
    modules = (lists, logic, loops, tables, text, arrays)
    extremes = {f"Py.{name}{by}" for name in ("least", "greatest") for by in ("", "By")}
    bare = extremes.union(*map(primitives_in, modules)) - covered
    assert bare == {name for names in OPAQUE.values() for name in names.split()}


def test_a_definition_without_one_is_noticed(covered):
    assert "Py.bare" not in covered
    assert {"Py.slice", "Py.dictSet", "Py.whileM", "Py.keys"} <= covered
