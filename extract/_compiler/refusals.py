"""How the compiler says no."""

import ast

from .._errors import Place

# What to call each kind of node that is never translated, and what to write in its place.
REWRITES = {
    "TryStar": ("`except*`", "use a plain `except`"),
    "Yield": ("the value of `yield`", "make it a statement of its own"),
    "YieldFrom": ("the value of `yield from`", "make it a statement of its own"),
    "With": ("`with`", "keep files and other resources out of translated code"),
    "Global": ("`global`", "take the value as a parameter, and return the new one"),
    "Import": ("an import in the middle of a function", "move it to the top of the file"),
    "ImportFrom": ("an import in the middle of a function", "move it to the top of the file"),
    "ClassDef": ("a class inside a function", "move it to the top level"),
    "Await": ("`await`", "make the function synchronous"),
    "Starred": ("`*` in this place", "write the items out"),
}


class Refusal(Exception):
    """A construct with no exact translation. The nearest node gives its place."""

    def __init__(self, code: str, cause: str, hint: str, node: ast.AST | None = None) -> None:
        super().__init__(cause)
        self.code, self.cause, self.hint, self.node = code, cause, hint, node
        self.module: object = None
        self.place: Place | None = None


class AlreadyRefused(Exception):
    """This depends on something that was refused, so saying more would be noise."""


def unsupported(what: str, hint: str, node: ast.AST | None = None) -> Refusal:
    return Refusal("unsupported", f"{what} is not translated", hint, node)


def mistyped(cause: str, hint: str, node: ast.AST | None = None) -> Refusal:
    return Refusal("type", cause, hint, node)


def order_dependent(what: str, node: ast.AST | None = None) -> Refusal:
    cause = f"{what} depends on the order of a set, which Python does not define"
    return Refusal("set-order", cause, "if any one order will do, use sorted(...)", node)
