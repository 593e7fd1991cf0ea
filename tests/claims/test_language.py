"""Reading claims. Nothing here runs Lean."""

from pathlib import Path

import pytest

from extract._claims.parser import parse_claims
from extract._claims.syntax import Joined, Name, Not
from extract._errors import ExtractError


def parsed(line):
    (claim,) = parse_claims(f"# A comment.\n\n{line}  # Another.\r\n", Path("claims.txt"))
    return claim


def shape(condition):
    match condition:
        case Name(text):
            return text
        case Not(operand):
            return f"!{shape(operand)}"
        case Joined(operator, left, right):
            return f"({shape(left)} {operator} {shape(right)})"


@pytest.mark.parametrize(
    ("line", "name", "kind", "levels"),
    [
        ("level 3 is winnable", "level_3_is_winnable", "winnable", (3,)),
        (
            "levels 5, 0-2 are unwinnable",
            "levels_5_0_to_2_are_unwinnable",
            "unwinnable",
            (0, 1, 2, 5),
        ),
        ("slow: every level needs at least 9 actions", "slow", "needs", None),
        ("always safe using sound, sane", "always_safe", "always", None),
        ("never lost in all levels", "never_lost_in_all_levels", "never", None),
        ("reachable x in level 0 without y", "reachable_x_in_level_0_without_y", "reachable", (0,)),
        ("level 2 is always winnable", "level_2_is_always_winnable", "stays_winnable", (2,)),
        ("always reachable x", "always_reachable_x", "stays_reachable", None),
        ("it: always leads leads to within within 1 step in level 4", "it", "leads", (4,)),
        ("rule pays holds", "rule_pays_holds", "rule", None),
    ],
)
def test_each_form(line, name, kind, levels):
    claim = parsed(line)
    assert (claim.name, claim.kind, claim.levels, claim.place.line) == (name, kind, levels, 3)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("not a and b or c", "((!a and b) or c)"),
        ("a and not (b or c)", "(a and !(b or c))"),
        ("a implies b implies c", "(!a or (!b or c))"),
        ("a or b implies c", "(!(a or b) or c)"),
        ("notable or android", "(notable or android)"),
    ],
)
def test_precedence(written, meant):
    assert shape(parsed(f"always {written}").condition) == meant


@pytest.mark.parametrize(
    ("line", "marked", "said"),
    [
        ("alwys inside", "alwys", "did you mean `always`?"),
        ("level 0 is winable", "winable", "did you mean `winnable`?"),
        ("always inside and", "", "the line ends where"),
        ("always (inside", "", "`)`"),
        ("always w.at > 0", ".", "not of Python expressions"),
        ("always holds", "holds", "a word of the claims language"),
        ("always inside leads to in_pit", "", "`within N actions`"),
        ("always inside leads to in_pit within 0 actions", "within 0 actions", "`implies`"),
        ("always on_time leads to in_pit within 2 actions", "on_time", "takes `k`"),
        ("always reachable on_time", "on_time", "takes `k`"),
        ("levels 3-1 are winnable", "3-1", "write 1-3"),
        ("levels 0-9999999999 are winnable", "9999999999", "at most"),
        ("level 0 needs at least 1 actions", "1", "says nothing"),
        ("level 0 is winnable using inside", "using inside", "one run proves"),
        ("Bad: always inside", "Bad", "a-z"),
        ("always insid", "insid", "did you mean `inside`?"),
        ("always never_back", "never_back", "write `rule never_back holds`"),
        ("rule never_bak holds", "never_bak", "did you mean `never_back`?"),
        ("always position", "position", "returns int"),
        ("always start", "start", "two or three parameters"),
        ("always jumps", "jumps", "takes an action"),
        ("level 0 is unwinnable without on_time", "on_time", "takes `k`"),
        ("levels 1-2 are winnable", "levels 1-2", "level 2 has no layout"),
    ],
)
def test_a_mistake_has_a_line_a_caret_and_a_hint(cli, corridor, tmp_path, line, marked, said):
    result = cli("prove", "-C", corridor(tmp_path, f"always inside\n{line}\n"))
    assert result.status == 2
    assert "claims.txt:2:" in result.err
    assert said in result.err
    shown = result.err.splitlines()
    at = shown.index(f"    {line}")
    caret = shown[at + 1]
    assert shown[at][caret.index("^") : len(caret)] == marked


def test_all_the_lines_with_mistakes_are_reported():
    with pytest.raises(ExtractError) as error:
        parse_claims("always a\nnever\nalways a\nalways " + "(" * 5000, Path("claims.txt"))
    assert [problem.place.line for problem in error.value.problems] == [2, 3, 4]


def test_a_predicate_that_is_not_exported(cli, corridor, tmp_path):
    root = corridor(tmp_path, "always hidden")
    (root / "model" / "more.py").write_text("def hidden(layout, w):\n    return True\n")
    assert "it is in model/more.py" in cli("prove", "-C", root).err


def test_a_file_that_is_not_text(cli, corridor, tmp_path):
    (corridor(tmp_path, "") / "model" / "claims.txt").write_bytes(b"\xff\xfe")
    result = cli("prove", "-C", tmp_path)
    assert (result.status, "not UTF-8" in result.err) == (2, True)


def test_no_recording_and_no_claim_is_no_pass(cli, corridor, tmp_path):
    assert cli("prove", "-C", corridor(tmp_path, "# Nothing yet.\n")).status == 2


def test_a_rule_may_have_any_name_that_its_file_may():
    claim = parsed('rule "01-door" holds in level 2')
    assert (claim.rule.text, claim.levels) == ("01-door", (2,))
    assert claim.name.isidentifier()
