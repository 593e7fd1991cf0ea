"""The statements about fixtures and laws, and the ways to prove them."""

from collections.abc import Sequence
from functools import partial

from .. import _types as t
from .._compiler.ir.runtime import loops
from .._compiler.ir.runtime import numbers as arithmetic
from .._compiler.lattice import is_structural
from .._compiler.program import Function, Translation
from .._induction.proofs import simplifiers
from .._types.base import Data, ValueMismatch
from .._types.expectations import Expectations, fitted
from .._types.names import identifier
from .._types.spelling import Spelling, enclosed
from .fixtures import Fixture, Raised, Returned
from .kernel import Attempt, Goal
from .laws import Law
from .translation import TypedCall
from .trials import Counterexample, Trial, is_exhaustible

PASSES, FAILS, UNKNOWN, DISAGREES = "passes", "fails", "unknown", "disagrees"
BY_EXHAUSTION, BY_BITS, BY_ALGEBRA = "by exhaustion", "bit by bit", "by grind and omega"
BY_INDUCTION = "by induction"

_BY_KERNEL = 'first | decide +kernel | fail "the kernel does not confirm it"'
# In lines of Python run, over all inputs: below the first exhaustion is the quickest way, and
# above the second it would take minutes.
_QUICK_EXHAUSTION, _LONGEST_EXHAUSTION = 20_000, 2_000_000
_LINES_IN_A_PIECE = 2000
_WIDEST = 64
_UNFOLDING = "Laws.bind_ite, Laws.ite_holds, Laws.same_bool, Between.ext_iff"
_LIMITS = "set_option maxHeartbeats {} in\nset_option maxRecDepth 2000 in\n"
_SEARCH_LIMIT, _PUSHING_LIMIT = _LIMITS.format(40_000), _LIMITS.format(25_000)


def _applied(function: Function, arguments: Sequence[str]) -> str:
    """The call as a `Res`."""
    call = enclosed(" ".join([function.name, *map(enclosed, arguments)]))
    return call if function.fails else f"(Res.ok {call})"


def _called(spelling: Spelling, function: Function, data: Sequence[Data]) -> str:
    return _applied(function, list(map(spelling.term, data, function.parameters)))


def _diagnoses(name: str, call: str, in_python: str) -> list[Attempt]:
    """Why Lean may not confirm CPython's outcome. If neither holds, it ran into a limit."""
    differs = f"(same {call} Res.unknown || same {call} {in_python}) = false"
    return [
        Attempt(UNKNOWN, f"{name}_is_unknown", f"same {call} Res.unknown = true", _BY_KERNEL),
        Attempt(DISAGREES, f"{name}_disagrees", differs, _BY_KERNEL),
    ]


def fixture_goal(
    spelling: Spelling, number: int, fixture: Fixture, typed: TypedCall, outcome: Returned | Raised
) -> Goal:
    """Raises `Incomparable`, or `ValueMismatch` if the result cannot be of its translated type."""
    function, name = typed.function, f"fixture_{number}"
    call = _called(spelling, function, typed.arguments)
    if isinstance(outcome, Raised):
        statement = f"∀ expected', Laws.Fails {call} expected'"
        proof = f"refine fun _ => Laws.Fails.raising ?_\n  {_BY_KERNEL}"
        raises = Attempt(FAILS, f"{name}_fails", statement, proof)
        return Goal([raises, *_diagnoses(name, call, "Res.raised")])
    tests = Expectations(spelling, fixture.from_json, is_structural)
    test = tests.test(fixture.expected, function.result)
    try:
        value = spelling.argument(fitted(outcome.value, function.result), function.result)
    except ValueMismatch:
        if not function.fails:
            raise
        # A type holds only of the results that are known, as with an int's negative power.
        return Goal(_diagnoses(name, call, "Res.unknown"))
    finding = PASSES if fixture.is_met_by(outcome) else FAILS
    claim = f"Laws.{finding.title()}"
    proof = f"refine {claim}.returning {value} ?_\n  {_BY_KERNEL}"
    returns = Attempt(finding, f"{name}_{finding}", f"{claim} {call}\n      {test}", proof)
    return Goal([returns, *_diagnoses(name, call, f"(Res.ok {value})")])


def refutation_goal(spelling: Spelling, function: Function, witness: Counterexample) -> Goal:
    call = _called(spelling, function, witness.data)
    outcome = "Res.raised" if isinstance(witness.outcome, Raised) else "(Res.ok false)"
    proof = f"refine same_iff.mp ?_\n  {_BY_KERNEL}"
    false = Attempt(FAILS, "counterexample", f"{call} = {outcome}", proof)
    return Goal([false, *_diagnoses("counterexample", call, outcome)])


def _inputs(function: Function, law: Law) -> list[tuple[str, t.Type]]:
    names = (identifier(f"{name}'") for name in law.parameters)
    return list(zip(names, function.parameters, strict=True))


