"""The Lake project of a model and a record, as a pure function of source and data."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._errors import Place, refused
from .._lean.audit import print_axioms
from .._lean.lake import PROJECT_FILES
from .._lean.runtime import module_path, runtime_files
from .._recordings.episodes import Record
from .._runner.readings import Inferred
from .._screens.pictures import Screen
from .evidence import Evidence
from .headline import Proved, compared_screens, record_module, record_theorems
from .interface import UNSOLVABLE, interface_module, model_module
from .pieces import module_names
from .recordings import RecordingModule, recording_modules
from .replays import Replays
from .source import ModelSource
from .store import goes_on
from .theorems import Addition, Check, Coverage, LeanProject, Theorem, lean_module, quoted


@dataclass(frozen=True)
class Job:
    """Everything from which the Lean is generated."""

    source: ModelSource
    evidence: Evidence
    record: Record
    additions: Sequence[Addition] = ()

    def generate(self) -> LeanProject:
        return generate(self.source, self.evidence, self.record, self.additions)

    def module(self, name: str, focus: Check | None = None) -> RecordingModule:
        """A recording's module. The piece in `focus` is checked line by line."""
        names, replays = (
            module_names(self.record),
            Replays.of(self.source, self.evidence, self.record),
        )
        return next(
            module
            for one in self.record.recordings
            for module in recording_modules(replays, self.evidence, one, names[one.name], focus)
            if module.name == name
        )


def generate(
    source: ModelSource, evidence: Evidence, record: Record, additions: Sequence[Addition] = ()
) -> LeanProject:
    """For theorems about the model alone, pass an empty `Record()`."""
    replays = Replays.of(source, evidence, record)
    texts = {
        "Game.Types": model_module(source, "types"),
        "Game.Model": model_module(source, "definitions"),
        "Game.Interface": interface_module(source, evidence, record),
    }
    names = module_names(record)
    modules = [
        module
        for recording in record.recordings
        for module in recording_modules(replays, evidence, recording, names[recording.name])
    ]
    coverage = _coverage(source, evidence, record, modules)
    proved = list(record_theorems(replays, evidence, modules, coverage))
    if modules and not proved:
        cause = "nothing about the record would be proved: no rule in Lean has a hit"
        hint = "remove PYTHON_ONLY from a rule, or add start and step"
        raise refused(cause, Place(source.path), hint, "no-hit")
    imports = ["Game.Record" if modules else "Game.Interface"]
    if modules:
        texts |= {module.name: module.text for module in modules}
        texts["Game.Record"] = record_module(source, modules)
    theorems = [theorem for theorem, _ in proved] + [UNSOLVABLE] * bool(source.step)
    for addition in additions:
        texts |= addition.modules
        imports += () if addition.is_optional else addition.modules
        theorems += addition.theorems
    texts["Game"] = _top_module(imports, proved, theorems)
    files = PROJECT_FILES | runtime_files() | {module_path(m): text for m, text in texts.items()}
    checks = {quoted(str(check)): check for module in modules for check in module.checks}
    return LeanProject(files, tuple(theorems), coverage, checks)


def _coverage(
    source: ModelSource, evidence: Evidence, record: Record, modules: list[RecordingModule]
) -> Coverage:
    attempts = [attempt for module in modules for attempt in module.attempts.values()]
    moves = [move for attempt in attempts for move in attempt.moves]
    resets = sum(move.is_reset for move in moves)
    inferred = sum(type(move.after) is Inferred for move in moves)
    shown = [
        move.after for move in moves if isinstance(move.after.shown, Screen) and not move.is_reset
    ]
    return Coverage(
        transitions=sum(len(evidence.cases(recording)) for recording in record.recordings),
        attempts=len(attempts) + resets,
        steps=len(moves) - resets - inferred,
        inferred=inferred,
        layers=sum(len(frame.layers) for frame in shown if not goes_on(source, frame)),
        animated=sum(frame.keeps_layers for frame in shown) if source.animate else 0,
        endings=sum(frame.ends_game for frame in shown) if source.render_end else 0,
        screens=len(compared_screens(modules)) if source.render else 0,
    )


def _top_module(imports: list[str], proved: list[Proved], theorems: list[Theorem]) -> str:
    levels = [(theorem, proof) for theorem, proof in proved if "." in theorem.name]
    paragraphs = [theorem.declared(proof) for theorem, proof in proved if "." not in theorem.name]
    if levels:
        declared = (theorem.declared(proof, "Game.Levels") for theorem, proof in levels)
        paragraphs += ["namespace Game.Levels", *declared, "end Game.Levels"]
    names = [theorem.name for theorem in theorems]
    if "guard_hits" in names:
        paragraphs.append("#eval IO.println (Replay.statedHits guard_hits)")
    paragraphs.append(print_axioms(names))
    about = "What is proved. `Extract/Replay/Statements.lean` defines the words of the statements."
    return lean_module(imports, about, paragraphs, namespace=None, opens="Extract Game")
