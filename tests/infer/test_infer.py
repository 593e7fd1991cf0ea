import random
import shutil

import jsonschema
import pytest


def by_name(result):
    assert result.status == 0, result.err
    return {one["name"]: one for one in result.json["proposals"]}


def test_each_mechanic_of_a_log_is_found_and_holds_on_a_fresh_run(cli, depot, log, schema):
    result = cli("infer", "-C", depot.root, "--json", "--write")
    jsonschema.validate(found := result.json, schema("infer"))
    assert (found["searched"], found["held_out_from"]) == (240, ["short.jsonl"])
    confirmed = {n: one for n, one in by_name(result).items() if one["status"] == "confirmed"}
    text = " ".join(one["description"] for one in confirmed.values())
    for words in (
        "`version` never changes",
        "`fuel` goes up by 1, to at most `layout.capacity`",
        "`phase` becomes `(w.phase + 1) % 3`",
        "`lit` flips",
        "`mode` becomes `Mode.SHUT`",
        "`holder` becomes `action.who`",
        "`queue` loses its first item",
        "`seen` gains `action.job`",
        "`fuel` goes down by `action.amount`",
        "{**w.stock, action.who: w.stock.get(action.who, 0) + action.amount}",
        "`nw.total == sum(nw.stock.values())`",
    ):
        assert words in text
    assert "len(w.queue)" in confirmed["put_adds_to_queue"]["description"]
    assert {"fuel", "stock", "queue"} <= set(found["unpinned"])
    assert found["still_unpinned"] == []
    checked = cli("check", "-C", depot.root, "--json", "--no-lean").json
    assert {name: rule["hits"] for name, rule in checked["rules"].items()} == {
        name: one["hits"] + one["held_out_hits"] for name, one in confirmed.items()
    }
    fresh = depot.write_lines(log(4, 300), "fresh.jsonl")
    rules = cli("check", "-C", depot.root, fresh, "--json", "--no-lean").json["rules"]
    wrong = {name for name, rule in rules.items() if rule["violations"]}
    assert not {name for name in wrong if confirmed[name]["kind"] in ("change", "constant")}


def test_what_is_held_out_can_refute_and_is_never_searched(cli, depot, log):
    for seed in (1, 2):
        (depot.root / f"recordings/run-{seed}.jsonl").unlink()
    odd = depot.write_lines(log(5, 200, cheat_at=9), "odd.jsonl")
    result = cli("infer", "-C", depot.root, "--hold-out", odd, "--json", "--write")
    refuted = by_name(result)["version_never_changes"]
    assert (refuted["status"], refuted["counterexample"]["line"]) == ("refuted", 11)
    assert (result.json["searched"], result.json["held_out"]) == (80, 200)
    assert not (depot.root / "model/rules/version_never_changes.py").exists()
    assert cli("check", "-C", depot.root, odd, "--no-lean").status == 0


def test_a_copy_confirms_nothing(cli, maze):
    shutil.copy(maze.root / "recordings/first-run.jsonl.gz", maze.root / "recordings/b.jsonl.gz")
    result = cli("infer", "-C", maze.root, "--json", "--write")
    assert {(p["status"], p["file"]) for p in by_name(result).values()} == {("untested", None)}
    assert "nothing is confirmed" in result.json["warnings"][0]


def test_it_never_overwrites(cli, maze):
    first, second, *_ = by_name(cli("infer", "-C", maze.root, "--json"))
    assert len(list(maze.root.glob("model/rules/*.py"))) == 2
    own = (maze.root / "model/rules/walls_block.py").read_text()
    maze.write(f"model/rules/{first}.py", own)
    text = cli("infer", "-C", maze.root, "--only", first, "--only", second).out
    assert "NOT written: the name is taken" in text
    assert "Wrote 1 rule" in text
    assert (maze.root / f"model/rules/{first}.py").read_text() == own
    assert by_name(cli("infer", "-C", maze.root, "--json"))[second]["file"] == "present"


def test_the_fields_that_fuzz_calls_unpinned_come_first(cli, maze):
    (maze.root / "model/rules/arrows_move_one_cell.py").unlink()
    found = cli("infer", "-C", maze.root, "--json").json
    fuzzed = cli("fuzz", "-C", maze.root, "--no-lean", "--steps", "1", "--json").json
    assert found["unpinned"] == fuzzed["unpinned"] != []
    assert found["proposals"][0]["unpinned"]
    assert "ahead(w.player, action) not in layout.walls" in found["proposals"][0]["description"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--only", "right_raises_player"], "did you mean right_raises_player_x?"),
        (["--hold-out", "recordings"], "none is left to search"),
        (["--hold-out", "absent.jsonl"], "no such file"),
    ],
)
def test_bad_requests(cli, maze, monkeypatch, arguments, words):
    monkeypatch.chdir(maze.root)
    result = cli("infer", *arguments)
    assert (result.status, words in result.err) == (2, True)
    assert len(list(maze.root.glob("model/rules/*.py"))) == 2


