"""The Lean that a certificate's inputs give, and where it disagrees. No Python of theirs is run."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import decode_source
from itertools import chain, islice
from pathlib import Path

import msgspec

from .. import _types as t
from .._check.pixels import drawn_pixels
from .._claims.additions import claims_additions
from .._claims.findings import load_findings
from .._claims.own_proofs import own_proofs
from .._claims.predicates import Claims, read_claims
from .._claims.statements import stated_claims
from .._compiler.program import Compiler
from .._compiler.refusals import Refusal
from .._compiler.versions import RUNNING_PYTHON
from .._errors import ExtractError, Place, refused
from .._imports.parser import compiled
from .._proof.evidence import Evidence, load_evidence, stored_shapes
from .._proof.generator import Job
from .._proof.interface import UNSOLVABLE
from .._proof.source import ModelSource
from .._proof.theorems import LeanProject
from .._recordings.episodes import UNNAMED, Attempt, Frame, Record
from .._recordings.folders import load_record
from .._runner.readings import Inferred
from .._runner.series import attempts_of
from .._screens.pictures import Screen
from . import games
from .logs import Logs, action_test
from .manifests import (
    EVIDENCE,
    FINDINGS,
    OWN_LEAN,
    PAGE,
    RECORDINGS,
    RELEASES,
    STANDALONE,
    Entries,
    Manifest,
    Refused,
    hashes,
    is_lean,
    is_source,
    lean_entries,
)

_MOST_FAULTS = 10
_COMPUTED = object()
_LATEST_PYTHON = (3, 14)
_UNUSABLE = (RecursionError, MemoryError, ArithmeticError, ValueError, LookupError, Refusal)


@dataclass(frozen=True)
class Regenerated:
    job: Job
    generated: LeanProject
    # What the theorem `guard_hits` states.
    guard_hits: dict[str, int]
    # Each completes "This does not establish".
    gaps: tuple[str, ...]
    unproved_claims: tuple[str, ...]


def regenerate(entries: Entries, manifest: Manifest, root: Path) -> Regenerated:
    """`root` is a new folder, into which the inputs are unpacked."""
    root = root.resolve()
    for name, content in entries.items():
        if name.endswith(".py"):
            _refuse_outward_imports(name, content)
    for name, content in entries.items():
        if is_source(name) or name.startswith((RECORDINGS, OWN_LEAN)):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
    try:
        return _regenerate(entries, manifest, root)
    except ExtractError as error:
        causes = [str(replace(problem.relative_to(root), hint=None)) for problem in error.problems]
        # Version 1 of the format does not say how late a Python it needs.
        needed = _LATEST_PYTHON if RELEASES[manifest.toolkit] == 1 else manifest.python_version
        if needed > RUNNING_PYTHON and error.problems[0].cause.startswith("invalid Python"):
            cause = f"this Python cannot parse the archived source\n{causes[0]}"
            hint = "run `extract verify` under Python {}.{}".format(*needed)
            raise refused(cause, hint=hint, code="later-python") from None
        raise Refused(*causes) from None
    except _UNUSABLE as error:
        # The stages expect a model that Python has run, and nobody has run this one.
        raise Refused(f"the archived source or data cannot be used: {error!r:.200}") from None


def _regenerate(entries: Entries, manifest: Manifest, root: Path) -> Regenerated:
    shapes, engine = stored_shapes(entries[EVIDENCE]), games.sealed_engine(root)
    source = ModelSource(root, manifest.python_version, shapes, engine)
    claims = read_claims(source)
    source.translation  # noqa: B018 (Refusals come first: the data's types depend on them.)
    record = _record(manifest, source)
    evidence = load_evidence(entries[EVIDENCE], source, record, Place(root / EVIDENCE))
    record = evidence.completed(record)
    logs = Logs(source, evidence, _unreplayed(source, record))
    found = chain(
        _data_faults(manifest, source, evidence, record), *map(logs.faults, record.recordings)
    )
    if faults := list(islice(found, _MOST_FAULTS)):
        raise Refused(*faults)
    findings = load_findings(entries[FINDINGS], Place(root / FINDINGS))
    additions = claims_additions(claims, evidence, findings, own_proofs(root))
    job = Job(source, evidence, record, additions)
    generated = job.generate()
    hits = {rule.name: evidence.hits(rule.name) for rule in source.rules}
    if record.recordings and not (any(hits.values()) or source.python_only or source.engine):
        if hits or not generated.coverage.steps:
            raise Refused("the certificate is vacuous: no rule is in scope on any transition")
        if not (generated.coverage.screens or logs.has_a_value or _has_screens(record)):
            raise Refused("the certificate is vacuous: it has no rule, and no logged value")
    if not set(generated.theorems) - {UNSOLVABLE}:
        raise Refused("the certificate is vacuous: it has no recording and no claim")
    return Regenerated(
        job=job,
        generated=generated,
        guard_hits=hits if any(hits.values()) else {},
        gaps=tuple(_gaps(source, evidence, record, hits, logs)),
        unproved_claims=tuple(_unproved(claims, evidence, generated)),
    )


def _unproved(claims: Claims, evidence: Evidence, generated: LeanProject) -> Iterator[str]:
    """A certificate of part of a record skips the claims that need the rest."""
    stated = stated_claims(claims, evidence.layouts)
    proved = {one.name for one in stated if one.theorem in generated.theorems}
    skipped = claims.skipped(evidence.layouts)
    partly = {s.name for s in stated if replace(s, is_total=False).theorem in generated.theorems}
    names = {theorem.name for theorem in generated.theorems}
    ending = {one.name for one in stated if one.termination in names}
    for claim in claims.all:
        if claim.name in partly - ending:
            yield f"the claim `{claim.text}` is proved only of the runs whose steps come to an end"
        if claim.name not in proved | partly:
            yield f"the claim `{claim.text}` is NOT proved: the certificate skips it"
        elif levels := ", ".join(map(str, skipped.get(claim.name, ()))):
            yield f"the claim `{claim.text}` is NOT proved on levels with no layout: {levels}"


def _refuse_outward_imports(name: str, content: bytes) -> None:
    """Only a relative import can climb. The compiler would follow it into the checker's files."""
    try:
        tree = compiled(decode_source(content), name, ast.PyCF_ONLY_AST)
    except (SyntaxError, ValueError, LookupError):
        # The compiler cannot follow the imports of such a file either.
        return
    except (RecursionError, MemoryError):
        raise Refused(f"{name}: the source nests too deeply") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level > name.count("/") + 1:
            raise Refused(f"{name}:{node.lineno}: this import leads outside the certificate")


