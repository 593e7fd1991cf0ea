"""The published schemas follow from the types. Run this file to write them afresh."""

import json
from pathlib import Path

import jsonschema
import msgspec
import pytest

from extract._claims.findings import Findings
from extract._claims.results import ClaimResult
from extract._proof.evidence import Evidence
from extract._proof.proofs import Proof

FOLDER = Path(__file__).parents[2] / "extract" / "_schemas"
DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def schemas():
    proof = msgspec.json.schema(Proof)
    claims = msgspec.json.schema(dict[str, ClaimResult])
    printed = {
        "title": "The result of `extract prove --json`, version 1",
        "description": "If Python's check fails, Lean is not run: only required keys appear.",
        "type": "object",
        "required": ["version", "ok", "theorems", "guard_hits", "python_only", "failures", "check"],
        "properties": {
            "ok": {"type": "boolean"},
            **proof["$defs"]["Proof"]["properties"],
            "python_only": {"type": "array", "items": {"type": "string"}},
            "claims": {key: part for key, part in claims.items() if key != "$defs"},
            "check": {"type": "object", "description": "See check.schema.json."},
            "certificate": {
                "description": "Only from `extract pack`: the file, or null if none was written.",
                "type": ["object", "null"],
                "required": ["path", "bytes", "sha256"],
            },
        },
        "$defs": {name: part for name, part in proof["$defs"].items() if name != "Proof"}
        | claims["$defs"],
    }
    found = {"evidence": msgspec.json.schema(Evidence), "proof": proof, "prove": printed}
    found["claims"] = msgspec.json.schema(Findings)
    return {FOLDER / f"{name}.schema.json": DIALECT | schema for name, schema in found.items()}


def test_the_schemas_are_current():
    for path, schema in schemas().items():
        assert json.loads(path.read_text()) == schema


@pytest.mark.xdist_group("toy")
def test_what_prove_prints_and_stores_fits_them(first_proof):
    root, printed = first_proof
    (stored,) = root.glob(".extract/proofs/*.json")
    jsonschema.validate(printed, schemas()[FOLDER / "prove.schema.json"])
    jsonschema.validate(json.loads(stored.read_text()), schemas()[FOLDER / "proof.schema.json"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            printed | {"theorems": {"a": {}}}, schemas()[FOLDER / "prove.schema.json"]
        )


if __name__ == "__main__":
    for path, schema in schemas().items():
        path.write_text(json.dumps(schema, indent=2) + "\n")
