"""Archives that are refused before anything is written."""

import gzip
import json
import stat
import struct
import warnings
import zipfile

import pytest

from extract._certificates import archives


@pytest.fixture
def refused(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "extract._pipeline.verify.TemporaryDirectory", lambda **_: pytest.fail("it was unpacked")
    )

    def run(members, patch=bytes, method=zipfile.ZIP_DEFLATED):
        path = tmp_path / "archive.zip"
        with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(path, "w") as archive:
            for name, content in members:
                archive.writestr(name, content, method)
        path.write_bytes(patch(path.read_bytes()))
        result = cli("verify", path, "--json")
        assert (result.status, result.json["ok"]) == (2, False)
        assert list(tmp_path.iterdir()) == [path]
        return result.err

    return run


@pytest.mark.parametrize(
    "name", ["../out", "model/../../out", "/out", "model//x", "./x", "..\\out", "C:/out", "../"]
)
def test_a_path_that_leaves_the_folder(refused, name):
    assert "may lead out of the folder" in refused([(name, "")])


@pytest.mark.parametrize(
    "names",
    [
        ("a.py", "a.py"),
        ("model/step.py", "model/Step.py"),
        ("model/a.py", "Model/b.py"),
        ("caf\u00e9.py", "cafe\u0301.py"),
        ("model", "model/a.py"),
        ("model/a.py", "model"),
    ],
)
def test_two_names_for_one_file(refused, names):
    assert "would be the same file" in refused([(name, "") for name in names])


def test_strange_names(refused):
    assert "control character" in refused([("a\x1b[2J.py", "")])
    assert "control character" in refused([("aXb", "")], lambda z: z.replace(b"aXb", b"a\0b"))
    assert "too long" in refused([("x" * 300, "")])


def test_a_symbolic_link(refused):
    link = zipfile.ZipInfo("model/world.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "is a link" in refused([(link, "../../outside.py")])


def declaring(size):
    def patch(data):
        at = data.index(b"PK\x01\x02") + 24
        return data[:at] + struct.pack("<I", size) + data[at + 4 :]

    return patch


def test_zip_bombs(refused, monkeypatch):
    assert "more than 512 MiB" in refused([("large", "")], declaring(2**29 + 1))
    assert "damaged" in refused([("larger than it says", bytes(2**22))], declaring(10))
    assert "another method" in refused([("a", "")], method=zipfile.ZIP_BZIP2)
    monkeypatch.setattr(archives, "MOST_FILES", 3)
    assert "more than 3 files" in refused([(name, "") for name in "abcd"])
    monkeypatch.setattr(archives, "MOST_RECORDED_BYTES", 2**21)
    inner = gzip.compress(bytes(2**22))
    assert "its recordings unpack" in refused([("recordings/a.jsonl.gz", inner)])


def test_what_is_no_certificate(refused, cli, tmp_path):
    assert "not a certificate" in refused([("a", "")], lambda data: data[:40])
    assert "no manifest.json" in refused([("model/", ""), ("model/a.py", "")])
    assert "cannot be read" in refused([("manifest.json", b'{"version": 1, "files": \xff')])
    assert "cannot be read" in refused([("manifest.json", '{"version": 1}')])
    assert "format version 3" in refused([("manifest.json", json.dumps({"version": 3}))])
    assert cli("verify", tmp_path / "missing.zip").status == 2
    assert cli("verify", tmp_path).status == 2
