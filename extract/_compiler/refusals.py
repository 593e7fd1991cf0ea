"""How the compiler says no."""

import ast


class Refusal(Exception):
    """A construct with no exact translation. The nearest statement or expression gives its place."""

    def __init__(self, code: str, cause: str, hint: str, node: ast.AST | None = None) -> None:
        super().__init__(cause)
        self.code, self.cause, self.hint, self.node = code, cause, hint, node
        self.module: object = None


class AlreadyRefused(Exception):
    """This depends on something that was refused, so saying more would be noise."""


def unsupported(what: str, hint: str, node: ast.AST | None = None) -> Refusal:
    return Refusal("unsupported", f"{what} is not translated", hint, node)


def mistyped(cause: str, hint: str, node: ast.AST | None = None) -> Refusal:
    return Refusal("type", cause, hint, node)


def order_dependent(what: str, node: ast.AST | None = None) -> Refusal:
    cause = f"{what} depends on the order of a set, which Python does not define"
    return Refusal("set-order", cause, "put the set in order first, with sorted(...)", node)
