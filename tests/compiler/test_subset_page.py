"""docs/subset.md says what the compiler does."""

import ast
import re
from pathlib import Path

import pytest

from extract._compiler.inference.calls import FORMS
from extract._compiler.library import catalogue, prelude, table  # noqa: F401

PAGE, ARRAYS, CLASSES = (
    (Path(__file__).parents[2] / "docs" / name).read_text(encoding="utf-8")
    for name in ("subset.md", "arrays.md", "classes.md")
)
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE + CLASSES, re.DOTALL)


def translated():
    """Each function and method, by the module or the class that it belongs to."""
    names = [*table.FUNCTIONS, *prelude.FUNCTIONS, *FORMS, *table.CONSTANTS]
    dotted = [re.sub(r"^extract\.(?=[A-Z])", "", name).partition(".") for name in names]
    functions = {(owner, name) if name else ("builtins", owner) for owner, _, name in dotted}
    public = {(owner, name) for owner, name in functions if owner != "intrinsic"}
    members = {*table.METHODS, *prelude.METHODS, *table.ATTRIBUTES}
    return public | {(owner, name) for owner, name in members if not name.startswith("__")}


def test_the_table_lists_exactly_what_is_translated():
    sections = (page.split("## Functions and methods")[1].split("##")[0] for page in (PAGE, ARRAYS))
    rows = re.findall(r"^\| `([\w.]+)` \| (.*) \|$", "".join(sections), re.MULTILINE)
    listed = {(owner, name) for owner, names in rows for name in re.findall(r"`([\w.]+)`", names)}
    assert listed == translated()


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda text: text.split("(")[0][4:])
def test_an_example_is_accepted_or_refused_as_it_says(sources, example):
    path = sources.write("example.py", example)
    names = [node.name for node in ast.parse(example).body if isinstance(node, ast.FunctionDef)]
    lines = enumerate(example.splitlines(), 1)
    marked = {(n, mark[1]) for n, line in lines if (mark := re.search(r"# refused: (\S+)", line))}
    if marked:
        assert {(p.place.line, p.code) for p in sources.refusals(path, *names)} == marked
    else:
        assert sources.lean(sources.translate(path, *names)).ok


def test_every_code_of_a_refusal_is_explained():
    compiler = Path(table.__file__).parents[1]
    source = "".join(path.read_text(encoding="utf-8") for path in compiler.rglob("*.py"))
    codes = set(re.findall(r'(?:Refusal\(\s*|Problem\(.*, )"([\w-]+)"[,)]', source))
    section = PAGE.split("## What is refused")[1].split("##")[0]
    assert codes == set(re.findall(r"^\| `([\w-]+)`", section, re.MULTILINE))


def test_no_function_of_the_prelude_hides_another():
    names = [node.name for node in prelude.TREE.body if isinstance(node, ast.FunctionDef)]
    assert len(names) == len(set(names))
    assert not set(names) & set(table.FUNCTIONS)
