import json

import pytest


@pytest.fixture
def contract(folder):
    """Writes `(args, expected)` pairs, and files by their stem, in a new folder."""

    def write(fixtures, **files):
        entries = [f if isinstance(f, dict) else {"args": f[0], "expected": f[1]} for f in fixtures]
        folder.write("contract.json", json.dumps({"function": "solve", "fixtures": entries}))
        for stem, text in files.items():
            folder.write(f"{stem}.py", text)
        return folder.root

    return write
