"""Changing a certificate as a careful forger would."""

import gzip
import json
import tempfile
from pathlib import Path

from extract._certificates import manifests
from extract._certificates.archives import zipped
from extract._certificates.regeneration import regenerate
from extract._errors import Place

RECORDING = "recordings/first-run.jsonl.gz"
SAMPLES = Path(__file__).with_name("samples")


class Forgery:
    def __init__(self, entries, path):
        self.entries, self.path = dict(entries), path
        self.manifest = json.loads(entries[manifests.MANIFEST])

    def replace(self, name, old, new):
        assert old.encode() in self.entries[name]
        self.entries[name] = self.entries[name].replace(old.encode(), new.encode(), 1)

    def append(self, name, text):
        self.entries[name] = self.entries.get(name, b"") + text.encode()

    def edit_json(self, name, change):
        data = json.loads(self.entries[name])
        change(data)
        self.entries[name] = json.dumps(data).encode()

    def edit_recording(self, change):
        lines = [json.loads(line) for line in gzip.decompress(self.entries[RECORDING]).splitlines()]
        change(lines)
        self.entries[RECORDING] = gzip.compress(
            "".join(f"{json.dumps(x)}\n" for x in lines).encode()
        )

    def backdate(self):
        """Say that the first release sealed it."""
        self.manifest |= {"version": 1, "toolkit": "0.1.0"}
        del self.manifest["python"]

    def regenerate(self):
        """Make the sealed Lean fit the other changes, so that only the kernel can object."""
        self.entries[manifests.MANIFEST] = json.dumps(self.manifest).encode()
        manifest = manifests.load_manifest(self.entries, Place(self.path))
        with tempfile.TemporaryDirectory() as folder:
            generated = regenerate(self.entries, manifest, Path(folder)).generated
        self.entries |= manifests.lean_entries(generated, self.entries)
        self.manifest["sha256"] = generated.sha256

    def write(self, *, rehash=True):
        if rehash:
            self.manifest["files"] = manifests.hashes(self.entries)
        self.entries[manifests.MANIFEST] = json.dumps(self.manifest).encode()
        self.path.write_bytes(zipped(self.entries))
        return self.path
