"""`init --from` on a log."""

import json
from pathlib import Path
from random import Random

import pytest

from extract._check.checker import check_project
from extract._recordings.folders import load_record
from extract._runner.project import open_project
from extract._starter.logs import files_for_log
from extract._starter.projects import write_project

BANK = Path(__file__).parents[1] / "recordings" / "samples" / "bank.itf.json"


@pytest.fixture
def started(tmp_path_factory):
    """The project, which has read its log, and the text of its model."""

    def start(log, fields=None):
        root = tmp_path_factory.mktemp("project")
        files = files_for_log(load_record([log], fields=fields))
        write_project(root, files | {f"recordings/{log.name}": log})
        return open_project(root), files["model/__init__.py"]

    return start


def test_a_trace_of_quints_keeps_its_sets_maps_and_variants(started):
    project, text = started(BANK)
    for line in (
        "balances: dict[str, int]",
        "last: str | None",
        "queue: tuple[tuple[str, int], ...]",
        "grid: dict[tuple[int, int], bool]",
        "class Shut:\n    value: int",
        "class Deposit:\n    amount: int\n    who: str",
    ):
        assert line in text
    verdict = check_project(project)
    assert (verdict.ok, verdict.warnings) == (True, ())


def test_a_tables_columns_get_types(started, folder):
    log = folder.write(
        "log.csv",
        """
        Event,by,Is Open,code,class,litres
        boot,,no,007,,0
        fill,2,no,008,a,2.5
        user.left,,yes,009,,2.5
        """,
    )
    project, text = started(log, {"action": "event", "action.by": "by"})
    assert "code: str\n    class_: str | None\n    litres: float" in text
    assert "class Fill:\n    by: int\n" in text
    assert "Action = Fill | UserLeft" in text
    assert '"action.by": "by"' in text
    assert check_project(project).ok


def test_a_log_with_gaps_in_every_column_gets_a_rule(started, tmp_path):
    (log := tmp_path / "log.csv").write_text("action,a,b\nx,1,\ny,,1\nx,2,\nx,2,\ny,,3\n")
    verdict = check_project(started(log)[0])
    assert (verdict.ok, verdict.rules["has_a_floor"].hits) == (True, 2)


def test_init_takes_a_log_with_its_flags(folder, cli):
    log = folder.write("log.tsv", "Did\tn\nboot\t0\nadd\t1\nlook\t1\n")
    assert "--field action=Did" in cli("init", folder.root / "a", "--from", log).err
    assert cli("init", folder.root / "a", "--from", log, "--field", "action=Did").status == 0
    result = cli("check", "--no-lean", "--json", "-C", folder.root / "a").json
    assert (result["ok"], result["transitions"]) == (True, 2)


def test_its_rules_catch_another_system(started, folder, cli):
    def log(*counts):
        steps = zip(("add", "look", "add"), counts, strict=True)
        lines = [{"state": {"n": 0}}, *({"action": a, "state": {"n": n}} for a, n in steps)]
        return folder.write_lines(lines, "log.jsonl")

    project, _ = started(log(1, 1, 2))
    result = cli("check", "--no-lean", "--json", "-C", project.model.root, log(1, 0, 1)).json
    violations = {name: rule["violations"] for name, rule in result["rules"].items()}
    assert violations == {"n_is_left_alone": 1, "n_never_falls": 1}


KEYS = ["a", "B", "from", "int", "x-y", "1st", "é", "Part", "__x", "value", 'q"\nimport os']


def values(random, depth):
    """A way to make values of one random shape."""
    choices = [
        lambda: random.randrange(-3, 3),
        lambda: random.choice([0, 1.5]),
        lambda: random.choice(["", "7", "None"]),
        lambda: random.choice([True, None]),
    ]
    if depth:
        one, other = values(random, depth - 1), values(random, depth - 1)
        keys = random.sample(KEYS, 3)
        choices += [
            lambda: [one() for _ in range(random.randrange(3))],
            lambda: [one(), other()],
            lambda: {keys[0]: one(), keys[1]: other()},
            lambda: {key: one() for key in keys if random.random() < 0.6},
            lambda: {str(random.randrange(5)): one()},
            lambda: {"tag": "Up", "value": one()} if random.random() < 0.5 else None,
        ]
    return random.choice(choices)


@pytest.mark.parametrize("seed", range(40))
def test_the_types_read_any_log_that_they_came_from(seed, started, folder):
    random = Random(seed)
    state = {key: values(random, 2) for key in random.sample(KEYS, 3)}
    actions = {name: values(random, 1) for name in random.sample(["go", "World", "a.b", "int"], 2)}
    lines = [{"state": {"n": n} | {key: make() for key, make in state.items()}} for n in range(8)]
    for line in lines[1:]:
        name = random.choice(sorted(actions))
        line["action"] = {"op": name, "with": actions[name]()}
    project, text = started(folder.write_lines(lines, "log.jsonl"))
    verdict = check_project(project)
    assert (verdict.ok, verdict.warnings) == (True, ()), text + json.dumps(lines)
