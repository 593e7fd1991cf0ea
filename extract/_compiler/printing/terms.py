"""Terms as Lean text, in the notation of `Extract.Py.Notation`."""

import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ... import _types as t
from ..._screens.pictures import Screen, Sprite
from ..._screens.planes import lean_literal
from ..._types import Type, next_world
from ..._types.names import Pool, string
from ..._types.spelling import Spelling, enclosed, real
from ..ir import terms as ir
from ..ir.runtime import logic
from ..ir.terms import Definition, Term

# How tightly each operator binds, in Lean.
_INFIX = {
    "||": 30,
    "&&": 35,
    **dict.fromkeys(["==", "!=", "<", "≤", ">", "≥"], 50),
    **dict.fromkeys(["+", "-", "++"], 65),
    **dict.fromkeys(["*", "/", "%"], 70),
}
_PREFIX = {"!": "!", "neg": "-"}
_WIDTH = 90


def indented(text: str) -> str:
    return textwrap.indent(text, "  ")


def _after(head: str, text: str) -> str:
    """The text on the same line where it is short, and otherwise below."""
    is_short = "\n" not in text and len(head.rpartition("\n")[2]) + len(text) < _WIDTH
    return f"{head} {text}" if is_short else f"{head}\n{indented(text)}"


def _head(term: Term) -> str:
    return term.primitive.lean if isinstance(term, ir.Apply) else ""


