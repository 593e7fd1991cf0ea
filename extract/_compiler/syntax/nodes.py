"""What desugaring adds to Python's syntax, and how it builds nodes."""

import ast
import copy
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)

# No source can spell a name that begins so. It stands for a builtin that no global can hide.
BUILTIN = "$"
HOLDS = "intrinsic.holds"
IS_SEQUENCE = "intrinsic.is_sequence"
POSITIONAL = "intrinsic.positional"
PIECE = "intrinsic.piece"
HAS = "intrinsic.has"
SUPER = "intrinsic.super"
MADE = "intrinsic.made"
# A variable that holds a default, from the moment that its function is defined.
DEFAULT = "default"


class Inline(ast.expr):
    """A function that is defined in an expression: a lambda, or the body of a comprehension."""

    _fields = ("definition",)
    definition: ast.FunctionDef

    def __init__(self, definition: ast.FunctionDef | None = None) -> None:
        # Copying a node makes an empty one first.
        vars(self).update({"definition": definition} if definition else {})


class Clause(ast.For):
    """A `for` of a comprehension."""


class Cases(ast.If):
    """The first `if` of a chain that came from `match`. All its tests are about `subject`."""

    _fields = (*ast.If._fields, "subject")
    subject: ast.expr


def at(place: ast.AST, node: Node) -> Node:
    return ast.copy_location(node, place)


def read(place: ast.AST, name: str) -> ast.Name:
    return at(place, ast.Name(name, ast.Load()))


def assignment(place: ast.AST, name: str, value: ast.expr) -> ast.stmt:
    return at(place, ast.Assign([at(place, ast.Name(name, ast.Store()))], value))


def builtin(place: ast.AST, name: str, *arguments: ast.expr) -> ast.expr:
    return at(place, ast.Call(read(place, BUILTIN + name), list(arguments), []))


def bound(place: ast.AST, name: str, value: ast.expr) -> ast.expr:
    """A test that assigns, and is true."""
    target = at(place, ast.Name(name, ast.Store()))
    return builtin(place, HOLDS, at(place, ast.NamedExpr(target, value)))


def function(
    place: ast.AST, name: str, spec: ast.arguments, body: list[ast.stmt]
) -> ast.FunctionDef:
    node = ast.parse("def f(): pass").body[0]
    assert isinstance(node, ast.FunctionDef)
    node.name, node.args, node.body = name, spec, body
    return at(place, node)


def taking(*names: str) -> ast.arguments:
    return ast.arguments([], [ast.arg(name) for name in names], None, [], [], None, [])


def shown(node: ast.FunctionDef) -> str:
    """As Python, with each inline function written out after it."""
    definitions = [copy.deepcopy(node)]

    class Plain(ast.NodeTransformer):
        def visit_Inline(self, inline: Inline) -> ast.expr:
            inline.definition.name += str(len(definitions))
            definitions.append(inline.definition)
            return ast.Name(inline.definition.name)

        def visit_Clause(self, clause: Clause) -> ast.AST:
            return self.generic_visit(ast.For(clause.target, clause.iter, clause.body, []))

        def visit_Cases(self, cases: Cases) -> ast.AST:
            return self.generic_visit(ast.If(cases.test, cases.body, cases.orelse))

    return "\n".join(ast.unparse(ast.fix_missing_locations(Plain().visit(d))) for d in definitions)
