"""Which Lean is used, and installing one from a channel that is a folder of the test's own."""

import hashlib
import io
import json
import os
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import rattler

from extract import ExtractError
from extract._lean import conda
from extract._lean.toolchain import LEAN_VERSION, Toolchain, toolchain

OURS = f"cache/lean-{LEAN_VERSION}/bin"


def program(version):
    return f"#!/bin/sh\necho 'Lean (version {version}, Release)'\n"


def fake_lean(folder, version):
    folder.mkdir(parents=True)
    for name in ("lean", "lake"):
        (folder / name).write_text(program(version))
        (folder / name).chmod(0o755)
    return folder


def with_elan(machine, version):
    return fake_lean(machine / f"elan/toolchains/leanprover--lean4---v{version}/bin", version)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """No Lean, an empty home, and a mirror of conda-forge that has no package."""
    for name in [*os.environ]:
        if name.startswith(("EXTRACT_", "CONDA", "MAMBA", "XDG_", "RATTLER_", "PIXI_")):
            monkeypatch.delenv(name)
    folders = {"EXTRACT_CACHE": "cache", "ELAN_HOME": "elan", "PATH": "path", "HOME": "home"}
    for name, folder in folders.items():
        monkeypatch.setenv(name, str(tmp_path / folder))
    monkeypatch.setattr(conda, "_SETTINGS", [name for name in conda._SETTINGS if name[0] != "/"])
    (tmp_path / "home").mkdir()
    (tmp_path / "home/.condarc").write_text(f"channel_alias: {(tmp_path / 'mirror').as_uri()}")
    for platform in ("noarch", str(rattler.Subdir.current())):
        (tmp_path / "mirror/conda-forge" / platform).mkdir(parents=True)
        (tmp_path / "mirror/conda-forge" / platform / "repodata.json").write_text('{"packages":{}}')
    return tmp_path


def publish(machine):
    platform = str(rattler.Subdir.current())
    index = {"name": "lean4", "version": LEAN_VERSION, "build": "0", "build_number": 0}
    index |= {"depends": [], "subdir": platform}
    files = dict.fromkeys(("bin/lean", "bin/lake"), program(LEAN_VERSION))
    files |= {"info/files": "\n".join(files), "info/index.json": json.dumps(index)}
    path = machine / "mirror/conda-forge" / platform / f"lean4-{LEAN_VERSION}-0.tar.bz2"
    with tarfile.open(path, "w:bz2") as package:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(text), 0o755
            package.addfile(member, io.BytesIO(text.encode()))
    index["sha256"] = hashlib.sha256(path.read_bytes()).hexdigest()
    path.with_name("repodata.json").write_text(json.dumps({"packages": {path.name: index}}))
    return path


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_an_untested_later_lean_is_not_preferred_to_ours(machine):
    publish(machine)
    with_elan(machine, "4.100.0")
    fake_lean(machine / "path", "4.34.1")
    assert toolchain().bin == machine / OURS
    same = with_elan(machine, LEAN_VERSION)
    assert toolchain().bin == same


def test_the_lean_that_the_project_names_is_preferred_if_it_is_here(machine, monkeypatch, cli):
    ours, project = fake_lean(machine / OURS, LEAN_VERSION), machine / "project"
    project.mkdir()
    (project / "lean-toolchain").write_text("leanprover/lean4:v4.34.1\n")
    with_elan(machine, "4.35.0")
    assert toolchain(project).bin == ours
    named = with_elan(machine, "4.34.1")
    assert toolchain(project).bin == toolchain(project / ".extract" / "part").bin == named
    assert cli("toolchain", "-C", project).out == f"{named}\n"
    with_elan(machine, "4.9.0")
    for unusable in (b"leanprover/lean4:v4.9.0", b"stable", b"*", b"\xff"):
        (project / "lean-toolchain").write_bytes(unusable)
        assert toolchain(project).bin == ours
    monkeypatch.setenv("EXTRACT_LEAN_BIN", str(named))
    assert toolchain(project).bin == named


