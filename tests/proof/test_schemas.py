import json

import jsonschema
import pytest

from tests.schemas import schemas


@pytest.mark.parametrize("path", schemas(), ids=lambda path: path.name)
def test_the_schema_is_current(path):
    assert json.loads(path.read_text()) == json.loads(schemas()[path]), "python -m tests.schemas"


@pytest.mark.xdist_group("toy")
def test_what_prove_prints_and_stores_fits_them(first_proof, schema):
    root, printed = first_proof
    (stored,) = root.glob(".extract/proofs/*.json")
    jsonschema.validate(printed, schema("prove"))
    jsonschema.validate(json.loads(stored.read_text()), schema("proof"))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(printed | {"theorems": {"a": {}}}, schema("prove"))