class Printer:
    """Prints one definition. `calls` gives what to write for each definition that it uses."""

    def __init__(
        self, spelling: Spelling, calls: Mapping[Definition, str], taken: set[str]
    ) -> None:
        self.spelling, self.calls = spelling, calls
        self.globals = taken
        self.names: dict[Term, str] = {}
        self.visible: list[Term] = []

    def result(self, type_: Type, fails: bool) -> str:
        spelled = self.spelling.type(type_)
        return f"Res {enclosed(spelled)}" if fails else spelled

    @contextmanager
    def binding(self, variables: tuple[ir.Var, ...], scope: Term) -> Iterator[list[str]]:
        """Names the variables. One may hide an earlier one that its scope does not use."""
        used = {part for part in ir.walk(scope) if isinstance(part, ir.Var)}
        used |= {part.label for part in ir.walk(scope) if isinstance(part, ir.Jump)}
        pool = Pool(self.globals | {self.names[v] for v in used if v in self.names})
        hidden = {variable: self.names.get(variable) for variable in variables}
        for variable in variables:
            wanted = variable.name.lstrip("_") or "t"
            is_named = variable in used or (variable.name and not self.visible)
            self.names[variable] = (
                pool.take(wanted, f"{wanted}'", f"{wanted}''") if is_named else "_"
            )
        self.visible.append(scope)
        yield [f"{self.names[v]} : {self.spelling.type(v.type)}" for v in variables]
        self.visible.pop()
        for variable, name in hidden.items():
            if name is None:
                del self.names[variable]
            else:
                self.names[variable] = name

    def body(self, term: Term, type_: Type, monadic: bool) -> str:
        """A term where Lean knows its type. In a monadic place, a pure value gets `.ok`."""
        match term:
            case ir.Let(_, variable, value, rest):
                can_fail = ir.fails(value)
                shown = self.body(value, variable.type, can_fail)
                with self.binding((variable,), rest) as (binder,):
                    first = _after(f"let {binder} {'←' if can_fail else ':='}", shown)
                    return f"{first};\n{self.body(rest, type_, monadic)}"
            case ir.If():
                return self._if(term, type_, monadic)
            case ir.Match():
                return self._match(term, type_, monadic)
            case ir.Join():
                return self._join(term, type_, monadic)
            case ir.Jump(_, label, arguments):
                return self._applied(self.names[label], arguments, typed=True) + " ()" * (
                    not arguments
                )
            case ir.Fail(_, kind):
                return f".{kind}"
            case ir.Apply(primitive=logic.UNREACHABLE):
                return self.expression(term, typed=True)
        text = self.expression(term, typed=True)
        return f".ok {enclosed(text)}" if monadic and not ir.fails(term) else text

    def _if(self, term: ir.If, type_: Type, monadic: bool) -> str:
        condition, yes, no = logic.as_printed(term)
        head = _after(f"if {self.expression(condition)} then", self.body(yes, type_, monadic))
        other = self.body(no, type_, monadic)
        if "\n" not in head + other and len(head + other) < _WIDTH:
            return f"{head} else {other}"
        if isinstance(no, ir.If):
            return f"{head}\nelse {other}"
        if "\n" in other and "\n" not in head:
            return f"{head} else\n{other}"
        return _after(f"{head}\nelse", other)

    def _match(self, term: ir.Match, type_: Type, monadic: bool) -> str:
        arms = []
        for arm in term.arms:
            with self.binding((arm.payload,) if arm.payload else (), arm.body):
                pattern = f".{self.spelling.case(term.owner, arm.member)}"
                pattern += f" {self.names[arm.payload]}" if arm.payload else ""
                arms.append((pattern, self.body(arm.body, type_, monadic)))
        by_body: dict[tuple[str, str], list[str]] = {}
        for pattern, text in arms:
            bound = pattern.partition(" ")[2].strip("_") and pattern
            by_body.setdefault((bound, text), []).append(pattern)
        lines = [
            _after(f"| {' | '.join(patterns)} =>", text) for (_, text), patterns in by_body.items()
        ]
        return "\n".join([f"match {self.expression(term.subject)} with", *lines])

    def _join(self, term: ir.Join, type_: Type, monadic: bool) -> str:
        with self.binding(term.parameters, term.rest) as binders:
            rest = self.body(term.rest, type_, monadic)
        parameters = " ".join(f"({binder})" for binder in binders) or "(_ : Unit)"
        with self.binding((term.label,), term.body):
            head = f"let {self.names[term.label]} {parameters} : {self.result(type_, monadic)} :="
            return f"{_after(head, rest)};\n{self.body(term.body, type_, monadic)}"

    def expression(self, term: Term, *, typed: bool = False) -> str:
        """`typed` says that Lean knows the type, so that `[]` and `none` need no ascription."""
        match term:
            case ir.Var():
                return self.names[term]
            case ir.Const():
                return self.calls[term.named] if term.named else self._constant(term)
            case ir.Call():
                return self._applied(self.calls[term.definition], term.arguments, typed=True)
            case ir.Apply() if (head := _head(term)) in _INFIX:
                level = _INFIX[head]
                left = self._operand(term.arguments[0], level + (level == 50))
                return f"{left} {head} {self._operand(term.arguments[1], level + (level > 35))}"
            case ir.Apply() if (head := _head(term)) in _PREFIX:
                return _PREFIX[head] + enclosed(self.expression(term.arguments[0]))
            case ir.Apply():
                return self._applied(_head(term), term.arguments, typed=False)
            case ir.Part():
                return enclosed(self.expression(term.whole)) + self._projection(term)
            case ir.Build():
                return self._built(term, typed)
            case ir.Lambda():
                return self._lambda(term)
        return self._ascribed(
            self.body(term, term.type, False), self.spelling.type(term.type), typed
        )

    def _ascribed(self, text: str, type_: str, typed: bool) -> str:
        if typed:
            return text
        return f"({text} : {type_})" if "\n" not in text else f"(\n{indented(text)}\n  : {type_})"

    def _operand(self, term: Term, level: int) -> str:
        text, head = self.expression(term), _head(term)
        is_loose = _INFIX.get(head, 100) < level or (head == "!" and level > 35) or text[0] == "-"
        return f"({text})" if is_loose else text

    def _applied(self, head: str, arguments: tuple[Term, ...], *, typed: bool) -> str:
        return " ".join([head, *(enclosed(self.expression(a, typed=typed)) for a in arguments)])

    def _constant(self, term: ir.Const) -> str:
        match term.type, term.value:
            case t.Enum() | t.Choice(), str(name):
                return self.spelling.constructor(term.type, name)
            case t.Ref(), int(value):
                return f"nat_lit {value}"
            case t.Bounded(), int(value):
                return f"(⟨{value}, rfl⟩ : {self.spelling.type(term.type)})"
            case _, bool(value):
                return str(value).lower()
            case _, int(value):
                return hex(value) if value.bit_length() > 4000 else str(value)
            case _, float(value):
                return f"{real(value)} /- {value} -/"
            case _, str(value):
                return string(value)
            case _, Screen() | Sprite() as value:
                self.spelling.type(term.type)
                return lean_literal(value)
        return "()"

    def _projection(self, term: ir.Part) -> str:
        owner, position = term.owner, term.position
        if isinstance(owner, t.Record):
            return f".{self.spelling.field(owner, list(owner.fields)[position])}"
        return ".2" * position + ".1" * (position < len(owner.parts) - 1)

    def _built(self, term: ir.Build, typed: bool) -> str:
        type_ = term.type
        if isinstance(type_, t.Record):
            return self._record(term, type_, typed)
        is_open = not term.items or isinstance(type_, t.Control) or next_world(type_)
        if term.member is not None:
            is_known = typed or bool(is_open)
            head = (
                f".{self.spelling.case(type_, term.member)}"
                if is_known
                else self.spelling.constructor(type_, term.member)
            )
            text = self._applied(head, term.items, typed=is_known)
        else:
            items = [self.expression(item, typed=typed) for item in term.items]
            if isinstance(type_, t.Tuple | t.Closure | t.Graph) or type_ == t.UNSEEDED:
                return items[0] if len(items) == 1 else _bracketed("(", items, ")")
            text = _bracketed("[", items, "]")
        return self._ascribed(text, self.spelling.type(type_), typed or not is_open)

    def _record(self, term: ir.Build, record: t.Record, typed: bool) -> str:
        values = dict(zip(record.fields, term.items, strict=True))
        kept = {
            name: value.whole
            for position, (name, value) in enumerate(values.items())
            if isinstance(value, ir.Part) and (value.owner, value.position) == (record, position)
        }
        source = next(iter(kept.values()), None)
        changed = [name for name in values if kept.get(name) is not source or source is None]
        texts = {name: self.expression(values[name], typed=True) for name in changed}
        fields = [f"{self.spelling.field(record, name)} := {text}" for name, text in texts.items()]
        if not fields:
            return self.expression(source) if source else f"{self.spelling.type(record)}.mk"
        opening = f"{{ {self.expression(source)} with " if source else "{ "
        text = _bracketed(opening, fields, " }")
        return text if typed and "\n" not in text else f"({text} : {self.spelling.type(record)})"

    def _lambda(self, term: ir.Lambda) -> str:
        with self.binding(term.parameters, term.body) as binders:
            head = f"fun {' '.join(f'({binder})' for binder in binders)} =>"
            is_plain = not (term.monadic or ir.continuations(term.body))
            if is_plain and not ir.is_of(term.body, logic.UNREACHABLE):
                return _after(head, self.expression(term.body))
            body = self.body(term.body, term.type, term.monadic)
            return _after(f"{head} show {self.result(term.type, term.monadic)} from", body)


def _bracketed(opening: str, items: list[str], closing: str) -> str:
    if sum(map(len, items)) < _WIDTH and not any("\n" in item for item in items):
        return opening + ", ".join(items) + closing
    return f"{opening.rstrip()}\n" + indented(",\n".join(items)) + closing