def _for_all(
    spelling: Spelling, function: Function, law: Law, finding: str, steps: list[str], preamble: str
) -> Attempt:
    typed = _inputs(function, law)
    binders = "".join(f"∀ {name} : {spelling.type(type_)}, " for name, type_ in typed)
    statement = f"{binders}{_applied(function, [name for name, _ in typed])} = Res.ok true"
    return Attempt(finding, "for_all_inputs", statement, "\n  ".join(steps), preamble)


def _has_fuel(translation: Translation) -> bool:
    return translation.uses(loops.WHILE) or any(d.is_recursive for d in translation.declarations)


def pushing_goal(translation: Translation, function: Function, law: Law) -> Goal:
    """By induction on one of its lists. This relates several calls, which no invariant does."""
    typed = _inputs(function, law)
    lists = [name for name, type_ in typed if isinstance(type_, t.Sequence) or type_ == t.STR]
    if not lists or _has_fuel(translation):
        return Goal([])
    ways = [f"| (induction {name} using Laws.by_pushing <;> pushed)" for name in reversed(lists)]
    steps = [*(f"intro {name}" for name, _ in typed), "first", *ways]
    preamble = simplifiers(translation) + _PUSHING_LIMIT
    return Goal([_for_all(translation.spelling, function, law, BY_INDUCTION, steps, preamble)])


def law_goal(translation: Translation, function: Function, law: Law, trial: Trial) -> Goal:
    spelling, typed = translation.spelling, _inputs(function, law)
    names, attempt = [name for name, _ in typed], partial(_for_all, spelling, function, law)
    definitions = [d.name for d in translation.declarations if d.kind != "type"]
    introduced = [f"intro {name}" for name in names]
    unfolded = f"simp [{', '.join(definitions)}, {_UNFOLDING}]"
    attempts = []
    if not _has_fuel(translation):
        facts = [f"have := {one}" for name, type_ in typed for one in type_.ranges(name, spelling)]
        finish = "all_goals first | omega | grind (splits := 30)"
        attempts.append(attempt(BY_ALGEBRA, [*introduced, *facts, unfolded, finish], _SEARCH_LIMIT))
        if translation.uses(*arithmetic.BITWISE):
            steps = [*introduced, unfolded, *_bit_steps(translation, function)]
            attempts.insert(0, attempt(BY_BITS, steps, _SEARCH_LIMIT))
    is_finite = is_exhaustible(function.parameters) and not trial.too_slow
    if is_finite and trial.lines_run <= _LONGEST_EXHAUSTION:
        is_quick = trial.lines_run <= _QUICK_EXHAUSTION
        steps = [*introduced, *_exhaustion(spelling, function, names, trial.lines_run)]
        preamble = "set_option maxHeartbeats 0 in\n"
        attempts.insert(0 if is_quick else len(attempts), attempt(BY_EXHAUSTION, steps, preamble))
    return Goal(attempts)


def _bit_steps(translation: Translation, function: Function) -> list[str]:
    numbers = {abs(n) for d in translation.declarations for n in d.integers if abs(n) < 10**20}
    numbers |= {type_.high for type_ in function.parameters if isinstance(type_, t.Bounded)}
    width = max((number.bit_length() for number in numbers), default=0)
    # A constant shift to the left moves bits above the widest constant.
    shifts = (
        sum(n for n in numbers if n <= _WIDEST) if translation.uses(arithmetic.SHIFT_LEFT) else 0
    )
    masks = [
        f"Laws.within_iff_mask {k} {2**k - 1} (by decide), "
        f"Laws.below_iff_mask {k} {2**k} {2**k - 1} (by decide) (by decide)"
        for k in range(1, _WIDEST + 1)
        if numbers & {2**k - 1, 2**k}
    ]
    ranges = [f"all_goals try simp only [{', '.join(masks)}]"] if masks else []
    return [*ranges, f"all_goals bit_by_bit {min(width + shifts, 2 * _WIDEST)}"]


def _exhaustion(spelling: Spelling, function: Function, names: list[str], lines: int) -> list[str]:
    inputs = t.Tuple(tuple(function.parameters))
    pieces = min(inputs.count(), 1 + lines // _LINES_IN_A_PIECE)
    call = _applied(function, inputs.places("x'", spelling))
    return [
        f"refine same_iff.mp (Laws.by_exhaustion {spelling.listing(inputs)}",
        f"  (fun x' => same {call} (Res.ok true)) {pieces} {-(-inputs.count() // pieces)}",
        f"  (by decide +kernel) ?_ {inputs.made(names, spelling)})",
        f"iterate {pieces} (refine Laws.Below.succ ?_ ?_; {_BY_KERNEL})",
        "exact Laws.Below.zero",
    ]
