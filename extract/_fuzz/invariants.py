"""The `always` and `never` claims of a model, as checks on the states of a run."""

import inspect
from typing import Any
from weakref import WeakKeyDictionary

from .._check.rules import Failure
from .._claims.predicates import written_claims
from .._claims.syntax import Claim, Condition, Joined, Name, Not, names_in
from .._errors import ExtractError, refused
from .._runner.crashes import USER_ERRORS, Crash
from .._runner.mistakes import near_miss, wrong_result
from .._runner.model import Function, Model
from .._vocabulary.actions import RESET
from .._vocabulary.chance import bare
from .machine import State

_FORMS = "a predicate takes (layout, w) or (layout, w, k), and after `without` (layout, w, action)"


def invariants_of(model: Model) -> tuple["Invariant", ...]:
    """This needs no translation, so it serves a model that the compiler refuses too."""
    claims = written_claims(model.root)
    return tuple(Invariant(model, claim) for claim in claims if claim.kind in ("always", "never"))


class Invariant:
    def __init__(self, model: Model, claim: Claim) -> None:
        self.name, self._claim = claim.name, claim
        self._predicates = {
            name.text: _predicate(model, name, takes_action=condition is claim.banned)
            for condition in (claim.condition, claim.banned)
            for name in names_in(condition)
        }
        self._needs_history = claim.banned is not None or any(
            takes_three for _, takes_three in self._predicates.values()
        )
        self._is_excused = WeakKeyDictionary[State, bool]()

    def verdict(self, layout: Any, state: State) -> str | Failure | None:
        """None where it holds, the reason where it does not apply, or else how it fails."""
        claim = self._claim
        assert claim.condition is not None
        if claim.levels is not None and state.level not in claim.levels:
            return "another level"
        if state.origin and self._needs_history:
            return "the earlier actions are unknown"
        try:
            if claim.banned and self._follows_banned(claim.banned, layout, state):
                return "the run has an action that the claim is without"
            value = self._value(claim.condition, layout, state.world, state.k)
        except ExtractError:
            raise
        except USER_ERRORS as error:
            crash = Crash.of(error)
            return Failure(f"a predicate raised {crash.error}", (claim.place, *crash.trace))
        if value == (claim.kind == "always"):
            return None
        return Failure(f"the condition is {str(value).lower()}", (claim.place,))

    def _follows_banned(self, banned: Condition, layout: Any, state: State) -> bool:
        unknown = []
        while state not in self._is_excused and state.parent and bare(state.action) != RESET:
            unknown.append((state.parent, state))
            state = state.parent
        found = self._is_excused.get(state, False)
        for before, after in reversed(unknown):
            found = found or self._value(banned, layout, before.world, bare(after.action))
            self._is_excused[after] = found
        return found

    def _value(self, condition: Condition, *arguments: Any) -> bool:
        match condition:
            case Name(text):
                predicate, takes_three = self._predicates[text]
                value = predicate(*arguments[: 2 + takes_three])
                # A world or a tuple would count as true, and the claim would say nothing.
                if type(value).__name__ not in ("bool", "bool_"):
                    raise wrong_result(predicate, text, value, "True or False")
                return bool(value)
            case Not(operand):
                return not self._value(operand, *arguments)
            case Joined(operator, left, right):
                first = self._value(left, *arguments)
                return self._value(right, *arguments) if first == (operator == "and") else first


def _predicate(model: Model, name: Name, *, takes_action: bool) -> tuple[Function, bool]:
    """The function, and whether it takes a third argument."""
    predicate = getattr(model.module, name.text, None)
    if not callable(predicate):
        exported = (other for other, value in vars(model.module).items() if callable(value))
        nearest = near_miss(name.text, exported)
        hint = f"did you mean `{nearest}`?" if nearest else "import it in model/__init__.py"
        cause = f"the model exports no `{name.text}`"
        raise refused(cause, name.place, hint, "unknown-name")
    parameters = list(inspect.signature(predicate).parameters)
    if len(parameters) != 2 and (len(parameters) != 3 or (parameters[2] == "k") == takes_action):
        cause = f"`{name.text}` takes ({', '.join(parameters)}), which does not fit here"
        raise refused(cause, name.place, _FORMS, "bad-predicate")
    return predicate, len(parameters) == 3
