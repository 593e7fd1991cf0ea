"""Many separate translations in one run of Lean, judged by the kernel alone.

Lean's time goes on reading definitions, and programs of one kind have most of theirs in common.
So each is named for its text, and read once.
"""

import math
import re
from enum import Enum

from extract._lean.checker import check_text

from .judging import BY_KERNEL, PRELUDE, Sheet, uncompiled

_DECLARED = re.compile(r"^(?:def|structure|inductive|theorem|instance) ([^\s:]+)", re.MULTILINE)
_NAME = re.compile(r"(?<![\w.'«])[^\W\d][\w']*")
_MARKS = re.compile(r"^(@\[simp(?:, csimp)?\] |noncomputable )+", re.MULTILINE)
# A name is read faster than a literal.
_DIGIT = re.compile(r"\(Int\.ofNat \(nat_lit (\d)\)\)")
_DIGITS = "".join(f"def digit'{n} := Int.ofNat (nat_lit {n})\n" for n in range(10))
_TYPES, _DEFINITIONS, _CHECKS = range(3)
_ENDINGS = ("section\nopen Extract.Py.Notation\n", "end\n", '#print "the end"\n')


class Verdict(Enum):
    AGREES = "agree"
    PARTLY_UNKNOWN = "agree where known"
    UNKNOWN = "unknown"
    REFUSED = "refused"
    FAULTY = "faulty"


# A failure costs the kernel as much as a success, so it tries the likeliest first.
_CLAIM = "example : Judge.allAgree verdicts'0 = Bool.true := " + BY_KERNEL
_WEAKER_CLAIM = f"""\
example : Judge.allAgree verdicts'0 ∨ Judge.knownAgree verdicts'0 ∨
    Judge.noneDiffers verdicts'0 := by
  first
  | left; decide +kernel
  | right; left; decide +kernel; trace "{Verdict.PARTLY_UNKNOWN.value}"
  | right; right; decide +kernel; trace "{Verdict.UNKNOWN.value}"
  | fail"""


class Batch:
    def __init__(self):
        self._imports, self._parts, self._numbers = set(), [], {}
        # For each key, the parts that Lean must accept. The last is its claim.
        self._needs = {}

    def add(self, key, subjects, name, cases, may_be_unknown):
        sheet, translation = Sheet(subjects), subjects.translation
        sheet.add_batch(0, name, cases, may_be_unknown)
        values, data = sheet.terms.resolved([sheet.parts["data", name]])
        texts = [
            (
                _TYPES if one.kind == "type" else _DEFINITIONS,
                one.opening + one.code + one.closing,
                one.instances,
            )
            for one in translation.declarations
        ]
        checks = [*values.splitlines(), data, _WEAKER_CLAIM if may_be_unknown else _CLAIM]
        texts += [(_CHECKS, _DIGIT.sub(r"digit'\1", text)) for text in checks]
        renamed = {}
        self._needs[key] = [self._shared(renamed, part, "\n".join(text)) for part, *text in texts]
        self._imports.update(translation.imports)

    def _shared(self, renamed, section, text):
        """The number of its part. `renamed` gains the names that it declares."""

        def with_names():
            return _NAME.sub(lambda name: renamed.get(name[0], name[0]), text)

        text = _MARKS.sub("", text)
        number = self._numbers.setdefault(with_names(), len(self._parts))
        renamed |= {name: f"{name}_{number}'" for name in _DECLARED.findall(text)}
        if number == len(self._parts):
            self._parts.append((section, number, uncompiled(with_names()) + "\n"))
        return number

    def verdicts(self):
        imports = "".join(f"import {module}\n" for module in sorted(self._imports))
        endings = [(section, math.inf, text) for section, text in enumerate(_ENDINGS)]
        _, numbers, texts = zip(*sorted([*self._parts, *endings]), strict=True)
        texts = [f"{imports}{uncompiled(PRELUDE + _DIGITS)}\nnamespace Subject\n", *texts]
        run = check_text("".join(texts))
        opening, *said = run.by_part(texts)
        # A Lean that dies says nothing about the rest.
        assert not opening and run.printed[-1:] == ["the end"], run.output[-2000:]
        said = dict(zip(numbers, said, strict=True))
        return {key: _verdict([said[n] for n in needs]) for key, needs in self._needs.items()}


def _verdict(said):
    if any(message.severity == "error" for messages in said for message in messages):
        return Verdict.FAULTY
    traced = [message.text for message in said[-1] if message.severity == "info"]
    return Verdict(traced[0]) if traced else Verdict.AGREES
