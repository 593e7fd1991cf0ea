"""Terms as text, to see what a pass has done."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ... import _types as t
from . import terms as ir
from .terms import Term, Var


def dump(definitions: Iterable[ir.Definition]) -> str:
    return "\n".join(line for one in definitions for line in _Dumper().definition(one))


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"    {line}" for line in lines)


class _Dumper:
    def __init__(self) -> None:
        self._names: dict[Term, str] = {}
        self._counts = Counter[str]()

    def definition(self, definition: ir.Definition) -> Iterator[str]:
        result = f"Res {definition.result}" if definition.fails else definition.result
        yield f"def {definition.wanted_name}({self._binders(definition.parameters)}) -> {result}:"
        yield from _indented(self._lines(definition.body))

    def _name(self, variable: Var) -> str:
        if variable not in self._names:
            self._counts[wanted := variable.name or "t"] += 1
            is_first = variable.name and self._counts[wanted] == 1
            self._names[variable] = wanted if is_first else f"{wanted}{self._counts[wanted]}"
        return self._names[variable]

    def _binders(self, variables: Iterable[Var]) -> str:
        return ", ".join(f"{self._name(variable)}: {variable.type}" for variable in variables)

    def _all(self, terms: Iterable[Term]) -> str:
        return ", ".join("; ".join(line.strip() for line in self._lines(term)) for term in terms)

    def _block(self, head: str, body: Term) -> Iterator[str]:
        yield f"{head}:"
        yield from _indented(self._lines(body))

    def _lines(self, term: Term) -> Iterator[str]:
        match term:
            case ir.Let():
                is_change = isinstance(term, ir.Mutate)
                name = self._name(term.variable) if is_change else self._binders([term.variable])
                yield f"{name} {'becomes' if is_change else '='} {self._all([term.value])}"
                yield from self._block("if that raises", term.otherwise) if term.otherwise else ()
                yield from self._lines(term.body)
            case ir.If():
                yield from self._block(f"if {self._all([term.condition])}", term.yes)
                yield from self._block("else", term.no)
            case ir.Match():
                for arm in term.arms:
                    payload = f"({self._name(arm.payload)})" if arm.payload else ""
                    yield from self._block(
                        f"if {self._all([term.subject])} is {arm.member}{payload}", arm.body
                    )
            case ir.Join():
                head = "block"
                if isinstance(term, ir.Loop):
                    head = f"loop {self._name(term.again)}({self._binders(term.state)})"
                    head += f" from ({self._all(term.initial)})"
                    if term.item and term.items:
                        head += f" for {self._name(term.item)} in {self._all([term.items])}"
                yield from self._block(head, term.body)
                yield f"{self._name(term.label)}({self._binders(term.parameters)}):"
                yield from self._lines(term.rest)
            case _:
                yield self._value(term)

    def _value(self, term: Term) -> str:
        inner = self._all(ir.children(term))
        match term:
            case Var():
                return self._name(term)
            case ir.Const():
                return str(term.type) if isinstance(term.type, t.Error) else repr(term.value)
            case ir.Apply():
                return f"{term.primitive.lean or term.primitive.purpose}({inner})"
            case ir.Call():
                return f"{term.definition.wanted_name}({inner})"
            case ir.Build(member=None):
                return f"[{inner}]" if isinstance(term.type, t.Container) else f"({inner})"
            case ir.Build():
                return f"{term.member}({inner})"
            case ir.Part():
                return f"{inner}.{term.position}"
            case ir.Update():
                return f"with_part_{term.position}({inner})"
            case ir.Lambda():
                return f"(fun {self._binders(term.parameters)} => {inner})"
            case ir.Jump():
                return f"goto {self._name(term.label)}({inner})"
        return str(getattr(term, "kind", "?"))
