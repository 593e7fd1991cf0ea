"""`step` on a click, rewritten so that it only asks questions about the click's coordinates.

The click is followed into the functions that get it, through records, sums and differences. Where
the code looks at a coordinate, as in `x / 8` or `x < left`, that term becomes a question. The
result must be `step` again by unfolding alone, which the kernel checks. So the rewriting is not
trusted, and where it loses track of the click, less is proved. See `Search/Regions.lean`.
"""

import sys
from dataclasses import replace
from functools import partial

from .. import _types as t
from .._compiler.ir import terms as ir
from .._compiler.ir.primitive import Primitive
from .._compiler.ir.runtime import logic, numbers, tables
from .._compiler.ir.terms import Term
from .._compiler.printing.terms import Printer, indented
from .._proof.source import ModelSource
from .._types.names import RUNTIME_NAMES


class _Word(Primitive):
    """Not one of the runtime's, which are all listed and tested."""

    def __post_init__(self) -> None:
        pass


_ASK = (_Word("asker.x", "a → b"), _Word("asker.y", "a → b"))
_KNOWN = _Word("asker.known", "Int → a → b")
_SAME = _Word("_root_.id", "a → a")
_NOTHING = ir.Apply(t.NONE, _Word("Res.ok", "a → Res a"), (ir.constant(None),))
# These leave coordinates apart, so the question is what is done with their result.
_CARRYING = (
    *(numbers.ADD, numbers.SUB, numbers.MUL, numbers.POWER, numbers.SHIFT_LEFT),
    *(numbers.MIN, numbers.MAX, numbers.UNBOUNDED),
)
_Values = dict[Term, Term]


def _is_number(type_: t.Type) -> bool:
    return type_ in (t.INT, t.FLOAT) or isinstance(type_, t.Bounded)


def _carries(term: ir.Apply) -> bool:
    known = term.primitive in _CARRYING or term.primitive.lean in ("neg", "Py.abs")
    return known or (term.type == t.FLOAT and not term.primitive.fails)


def _atom(term: Term) -> Term:
    """Printed alike wherever it is put. Otherwise `.ok` would move into a branch, for one."""
    is_loose = ir.continuations(term) or (isinstance(term, ir.Apply) and term.type == t.BOOL)
    return ir.Apply(term.type, _SAME, (term,)) if is_loose else term


def _substituted(term: Term, values: _Values) -> Term:
    return values.get(term) or ir.rebuilt(term, partial(_substituted, values=values))


def _entry(table: Term, key: Term) -> Term | None:
    """Of a dict that is written out with constant keys."""
    for pair in table.items if isinstance(table, ir.Build) else ():
        if not isinstance(pair, ir.Build) or None in (ir.known(pair.items[0]), ir.known(key)):
            break
        if ir.known(pair.items[0]) == ir.known(key):
            return _atom(pair.items[1])
    return None


def _reduced(term: ir.Apply) -> Term | None:
    primitive, (first, *others) = term.primitive, term.arguments
    if primitive in (logic.UNWRAP, logic.GET_OR, logic.IS_SOME) and isinstance(first, ir.Build):
        return ir.constant(True) if primitive is logic.IS_SOME else _atom(first.items[0])
    if primitive in (tables.DICT_GET, tables.LOOKUP, tables.HAS_KEY, tables.DICT_GET_OR):
        found = _entry(first, others[0])
        if found and primitive is tables.LOOKUP:
            return ir.Build(term.type, (found,), found.type)
        return ir.constant(True) if found and primitive is tables.HAS_KEY else found
    return None


