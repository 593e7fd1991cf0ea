"""What each pass of the compiler makes of a function."""

import ast

from extract._compiler.ir.dump import dump
from extract._compiler.program import Compiler
from extract._compiler.syntax.desugar import desugared
from extract._compiler.syntax.nodes import shown

from .subjects import check_types


def after_each_pass(path, name):
    """By the name of the pass. Of one that runs again and again, the first run."""
    body = ast.parse(path.read_text(encoding="utf-8")).body
    (written,) = (node for node in body if getattr(node, "name", None) == name)
    texts = {"source": ast.unparse(written), "desugar": shown(desugared(written))}

    def observe(title, definitions):
        check_types(title, definitions)
        texts.setdefault(title, dump(definitions))

    compiler = Compiler(path.parent, search=[path.parent])
    compiler.function(path, name, [*compiler.parameters(path, name).values()])
    compiler.finish(observe=observe)
    return texts