@pytest.mark.parametrize("version", ["4.32.9", f"{LEAN_VERSION}-rc1", "unknown"])
def test_a_chosen_lean_that_does_not_fit_is_an_error(machine, monkeypatch, version):
    monkeypatch.setenv("EXTRACT_LEAN_BIN", str(fake_lean(machine / "chosen", version)))
    with pytest.raises(ExtractError, match="EXTRACT_LEAN_BIN"):
        toolchain()


def test_a_platform_with_no_package_is_told_of_elan(machine, capsys):
    with pytest.raises(ExtractError, match=r"(?s)has no lean4.*`elan toolchain install leanprover"):
        toolchain()
    with_elan(machine, "4.100.0")
    nearest = with_elan(machine, "4.34.1")
    assert toolchain().bin == nearest
    assert "not tested" in capsys.readouterr().err


def test_a_broken_install_leaves_nothing_and_the_next_happens_once(machine, capsys):
    publish(machine).write_bytes(b"damaged")
    with pytest.raises(ExtractError, match="could not install Lean"):
        toolchain()
    assert "780 MB" in capsys.readouterr().err
    assert names_in(machine / "cache") == ["install.lock"]
    publish(machine)
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(lambda _: toolchain().bin, range(3))) == {machine / OURS}
    assert capsys.readouterr().err.count("Installing") == 1


def test_downloads_go_through_pixis_mirror_and_stay_nowhere(machine):
    publish(machine)
    handler = partial(SimpleHTTPRequestHandler, directory=machine / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        (machine / "home/.condarc").write_text(f"channel_alias: {address}/absent")
        (machine / "home/.pixi").mkdir()
        mirror = f'[mirrors]\n"{address}/absent/conda-forge" = ["{address}/conda-forge"]\n'
        (machine / "home/.pixi/config.toml").write_text(mirror)
        try:
            assert toolchain().bin == machine / OURS
        finally:
            server.shutdown()
    assert names_in(machine / "home") == [".condarc", ".pixi"]
    assert names_in(machine / "cache") == ["install.lock", f"lean-{LEAN_VERSION}"]
    assert not list((machine / OURS).parent.glob(".*"))


@pytest.mark.parametrize(
    ("settings", "address"),
    [
        ("", "conda-forge"),
        ("channels: [defaults, conda-forge]\nalways_yes: true", "conda-forge"),
        ("channel_alias: file:///a/", "file:///a/conda-forge"),
        (
            "channel_alias: file:///a\ncustom_channels: {conda-forge: file:///b}",
            "file:///b/conda-forge",
        ),
        ("channels: [file:///c/other, file:///c/conda-forge]", "file:///c/conda-forge"),
        ("custom_multichannels: {conda-forge: [file:///d]}", "file:///d"),
        ("mirrored_channels: {conda-forge: [file:///e, file:///f]}", "file:///e"),
    ],
)
def test_condas_settings_say_where_the_channel_is(machine, settings, address):
    (machine / "home/.condarc").write_text(settings)
    assert conda.channel() == address


def test_stronger_settings_win_and_broken_ones_are_named(machine, monkeypatch):
    monkeypatch.setenv("CONDARC", str(machine / "other"))
    (machine / "other").write_text("channel_alias: file:///other")
    assert conda.channel() == "file:///other/conda-forge"
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", "file:///variable")
    assert conda.channel() == "file:///variable/conda-forge"
    (machine / "other").write_text("channels: [")
    with pytest.raises(ExtractError, match="other: cannot read conda's settings"):
        toolchain()


@pytest.mark.parametrize(
    ("version", "fixes"),
    [("4.33.0", ["4.33.1", "4.34.1"]), ("4.34.0", ["4.34.1"]), ("4.34.1", []), ("4.35.0", [])],
)
def test_the_kernel_bugs_of_each_version_are_known(version, fixes, repository):
    assert list(Toolchain(Path(), version).kernel_bugs) == fixes
    assert all(fix in (repository / "docs/trust.md").read_text("utf-8") for fix in fixes)