class _Rewriter:
    """A term *holds* the click if a coordinate is free in it. Such a term is a plain value, and is
    put in the place of its variable. Any other result of `term` has only closed questions.
    """

    def __init__(self, coordinates: tuple[ir.Var, ...], recursive: set[ir.Definition]) -> None:
        self._coordinates, self._recursive = coordinates, recursive
        self._questions = 0
        self._blind: set[tuple[ir.Definition, tuple[bool, ...]]] = set()
        # So that a large record is written only once.
        self._named: dict[Term, ir.Var] = {}
        self._joins: dict[ir.Var, tuple[ir.Join, _Values]] = {}

    def holds(self, term: Term) -> bool:
        if isinstance(term, ir.Build) or (isinstance(term, ir.Apply) and _carries(term)):
            return any(map(self.holds, ir.children(term)))
        return term in self._coordinates

    def _free(self, term: Term) -> set[ir.Var]:
        if isinstance(term, ir.Var):
            return {term}
        inside = {variable for child in ir.children(term) for variable in self._free(child)}
        return inside - set(ir.bound_by(term))

    def _asked(self, term: Term, type_: t.Type) -> Term:
        free, can_fail = self._free(term), ir.fails(term)

        def around(word: Primitive, variable: ir.Var, *given: Term) -> Term:
            failing = _Word(word.lean, "a → Res b") if can_fail else word
            return ir.Apply(type_, failing, (*given, ir.Lambda(type_, (variable,), term, can_fail)))

        for word, coordinate in zip(_ASK, self._coordinates, strict=True):
            term = around(word, coordinate) if coordinate in free else term
        for variable in sorted((one for one in free if one.type == t.INT), key=lambda v: v.name):
            term = around(_KNOWN, variable, variable)
        return term

    def closed(self, term: Term) -> Term:
        """The kernel is lazy, so a coordinate that is stored and never read is never asked for."""
        if not self.holds(term):
            return term
        if isinstance(term, ir.Build):
            return self._named.get(term) or ir.rebuilt(term, self.closed)
        return self._asked(term, term.type)

    def _whole(self, term: Term, values: _Values) -> Term:
        return self.closed(self.term(term, values))

    def term(self, term: Term, values: _Values) -> Term:
        match term:
            case ir.Var():
                return values.get(term, term)
            case ir.Build():
                return ir.rebuilt(term, partial(self.term, values=values))
            case ir.Part():
                whole = self.term(term.whole, values)
                if isinstance(whole, ir.Build) and self.holds(whole):
                    return _atom(whole.items[term.position])
                return replace(term, whole=self.closed(whole))
            case ir.Apply():
                return self._applied(ir.rebuilt(term, partial(self.term, values=values)))
            case ir.Call():
                return self._called(term, values)
            case ir.Let():
                return self._let(term, values)
            case ir.If():
                term = ir.If(term.type, *logic.as_printed(term))
            case ir.Match():
                subject = self.term(term.subject, values)
                if isinstance(subject, ir.Build) and self.holds(subject):
                    for arm in (arm for arm in term.arms if arm.member == subject.member):
                        bound: _Values = (
                            {arm.payload: _atom(subject.items[0])} if arm.payload else {}
                        )
                        return self.term(arm.body, {**values, **bound})
            case ir.Join():
                self._joins[term.label] = term, values
                body = self.term(term.body, values)
                if not any(getattr(one, "label", None) is term.label for one in ir.walk(body)):
                    return body
                return replace(term, body=self.closed(body), rest=self._whole(term.rest, values))
            case ir.Jump():
                given = [self.term(one, values) for one in term.arguments]
                if not any(map(self.holds, given)):
                    return replace(term, arguments=tuple(given))
                join, outer = self._joins[term.label]
                passed = zip(join.parameters, map(_atom, given), strict=True)
                return self.term(join.rest, {**outer, **dict(passed)})
        return ir.rebuilt(term, partial(self._whole, values=values))

    def _applied(self, term: Term) -> Term:
        assert isinstance(term, ir.Apply)
        if not any(map(self.holds, term.arguments)) or _carries(term):
            return term
        if reduced := _reduced(term):
            return reduced
        # A click is no key, whatever its coordinates.
        kinds = {getattr(one, "member", None) for one in term.arguments}
        is_test = term.type == t.BOOL and len(kinds) == 1
        has_function = any(isinstance(one, ir.Lambda) for one in term.arguments)
        if (is_test and not has_function) or all(_is_number(one.type) for one in term.arguments):
            self._questions += 1
            return self._asked(term, term.type)
        self._questions += any(self.holds(one) and _is_number(one.type) for one in term.arguments)
        return ir.rebuilt(term, self.closed)

    def value(self, term: Term, type_: t.Type, values: _Values) -> Term:
        """For a place that has a type of its own: a variable's value, or a function's body."""
        result = self.term(term, values)
        if not ir.continuations(result):
            return result
        result = replace(result, type=type_)
        if not ir.fails(term):
            return _atom(result)
        return result if ir.fails(result) else ir.Let(type_, ir.Var(t.NONE), _NOTHING, result)

    def _called(self, call: ir.Call, values: _Values) -> Term:
        given, callee = [self.term(one, values) for one in call.arguments], call.definition
        callee = callee.fast_copy or callee
        key = callee, tuple(map(self.holds, given))
        if any(key[1]) and key not in self._blind and callee not in self._recursive:
            before = self._questions
            passed: _Values = dict(zip(callee.parameters, map(_atom, given), strict=True))
            body = self.value(callee.body, callee.result, passed)
            if self.holds(body) or self._questions > before:
                return body
            self._blind.add(key)
        return replace(call, arguments=tuple(map(self.closed, given)))

    def _let(self, term: ir.Let, values: _Values) -> Term:
        value = self.value(term.value, term.variable.type, values)
        variable = term.variable
        if not self.holds(value):
            body = self.term(term.body, values)
        elif not isinstance(value, ir.Build) or value in self._named:
            return self.term(term.body, {**values, variable: value})
        else:
            open_, value = value, self.closed(value)
            self._named[open_] = variable
            body = self.term(term.body, {**values, variable: open_})
            del self._named[open_]
        if self.holds(body) and not ir.fails(value):
            return _substituted(body, {variable: _atom(value)})
        return replace(term, value=value, body=self.closed(body))


class _Printer(Printer):
    """The usual one may turn a condition round, which unfolding cannot undo."""

    def _if(self, term: ir.If, type_: t.Type, monadic: bool) -> str:
        yes, no = (indented(f"({self.body(one, type_, monadic)})") for one in (term.yes, term.no))
        return f"if {self.expression(term.condition)} then\n{yes}\nelse\n{no}"


def asking_step(source: ModelSource, click: t.Record) -> str:
    """The definition `run`, of an `asker`, a layout and a world."""
    assert source.step is not None
    translation = source.translation
    declared = {one.definition: one for one in translation.declarations if one.definition}
    step = next(key for key, one in declared.items() if one.name == source.step.name)
    *parameters, action = step.parameters
    coordinates = tuple(ir.Var(type_, name) for name, type_ in click.fields.items())
    rewriter = _Rewriter(coordinates, {key for key, one in declared.items() if one.is_recursive})
    clicked = ir.Build(action.type, (ir.Build(click, coordinates),), click)
    names = {key: f"Model.{one.fast_copy or one.name}" for key, one in declared.items()}
    printer = _Printer(translation.spelling, names, {*RUNTIME_NAMES, "Model", "asker"})
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 20000))
    try:
        body = rewriter.closed(rewriter.value(step.body, step.result, {action: clicked}))
        with printer.binding(tuple(parameters), body) as binders:
            text = printer.body(body, step.result, True)
    finally:
        sys.setrecursionlimit(limit)
    signature = " ".join(f"({binder})" for binder in binders)
    result = printer.result(step.result, True)
    return (
        f"noncomputable def run (asker : Search.Asker) {signature} : {result} :=\n{indented(text)}"
    )
