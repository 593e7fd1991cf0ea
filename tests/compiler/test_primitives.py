"""Lean confirms what the compiler takes for granted about each primitive."""

import pkgutil
from importlib import import_module

from extract._compiler.ir import runtime
from extract._compiler.ir.primitive import ALL, Primitive
from extract._lean.checker import check_text

for module in pkgutil.iter_modules(runtime.__path__):
    import_module(f"{runtime.__name__}.{module.name}")

# Compiling makes more, which are right only at the types that they are made for.
LISTED = list(ALL)
# Their Lean types take the bounds as arguments, which a signature cannot say.
DEPENDENT = {"Between.val", "Between.check"}
PREFIX = {"!": "(!·)", "neg": "(-·)"}


def spelled(shape):
    match shape:
        case ("Fun", *parts):
            return f"({' → '.join(map(spelled, parts))})"
        case ("×", first, second):
            return f"({spelled(first)} × {spelled(second)})"
        case tuple():
            return f"({' '.join(map(spelled, shape))})"
    return shape


def confirmation(primitive):
    instances = "".join(primitive.signature.rpartition("]")[:2])
    result = ("Res", primitive.result) if primitive.fails else primitive.result
    name = primitive.lean
    term = PREFIX.get(name) or (name if name[0].isalpha() else f"(· {name} ·)")
    type_ = spelled(("Fun", *primitive.parameters, result))
    return f"noncomputable example {{a b k v s r : Type}} {instances} : {type_} := {term}\n"


def confirmed(primitives):
    examples = "".join(map(confirmation, primitives))
    modules = sorted({"Py", "Drawing", *(one.module or "Py" for one in primitives)})
    imports = "".join(f"import Extract.{module}\n" for module in modules)
    return check_text(f"{imports}open Extract Py Py.Notation\n{examples}")


def test_each_has_the_type_that_it_is_said_to_have():
    named = [one for one in LISTED if one.lean and one.lean not in DEPENDENT]
    assert len(named) > 200
    run = confirmed(named)
    assert run.ok, [message.text for message in run.errors]


def test_those_of_leans_own_library_are_in_the_part_that_every_model_has():
    ours = ("Py.", "Np.", "Screen.", "Sprite.", "Between.", "Number.")
    theirs = [one for one in LISTED if one.lean and not (one.module or one.lean.startswith(ours))]
    examples = "".join(map(confirmation, theirs))
    heading = (
        "prelude\nimport Extract.Py.Notation\nimport Extract.Py.Store\nopen Extract Py Notation"
    )
    (error,) = check_text(f"{heading}\n{examples}#check IO.println").errors
    assert "IO.println" in error.text


def test_a_signature_that_hides_a_failure_is_rejected():
    wrong = Primitive("Py.isqrt", "Int → Int")
    ALL.remove(wrong)
    (error,) = confirmed([wrong]).errors
    assert "mismatch" in error.text


def test_only_one_that_can_fail_raises():
    assert all(one.fails for one in ALL if one.raises)
