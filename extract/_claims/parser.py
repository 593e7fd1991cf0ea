"""The claims language: one claim a line."""

import re
from dataclasses import replace
from functools import cache, partial, reduce
from pathlib import Path
from typing import Any, Final

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from .._errors import ExtractError, Place, Problem, refused
from .._runner.mistakes import near_miss
from .syntax import Claim, Condition, Joined, Name, Not

GRAMMAR: Final = r"""
start: [NAME ":"] statement [using]

statement: levels ("is" | "are") "winnable" [without]                                -> winnable
    | levels ("is" | "are") "unwinnable" [without]                                   -> unwinnable
    | levels ("needs" | "need") "at" "least" NUMBER "actions" [without]              -> needs
    | "always" condition ["in" levels] [without]                                     -> always
    | "never" condition ["in" levels] [without]                                      -> never
    | "reachable" condition ["in" levels] [without]                                  -> reachable
    | levels ("is" | "are") "always" "winnable" [without] -> stays_winnable
    | "always" "reachable" condition ["in" levels] [without] -> stays_reachable
    | "always" condition _LEADS_TO condition WITHIN ["in" levels] [without]          -> leads
    | "rule" (NAME | QUOTED) "holds" ["in" levels] [without]                         -> rule

levels: ("level" | "levels") span ("," span)* | "every" "level" | "all" "levels"
span: NUMBER ["-" NUMBER]
without: "without" condition
using: "using" condition ("," condition)*

?condition: disjunction | disjunction "implies" condition -> implies
?disjunction: conjunction | disjunction "or" conjunction -> or
?conjunction: negation | conjunction "and" negation -> and
?negation: NAME | "(" condition ")" | "not" negation -> not

// These are phrases, so that each of their words can still be a name.
_LEADS_TO.2: /leads\s+to\b/
WITHIN.2: /within\s+[0-9]+\s+(action|step)s?\b/
NAME: /[^\W\d]\w*/
QUOTED: /"[\w-]+"/
NUMBER: /[0-9]+/
%ignore /\s+/
"""
_FORMS: Final = """a claim has one of these forms:
    level 3 is winnable              levels 0-2, 5 are unwinnable without CONDITION
    always CONDITION                 every level needs at least 9 actions
    never CONDITION in level 2       reachable CONDITION
    rule NAME holds using CONDITION  always reachable CONDITION
    level 3 is always winnable       always CONDITION leads to CONDITION within 5 actions"""
_TERMINALS: Final = {
    "NAME": "a name",
    "QUOTED": "a name in quotes",
    "NUMBER": "a number",
    "_LEADS_TO": "`leads to`",
    "WITHIN": "`within N actions`",
    "$END": "the end of the line",
}
_LONGEST_LINE: Final = 1000
_LONGEST_NAME: Final = 80
_LARGEST_NUMBER: Final = 99_999
_MOST_WORDS: Final = 200


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic", propagate_positions=True)


def parse_claims(text: str, path: Path) -> list[Claim]:
    """Raises with the mistake of each line that has one."""
    claims: dict[str, Claim] = {}
    problems: list[Problem] = []
    for number, source in enumerate(text.split("\n"), 1):
        if source.partition("#")[0].strip():
            try:
                claim = _Line(Place(path, number, source=source.rstrip())).claim()
                if earlier := claims.get(claim.name):
                    cause = f"the claim on line {earlier.place.line} is called {claim.name} too"
                    hint = "begin one of them with a name of its own, as in `my_name: ...`"
                    raise _mistake(cause, claim.place, hint)
                claims[claim.name] = claim
            except ExtractError as error:
                problems += error.problems
    if problems:
        raise ExtractError(*problems)
    return list(claims.values())


_mistake = partial(refused, code="claim-syntax")


