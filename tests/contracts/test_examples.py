import hashlib
import json
from importlib.resources import files

import jsonschema
import pytest

from extract._lean.checker import check_text


def schema(name):
    return json.loads((files("extract") / "_schemas" / f"{name}.schema.json").read_text())


@pytest.fixture
def judged(cli, repository):
    def run(name, *options):
        root = repository / "examples" / "contracts" / name
        jsonschema.validate(json.loads((root / "contract.json").read_text()), schema("contract"))
        result = cli("contract", root, "--json", *options)
        jsonschema.validate(result.json, schema("contract-result"))
        found = result.json["implementations"]
        assert (result.status, result.json["ok"]) == (1, False)
        verdicts = {stem: one["verdict"] for stem, one in found.items()}
        assert verdicts == {"faulty": "refuted", "failed_repair": "refuted", "right": "proved"}
        assert (
            found["right"]["sha256"] == hashlib.sha256((root / "right.py").read_bytes()).hexdigest()
        )
        return found

    return run


def counts(found):
    return [(found[s]["passed"], found[s]["failed"]) for s in ("faulty", "failed_repair", "right")]


def test_stamp(judged):
    found = judged("stamp", "--examples", 40)
    assert counts(found) == [(8, 13), (11, 10), (21, 0)]
    assert found["right"]["laws"]
    for law in found["right"]["laws"].values():
        assert law["summary"] == f"tested on {law['tested']} inputs, not proved"
        assert law["tested"] > 10
        assert law["theorem"] is None


def test_masked_write(judged, tmp_path):
    found = judged("masked-write", "--examples", 40, "--lean", tmp_path / "Saved.lean")
    assert counts(found) == [(2, 2), (0, 4), (4, 0)]
    summaries = {law["summary"] for law in found["right"]["laws"].values()}
    assert summaries == {"proved for all inputs, bit by bit"}
    broken = found["faulty"]["laws"]["protected_bits_survive"]
    assert broken["status"] == "refuted"
    assert broken["counterexample"] == {"old": "1", "new": "0", "mask": "0"}
    saved = (tmp_path / "Saved.lean").read_text()
    assert check_text(saved + f"#check {broken['theorem']['name']}\n").ok


def test_alpha_over(judged):
    found = judged("alpha-over", "--examples", 60)
    assert counts(found) == [(1, 3), (2, 2), (4, 0)]
    laws = found["right"]["laws"]
    assert [law["status"] for law in laws.values()] == ["proved", "proved", "refuted"]
    a, b, c = map(float, laws["associative_on_floats"]["counterexample"].values())

    def over(source, destination):
        return source + destination * (1 - source)

    assert 0 <= min(a, b, c) <= max(a, b, c) <= 1
    assert over(over(a, b), c) != over(a, over(b, c))
