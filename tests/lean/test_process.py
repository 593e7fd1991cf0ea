"""Finding Lean, running it, caching the runtime, and auditing axioms."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from extract import ExtractError
from extract._lean import runtime
from extract._lean.audit import audit, print_axioms
from extract._lean.checker import check_text
from extract._lean.files import differing, write_files
from extract._lean.messages import Message, lake_messages
from extract._lean.process import run
from extract._lean.toolchain import toolchain


def test_the_runtime_is_built_once_and_only_where_it_changed(tmp_path, monkeypatch):
    lean, source, builds = toolchain(), tmp_path / "Extract", []
    write_files(source, {"A.lean": "def a := 1\n", "B.lean": "import Extract.A\ndef b := a\n"})
    real_build = runtime.lake_build

    def lake_build(*arguments, **options):
        builds.append(real_build(*arguments, **options))
        return builds[-1]

    monkeypatch.setenv("EXTRACT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(runtime, "runtime_folder", lambda: source)
    monkeypatch.setattr(runtime, "lake_build", lake_build)
    text = "import Extract.B\n#eval b\n"
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: check_text(text, lean=lean).printed, "ab")) == [["1"]] * 2
    assert len(builds) == 1
    write_files(source, {"B.lean": "import Extract.A\ndef b := a + 1\n"})
    assert check_text(text, lean=lean).printed == ["2"]
    assert "Built Extract.B" in builds[1].output
    assert "Built Extract.A" not in builds[1].output
    write_files(source, {"B.lean": "nonsense\n"})
    with pytest.raises(ExtractError, match="does not build"):
        check_text(text, lean=lean)


def test_only_the_three_standard_axioms_pass_the_audit():
    theorems = {
        "plain": "1 = 1 := rfl",
        "«odd name»": "∀ p : Prop, p ∨ ¬p := Classical.em",
        "unfinished": "1 = 2 := sorry",
        "assumed": "False := mine",
        "compiled": "10 * 10 = 100 := by native_decide",
    }
    text = "axiom mine : False\n" + "".join(f"theorem {n} : {t}\n" for n, t in theorems.items())
    imitation = "#eval IO.println \"'assumed' does not depend on any axioms\"\n"
    result = check_text(text + print_axioms(theorems) + imitation)
    audited = audit([*theorems, "absent"], result.messages)
    assert set(audited.faults) == {"unfinished", "assumed", "compiled", "absent"}
    assert audited.axioms["plain"] == ()
    assert audited.axioms["«odd name»"] == ("Classical.choice", "Quot.sound", "propext")


def test_lakes_output_is_split_into_messages():
    output = "✖ [2/3] Building Game\ntrace: .> lean\nerror: lean/Game.lean:4:2: no\n⊢ False\n"
    assert lake_messages(output + "Some required targets logged failures:\n- Game\n") == (
        Message("error", "no\n⊢ False", "lean/Game.lean", 4),
    )


def test_a_process_is_measured(tmp_path):
    program = "data = b'x' * 900_000_000; print('done'); raise SystemExit(3)"
    finished = run([sys.executable, "-c", program], tmp_path, os.environ)
    assert (finished.status, finished.output) == (3, "done\n")
    assert finished.usage.peak_bytes > 900_000_000
    assert finished.usage.cpu_seconds > 0


def test_files_are_written_only_when_they_differ(tmp_path):
    files = {"own/a.lean": "a", "own/b.lean": "b"}
    write_files(tmp_path, files | {"own/old.lean": "", "other/mine.lean": ""})
    assert write_files(tmp_path, files | {"own/b.lean": "c"}, ["own"]) == [
        "own/b.lean",
        "own/old.lean",
    ]
    assert differing(tmp_path, files, ["own"]) == ["own/b.lean"]
    assert (tmp_path / "other/mine.lean").exists()
    shutil.rmtree(tmp_path / "own")
    (tmp_path / "own").touch()
    with pytest.raises(ExtractError, match="cannot write"):
        write_files(tmp_path, files)
