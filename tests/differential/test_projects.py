"""Whole projects agree with CPython, and do not once a defence is taken out."""

import os
import re
from contextlib import suppress

import pytest

from extract import ExtractError
from extract import _types as t
from extract._compiler import audit
from extract._compiler.changes import verdict
from extract._compiler.program import Compiler
from extract._compiler.sources.modules import Modules
from extract._imports.expectations import unmet
from extract._imports.resolver import Resolver
from extract._lean.checker import check_text
from extract._runner.importer import Importer
from tests.differential.programs.projects import write_project

pytestmark = pytest.mark.xdist_group("projects")

COUNT = int(os.environ.get("PROJECTS", "40"))
CALLS = (0, 1, 0, 2)


def without_iterator_check(*arguments, real=verdict.problems):
    return [problem for problem in real(*arguments) if "iterator" not in problem.cause]


FAULTS = {
    "changes go unseen": (verdict, "_undermined", lambda *_: None),
    "iterators are kept": (verdict, "problems", without_iterator_check),
    "caches are ignored": (audit, "confusable", lambda *_, **__: None),
    "links are followed": (Modules, "_spelled", lambda _, path: path.resolve()),
}


def translated(root):
    compiler = Compiler(root, Resolver.of_model(root).search)
    function = compiler.function(root / "model/__init__.py", "f", [t.INT])
    with suppress(ExtractError):
        return function, compiler.finish()
    return None


def in_python(root):
    importer = Importer(Resolver.of_model(root))
    model = importer.module("model")
    results = [(model.f(n), model.reader.read())[0] for n in CALLS]
    importer.release()
    return results


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    folder = tmp_path_factory.mktemp("projects").resolve()
    return [write_project(folder / str(seed), seed) for seed in range(COUNT)]


@pytest.fixture(scope="module")
def agreements(projects):
    """With each fault, and with none: whether each project that is accepted agrees."""
    keys, parts, results = [], [], list(map(in_python, projects))
    sound = list(map(translated, projects))
    for fault in (None, *FAULTS):
        with pytest.MonkeyPatch.context() as patch:
            if fault:
                patch.setattr(*FAULTS[fault])
            for root, before, expected in zip(projects, sound, results, strict=True):
                is_linked = ".link" in (root / "model/__init__.py").read_text("utf-8")
                is_affected = is_linked if fault == "links are followed" else not before
                if not (found := before if fault is None else is_affected and translated(root)):
                    continue
                function, translation = found
                calls = [f"f {n}" if function.fails else f"Res.ok (f {n})" for n in CALLS]
                wanted = ", ".join(f"Res.ok ({value} : Int)" for value in expected)
                test = f"#eval Same.same [{', '.join(calls)}] [{wanted}]"
                parts.append(f"namespace P{len(keys)}\n{translation.text}{test}\nend P{len(keys)}")
                keys.append((fault, root))
    run = check_text("\n".join(["import Extract.Py\nopen Extract Extract.Py", *parts]))
    assert run.ok, run.errors
    said = re.findall("true|false", " ".join(m.text for m in run.messages if m.severity == "info"))
    return {key: word == "true" for key, word in zip(keys, said, strict=True)}


def test_a_project_is_refused_or_agrees(agreements):
    accepted = {root: agrees for (fault, root), agrees in agreements.items() if fault is None}
    assert [root for root, agrees in accepted.items() if not agrees] == []
    assert COUNT / 3 < len(accepted) < COUNT


@pytest.mark.parametrize("planted", FAULTS)
def test_a_planted_fault_is_found(agreements, planted):
    assert False in [agrees for (fault, _), agrees in agreements.items() if fault == planted]


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ("T.append(2)", "T"),
        ("del g", "g"),
        ("g.__defaults__ = (2,)", "g"),
        ("g.__code__ = (lambda n, by=1: 0).__code__", "g"),
        ("A.SIZE = 2", "A"),
        ("len = max", "len"),
    ],
)
def test_the_live_modules_are_compared_with_the_translation(tmp_path, change, name):
    root = tmp_path.resolve()
    (root / "model").mkdir()
    (root / "model/__init__.py").write_text(
        "from dataclasses import dataclass\nT = [1]\n"
        "@dataclass(frozen=True)\nclass A:\n    SIZE = 1\n"
        "def g(n, by=1):\n    return n + by\n"
        "def f(n):\n    return g(len(T)) + A.SIZE\n"
    )
    expectations, importer = translated(root)[1].expectations, Importer(Resolver.of_model(root))
    assert list(unmet(expectations, importer.module_at)) == []
    exec(change, vars(importer.module("model")))
    assert any(f"`{name}`" in problem.cause for problem in unmet(expectations, importer.module_at))
