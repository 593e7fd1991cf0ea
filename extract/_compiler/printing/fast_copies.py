"""A loop's fast copy as Lean, with the theorem that the two are equal: see `Py/Fast/Rules.lean`.

The proof goes through a third text, which is the copy with every form made plain again. It has the
copy's statements, so one rule for each relates them; and it is the loop, by unfolding alone.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ... import _types as t
from ..._types import Type
from ..._types.products import Product
from ..._types.spelling import Spelling, enclosed
from ..ir import terms as ir
from ..ir.runtime import fast, lists, logic, loops, tables
from ..ir.terms import Definition, Term, Var
from ..representation.fast_copies.choice import FastCopy
from ..representation.fast_copies.forms import Opened, Packed, is_coded, is_fast, plain_type
from ..representation.fast_copies.steps import CellWrite, Held, HeldJoin, is_followed_loop
from .terms import Printer, indented

_IS, _A = "Py.Fast.Is", "a'"
_BY_HASH = {
    found: f"Py.Fast.{plain.lean.removeprefix('Py.')}_plainly"
    for plain, found in tables.BY_HASH.items()
    if plain is not tables.TO_DICT
}


class _Printer(Printer):
    def body(self, term: Term, type_: Type, monadic: bool) -> str:
        if isinstance(term, Held) and not ir.fails(term.value):
            value = self.expression(term.value)
            with self.binding((term.variable,), term.body) as (binder,):
                return _named(value, binder, self.body(term.body, type_, monadic))
        if not isinstance(term, HeldJoin):
            return super().body(term, type_, monadic)
        with self.binding(term.parameters, term.rest) as binders:
            rest = self.body(term.rest, type_, monadic)
        result, types = self.result(type_, monadic), [one.type for one in term.parameters]
        given = " ".join(f"({binder})" for binder in binders) or "(_ : Unit)"
        signature = " → ".join([*map(self.spelling.type, types or [t.NONE]), result])
        with self.binding((term.label,), term.body):
            value = f"fun {given} => show {result} from\n{indented(rest)}"
            binder = f"{self.names[term.label]} : {signature}"
            return _named(value, binder, self.body(term.body, type_, monadic))


def _named(value: str, binder: str, rest: str) -> str:
    return f"Py.Fast.named {enclosed(value)} fun ({binder}) =>\n{rest}"


def fast_text_of(
    spelling: Spelling,
    loop: Definition,
    copy: FastCopy,
    names: Mapping[Definition, str],
    calls: Mapping[Definition, str],
    taken: set[str],
) -> str:
    """`calls` has the name by which each definition is called, which may be its fast copy's."""
    printer, name, body = _Printer(spelling, calls, taken), calls[loop], copy.definition.body
    result = printer.result(loop.result, loop.fails)
    with printer.binding(loop.parameters, body) as binders:
        signature = "".join(f" ({binder})" for binder in binders)
        arguments = " ".join(printer.names[one] for one in loop.parameters)
        fast_text = printer.body(body, loop.result, loop.fails)
        plain_text = printer.body(_Eraser().term(copy.body.value), loop.result, loop.fails)
    paragraphs = [
        *_instances(spelling, name, copy.body),
        f"noncomputable def {name}{signature} : {result} :=\n{indented(fast_text)}",
    ]
    # The profiler puts marks into the definitions, and then only counts the kernel's work.
    if body is copy.body:
        tactics = [
            *[f"funext {arguments}"] * bool(arguments),
            f"refine {_IS}.via (show {result} from\n{indented(plain_text)}) ?_ ?_",
            f"· delta {name}\n{indented(_related(spelling, copy.body))}",
            f"· delta {names[loop]}\n{indented(_unfolded(loop, copy, names, calls))}",
        ]
        steps = indented("\n".join(tactics))
        paragraphs.append(
            f"@[simp, csimp] theorem {name}_eq : {name} = {names[loop]} := by\n{steps}"
        )
    return "\n\n".join(paragraphs)


def _related(spelling: Spelling, body: Held) -> str:
    used = (one.primitive for one in ir.walk(body) if isinstance(one, ir.Apply))
    lemmas = sorted({f"{one.lean}_eq" for one in used if one in fast.READS})
    prover, fails = _Prover(spelling), ir.fails(body.value)
    head = f"exact {_IS}.ended{'M' * fails} {prover.plainly(body.variable.type)} <|"
    rewrites = "".join(f"repeat rewrite [{lemma}]\n" for lemma in lemmas)
    proof = f"{head}\n{indented(prover.proof(body.value, fails))}"
    return f"{rewrites}with_reducible\n{indented(proof)}"


