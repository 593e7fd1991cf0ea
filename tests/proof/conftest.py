import shutil

import pytest

from tests.proof.toy import proved, write_toy


@pytest.fixture(scope="session")
def first_proof(tmp_path_factory):
    root = write_toy(tmp_path_factory.mktemp("toy"))
    return root, proved(root)


@pytest.fixture
def toy(first_proof, tmp_path):
    """A copy of the toy project, already proved."""
    return shutil.copytree(first_proof[0], tmp_path / "toy")
