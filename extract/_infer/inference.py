"""The search, the trial of what it proposes, and the writing of what stands."""

import difflib
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random
from typing import Final

from msgspec.structs import replace

from .._documents import PlaceJson
from .._errors import Problem, refused
from .._fuzz.corrupter import Corrupter
from .._fuzz.declared import Declared
from .._fuzz.strength import Gauge, objects
from .._runner.crashes import USER_ERRORS, prints_aside
from .._runner.model import Model, Rule
from .._runner.project import Project
from .._runner.readings import Case
from .._runner.values import by_fields
from .._screens.pictures import Screen
from . import invariants
from .changes import Changes, stays
from .clauses import EVERYTHING, ActionKind, Clause, merged, with_wholes
from .findings import Inference, Proposal, Status
from .relations import relations
from .rule_files import RuleWriter, path_of, refusals, write_new
from .split import split
from .vocabulary import Vocabulary, kind_of

# Of each kind of action.
_MOST_ROWS: Final = 1200
_STATUSES: Final = ("confirmed", "untested", "refused", "refuted")
_KINDS: Final = ("change", "constant", "start", "bound", "relation")


@dataclass(frozen=True)
class _Trial:
    hits: list[Case]
    counterexample: Case | None


def _tried(rule: Rule, cases: Iterable[Case]) -> _Trial:
    hits, counterexample = [], None
    for case in cases:
        arguments = (case.w, case.action, case.nw, case.ctx)
        if case.nw is None or (case.w is None and "w" in rule.needs):
            continue
        try:
            hits += [case] if rule.scope(*arguments) is None else []
        except USER_ERRORS:
            hits.append(case)
        if hits[-1:] == [case] and counterexample is None and objects(rule, *arguments):
            counterexample = case
    return _Trial(hits, counterexample)


def _key(case: Case) -> Hashable:
    """Equal for transitions that no proposal can tell apart."""
    frames = (case.transition.before, case.transition.after)
    return by_fields((case.w, case.action, case.nw, *((f.level, f.state) for f in frames)))


def _is_move(case: Case) -> bool:
    return not (
        case.transition.outcome or case.transition.is_reset or case.transition.after.ends_game
    )


