"""Write version-1.zip: `python -m tests.certificates.make_version_1`, from the repository's root.

Once format version 1 is released, that file must never be made again. It stands for the
certificates that people already have, so a change that it does not survive is a broken promise.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from extract._certificates.archives import read_archive
from extract._starter.projects import example_files, write_project
from tests.certificates.forging import Forgery

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        root, packed = Path(name), Path(name) / "packed.zip"
        write_project(root, example_files())
        (root / "model" / "claims.txt").write_text("first: level 0 is winnable\n")
        command = [sys.executable, "-m", "extract", "pack", "-C", root, "-o", packed]
        subprocess.run(command, check=True)
        certificate = Forgery(read_archive(packed), Path(__file__).with_name("version-1.zip"))
    # Earlier than every release, so that none expects to generate the same Lean.
    certificate.manifest["toolkit"] = "0.1.0.dev0"
    certificate.write()
