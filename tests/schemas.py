"""The published schemas that follow from a type. `python -m tests.schemas` writes them afresh.

A comment above a field is its description. Only the schemas of a recording's lines are written by
hand: they describe lenient input in several dialects.
"""

import inspect
import json
import re
from pathlib import Path

import msgspec

from extract._certificates.manifests import RELEASES, Manifest
from extract._certificates.verification import Verification
from extract._check.verdicts import CheckJson
from extract._claims.findings import Findings
from extract._claims.results import ClaimResult
from extract._compare.findings import CompareJson
from extract._contracts.contract import WrittenContract
from extract._contracts.verdicts import ContractJson
from extract._documents import Document, ErrorJson
from extract._engine.session import RecordJson
from extract._fuzz.findings import FuzzJson
from extract._fuzz.memory import Memory
from extract._infer.findings import Inference
from extract._lean.audit import ALLOWED_AXIOMS
from extract._profile.profiler import Profile
from extract._proof.evidence import Evidence
from extract._proof.proofs import Proof
from extract._solve.answers import SolveJson
from extract._terminal.frames import FramesJson
from extract._terminal.recordings import ShowJson

FOLDER = Path(__file__).parents[1] / "extract" / "_schemas"
DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
SHA256 = {"pattern": "^[0-9a-f]{64}$"}
TITLED = {
    "check": (CheckJson, "The verdict of `extract check --json`"),
    "compare": (CompareJson, "The result of `extract compare --json`"),
    "contract": (WrittenContract, "contract.json"),
    "contract-result": (ContractJson, "The result of `extract contract --json`"),
    "error": (ErrorJson, "What a command prints under --json when it refuses its input (status 2)"),
    "frames": (FramesJson, "The result of `extract show --json` with --line, --step or --sheet"),
    "fuzz": (FuzzJson, "The result of `extract fuzz --json`"),
    "infer": (Inference, "The result of `extract infer --json`"),
    "record": (RecordJson, "The result of `extract record --json`"),
    "show": (ShowJson, "The result of `extract show --json`"),
    "solve": (SolveJson, "The result of `extract solve --json`"),
}


def structs(base=msgspec.Struct):
    for struct in base.__subclasses__():
        yield from (struct, *structs(struct))


def parts(struct):
    """The schema of a struct's object, and the definitions that it refers to."""
    definitions = msgspec.json.schema(struct)["$defs"]
    for one in (one for one in structs() if one.__name__ in definitions):
        own = (base for base in one.__mro__ if base.__module__.startswith("extract."))
        source = "".join(map(inspect.getsource, own))
        for comment, name in re.findall(r"((?:    # .*\n)+)    (\w+):", source):
            text = " ".join(comment.replace("# ", "").split())
            definitions[one.__name__]["properties"][name]["description"] = text
        if issubclass(one, Document):
            definitions[one.__name__]["required"] = list(one.__struct_fields__)
    return definitions.pop(struct.__name__) | {"$defs": definitions}


def audited(struct, title, optional):
    """For the types of certificates. These decode more than is valid, to say what is wrong."""
    schema = parts(struct) | {"title": title}
    schema["required"] = [name for name in struct.__struct_fields__ if name not in optional]
    schema["properties"]["sha256"] |= SHA256
    schema["properties"]["guard_hits"]["additionalProperties"]["minimum"] = 0
    axioms = schema["$defs"]["CheckedTheorem"]["properties"]["axioms"]
    axioms["items"] = {"enum": sorted(ALLOWED_AXIOMS)}
    return schema


def manifest():
    schema = audited(
        Manifest, "A certificate's manifest.json, versions 1 and 2", ["python", "log_fields"]
    )
    fields = schema["properties"]
    fields["version"]["enum"] = sorted(set(RELEASES.values()))
    fields["python"]["pattern"] = f"^{fields['python']['pattern'][2:-2]}$"
    fields["theorems"]["minProperties"] = 1
    fields["files"]["additionalProperties"] |= SHA256
    return schema | {
        "if": {"properties": {"version": {"const": 2}}},
        "then": {"required": ["python"]},
        "else": {"not": {"required": ["python"]}},
    }


def prove():
    proof, claims = parts(Proof), msgspec.json.schema(dict[str, ClaimResult])
    profile = parts(Profile)
    definitions = proof["$defs"] | claims.pop("$defs") | profile.pop("$defs")
    profile["description"] += " Only with --profile, which proves nothing, though it is `ok`."
    return {
        "title": "The result of `extract prove --json`, version 1",
        "description": "If Python's check fails, Lean is not run: only required keys appear.",
        "type": "object",
        "required": ["version", "ok", "theorems", "guard_hits", "python_only", "failures", "check"],
        "properties": {
            "ok": {"type": "boolean"},
            **proof["properties"],
            "python_only": {"type": "array", "items": {"type": "string"}},
            "claims": claims,
            "profile": {"anyOf": [profile, {"type": "null"}]},
            "check": {"type": "object", "description": "See check.schema.json."},
            "certificate": {
                "description": "Only from `extract pack`: the file, or null if none was written.",
                "type": ["object", "null"],
                "required": ["path", "bytes", "sha256"],
            },
        },
        "$defs": definitions,
    }


def schemas():
    stored = {"evidence": Evidence, "proof": Proof, "claims": Findings, "fuzz-memory": Memory}
    found = {name: msgspec.json.schema(struct) for name, struct in stored.items()}
    for name, (struct, title) in TITLED.items():
        found[name] = parts(struct) | {"title": f"{title}, version 1"}
    later = ["toolkit", "python", "independent_kernels"]
    found["verify"] = audited(Verification, "What extract verify --json prints, version 1", later)
    found |= {"manifest": manifest(), "prove": prove()}
    texts = {name: json.dumps(DIALECT | schema, indent=2) + "\n" for name, schema in found.items()}
    return {FOLDER / f"{name}.schema.json": text for name, text in texts.items()}


if __name__ == "__main__":
    for path, text in schemas().items():
        path.write_text(text)