def _unfolded(
    loop: Definition,
    copy: FastCopy,
    names: Mapping[Definition, str],
    calls: Mapping[Definition, str],
) -> str:
    steps = ["rewrite [Py.Fast.named_eq]"]
    for callee in copy.written_in:
        steps += [f"rewrite [{calls[callee]}_eq]"] * bool(callee.fast_copy) + [
            f"delta {names[callee]}"
        ]
    inside = (term for one in (loop, *copy.written_in) for term in ir.walk(one.body))
    used = {_BY_HASH.get(term.primitive) for term in inside if isinstance(term, ir.Apply)}
    if any(_with_codes(copy.body)):
        steps += (f"repeat rewrite [{lemma}]" for lemma in sorted(filter(None, used)))
    return "\n".join([*steps, "with_reducible exact rfl"])


def _with_codes(body: Term) -> Iterator[Packed]:
    """The forms on which an operation goes by a journal. Most of a queue's do not."""
    for term in ir.walk(body):
        if isinstance(term, ir.Apply) and term.primitive.module not in ("", fast.QUEUE.of.module):
            yield from (one.type for one in term.arguments[:1] if isinstance(one.type, Packed))


def _instances(spelling: Spelling, owner: str, body: Term) -> Iterator[str]:
    """The codes of the model's own types. Another fast copy may declare the same again."""
    forms = list(_with_codes(body))
    held = {inner for form in forms for entry in form.entries for inner in t.within(entry)}
    has_sets = any(form.holder is fast.MEMBERS for form in forms)
    for number, type_ in enumerate(x for x in spelling.declared if x in held and is_coded(x)):
        name, stem = spelling.type(type_), f"{owner}_{number}"
        if isinstance(type_, t.Record):
            fields = t.Tuple(type_.parts)
            parts = fields.made(type_.places(_A, spelling), spelling)
            made = type_.made(fields.places(_A, spelling), spelling)
            whole = f"({_A} : {spelling.type(fields)}) => some {enclosed(made)}"
        else:
            assert isinstance(type_, t.Enum | t.Choice)
            members = ", ".join(spelling.constructor(type_, one) for one in type_.members)
            parts, whole = f"{_A}.ctorIdx", f"({_A} : Nat) => [{members}][{_A}]?"
        through = f".through (parts := fun ({_A} : {name}) => {parts})\n    (whole := fun {whole})"
        back = f"{through} (fun {_A} => by cases {_A} <;> rfl)"
        yield f"noncomputable instance {stem}_coded : Py.Fast.Coded {name} :=\n  {through}"
        yield f"instance {stem}_decodes : Py.Fast.Decodes {name} :=\n  {back}"
        if has_sets:
            yield f"instance {stem}_strict : Py.Fast.Strict {name} :=\n  {back} fun _ _ => rfl"


