from extract._check.checker import check_project
from extract._fuzz.shrinker import _distinct
from extract._proof.collector import gather_evidence
from extract._proof.source import ModelSource
from extract._runner.project import open_project


def test_actions_that_python_calls_equal_stay_apart(folder):
    folder.write(
        "model/__init__.py",
        """
        from typing import NamedTuple

        class World(NamedTuple):
            total: int

        class Up(NamedTuple):
            by: int

        class Down(NamedTuple):
            by: int

        Action = Up | Down
        """,
    )
    folder.write(
        "model/rules/moves.py",
        """
        def scope_(w, action, nw, ctx): return None
        def assert_(w, action, nw, ctx): return nw != w
        """,
    )
    steps = [
        {"action": {"type": name, "by": 1}, "state": {"total": total}}
        for name, total in (("Up", 1), ("Down", 0))
    ]
    folder.write_lines([{"state": {"total": 0}}, *steps], "recordings/log.jsonl")
    project = open_project(folder.root)
    up, down = project.readings.logged_actions.values()
    assert up == down
    evidence = gather_evidence(project, ModelSource(folder.root), check_project(project))
    assert len(evidence.actions) == len(_distinct((up, down))) == 2
