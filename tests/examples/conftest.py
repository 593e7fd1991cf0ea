"""What the tests of the examples share. Each module names its example's folder as `ROOT`."""

import gzip
import shutil

import pytest

from extract._check.checker import check_project
from extract._runner.project import open_project, project_of
from extract._runner.readings import cases_of


@pytest.fixture(scope="module")
def project(request):
    return open_project(request.module.ROOT)


@pytest.fixture(scope="module")
def cases(project):
    return [c for r in project.record.recordings for c in cases_of(r, project.readings)]


@pytest.fixture
def copy(request, tmp_path):
    ignore = shutil.ignore_patterns(".*", "lean")
    return shutil.copytree(request.module.ROOT, tmp_path / "copy", ignore=ignore)


@pytest.fixture
def theorems(cli, copy, project):
    """Those that the kernel proves. Each rule must have been in scope."""
    result = cli("prove", "-C", copy, "--json")
    assert result.status == 0, result.out + result.err
    in_scope = {name for name, hits in result.json["guard_hits"].items() if hits}
    assert in_scope == {rule.name for rule in project.model.rules}
    assert all(claim["status"] == "proved" for claim in result.json["claims"].values())
    return set(result.json["theorems"])


@pytest.fixture
def play_plan(project):
    """Where a level's plan leads, and its length."""

    def play(level):
        model, layout = project.model.module, project.readings.layouts[level]
        moves, w = model.plan(layout), model.start(layout)
        for move in moves:
            w = model.step(layout, w, move)
        return w, len(moves)

    return play


@pytest.fixture
def verdict_with(copy):
    """The verdict after a change in a file of the model."""

    def check(name, right, wrong):
        path = copy / "model" / name
        assert right in path.read_text()
        path.write_text(path.read_text().replace(right, wrong))
        return check_project(open_project(copy))

    return check


@pytest.fixture
def mismatches_with(verdict_with):
    """Their kinds."""
    return lambda *change: {mismatch.kind for mismatch in verdict_with(*change).mismatches}


@pytest.fixture
def caught_by(verdict_with):
    """Whether the replay, and whether a rule, objects to a change in a file of the model."""

    def check(*change):
        verdict = verdict_with(*change)
        return {"replay": bool(verdict.replay.mismatches), "rules": bool(verdict.violations)}

    return check


@pytest.fixture
def assert_pinned(project):
    """On more than `least` cases, some rule rejects each of the wrong next readings."""

    def check(cases, corruptions, least):
        assert len(cases) > least
        for case in cases:
            readings = list(corruptions(case))
            assert readings
            for wrong in readings:
                given = (case.w, case.action, wrong, case.ctx)
                rules = (r for r in project.model.rules if case.w or "w" not in r.needs)
                assert any(r.scope(*given) is None and not r.holds(*given) for r in rules), wrong

    return check


@pytest.fixture(scope="module")
def explored(request):
    """The lines of the example's random play."""
    path = request.module.ROOT / "recordings" / "explore.jsonl.gz"
    return gzip.decompress(path.read_bytes()).splitlines()


@pytest.fixture
def scrap_of(project, tmp_path):
    """The project with only these lines as its record."""

    def make(lines):
        (tmp_path / "scrap.jsonl").write_bytes(b"\n".join(lines))
        return project_of(project.model, [tmp_path / "scrap.jsonl"])

    return make
