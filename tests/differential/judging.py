"""Having Lean confirm CPython's outcomes: one run for a whole file, and a second to explain."""

import re
from collections import defaultdict
from dataclasses import dataclass

from extract._lean.checker import check_text
from extract._proof.terms import Terms

AGREES, UNKNOWN, DIFFERS = range(3)

PRELUDE = f"""\
open Extract Extract.Py
set_option Elab.async false
set_option maxRecDepth 100000
set_option linter.all false
set_option maxErrors 100000
set_option compiler.extract_closed false

@[noinline, nospecialize] def Judge.verdict {{α : Type}} [Same α] (lean python : Res α) : Nat :=
  match lean with
  | .unknown => {UNKNOWN}
  | _ => cond (Same.same lean python) {AGREES} {DIFFERS}

def Judge.allAgree (verdicts : List Nat) : Bool := verdicts.all (Nat.beq {AGREES})

def Judge.noneDiffers (verdicts : List Nat) : Bool := !verdicts.any (Nat.beq {DIFFERS})

def Judge.knownAgree (verdicts : List Nat) : Bool :=
  verdicts.any (Nat.beq {AGREES}) && Judge.noneDiffers verdicts
"""
_COMPILED = re.compile(r"^(@\[simp\] )?(def |instance )", re.MULTILINE)
BY_KERNEL = 'by first | decide +kernel | fail "the kernel does not confirm it"'


@dataclass(frozen=True)
class Judgement:
    """`faults` are sentences, by function. `unknown` counts the cases that Lean left open."""

    faults: dict[str, list[str]]
    unknown: int


def judge(subjects, cases, may_be_unknown):
    """`cases` holds each function's cases. Those of `may_be_unknown` need only agree when known."""
    sheet = Sheet(subjects)
    for number, name in enumerate(cases):
        sheet.add_batch(number, name, cases[name], name in may_be_unknown)
    said = sheet.run()
    broken = [message for message in said["translation"] if message.severity == "error"]
    suspects, unknown = [], 0
    for name in cases:
        verdicts = _verdicts(said["eval", name])
        allowed = {AGREES, UNKNOWN} if name in may_be_unknown else {AGREES}
        unknown += verdicts.count(UNKNOWN)
        if broken and not verdicts:
            continue  # It uses a rejected definition, which is reported below.
        evaluated = len(verdicts) == len(cases[name]) and set(verdicts) <= allowed
        if not evaluated or _errors(said["data", name] + said["kernel", name]):
            suspects.append(name)
    faults = _explained(subjects, {name: cases[name] for name in suspects}, may_be_unknown)
    for name in suspects:
        errors = _errors(said["data", name] + said["kernel", name] + said["eval", name])
        faults[name] = faults[name] or errors or ["Lean gave no verdict"]
    return Judgement((_rejections(sheet, broken) if broken else {}) | faults, unknown)


def kernel_agrees(subjects, cases, may_be_unknown):
    """Quicker than `judge`, since Lean compiles nothing."""
    sheet = Sheet(subjects)
    for number, name in enumerate(cases):
        sheet.add_batch(number, name, cases[name], name in may_be_unknown)
        del sheet.parts["eval", name]
    values, *texts = sheet.terms.resolved(sheet.parts.values())
    text = "\n".join([texts[0] + values, *texts[1:], ""])
    return check_text(uncompiled(text)).ok


def uncompiled(text):
    return _COMPILED.sub(r"\1noncomputable \2", text)


def _rejections(sheet, errors):
    lines = sheet.text().split("\n")
    rejections = defaultdict(list)
    for error in errors:
        above = lines[: error.line or 1]
        heading = next((line for line in reversed(above) if line[:1].isalpha()), "")
        name = " ".join(heading.split()[:2])
        rejections[f"Lean rejects `{name}`"].append(f"{error.text}\nat: {above[-1].strip()}")
    return dict(rejections)