def _record(manifest: Manifest, source: ModelSource) -> Record:
    names = {source.root / RECORDINGS / name: name for name in manifest.recordings}
    record = load_record(
        list(names),
        manifest.games,
        fields=manifest.log_fields,
        is_partial=source.is_partial,
        is_action=action_test(source) if source.step else None,
        with_layers=source.animate is not None,
    )
    named = tuple(replace(one, name=names[one.path]) for one in record.recordings)
    if tuple(one.name for one in named) != manifest.recordings:
        raise Refused("a recording is listed twice, or holds no run of this game")
    if named and not any(record.transitions):
        raise Refused("the certificate is vacuous: its recordings hold no transition")
    return replace(record, recordings=named)


def _setting(source: ModelSource, name: str, default: object) -> object:
    # A compiler of its own, since one that meets a computed constant is spoilt by the refusal.
    compiler = Compiler(source.root, [source.root, source.path.parent], python=source.python)
    is_set = compiler.defines(source.path, name)
    return compiler.literal(source.path, name, _COMPUTED) if is_set else default


def _has_screens(record: Record) -> bool:
    return any(isinstance(frame.shown, Screen) for frame in record.frames)


def _unreplayed(source: ModelSource, record: Record) -> set[Frame]:
    """The frames that have no reading because only a replay would give them one."""
    has_gaps = (
        source.is_partial or source.is_unlogged or any(f.action == UNNAMED for f in record.frames)
    )
    is_unread = (
        source.render and not source.compiler.defines(source.path, "read") and _has_screens(record)
    )
    if not (has_gaps or is_unread):
        return set()
    late = (frame for one in _unopened(source, record) for frame in one.frames)
    return {*late, *(frame for frame in record.frames if frame.ends_game)}


def _unopened(source: ModelSource, record: Record) -> list[Attempt]:
    """With `restart`, such an attempt goes on over each RESET of its level."""
    attempts = attempts_of(*record.recordings, restarts=bool(source.restart))
    return [one for one in attempts if not one.from_start]


def _unread(evidence: Evidence, record: Record) -> list[Frame]:
    read = evidence.read(record.recordings, evidence.readings, evidence.actions).numbers
    return [frame for frame in record.frames if frame not in read]


def _data_faults(
    manifest: Manifest, source: ModelSource, evidence: Evidence, record: Record
) -> Iterator[str]:
    """Data could excuse the model from part of the record. The source must ask for that."""
    setting = partial(_setting, source)
    yield from games.table_faults(source)
    named = setting("GAME", None)
    named = (named,) if isinstance(named, str) else named
    named = tuple(sorted(map(str, named))) if isinstance(named, tuple) else named
    if isinstance(named, tuple | None) and named != manifest.games:
        yield "the manifest names other games than the model's GAME"
    if setting("UNDRAWN", ()) not in (_COMPUTED, tuple(evidence.undrawn)):
        yield "the data leaves other regions undrawn than the model's UNDRAWN"
    sizes = {(f.shown.width, f.shown.height) for f in record.frames if isinstance(f.shown, Screen)}
    if source.render and sizes and not any(drawn_pixels(*s, evidence.undrawn) for s in sizes):
        yield "the certificate is vacuous: UNDRAWN covers the whole screen"
    unread = _unread(evidence, record)
    if unread and len(unread) == len(list(record.frames)):
        yield "the certificate is vacuous: no frame has a reading"
    is_allowed = source.engine or setting("ALLOW_UNREADABLE", False)
    unread = list(set(unread) - _unreplayed(source, record))
    if any(not frame.ends_game for frame in unread) and not is_allowed:
        yield "the data has no reading for some frames, and the model has no ALLOW_UNREADABLE"


