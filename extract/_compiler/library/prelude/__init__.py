"""The part of the library that is written in Python, a file to a topic.

The files are never imported. They are joined into one module, which is translated like a user's.
A function takes the place of one of Python's by a decorator, `@intrinsic.function("heapq.merge")`
or `@intrinsic.method("deque", "rotate")`; the others serve those, or `Emitter.prelude`.
They may call the functions of `intrinsic`, which are entered in the library's table.
"""

import ast
from pathlib import Path

PATH = Path(__file__).parent
TEXT = "".join(path.read_text(encoding="utf-8") for path in sorted(PATH.glob("[!_]*.py")))
TREE = ast.parse(TEXT)
DEFINITIONS = {node.name: node for node in TREE.body if isinstance(node, ast.FunctionDef)}
FUNCTIONS: dict[str, ast.FunctionDef] = {}
METHODS: dict[tuple[str, str], ast.FunctionDef] = {}

for _node in DEFINITIONS.values():
    while _node.decorator_list:
        match _node.decorator_list.pop():
            case ast.Call(_, [ast.Constant(str(_name))]):
                FUNCTIONS[_name] = _node
            case ast.Call(_, [ast.Constant(str(_kinds)), ast.Constant(str(_name))]):
                METHODS |= {(kind, _name): _node for kind in _kinds.split()}