def _explained(subjects, cases, may_be_unknown):
    faults = defaultdict(list)
    if not cases:
        return faults
    sheet = Sheet(subjects)
    for name in cases:
        for number, case in enumerate(cases[name]):
            sheet.add_single((name, number), name, case, name in may_be_unknown)
    said = sheet.run()
    for name in cases:
        allowed = ([AGREES], [UNKNOWN]) if name in may_be_unknown else ([AGREES],)
        for number, case in enumerate(cases[name]):
            key = (name, number)
            failed = ["the kernel"] if _errors(said["kernel", key]) else []
            failed += [] if _verdicts(said["eval", key]) in allowed else ["#eval"]
            if failed:
                value = " ".join(" ".join(message.text.split()) for message in said["value", key])
                faults[name].append(
                    f"{case.call}\n  CPython {case.outcome}\n  Lean gives {value}\n"
                    f"  not confirmed by {' or by '.join(failed)}"
                )
    return faults


def _errors(messages):
    return [message.text for message in messages if message.severity == "error"]


def _verdicts(messages):
    printed = "".join(message.text for message in messages if message.severity == "info")
    return [int(digits) for digits in re.findall(r"\d+", printed)]


class Sheet:
    """A Lean file in labelled parts, so that each message can be traced to its function."""

    def __init__(self, subjects):
        translation = subjects.translation
        self.functions, self.spelling = subjects.functions, translation.spelling
        # Most of Lean's time goes on reading values, so each that recurs is written once.
        self.terms = Terms(translation, "value'")
        imports = "".join(f"import {module}\n" for module in translation.imports)
        self.parts = {"translation": f"{imports}{PRELUDE}\nnamespace Subject\n{translation.text}"}

    def add_batch(self, number, name, cases, may_be_unknown):
        function = self.functions[name]
        types = [f"({self.spelling.type(type_)})" for type_ in function.parameters]
        row_type = " × ".join([*types, f"Extract.Res ({self.spelling.type(function.result)})"])
        rows = ",\n  ".join(self._row(function, case) for case in cases)
        fields = [f"row'{'.2' * i}.1" for i in range(len(types))]
        verdict = f"Judge.verdict {_call(function, fields)} row'{'.2' * len(types)}"
        self.parts["data", name] = (
            f"def cases'{number} : _root_.List ({row_type}) := [\n  {rows}]\n"
            f"def verdicts'{number} := cases'{number}.map fun row' => {verdict}"
        )
        test = "Judge.knownAgree" if may_be_unknown else "Judge.allAgree"
        self.parts["kernel", name] = (
            f"theorem agrees'{number} : {test} verdicts'{number} = Bool.true := {BY_KERNEL}"
        )
        self.parts["eval", name] = f"#eval verdicts'{number}"

    def add_single(self, key, name, case, may_be_unknown):
        function = self.functions[name]
        call = _call(function, self._arguments(function, case))
        verdict = f"(Judge.verdict {call} {self._expected(function, case)})"
        worst = UNKNOWN if may_be_unknown else AGREES
        self.parts["kernel", key] = f"example : Nat.ble {verdict} {worst} = true := {BY_KERNEL}"
        self.parts["eval", key] = f"#eval {verdict}"
        self.parts["value", key] = f"#eval {call}"

    def text(self):
        return "\n".join(self.parts.values()) + "\n"

    def run(self):
        values, *texts = self.terms.resolved(self.parts.values())
        self.parts = dict(zip(self.parts, texts, strict=True))
        self.parts["translation"] += values.replace("noncomputable def ", "def ")
        run = check_text(self.text())
        assert run.ok or run.errors, f"Lean stopped without a message: {run.output}"
        said = run.by_part([f"{part}\n" for part in self.parts.values()])
        return defaultdict(list, zip(self.parts, said, strict=True))

    def _row(self, function, case):
        *arguments, row = [*self._arguments(function, case), self._expected(function, case)]
        for argument in reversed(arguments):
            row = f"(Prod.mk {argument} {row})"
        return row

    def _arguments(self, function, case):
        pairs = zip(case.arguments, function.parameters, strict=True)
        return [self.terms.term(data, type_) for data, type_ in pairs]

    def _expected(self, function, case):
        if case.fault:
            return "Extract.Res.unknown"
        if case.raised:
            return "Extract.Res.raised"
        return f"(Extract.Res.ok {self.terms.term(case.result, function.result)})"


def _call(function, arguments):
    call = f"({' '.join([function.name, *arguments])})"
    return call if function.fails else f"(Extract.Res.ok {call})"