def _gaps(
    source: ModelSource, evidence: Evidence, record: Record, hits: dict[str, int], logs: Logs
) -> Iterator[str]:
    yield from games.gaps(source)
    if record.recordings and source.layout != t.NONE and not source.engine:
        size = len(msgspec.json.encode(evidence.layouts))
        yield f"that the layouts are modest: they hold {size:,} bytes of data"
    if not source.render and _has_screens(record):
        yield "anything about the screens themselves: the model has no render"
    if inferred := sum(type(frame) is Inferred for frame in record.frames):
        yield f"that the steps with no line were those of the stored run, which has {inferred:,}"
    if source.is_partial:
        yield "anything about the fields that a line leaves out: the stored ones are the model's"
    if logs.partly_held:
        yield (
            "that the defaults and the values of enums which the source computes are those in the "
            f"data: {logs.partly_held:,} logged values rest on one"
        )
    if record.fields:
        read = ", ".join(f"{key}={path}" for key, path in record.fields.items())
        yield f"anything about what the logs hold outside these fields: {read}"
    if source.python_only:
        yield f"anything about rules that only Python checks: {', '.join(source.python_only)}"
    if not record.recordings:
        yield "anything about the real system: there is no recording"
    elif idle := [name for name, count in hits.items() if not count]:
        yield f"anything about rules that are never in scope: {', '.join(idle)}"
    if unread := _unread(evidence, record):
        ending = sum(frame.ends_game for frame in unread)
        yield f"anything about frames with no reading: {len(unread):,} ({ending:,} end a game)"
    late = sum(not move.is_reset for one in _unopened(source, record) for move in one.moves)
    if source.step and late:
        yield f"the replay of steps in attempts that have no first frame: {late:,}"
    for reason, count in record.skipped:
        yield f"anything about skipped {reason}: {count:,}"


def listing_faults(entries: Entries, manifest: Manifest) -> Iterator[str]:
    found = hashes(entries)
    recordings = {RECORDINGS + name for name in manifest.recordings}
    required = {STANDALONE, PAGE, EVIDENCE, FINDINGS, "model/__init__.py", *recordings}
    for name in sorted({*found, *manifest.files, *required}):
        if name not in found:
            yield f"{name} is missing"
        elif name not in manifest.files:
            yield f"{name} is not in the manifest"
        elif found[name] != manifest.files[name]:
            yield f"{name} does not have the hash that the manifest gives"
        elif not (name in required or is_source(name) or is_lean(name)):
            yield f"{name} has no place in a certificate, so nothing would check it"


def claim_faults(manifest: Manifest, afresh: Regenerated) -> Iterator[str]:
    """What the manifest claims, and no version of the toolkit would generate from these sources."""
    stated = {theorem.name for theorem in afresh.generated.theorems}
    if not manifest.theorems:
        yield "the certificate is vacuous: its manifest lists no theorem"
    for name in sorted(manifest.theorems.keys() - stated):
        yield f"the manifest lists {name}, but the archived sources give no such theorem"
    if manifest.guard_hits != afresh.guard_hits:
        yield "the manifest gives other hits than the archived data"
    if sorted(manifest.python_only) != sorted(afresh.job.source.python_only):
        yield "the manifest names other Python-only rules than the archived source"


def wording_faults(entries: Entries, manifest: Manifest, afresh: Regenerated) -> Iterator[str]:
    """Where the sealed Lean, or its description, is not what this version generates."""
    generated = afresh.generated
    for theorem in generated.theorems:
        if (listed := manifest.theorems.get(theorem.name)) is None:
            yield f"the manifest leaves out the theorem {theorem.name}"
        elif (listed.statement, listed.description) != (theorem.statement, theorem.description):
            yield f"the manifest misstates the theorem {theorem.name}"
    expected = lean_entries(generated, entries)
    for name in sorted({*expected, *filter(is_lean, entries)}):
        if entries.get(name) != expected.get(name):
            yield f"{name} is not what the toolkit generates for the rest of the archive"
    if manifest.sha256 != generated.sha256:
        yield "the manifest gives another SHA-256 than that of the generated Lean"