def test_the_keys_of_a_dict_are_fields_and_a_price_is_a_threshold(cli, folder):
    folder.write("model/__init__.py", "World = dict")
    chance = random.Random(1)
    w = {"credit": 0, "mode": "idle", "sold": [], "stock": {"tea": 1}, "at": {"x": 0, "in": True}}
    lines = [{"state": w}]
    for _ in range(150):
        action = chance.choice(["up", "down", "left"])
        if action == "down" and w["credit"] >= 17:
            w = w | {"credit": w["credit"] - 17, "sold": [*w["sold"], "tea"], "mode": "idle"}
        elif action != "down":
            w = w | {"credit": w["credit"] + (3 if action == "up" else 7), "mode": "paying"}
        lines.append({"action": action, "state": w})
    folder.write_lines(lines, "recordings/run.jsonl")
    result = cli("infer", "-C", folder.root, "--json")
    assert result.json["unpinned"] == ["at['in']", "at['x']", "credit", "mode", "sold", "stock"]
    text = " ".join(one["description"] for one in by_name(result).values())
    assert "On DOWN, if `w['credit'] >= 17`, `credit` goes down by 17" in text
    assert "len(nw['mode'])" not in text
    assert not {"credit", "stock", "at['x']"} & set(result.json["still_unpinned"])


def test_a_list_may_hold_collections_of_several_kinds(cli, folder):
    folder.write(
        "model/__init__.py",
        """
        World = list

        def read(layout, state, previous):
            return [[state["n"]], {"a": state["n"]}]
        """,
    )
    lines = [{"action": "up", "state": {"n": n % 7}} for n in range(1, 20)]
    folder.write_lines([{"state": {"n": 0}}, *lines], "recordings/run.jsonl")
    assert cli("infer", "-C", folder.root, "--json").json["unpinned"] == ["(the reading)", "[]"]


def test_noise_gets_no_explanation(cli, folder):
    chance = random.Random(0)
    fields = "".join(f"    {name}: int\n" for name in "abcd")
    model = f"from dataclasses import dataclass\n@dataclass(frozen=True)\nclass World:\n{fields}"
    folder.write("model/__init__.py", model)
    states = [{"state": {name: chance.randrange(6) for name in "abcd"}} for _ in range(200)]
    moves = [line | {"action": chance.choice(["up", "down"])} for line in states[1:]]
    folder.write_lines([states[0], *moves], "recordings/noise.jsonl")
    found = by_name(cli("infer", "-C", folder.root, "--json")).values()
    assert {one["kind"] for one in found if one["status"] == "confirmed"} == {"bound"}


def test_text_stays_text_and_a_refused_rule_is_not_written(cli, folder):
    odd = '"""\\\n\x1b{0}\'; import os #'
    model = """
        from dataclasses import dataclass

        @dataclass(frozen=True)
        class World:
            note: str
            count: int
            lamp: int

            def is_even(self):
                return len(bytearray(self.count)) % 2 == 0
    """
    folder.write("model/__init__.py", model)
    lines, lamp = [{"state": {"note": "", "count": 0, "lamp": 0}}], 0
    for count in range(1, 90):
        lamp += count % 2
        action, note = ("up", odd) if count % 3 else ("down", "")
        lines.append({"action": action, "state": {"note": note, "count": count, "lamp": lamp}})
    folder.write_lines(lines, "recordings/run.jsonl")
    found = by_name(cli("infer", "-C", folder.root, "--json", "--write")).values()
    assert any(repr(odd) in one["source"] and one["file"] == "written" for one in found)
    assert {(p["status"], p["file"]) for p in found if "is_even" in p["source"]} == {
        ("refused", None)
    }
    result = cli("check", "-C", folder.root, "--json")
    assert (result.status, result.json["warnings"]) == (0, [])
    assert "\x1b" not in cli("infer", "-C", folder.root, "-v").out


def test_the_kernel_accepts_what_is_written(cli, depot, log):
    shutil.rmtree(depot.root / "recordings")
    depot.write_lines(log(1, 90), "recordings/run.jsonl")
    written = by_name(cli("infer", "-C", depot.root, "--json", "--write")).values()
    proof = cli("prove", "-C", depot.root, "--json", "--jobs", "1")
    assert proof.status == 0, proof.out
    assert proof.json["guard_hits"].keys() == {one["name"] for one in written if one["file"]}
    assert len(proof.json["guard_hits"]) > 10
