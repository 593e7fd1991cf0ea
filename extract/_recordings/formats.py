"""Telling a file's format, and how each of its entries becomes a `Line`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any, Final

from .._errors import Place, Problem, refused
from . import itf, tables
from .arranger import OWN_PATHS, Arranger, never_found
from .cells import is_blank
from .dialects import Event, as_logged
from .episodes import Logged
from .fields import WHOLE_LINE, Embedded, Fields, opened
from .lines import Line, as_text, parse, parse_object
from .streams import Entry, entries, suffix_of
from .suggestions import as_hint, screen_path, suggested

_SAMPLED_LINES: Final = 300
_SAMPLED_BYTES: Final = 2**20
# Without these a log would be misread. The others may well be absent from one.
_NEEDED: Final = ("state", "action", "run")
_ONLY_OPENS: Final = "a run's first line is taken for its start, so its action is not replayed"
_BEGIN_WITH_A_STEP: Final = "if it has the state after that action, set PARTIAL_LOG = True"


@dataclass(frozen=True)
class Section:
    """Entries of one format: all of a file's, or those of one trace."""

    entries: Iterable[Entry]
    line_of: Callable[[bytes], Line | Event] = parse
    logged: Callable[[Any], Logged] = as_logged


class Source:
    """One file. It is read once, so it may be a pipe."""

    def __init__(
        self,
        path: Path,
        fields: Fields,
        warnings: list[Problem],
        *,
        is_partial: bool,
        is_action: Callable[[Logged], bool] | None,
    ) -> None:
        self._path, self._fields, self._warnings = path, fields, warnings
        self._is_partial, self._is_action = is_partial, is_action
        self._is_table = suffix_of(path.name) in tables.SUFFIXES
        self._sample: list[Entry] = []
        # Why the fields do not apply to the file.
        self.misfit: str | None = None

    def sections(self) -> Iterator[Section]:
        if self._is_table:
            yield self._table(self._sampled(tables.rows(self._path, self._fields, self._warnings)))
            return
        found = self._sampled(entries(self._path, self._warnings))
        if self._sample and itf.is_trace(self._sample[0].text):
            yield from map(self._trace, found)
        else:
            yield self._json(found)

    def hint(self) -> str | None:
        """The fields that would probably make a log of the file."""
        if path := screen_path(lines := list(_objects(self._sample))):
            return f'its screens seem to be at {path}, but are read only from "frame" or "board"'
        usual = OWN_PATHS | ({"state": WHOLE_LINE} if self._is_table else {})
        guessed = suggested(lines) or ({"action": ""} if self._is_table and lines else {})
        fields = {key: path for key, path in guessed.items() if path != usual[key]}
        return as_hint(fields) if fields and fields != self._fields else None

    def _sampled(self, found: Iterator[Entry]) -> Iterator[Entry]:
        size = 0
        for entry in islice(found, _SAMPLED_LINES):
            self._sample.append(entry)
            if (size := size + len(entry.text)) > _SAMPLED_BYTES:
                break
        return chain(self._sample, found)

    def _json(self, found: Iterator[Entry]) -> Section:
        if not self._fields:
            return Section(found)
        ahead, found = tee(found)
        missing = never_found({"action": "action", **self._fields}, _objects(ahead))
        if not (fields := self._fitting(missing, len(self._sample))):
            return Section(found)
        arranger = self._arranger(OWN_PATHS, fields, has_actions="action" not in missing)
        return Section(found, lambda text: arranger.line(parse_object(text)))

    def _table(self, found: Iterator[Entry]) -> Section:
        rows = list(_objects(self._sample))
        fields = self._fitting(never_found(self._fields, rows), len(rows))
        has_state = any(isinstance(opened(row.get("state")), dict) for row in rows)
        has_actions = any("action" in row for row in rows)
        if not (has_state or has_actions or fields):
            return Section(found, lambda _: Line())
        flat = "" if any(key.startswith("state.") for key in fields) else WHOLE_LINE
        usual = OWN_PATHS | ({} if has_state else {"state": flat})
        arranger = self._arranger(usual, fields, has_actions=has_actions)

        def line_of(text: bytes) -> Line:
            line = arranger.line(parse_object(text))
            line.state = _filled(line.state) if self._is_partial else line.state
            return line

        return Section(found, line_of, _from_table)

    def _trace(self, entry: Entry) -> Section:
        try:
            trace = itf.Trace(entry)
        except ValueError as error:
            raise refused(str(error), Place(self._path, entry.line), code="bad-line") from None
        states: list[dict[str, Any]] = []
        with suppress(ValueError):
            states += map(trace.variables, _objects(islice(trace.entries(), _SAMPLED_LINES)))
        missing = never_found(self._fields, states)
        # A project's fields are for its logs, and a trace that says everything may be among them.
        is_complete = trace.names_actions and (missing or "action" not in self._fields)
        fields = {} if is_complete else self._fitting(missing, len(states))
        usual = {"state": WHOLE_LINE}
        arranger = self._arranger(usual, fields, states, has_actions=trace.names_actions)

        def line_of(text: bytes) -> Line | Event:
            if drawn := itf.drawn_event(state := parse_object(text)):
                return drawn
            line = arranger.line(trace.variables(state), others := trace.other_keys(state))
            # The format wants every variable there, but a run that has ended has no state.
            line.state = None if others.get("outcome") else line.state
            line.level = itf.plain(line.level)
            return line

        return Section(trace.entries(), line_of, itf.logged)

    def _fitting(self, missing: set[str], lines: int) -> Fields:
        """The fields; or none, if the file lacks one that is needed."""
        absent = [key for key in self._fields if key in missing and lines]
        causes = {k: f"no line has {self._fields[k]!r}, where {k} is said to be" for k in absent}
        # A run of one line has no action, and many a run has no outcome.
        for key in ("outcome", *["action"] * (lines == 1)):
            causes.pop(key, None)
        if needed := [causes[key] for key in _NEEDED if key in causes]:
            self.misfit = needed[0]
            return {}
        self._warnings += (Problem(cause, Place(self._path)) for cause in causes.values())
        return self._fields

    def _arranger(
        self,
        usual: Fields,
        fields: Fields,
        states: list[dict[str, Any]] | None = None,
        *,
        has_actions: bool,
    ) -> Arranger:
        """`has_actions` tells of the usual place. `states` are those of a trace."""
        lines = list(_objects(self._sample)) if states is None else states
        named = [path for key, path in fields.items() if key.partition(".")[0] == "action"]
        names_actions = any(named) if named else has_actions
        if not (named or has_actions) and (path := suggested(lines, by_name=True).get("action")):
            cause, hint = "the log is taken to name no actions", as_hint({"action": path})
            self._warnings.append(Problem(cause, Place(self._path), hint))
        if not any("layout" in line for line in lines):
            usual = {key: path for key, path in usual.items() if key != "layout"}
        traits = {"has_cells": self._is_table, "is_partial": self._is_partial}

        def is_step(action: Any) -> bool:
            # A trace always begins with its initial state.
            return states is None and self._is_first_step(action, is_own_shape=not fields)

        return Arranger(usual, fields, names_actions=names_actions, is_step=is_step, **traits)

    def _is_first_step(self, action: Any, *, is_own_shape: bool) -> bool:
        """Many a log begins a run with an event such as "init", which is none of the model's."""
        if self._is_partial and is_own_shape:
            return True
        logged = _from_table(action) if self._is_table else as_logged(action)
        if not (self._is_action and self._is_action(logged)):
            return False
        warning = Problem(_ONLY_OPENS, Place(self._path), _BEGIN_WITH_A_STEP)
        if not self._is_partial and warning not in self._warnings:
            self._warnings.append(warning)
        return self._is_partial


def _objects(found: Iterable[Entry]) -> Iterator[dict[str, Any]]:
    """For looking ahead. What is broken is refused when its turn comes."""
    for entry in found:
        with suppress(ValueError):
            yield parse_object(entry.text)


def _from_table(value: Any) -> Logged:
    return Logged(as_text(value), is_from_table=not isinstance(value, Embedded))


def _filled(value: Any) -> Any:
    """Without its empty cells."""
    if type(value) is not dict:
        return value
    return {key: _filled(part) for key, part in value.items() if not is_blank(part, str)}
