"""How much of other people's Python is translated: `python bench/corpus.py FOLDER_OR_FILE`.

A folder is read by its doctests, a `.jsonl.gz` file as HumanEval, and a `.json` file as MBPP. A
function counts if an example calls it with literals, and its file does no input or output. For
BARC's `seeds`, which are always run, see `grid_programs.py`. Keep the code outside this checkout,
and read it first: `--confirm` runs it.
"""

import argparse
import ast
import doctest
import gzip
import json
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import grid_programs

from extract import ExtractError
from extract._contracts.contract import Contract
from extract._contracts.fixtures import Call, Fixture
from extract._contracts.judge import Effort, judge
from extract._contracts.translation import translate_calls
from extract._contracts.verdicts import DISAGREEMENT

MOST_CALLS = 6
PURE_MODULES = re.compile(
    "__future__|abc|array|bisect|cmath|collections|copy|dataclasses|decimal|doctest|enum|fractions"
    "|functools|heapq|itertools|math|numbers|operator|re|statistics|string|typing"
)
IMPURE_NAMES = {"input", "open", "print", "eval", "exec"}


@dataclass(frozen=True)
class Subject:
    path: Path
    function: str
    calls: tuple[Call, ...]

    def __str__(self) -> str:
        return f"{self.path.parent.name}.{self.function}"


def literal_calls(examples: str, function: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(examples)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == function:
            with suppress(ValueError, TypeError):
                named = {one.arg or "": ast.literal_eval(one.value) for one in node.keywords}
                yield Call((*map(ast.literal_eval, node.args), *named.values()), tuple(named))


def doctest_calls(function: ast.FunctionDef) -> Iterator[Call]:
    """Not those that show a failure, since most pass a value of the wrong type on purpose."""
    with suppress(ValueError, SyntaxError):
        for example in doctest.DocTestParser().get_examples(ast.get_docstring(function) or ""):
            if not example.exc_msg:
                yield from literal_calls(example.source, function.name)


def is_pure(tree: ast.Module, function: ast.FunctionDef) -> bool:
    kept = [one for one in tree.body if "__name__" not in ast.unparse(getattr(one, "test", one))]
    nodes = [node for statement in kept for node in ast.walk(statement)]
    modules = [one.name for node in nodes if isinstance(node, ast.Import) for one in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    names = {getattr(node, "id", None) for node in ast.walk(function)}
    packages = (name.partition(".")[0] for name in modules)
    return not names & IMPURE_NAMES and all(map(PURE_MODULES.fullmatch, packages))


def programs(source: Path) -> Iterator[tuple[str, str, str | None]]:
    """Each one's name and text, and its tests unless those are doctests."""
    if source.is_dir():
        for path in sorted(source.rglob("*.py")):
            yield str(path.relative_to(source).with_suffix("")), path.read_text("utf-8"), None
    elif source.suffix == ".gz":
        for task in map(json.loads, gzip.decompress(source.read_bytes()).splitlines()):
            tests = task["test"].replace("candidate", task["entry_point"])
            yield task["task_id"], task["prompt"] + task["canonical_solution"], tests
    else:
        for task in json.loads(source.read_bytes()):
            yield f"task_{task['task_id']}", task["code"], "\n".join(task["test_list"])


def subjects(source: Path, folder: Path) -> Iterator[Subject]:
    """Each program gets a folder of its own, so that no neighbour hides a standard module."""
    if (source / "common.py").exists():
        for path, grids in grid_programs.seeds(source, folder):
            yield Subject(path, "main", tuple(Call((grid,), ()) for grid in grids))
        return
    for name, text, tests in programs(source):
        path = folder / re.sub(r"\W", "_", name) / "program.py"
        path.parent.mkdir()
        path.write_text(text, encoding="utf-8")
        with suppress(SyntaxError):
            tree = ast.parse(text)
            for node in {n.name: n for n in tree.body if isinstance(n, ast.FunctionDef)}.values():
                calls = [*(literal_calls(tests, node.name) if tests else doctest_calls(node))]
                if calls and is_pure(tree, node):
                    yield Subject(path, node.name, tuple(calls[:MOST_CALLS]))


def refusal(subject: Subject) -> str | None:
    try:
        translate_calls(subject.path, subject.function, subject.calls, from_json=False)
    except ExtractError as error:
        return error.problems[0].cause
    except Exception as error:  # One crash must not hide the other results.
        return f"CRASH {error!r}"
    return None


def confirmed(subject: Subject) -> Counter[str]:
    """A fixture that expects nothing fails, by a theorem that states CPython's result."""
    fixtures = tuple(Fixture(None, call, None, from_json=False) for call in subject.calls)
    (found,) = judge(Contract(subject.function, (subject.path,), fixtures), Effort(2, 0, 0))
    wrong = [
        problem for problem in found.problems if problem.code in (DISAGREEMENT, "bad-translation")
    ]
    for problem in wrong:
        print(f"WRONG {subject}: {problem.cause}", flush=True)
    decided = found.count("passed") + found.count("failed")
    left = len(fixtures) - decided - len(wrong)
    if left and found.problems:
        print(f"OPEN {subject}, {left} of {len(fixtures)}: {found.problems[0].cause}", flush=True)
    return Counter(confirmed=decided, wrong=len(wrong), open=left, whole=decided == len(fixtures))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--confirm", type=int, default=0, help="functions to put to the kernel")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--refused", type=Path, help="lists them; if it exists, tries only those")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(options.jobs) as pool:
        found = list(subjects(options.source, Path(folder).resolve()))
        if options.refused and options.refused.exists():
            wanted = set(options.refused.read_text(encoding="utf-8").split())
            found = [one for one in found if str(one) in wanted]
        by_cause = defaultdict[str | None, list[Subject]](list)
        for subject, cause in zip(found, pool.map(refusal, found), strict=True):
            by_cause[cause].append(subject)
        accepted = by_cause.pop(None, [])
        for cause, refused in sorted(by_cause.items(), key=lambda entry: -len(entry[1])):
            print(f"{len(refused):4} {cause}\n       {' '.join(map(str, refused))}")
        if options.refused:
            names = (f"{one}\n" for refused in by_cause.values() for one in refused)
            options.refused.write_text("".join(names), encoding="utf-8")
        share = len(accepted) / max(len(found), 1)
        print(f"{len(accepted)} of {len(found)} translated: {share:.1%}", flush=True)
        sample = random.Random(options.seed).sample(accepted, min(options.confirm, len(accepted)))
        calls = sum(pool.map(confirmed, sample), Counter[str]())
    if sample:
        print(
            f"calls: {calls['confirmed']} confirmed, {calls['wrong']} wrong, {calls['open']} open"
        )
        print(
            f"{calls['whole']} of {len(sample)} functions are confirmed on all their examples, "
            f"which stands for {share * calls['whole'] / len(sample):.1%} of the corpus"
        )
    return int(calls["wrong"] > 0 or any(str(cause).startswith("CRASH") for cause in by_cause))


if __name__ == "__main__":
    sys.exit(main())
