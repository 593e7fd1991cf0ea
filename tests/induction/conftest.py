import json
import textwrap
from pathlib import Path
from shutil import copytree

import pytest


@pytest.fixture
def case(tmp_path):
    """A copy of one of the contracts in `cases/`, since a proof stores its invariants."""
    return lambda name: copytree(Path(__file__).with_name("cases") / name, tmp_path / name)


@pytest.fixture
def written(folder):
    """A contract about `f`, with one fixture."""

    def write(source, laws, args, expected):
        fixtures = [{"args": args, "expected": expected}]
        folder.write("contract.json", json.dumps({"function": "f", "fixtures": fixtures}))
        folder.write("impl.py", textwrap.dedent(source))
        folder.write("laws.py", textwrap.dedent(laws))
        return folder.root

    return write


@pytest.fixture
def laws_of(cli):
    def judge(root, *options):
        # The count of work alone decides, however slow the machine is.
        effort = ("--examples", 60, "--solver", 0, "--prover", 600)
        result = cli("contract", root, "--json", *effort, *options)
        return result.json["implementations"]["impl"]["laws"]

    return judge
