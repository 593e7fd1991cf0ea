"""Each translated function takes the arguments that Python's takes, and no others.

Many builtins do not know their own signatures, so those come from the typeshed that mypy ships.
"""

import ast
import builtins
import inspect
import pkgutil
import sys
from functools import cache
from pathlib import Path

import mypy
import pytest

from extract._compiler.library import catalogue, prelude, table  # noqa: F401

STUBS = Path(mypy.__file__).parent / "typeshed" / "stdlib"
HOMES = {
    **dict.fromkeys(("deque", "Counter", "defaultdict", "OrderedDict"), "collections."),
    **{"Fraction": "fractions.", "Random": "random.", "Pattern": "re.", "Match": "re."},
}
# The page on the subset lists these.
LEFT_OUT = {"print": {"file"}, "str": {"encoding", "errors"}, "copy.deepcopy": {"memo"}}


def signature(spec):
    """Of a definition's syntax, with neither annotations nor real defaults."""
    bare = ast.parse(f"def bare({ast.unparse(spec)}): pass")
    for node in ast.walk(bare):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.arguments):
            for defaults in (node.defaults, node.kw_defaults):
                defaults[:] = [one and ast.Constant(None) for one in defaults]
    made = {}
    exec(ast.unparse(bare), made)
    return inspect.signature(made["bare"])


def after(count, whole):
    return whole.replace(parameters=list(whole.parameters.values())[count:])


def statements(body):
    for node in body:
        if isinstance(node, ast.If):
            holds = eval(ast.unparse(node.test), {"sys": sys})
            yield from statements(node.body if holds else node.orelse)
        else:
            yield node


@cache
def stub(module):
    paths = (STUBS / f"{module}.pyi", STUBS / module / "__init__.pyi")
    return [one for path in paths if path.exists() for one in ast.parse(path.read_bytes()).body]


def named(body, name):
    return [node for node in statements(body) if getattr(node, "name", None) == name]


def stubbed_methods(owner, *names):
    """Typeshed leaves some of a container's methods to its abstract classes."""
    homes = [(one.__module__, one.__name__) for one in owner.__mro__]
    homes += [("typing", name) for name in ("MutableMapping", "MutableSequence", "Sequence")]
    for module, name in homes:
        for found in named(stub(module), name):
            if methods := next(filter(None, (named(found.body, one) for one in names)), None):
                return [
                    after("staticmethod" not in ast.unparse(one), signature(one.args))
                    for one in methods
                ]
    return []


def real_forms(dotted, is_method):
    if not hasattr(builtins, dotted.partition(".")[0]):
        thing, home = pkgutil.resolve_name(dotted), dotted
    else:
        thing = pkgutil.resolve_name(home := f"builtins.{dotted}")
    path, _, name = home.rpartition(".")
    try:
        return [after(is_method, inspect.signature(thing))]
    except ValueError:
        if isinstance(owner := pkgutil.resolve_name(path), type):
            return stubbed_methods(owner, name)
        if isinstance(thing, type):
            return stubbed_methods(thing, "__init__", "__new__")
        return [signature(one.args) for one in named(stub(path) + stub(f"_{path}"), name)]


def entries():
    for name, operation in table.FUNCTIONS.items():
        yield name, after(1, inspect.signature(operation)), False
    for name, node in prelude.FUNCTIONS.items():
        yield name, signature(node.args), False
    for (kind, name), operation in table.METHODS.items():
        yield f"{HOMES.get(kind, '')}{kind}.{name}", after(2, inspect.signature(operation)), True
    for (kind, name), node in prelude.METHODS.items():
        yield f"{HOMES.get(kind, '')}{kind}.{name}", after(1, signature(node.args)), True


def calls(form, left_out=()):
    """Each count of positional arguments, with the fewest keywords and with the most."""
    each = [one for one in form.parameters.values() if one.name not in left_out]
    each = [one for one in each if not one.name.startswith("_")]
    placed = [one for one in each if one.kind <= one.POSITIONAL_OR_KEYWORD]
    has_more = any(one.kind == one.VAR_POSITIONAL for one in each)
    for count in range(len(placed) + 1 + 2 * has_more):
        rest = [one for one in each if one not in placed[:count]]
        by_name = [p for p in rest if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
        for chosen in (by_name, [one for one in by_name if one.default is one.empty]):
            call = count, tuple(one.name for one in chosen)
            if takes(form, call):
                yield call


def takes(form, call):
    try:
        form.bind(*range(call[0]), **dict.fromkeys(call[1]))
    except TypeError:
        return False
    return True


def differences(name, ours, is_method):
    forms = real_forms(name, is_method)
    assert forms, name
    real = {call for form in forms for call in calls(form, LEFT_OUT.get(name, ()))}
    missing = {call for call in real if not takes(ours, call)}
    keywords = {word for _, words in calls(ours) for word in words}
    is_open = any(p.kind == p.VAR_KEYWORD for form in forms for p in form.parameters.values())
    invented = keywords - {word for _, words in real for word in words} if not is_open else set()
    return missing, invented


def test_each_takes_what_pythons_takes():
    ours = (
        "numpy",
        "ndarray",
        "np.",
        "intrinsic",
        "extract",
        "Screen",
        "Sprite",
        "ctx",
        "NamedTuple",
    )
    checked = [one for one in entries() if not one[0].startswith(ours) and "__" not in one[0]]
    # With three arguments it makes a class.
    checked = [one for one in checked if one[0] != "type"]
    assert len(checked) > 250
    found = {entry[0]: differences(*entry) for entry in checked}
    assert {name: pair for name, pair in found.items() if any(pair)} == {}


@pytest.mark.parametrize(
    ("ours", "expected"),
    [
        (lambda part, /: 0, ({(2, ()), (3, ())}, set())),
        (lambda part, /, start=0, end=0: 0, (set(), {"start", "end"})),
    ],
)
def test_a_missing_argument_is_found_and_an_invented_one(ours, expected):
    assert differences("str.count", inspect.signature(ours), True) == expected
