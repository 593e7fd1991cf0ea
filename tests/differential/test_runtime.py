"""The parts of the runtime that have too many cases for the corpus, against CPython by `#eval`.

`SAMPLES=5000 pytest tests/differential/test_runtime.py` tries more.
"""

import json
import math
import os
import random
import re
import struct
import sys
from collections import Counter

import pytest

from extract._compiler.library.patterns import pattern_of
from extract._compiler.refusals import Refusal
from extract._lean.checker import check_text
from extract._types.names import string

SAMPLES = int(os.environ.get("SAMPLES", "300"))
OPENING = """\
open Extract Extract.Py
def shown {α : Type} (f : α → List Nat) : Res α → String
  | .ok a => toString (f a)
  | .raised => "\\"raised\\""
  | .unknown => "\\"unknown\\""
def bitsOf (x : Float) : List Nat := [x.toBits.toNat]
def signedOf (n : Nat) : Int := (n : Int) - 2 ^ 80
"""


def bits(x):
    return struct.unpack(">Q", struct.pack(">d", math.nan if math.isnan(x) else x))[0]


def outcome(compute, *arguments):
    try:
        result = compute(*arguments)
    except (ArithmeticError, ValueError):
        return "raised"
    if isinstance(result, complex):
        return "unknown"
    return [bits(result)] if isinstance(result, float) else list(map(ord, result))


def printed(text):
    run = check_text(text)
    assert run.ok, run.errors
    return [json.loads(line) for message in run.messages for line in message.text.splitlines()]


def evaluated(module, arms, rows):
    """Each row is a list of numbers, which one of the arms of a `match` takes."""
    data = ";".join(" ".join(map(str, row)) for row in rows)
    return printed(
        f'import Extract.Py.{module}\n{OPENING}#eval ("{data}".splitOn ";").forM fun row =>\n'
        '  IO.println (match (row.splitOn " ").map String.toNat! with\n'
        + "".join(f"    | {arm}\n" for arm in arms)
        + '    | _ => "0")\n'
    )


def some_float(chance):
    return chance.choice([1, 1, -1]) * chance.choice(
        [
            chance.random(),
            chance.uniform(0, 50),
            float(chance.randrange(12)),
            chance.randrange(2000) / chance.choice([2, 8, 10, 1000]),
            10.0 ** chance.randrange(-8, 24),
            2.0 ** chance.randrange(-1074, 1024),
            chance.random() * 10.0 ** chance.randrange(-320, 308),
            chance.choice([0.0, 1.0, 0.5, math.inf, math.nan, 1 + 2**-52, 9.5, 99999.95]),
        ]
    )


OF_THE_PLATFORM = {
    "power x y": lambda x, y: x**y,
    "pow x y": math.pow,
    "atan2 x y": math.atan2,
    "hypot [x, y]": math.hypot,
    "logTo (.float x) (.float y)": math.log,
    **{
        f"{f.__name__} (.float x)": lambda x, _, f=f: f(x)
        for f in (math.log, math.log2, math.log10)
    },
    **{
        f"{f.__name__} x": lambda x, _, f=f: f(x)
        for f in (math.exp, math.sin, math.cos, math.tan, math.asin, math.acos, math.atan)
    },
}


def test_the_platforms_result_is_always_among_the_candidates():
    chance, names = random.Random(0), list(OF_THE_PLATFORM)
    cases = [(n % len(names), some_float(chance), some_float(chance)) for n in range(SAMPLES)]
    arms = [
        f"[{n}, x, y] => let x := Real.ofBits x; let y := Real.ofBits y; let _ := y;"
        f" shown (List.flatMap bitsOf) (Libm.{name})"
        for n, name in enumerate(names)
    ]
    answers = evaluated("Libm", arms, [(n, bits(x), bits(y)) for n, x, y in cases])
    sure = 0
    for (n, x, y), answer in zip(cases, answers, strict=True):
        wanted = outcome(OF_THE_PLATFORM[names[n]], x, y)
        is_among = isinstance(answer, list) and wanted[0] in answer
        assert is_among or answer in (wanted, "unknown"), (names[n], x, y)
        sure += answer == "raised" or len(set(answer)) == 1
    assert sure > 0.8 * SAMPLES


def some_format(chance, kinds):
    options = [
        ["", "", "", "<", ">", "^", "=", "*^", "0=", "0<", "é>"],
        ["", "", "", "+", "-", " "],
        [""] * 9 + ["z"],
        ["", "", "", "#"],
        ["", "", "0"],
        ["", "", "1", "8", "9", "12", "07"],
        ["", "", "", ",", "_"],
        ["", "", ".0", ".1", ".3", ".17"] if kinds != "dboxX" else [""] * 20 + [".", ".2"],
        ["", "", *kinds, *kinds, chance.choice(["s", "d", "f", "ff", "!"])],
    ]
    return "".join(map(chance.choice, options))


