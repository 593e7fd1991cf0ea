"""What the rules pin down: change the next reading, and see whether any of them objects."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from .._check.differences import differing_cells, shown
from .._documents import PlaceJson
from .._recordings.actions import format_action
from .._runner.crashes import USER_ERRORS
from .._runner.model import Rule
from .._runner.readings import Case
from .._runner.timer import Overrun
from .._runner.values import snapshot
from .._vocabulary.actions import RESET
from .corrupter import Corrupter
from .declared import Declared
from .findings import FieldStrength, Situation, Survivor, Tally
from .machine import Step
from .options import patience
from .parts import ABSENT, Part, parts_of

Example = Case | Step

_MOST_EXAMPLES = 3000
# Transitions to try for a field in one situation, and how many more while none pins it.
_TRIALS, _MOST_TRIALS = 30, 200
_PARTS_IN_A_TRIAL = 4
_TRIALS_FOR_A_RULE = 60
_PLAYING = "NOT_FINISHED"


def objects(rule: Rule, w: Any, action: Any, nw: Any, ctx: Mapping[str, Any]) -> bool:
    """Whether the rule fails. Unlike `apply_rule`, it spends no time on why."""
    if (w is None and "w" in rule.needs) or (nw is None and "nw" in rule.needs):
        return False
    try:
        return rule.scope(w, action, nw, ctx) is None and not rule.holds(w, action, nw, ctx)
    except USER_ERRORS:
        return True


class Gauge:
    """Measures rules on transitions that they accept."""

    def __init__(self, rules: Sequence[Rule], declared: Declared, seed: int) -> None:
        self._rules, self._declared = list(rules), declared
        self._chance = Random(seed)
        self._corrupter = Corrupter(declared, seed)
        self._objectors: set[str] = set()

    def fields(self, examples: Sequence[Example]) -> dict[str, FieldStrength]:
        trials = defaultdict[str, dict[Situation, list[Example]]](lambda: defaultdict(list))
        changes: dict[Any, dict[str, bool]] = {}
        playing = [e for e in examples if e.nw is not None and e.ctx["state_next"] == _PLAYING]
        for example in self._chance.sample(playing, min(len(playing), _MOST_EXAMPLES)):
            if (key := snapshot((example.w, example.nw))) not in changes:
                grouped = self._parts(example)
                changes[key] = {f: any(p.has_changed for p in grouped[f]) for f in grouped}
                self._corrupter.learn(part for parts in grouped.values() for part in parts)
            for field, has_changed in changes[key].items():
                trials[field][_situation(example, has_changed)].append(example)
        return {
            field or "(the reading)": FieldStrength(
                {situation: self._tally(field, found) for situation, found in trials[field].items()}
            )
            for field in sorted(trials)
        }

    def can_fail(self, rule: Rule, in_scope: Sequence[Example]) -> bool:
        """Whether it objects to some wrong reading, or to some wrong outcome."""
        if rule.name in self._objectors:
            return True
        chosen = self._chance.sample(in_scope, min(len(in_scope), _TRIALS_FOR_A_RULE))
        with suppress(Overrun):
            for example in chosen:
                with patience():
                    for nw, ctx in self._variants(example):
                        if objects(rule, example.w, example.action, nw, ctx):
                            return True
        return False

    def _variants(self, example: Example) -> Iterator[tuple[Any, Mapping[str, Any]]]:
        level = example.ctx["level"]
        for gain, state in ((0, _PLAYING), (1, _PLAYING), (0, "GAME_OVER"), (1, "WIN")):
            yield example.nw, {**example.ctx, "level_next": level + gain, "state_next": state}
        if example.nw is not None:
            for parts in self._parts(example).values():
                yield from ((nw, example.ctx) for _, _, nw in self._corruptions(parts))

    def _parts(self, example: Example) -> dict[str, list[Part]]:
        grouped = defaultdict[str, list[Part]](list)
        earlier = ABSENT if example.w is None or _begins_attempt(example) else example.w
        for part in parts_of(example.nw, self._declared.reading, earlier):
            grouped[part.field].append(part)
        return grouped

    def _corruptions(self, parts: list[Part]) -> Iterator[tuple[Part, Any, Any]]:
        """Of a field with many items, some that changed and some that did not."""
        shuffled = self._chance.sample(parts, len(parts))
        changed = [part for part in shuffled if part.has_changed][: _PARTS_IN_A_TRIAL // 2]
        others = [part for part in shuffled if not any(part is other for other in changed)]
        for part in [*changed, *others][:_PARTS_IN_A_TRIAL]:
            for wrong, whole in self._corrupter.corruptions(part):
                yield part, wrong, whole

    def _tally(self, field: str, examples: list[Example]) -> Tally:
        counts = Counter[str]()
        survivors: dict[str, Survivor] = {}
        with suppress(Overrun):
            for number, example in enumerate(examples[:_MOST_TRIALS]):
                if number >= _TRIALS and (counts["pinned"] or counts["free"] == counts.total()):
                    break
                with patience():
                    tried = list(self._corruptions(self._parts(example)[field]))
                    accepted = [each for each in tried if self._accepts(example, each[2])]
                if accepted:
                    kind = "free" if len(accepted) == len(tried) else "loose"
                    counts[kind] += 1
                    if kind not in survivors:
                        survivors[kind] = _survivor(example, *accepted[0][:2])
                elif tried:
                    counts["pinned"] += 1
        survivor = survivors.get("free") or survivors.get("loose")
        return Tally(counts["pinned"], counts["loose"], counts["free"], survivor)

    def _accepts(self, example: Example, nw: Any) -> bool:
        for position, rule in enumerate(self._rules):
            if objects(rule, example.w, example.action, nw, example.ctx):
                self._objectors.add(rule.name)
                # The same rule is likely to object next time.
                self._rules.insert(0, self._rules.pop(position))
                return False
        return True


def _begins_attempt(example: Example) -> bool:
    return bool(example.action == RESET or example.ctx["level_next"] != example.ctx["level"])


def _situation(example: Example, has_changed: bool) -> Situation:
    if _begins_attempt(example) or example.w is None:
        return "begins"
    return "changes" if has_changed else "stays"


def _survivor(example: Example, part: Part, wrong: Any) -> Survivor:
    place = PlaceJson.of(example.transition.after.place) if isinstance(example, Case) else None
    action = format_action(example.action)
    texts = shown(part.value), shown(wrong)
    if cells := differing_cells(part.value, wrong):
        at, others = cells[0], f", with {len(cells) - 1} more changed," * (len(cells) > 1)
        texts = str(part.value[at]), f"{wrong[at]} at {list(at)}{others}"
    return Survivor(place, example.ctx["level"], action, *texts)
