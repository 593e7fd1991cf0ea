import hashlib
import json
from importlib.resources import files
from shutil import copytree, ignore_patterns

import jsonschema
import pytest

from extract._lean.checker import check_text


def schema(name):
    return json.loads((files("extract") / "_schemas" / f"{name}.schema.json").read_text())


@pytest.fixture
def judged(cli, repository, tmp_path):
    def run(name, *options, without=()):
        source, ignored = (
            repository / "examples" / "contracts" / name,
            ignore_patterns(".*", *without),
        )
        root = copytree(source, tmp_path / name, ignore=ignored)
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
    assert counts(judged("stamp", without=["laws.py"])) == [(8, 13), (11, 10), (21, 0)]


@pytest.mark.slow
def test_the_laws_of_stamp(judged):
    found = judged("stamp", "--prover", 600)
    summaries = [law["summary"] for one in found.values() for law in one["laws"].values()]
    assert summaries == ["proved for all inputs, by induction"] * 6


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