class Inferrer:
    def __init__(self, project: Project, held_out: Collection[Path] = ()) -> None:
        self._project, self._split = project, split(project, held_out)
        self._cases = [*self._split.searched, *self._split.held_out]
        self._distinct = {_key(case): case for case in self._split.searched}
        self._novel = {case for case in self._split.held_out if _key(case) not in self._distinct}
        self._declared = Declared(project)
        self._vocabulary = Vocabulary(project.model, self._cases)
        model = project.model
        has_attempts = bool(model.read or model.game) or not all(map(_is_move, self._cases))
        self._writer = RuleWriter(model, self._vocabulary.names, has_attempts=has_attempts)
        self._kinds: Sequence[ActionKind] = ()

    def inference(self) -> Inference:
        with prints_aside():
            named = dict(self._named(self._standing(self._guesses())))
            rules = {name: self._writer.rule(name, clause) for name, clause in named.items()}
            unpinned = self._unpinned([])
            proposals = [
                self._proposal(named[name], rule, unpinned) for name, rule in rules.items()
            ]
        standing = {one.name: one.source for one in proposals if one.status != "refuted"}
        reasons, warnings = refusals(self._project, standing)
        proposals = [
            replace(one, status="refused", refusal=reasons[one.name])
            if one.name in reasons
            else one
            for one in proposals
        ]
        proposals.sort(
            key=lambda p: (_STATUSES.index(p.status), not p.unpinned, _KINDS.index(p.kind))
        )
        confirmed = [rules[one.name] for one in proposals if one.status == "confirmed"]
        with prints_aside():
            left = self._unpinned(confirmed) if unpinned and confirmed else unpinned
        record, readings = self._project.record, self._project.readings
        return Inference(
            version=1,
            ok=True,
            searched=len(self._split.searched),
            held_out=len(self._split.held_out),
            held_out_from=self._split.held_out_from,
            proposals=proposals,
            unpinned=unpinned,
            still_unpinned=[field for field in left if field in unpinned],
            warnings=[*map(str, (*record.warnings, *readings.warnings, *self._gaps(), *warnings))],
        )

    def _gaps(self) -> Iterator[Problem]:
        if not self._novel:
            cause = "no held-out transition differs from the searched ones, so nothing is confirmed"
            yield Problem(cause, hint="record another run")
        model, shown = self._project.model, self._cases[0].transition.after.shown
        is_unread = isinstance(shown, Screen) and not (model.read or model.game)
        if self._project.readings.inference or is_unread:
            yield Problem("some of the readings come from `step`, so a proposal may only repeat it")
        if model.game:
            yield Problem("which fields are unpinned is not measured in a game's own source")
        if names := self._vocabulary.unnamed:
            yield Problem(f"not searched, being too many or without ==: {', '.join(names[:8])}")

    def _guesses(self) -> Iterator[Clause]:
        vocabulary = self._vocabulary
        cases = [
            c
            for c in self._distinct.values()
            if c.nw is not None and not c.transition.after.ends_game
        ]
        taken = Counter[ActionKind | None]()
        moves = []
        for case in Random(0).sample(cases, len(cases)):
            if case.w is not None and _is_move(case):
                taken[kind := kind_of(case.action)] += 1
                moves += [vocabulary.row(case)] if taken[kind] <= _MOST_ROWS else []
        changes = Changes(vocabulary, moves)
        self._kinds = changes.kinds
        yield from changes.clauses()
        rows = {case: vocabulary.row(case, "layout_next") for case in cases}
        yield from invariants.starts(
            vocabulary, [row for c, row in rows.items() if not _is_move(c)]
        )
        yield from invariants.bounds(vocabulary, changes.moving, [*rows.values()])
        yield from relations(
            vocabulary, changes.moving, [*rows.values()], Corrupter(self._declared, 0)
        )

    def _standing(self, guesses: Iterable[Clause]) -> list[Clause]:
        """Each is tried alone, so that a false one takes no true one with it."""
        held, refuted = list[Clause](), list[Clause]()
        for clause in guesses:
            try:
                rule = self._writer.rule("guess", clause)
            except ImportError:
                # It names a class that was made inside another, or inside a function.
                continue
            # The search saw only some of these.
            if _tried(rule, self._distinct.values()).counterexample is None:
                is_false = _tried(rule, self._split.held_out).counterexample is not None
                (refuted if is_false else held).append(clause)
        wholes = [(stays(field), names) for field, names in self._vocabulary.wholes]
        return [with_wholes(clause, wholes) for clause in (*merged(held), *merged(refuted))]

    def _named(self, clauses: Iterable[Clause]) -> Iterator[tuple[str, Clause]]:
        taken = set[str]()
        for clause in clauses:
            stem = clause.name(self._kinds)
            names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
            taken.add(name := next(name for name in names if name not in taken))
            yield name, clause

    def _proposal(self, clause: Clause, rule: Rule, unpinned: Sequence[str]) -> Proposal:
        trial, source = _tried(rule, self._split.held_out), self._writer.source(clause)
        status: Status = "untested" if self._novel.isdisjoint(trial.hits) else "confirmed"
        false_at = trial.counterexample and trial.counterexample.transition.after.place
        is_present = rule.path.is_file() and rule.path.read_bytes() == source.encode()
        return Proposal(
            name=rule.name,
            description=clause.description,
            kind=clause.kind,
            status="refuted" if false_at else status,
            fields=clause.fields,
            unpinned=[name for name in unpinned if any(_overlap(name, f) for f in clause.fields)],
            hits=len(_tried(rule, self._split.searched).hits),
            held_out_hits=len(trial.hits),
            counterexample=PlaceJson.of(false_at) if false_at else None,
            refusal=None,
            source=source,
            file="present" if is_present else None,
        )

    def _unpinned(self, more: Sequence[Rule]) -> list[str]:
        model = self._project.model
        gauge = Gauge([*model.rules, *more], self._declared, 0)
        fields = gauge.fields([] if model.game else self._cases)
        return [name for name, strength in fields.items() if strength.weak]


def _overlap(one: str, other: str) -> bool:
    """Whether one of the fields holds the other."""
    pairs = ((one, other), (other, one))
    return any(
        a in (EVERYTHING, "(the reading)") or a == b or b.startswith((f"{a}.", f"{a}["))
        for a, b in pairs
    )


def written(model: Model, found: Inference, only: Collection[str]) -> Inference:
    """Writes the proposals that are named, or else all that are confirmed."""
    by_name = {one.name: one for one in found.proposals}
    for name in only:
        if name not in by_name:
            hint = next(
                (f"did you mean {n}?" for n in difflib.get_close_matches(name, by_name)), None
            )
            raise refused(f"no proposal is called {name}", hint=hint, code="usage")
        if by_name[name].status in ("refuted", "refused"):
            cause = f"{name} is {by_name[name].status}, so `extract prove` would fail with it"
            raise refused(cause, hint="its text is in the output of --json", code="usage")
    for name, one in by_name.items():
        if one.file is None and (name in only if only else one.status == "confirmed"):
            is_new = write_new(path_of(model, name), one.source)
            by_name[name] = replace(one, file="written" if is_new else "taken")
    return replace(found, proposals=list(by_name.values()))
