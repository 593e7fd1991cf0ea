"""A certificate means the same under every Python."""

import json

import jsonschema
import pytest

from extract import ExtractError
from extract._certificates import regeneration
from extract._certificates.archives import read_archive
from extract._certificates.manifests import load_manifest, toolkit_version
from extract._certificates.regeneration import claim_faults
from extract._errors import Place
from tests.certificates.forgery import SAMPLES, Forgery


@pytest.mark.parametrize(
    ("name", "python", "total"),
    [
        ("0.1.0-till-3.11", "3.11", "Py.fold"),
        ("0.1.0-till-3.14", "3.12", "Number.sum 12"),
        ("0.2.0-till-3.14", "3.14", "Number.sum 14"),
    ],
)
def test_the_source_is_translated_for_the_python_that_packed_it(
    name, python, total, tmp_path, schema
):
    entries = read_archive(SAMPLES / f"{name}.zip")
    jsonschema.validate(json.loads(entries["manifest.json"]), schema("manifest"))
    manifest = load_manifest(entries, Place(SAMPLES))
    afresh = regeneration.regenerate(entries, manifest, tmp_path)
    assert manifest.python == python
    assert total in afresh.generated.files["lean/Game/Model.lean"]
    assert not list(claim_faults(manifest, afresh))


@pytest.fixture
def till(tmp_path):
    return Forgery(read_archive(SAMPLES / "0.2.0-till-3.14.zip"), tmp_path / "forged.zip")


@pytest.mark.parametrize("python", ["3.10", "3.14\n", "3.14.1", 3.14, None])
def test_the_python_must_be_one_that_extract_runs_on(cli, till, python):
    till.manifest["python"] = python
    result = cli("verify", till.write())
    assert (result.status, "manifest.json cannot be read" in result.err) == (2, True)


def test_syntax_of_a_later_python_is_no_verdict(till, monkeypatch):
    till.append("model/__init__.py", "\nnew syntax here\n")
    monkeypatch.setattr(regeneration, "RUNNING_PYTHON", (3, 11))
    with pytest.raises(ExtractError, match=r"under Python 3\.14"):
        till.regenerate()
    monkeypatch.setattr(regeneration, "RUNNING_PYTHON", (3, 14))
    with pytest.raises(regeneration.Refused, match="invalid Python"):
        till.regenerate()


def test_the_lean_changes_only_with_the_version(tmp_path):
    (sample,) = SAMPLES.glob(f"{toolkit_version()}-*.zip")
    entries = read_archive(sample)
    afresh = regeneration.regenerate(entries, load_manifest(entries, Place(sample)), tmp_path)
    files = afresh.generated.files
    assert "lean/Game/Types.lean" in files
    assert {name: entries.get(name, b"").decode() for name in files} == files