class _Line:
    def __init__(self, place: Place) -> None:
        self._place = place
        self._text = (place.source or "").partition("#")[0].rstrip()

    def _at(self, part: Token | Tree[Token]) -> Place:
        span: Any = part if isinstance(part, Token) else part.meta
        return replace(self._place, column=span.start_pos + 1, width=span.end_pos - span.start_pos)

    def claim(self) -> Claim:
        if len(self._text) > _LONGEST_LINE or len(self._text.split()) > _MOST_WORDS:
            hint = "write a long condition as a predicate in Python"
            raise _mistake("this line is too long", replace(self._place, source=None), hint)
        try:
            tree: Any = _parser().parse(self._text)
        except UnexpectedCharacters as error:
            hint = "a condition is made of predicates' names, not of Python expressions"
            place = replace(self._place, column=error.column)
            raise _mistake(f"a claim cannot hold {error.char!r}", place, hint) from None
        except UnexpectedToken as error:
            raise self._unexpected(error) from None
        label, statement, using = tree.children
        words = self._text[statement.meta.start_pos : statement.meta.end_pos]
        *parts, without = statement.children
        claim = Claim(
            name=self._label(label) if label else _name_from(words),
            text=" ".join(self._text[statement.meta.start_pos :].split()),
            place=self._place,
            kind=statement.data,
            banned=without and self._condition(without.children[0]),
        )
        for part in filter(None, parts):
            claim = self._with(claim, part)
        return self._using(claim, using) if using else claim

    def _with(self, claim: Claim, part: Token | Tree[Token]) -> Claim:
        if isinstance(part, Tree) and part.data == "levels":
            levels = sorted({level for span in part.children for level in self._span(span)})
            return replace(claim, levels=tuple(levels) or None, levels_place=self._at(part))
        if isinstance(part, Token) and claim.kind == "rule":
            return replace(claim, rule=Name(part.strip('"'), self._at(part)))
        if isinstance(part, Token) and claim.kind == "needs":
            if (count := self._number(part)) < 2:
                raise _mistake("this says nothing: every win takes an action", self._at(part))
            return replace(claim, count=count)
        if isinstance(part, Token) and part.type == "WITHIN":
            if (count := self._number(part.update(value=part.split()[1]))) < 1:
                hint = "for a condition that holds at once, write `implies`"
                raise _mistake("a wait takes at least one action", self._at(part), hint)
            return replace(claim, within=count)
        if claim.kind == "leads" and claim.premise is None:
            return replace(claim, premise=self._condition(part))
        if claim.is_over_time:
            return replace(claim, goal=self._condition(part))
        return replace(claim, condition=self._condition(part))

    def _using(self, claim: Claim, using: Tree[Token]) -> Claim:
        if claim.is_about_some_run:
            cause = "`using` is for claims about all runs: one run proves this one"
            raise _mistake(cause, self._at(using))
        helpers = map(self._condition, using.children)
        return replace(claim, helper=reduce(lambda a, b: Joined("and", a, b), helpers))

    def _label(self, label: Token) -> str:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", label) or len(label) > _LONGEST_NAME:
            cause = (
                f"a claim's name has up to {_LONGEST_NAME} of a-z, 0-9 and _, and begins with a-z"
            )
            raise _mistake(cause, self._at(label), f"call it {_name_from('claim ' + label)}")
        return str(label)

    def _number(self, token: Token) -> int:
        if int(token) > _LARGEST_NUMBER:
            raise _mistake(f"a number may be {_LARGEST_NUMBER} at most", self._at(token))
        return int(token)

    def _span(self, span: Any) -> range:
        first, last = (self._number(end or span.children[0]) for end in span.children)
        if last < first:
            raise _mistake("this range has no level", self._at(span), f"write {last}-{first}")
        return range(first, last + 1)

    def _condition(self, node: Token | Tree[Token]) -> Condition:
        if isinstance(node, Token):
            return Name(str(node), self._at(node))
        first, *rest = map(self._condition, node.children)
        if node.data == "not":
            return Not(first)
        if node.data == "implies":
            return Joined("or", Not(first), *rest)
        return Joined("and" if node.data == "and" else "or", first, *rest)

    def _unexpected(self, error: UnexpectedToken) -> ExtractError:
        token, accepted = error.token, error.accepts or error.expected
        if accepted == {"COLON"}:
            # The first word was taken for the claim's name.
            token, accepted = next(_parser().lex(self._text)), _first_words()
        words = sorted(_word(name) for name in accepted if name not in _TERMINALS)
        *others, last = [f"`{word}`" for word in words] + [
            described for name, described in _TERMINALS.items() if name in accepted
        ]
        expected = f"{', '.join(others)} or {last}" if others else last
        if token.type == "$END":
            place = replace(self._place, column=len(self._text) + 1)
            return _mistake(f"the line ends where {expected} should follow", place, _FORMS)
        hint = _FORMS
        if nearest := near_miss(token, words):
            hint = f"did you mean `{nearest}`?"
        elif "NAME" in accepted and token.isalpha():
            hint = f"`{token}` is a word of the claims language, so it cannot be a name"
        return _mistake(f"expected {expected}, but found `{token}`", self._at(token), hint)


def _word(terminal: str) -> str:
    return str(_parser().get_terminal(terminal).pattern.value)


def _first_words() -> set[str]:
    unstarted: Any = _parser().parse_interactive("")
    return set(unstarted.accepts()) - {"NAME"}


def _name_from(words: str) -> str:
    spelled = re.sub(r"(?<=[0-9])\s*-\s*", " to ", words.lower())
    return "_".join(re.findall(r"[a-z0-9]+", spelled))[:_LONGEST_NAME]