def some_numeral(chance):
    pieces = [*"0123456789..eE__+- ", "00", "17", "e-3", "e308", "e-324", "inf", "NaN", "inity"]
    written = "".join(chance.choices(pieces, k=chance.randrange(6)))
    return chance.choice([written, written, f"{some_float(chance):.{chance.randrange(25)}e}"])


def test_formats_and_decimals_are_cpythons():
    chance, cases = random.Random(0), []
    for _ in range(SAMPLES // 2):
        x, n = some_float(chance), chance.randrange(-9, 99) * chance.choice([1, 137, 10**9 + 7])
        cases += [
            (0, bits(x), "", x),
            (0, bits(x), some_format(chance, "eEfFgG%"), x),
            (1, n + 2**80, some_format(chance, chance.choice(["dboxX", "dboxX", "efg"])), n),
            (2, 0, chance.choice(["", "*^"]) + some_format(chance, "s")[-4:], "abc"),
            (3, 0, some_numeral(chance), None),
        ]
    arms = [
        "0 :: x :: s => shown id (Decimals.format (.float (Real.ofBits x)) s)",
        "1 :: n :: s => shown id (Decimals.format (.int (signedOf n)) s)",
        '2 :: _ :: s => shown id (Format.text py"abc" s)',
        "3 :: _ :: s => shown bitsOf (Decimals.read s)",
    ]
    answers = evaluated("Decimals", arms, [(*case[:2], *map(ord, case[2])) for case in cases])
    for (kind, _, text, value), answer in zip(cases, answers, strict=True):
        wanted = outcome(float, text) if kind == 3 else outcome(format, value, text)
        assert answer in (wanted, "unknown"), (value, text)
    assert answers.count("unknown") < 0.01 * len(cases)


def some_pattern(chance, depth):
    if depth == 0:
        atoms = r"a a b b A . \n [ab] [^a] [A-a] \w \W \d \s [^\W1]"
        atoms += r" \b \B ^ $ \A \Z \1 \2 (?<=a) (?<!b.)"
        return chance.choice(atoms.split())
    first, second = (some_pattern(chance, chance.randrange(depth)) for _ in range(2))
    repeat = chance.choice(["*", "+", "?", "{2}", "{1,2}", "{0,2}"]) + chance.choice(["", "", "?"])
    return chance.choice(
        [
            *[first + second] * 4,
            *(f"(?:{first}|{second})", f"({first}|{second})", f"({first})", f"({first}|)"),
            *(
                f"({first}){repeat}",
                f"(?:{first}{second}){repeat}",
                f"(?:{first}|{second}){repeat}",
            ),
            *(f"(?={first}){second}", f"(?!{first}){second}", f"(?i:{first})"),
        ]
    )


@pytest.mark.parametrize("seed", range(-(-SAMPLES // 1200)))
def test_patterns_match_as_cpythons(seed):
    chance, wanted, lines, kinds = random.Random(seed), [], [], Counter()
    texts = ["", *("".join(chance.choices("aaabbA1 \n", k=n % 9)) for n in range(24))]
    while len(lines) < min(SAMPLES, 1200) // 6:
        text, flags = some_pattern(chance, 5), chance.choice([0, 0, re.I, re.M | re.S, re.A])
        try:
            pattern = pattern_of(text, flags, sys.version_info[:2])
        except Refusal as refusal:
            kinds[refusal.code] += 1
            continue
        lines.append(f"({pattern.lean}, {pattern.groups})")
        for subject in texts:
            found = [
                [end for span in m.regs for end in span] for m in re.finditer(text, subject, flags)
            ]
            wanted.append((text, flags, subject, found))
            assert all(one[2 * n] >= 0 for one in found for n in pattern.certain), text
    answers = printed(
        "import Extract.Py.Regex\nopen Extract Extract.Py\nset_option maxRecDepth 9000\n"
        "set_option compiler.extract_closed false\n"
        f"def patterns : List (Regex × Int) := [{', '.join(lines)}]\n"
        f"#eval patterns.forM fun (r, n) => [{', '.join(map(string, texts))}].forM fun s =>\n"
        "  IO.println ((Regex.every r n s 0).map\n"
        "    (List.flatMap fun (p : Int × Int) => [p.1, p.2]))\n"
    )
    assert [
        (*case[:3], one) for case, one in zip(wanted, answers, strict=True) if case[3] != one
    ] == []
    assert kinds["unsupported"] < len(lines)
