"""Strings: operators, methods and formatting."""


def joined(a: str, b: str) -> str:
    return a + "-" + b


def length(s: str) -> int:
    return len(s)


def character(s: str, i: int) -> str:
    return s[i]


def sliced(s: str, i: int, j: int) -> tuple[str, str, str]:
    return s[i:j], s[::-1], s[1::2]


def repeated(s: str, n: int) -> str:
    return s * max(-1, min(n, 3))


def order(a: str, b: str) -> list[bool]:
    return [a < b, a <= b, a == b, a > b]


def contains(a: str, b: str) -> tuple[bool, bool, bool]:
    return a in b, "" in a, a not in "abc"


def truthiness(s: str) -> str:
    return s or "empty"


def characters(s: str) -> tuple[list[str], list[str], str]:
    return list(s), sorted(s), max(s)


def code_point(s: str) -> int:
    return ord(s)


def from_code_point(n: int) -> str:
    return chr(n % 300 - 2)


def caesar(s: str, k: int) -> str:
    return "".join(chr((ord(c) - 97 + k) % 26 + 97) if "a" <= c <= "z" else c for c in s)


def affixes(s: str, part: str) -> tuple[bool, bool]:
    return s.startswith(part), s.endswith(part)


def one_of_several_prefixes(s: str) -> bool:
    return s.startswith(("a", "#", "1"))


def without_affixes(s: str, part: str) -> tuple[str, str]:
    return s.removeprefix(part), s.removesuffix(part)


def search(s: str, part: str) -> tuple[int, int]:
    return s.find(part), s.rfind(part)


def search_or_fail(s: str, part: str) -> int:
    return s.index(part)


def occurrences(s: str, part: str) -> tuple[int, int]:
    return s.count(part), (s + "aaa").count("aa")


def replaced(s: str, old: str, new: str) -> str:
    return s.replace(old, new)


def words(s: str) -> list[str]:
    return s.split()


def fields(s: str, separator: str) -> list[str]:
    return s.split(separator)


def split_once(s: str) -> list[str]:
    return s.split(",", 1)


def partitioned(s: str, separator: str) -> tuple[str, str, str]:
    return s.partition(separator)


def lines(s: str) -> list[str]:
    return s.splitlines()


def stripped(s: str) -> tuple[str, str, str]:
    return s.strip(), s.lstrip(), s.rstrip()


def stripped_of(s: str, characters: str) -> tuple[str, str]:
    return s.strip(characters), s.rstrip("a0")


def join_with(separator: str, parts: list[str]) -> str:
    return separator.join(parts)


def join_characters(s: str) -> str:
    return ", ".join(s) + "".join(reversed(s))


def cases(s: str) -> tuple[str, str]:
    return s.upper(), s.lower()


def kinds(s: str) -> list[bool]:
    return [s.isdigit(), s.isalpha(), s.isalnum(), s.isupper(), s.islower()]


def is_blank(s: str) -> bool:
    return s.isspace()


def padded(s: str, n: int) -> tuple[str, str, str]:
    n = min(n, 8) if n > -9 else 0
    return s.ljust(n), s.rjust(n, "."), s.zfill(n)


def decimal(n: int) -> tuple[str, str]:
    return str(n), repr(-n)


def other_bases(n: int) -> tuple[str, str]:
    return bin(n), hex(n)


def parse_integer(s: str) -> int:
    return int(s)


def round_trip(n: int) -> int:
    return int(f" {n}\n")


def f_string(name: str, n: int, p: bool) -> str:
    return f"{name}={n} {{{p}}} {n + 1}{None}"


def f_string_of_optional(n: int | None) -> str:
    return f"<{n}>"


def f_string_with_widths(n: int, s: str) -> str:
    return f"{n:03d}|{n:>4}|{s:<3}|{n:02x}"


def boolean_keeps_its_spelling(p: bool) -> tuple[str, str]:
    return str(p), str(p + 0)


def built_in_a_loop(xs: list[int]) -> str:
    out = ""
    for x in xs:
        out += "#" if x > 0 else "."
    return out


def unpack_characters(s: str) -> str:
    a, b = s
    return b + a


def beyond_the_basic_plane(s: str) -> tuple[int, bool]:
    return len(s + "😀é"), s + "\uffff" < s + "😀"