class _Prover:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._names: dict[Term, str] = {}

    def _name(self, variable: Term) -> str:
        return self._names.setdefault(variable, f"v'{len(self._names)}")

    def plainly(self, form: Type) -> str:
        """The function from a value in this form to the plain one."""
        if isinstance(form, Packed):
            return f"{form.holder.name}.items"
        if isinstance(form, t.Control) and is_fast(form):
            parts = " ".join(map(self.plainly, form.parts))
            return f"(Py.Fast.on{form.name.removeprefix('Py.')} {parts})"
        if isinstance(form, Opened):
            return f"(fun (a' : {self._spelling.type(form)}) => {self._applied(form, _A)})"
        return "(fun a' => a')"

    def _applied(self, form: Type, value: str) -> str:
        if not isinstance(form, Opened):
            return f"({self.plainly(form)} {value})" if is_fast(form) else value
        assert isinstance(form.plain, Product)
        parts = map(self._applied, form.parts, form.places(value, self._spelling))
        return enclosed(form.plain.made(parts, self._spelling))

    def proof(self, term: Term, monadic: bool) -> str:
        def inner(part: Term, fails: bool = monadic) -> str:
            return f"({indented(self.proof(part, fails)).lstrip()})"

        match term:
            case CellWrite():
                rule = f"{fast.SET_CELL.lean}_is {self._name(term.row)} fun _"
            case Held():
                fails = ir.fails(term.value)
                rule = f"{_IS}.{'bind' if fails else 'named'} {self.plainly(term.variable.type)}"
                rule += f"\n{indented(inner(term.value, fails))} fun {self._name(term.variable)}"
            case ir.Let() if not ir.fails(term.value):
                return self.proof(term.body, monadic)
            case ir.Let():
                rule = f"{_IS}.given fun _ _"
            case ir.If():
                return f"{_IS}.ite\n{indented(inner(term.yes))}\n{indented(inner(term.no))}"
            case ir.Match():
                arms = (
                    f"\n| .{self._spelling.case(term.owner, arm.member)}{' _' * bool(arm.payload)}"
                    f" =>\n{indented(inner(arm.body))}"
                    for arm in term.arms
                )
                return f"match {self._name(term.subject)} with{''.join(arms)}"
            case ir.Join():
                binders = "_ " * max(len(term.parameters), 1)
                rest = f"(fun {binders}=>\n{indented(inner(term.rest))})"
                rule = f"{_IS}.joined ({self._relation(term, monadic)})\n{indented(rest)}"
                rule += f" fun _ _ {self._name(term.label)}"
            case _:
                return self._leaf(term, monadic)
        return f"{rule} =>\n{self.proof(term.body, monadic)}"

    def _relation(self, join: ir.Join, monadic: bool) -> str:
        """Of what follows a join in the fast copy, and what does in the loop."""
        own = {f"p'{n}": one.type for n, one in enumerate(join.parameters)} or {"p'": t.NONE}
        plain = " ".join(self._applied(form, name) for name, form in own.items())
        binders = " ".join(f"({name} : {self._spelling.type(form)})" for name, form in own.items())
        result = f"(Py.Fast.onOk {self.plainly(join.type)})" if monadic else self.plainly(join.type)
        return f"fun k' k'' => ∀ {binders}, {_IS} {result} (k' {' '.join(own)}) (k'' {plain})"

    def _leaf(self, term: Term, monadic: bool) -> str:
        match term:
            case ir.Jump():
                return self._name(term.label) + " _" * max(len(term.arguments), 1)
            case ir.Fail():
                return f"{_IS}.{term.kind}"
            case ir.Apply(primitive=logic.UNREACHABLE):
                return f"{_IS}.never"
            case _ if monadic and not ir.fails(term):
                return f"{_IS}.ok <| {self._leaf(term, False)}"
            case ir.Apply(primitive=fast.WITH_ROW, arguments=(*_, ir.Lambda(_, (row,), rest))):
                return f"{_IS}.given fun _ {self._name(row)} =>\n{self.proof(rest, True)}"
            case ir.Apply() if is_followed_loop(term):
                return self._loop(term)
            case ir.Apply() if term.primitive in fast.WRITES:
                return f"{term.primitive.lean}_is"
            case ir.Apply(primitive=loops.STATE) if is_fast(term.type):
                return f"{_IS}.state"
        return f"{_IS}.result" if monadic else f"{_IS}.value"

    def _loop(self, term: ir.Apply) -> str:
        function, rule = term.arguments[-1], term.primitive.lean.replace("Py", _IS)
        assert isinstance(function, ir.Lambda)
        body = indented(self.proof(function.body, function.monadic))
        return f"{rule} {_IS}.value fun {'_ ' * len(function.parameters)}=>\n{body}"


class _Eraser:
    """Makes every form plain, and keeps the statements as they are."""

    def __init__(self) -> None:
        self._plain: dict[Term, Var] = {}

    def _bound(self, variable: Var) -> Var:
        return self._plain.setdefault(variable, replace(variable, type=plain_type(variable.type)))

    def term(self, term: Term) -> Term:
        if isinstance(term, Var):
            return self._plain.get(term, term)
        bound = tuple(map(self._bound, ir.bound_by(term)))
        match new := replace(ir.rebuilt(term, self.term), type=plain_type(term.type)):
            case CellWrite():
                grid, y, x, value = ir.children(new.value)
                row = Var((old := self._plain[new.row]).type)
                put = Held(
                    new.type, bound[0], ir.Apply(grid.type, lists.PUT, (grid, y, row)), new.body
                )
                return ir.Let(new.type, row, ir.Apply(row.type, lists.SET, (old, x, value)), put)
            case ir.Let():
                return replace(new, variable=bound[0])
            case ir.Join() | ir.Lambda():
                return replace(new, parameters=bound)
            case ir.Match():
                arms = [replace(x, payload=x.payload and self._plain[x.payload]) for x in new.arms]
                return replace(new, arms=arms, owner=plain_type(new.owner))
            case ir.Part():
                return replace(new, owner=plain_type(new.owner))
            case ir.Apply(primitive=fast.WITH_ROW, arguments=(grid, y, ir.Lambda(_, (row,), rest))):
                return ir.Let(new.type, row, ir.Apply(row.type, lists.GET, (grid, y)), rest)
            case ir.Apply() if new.primitive in fast.PLAIN:
                plain = fast.PLAIN[new.primitive]
                return replace(new, primitive=plain) if plain else new.arguments[0]
        return new
