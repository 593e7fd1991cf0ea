import string

GREETING = "{who:>4}, {0!r} {1[0]:+}{{}}"


def text_of_a_float(x: float):
    return str(x), f"{[x]} {x:.3e} {x:010,.1f} {x:g}"


def float_of_a_text(whole: int, power: int, tail: bool):
    return float(f" {whole}.5e{power % 700 - 350}" + "_" * tail)


def computed_format(n: int, width: int, x: float):
    return f"{n:0{width % 12}_x}|{x:^{width % 9}.{width % 4}}|{'ab':*>{width % 5}}"


def percent(n: int, x: float, text: str):
    return "%-5d|%+05d|%#x|%6.2s|%.1f%%|%s|%c" % (n, n, n, text, x, None, n % 99), "%d" % x


def percent_of_any_length(items: tuple[int, ...]):
    return "%s and %s" % items


def percent_by_key(table: dict[str, int]):
    return "%(a)03d" % table


def templates(n: int, items: list[int]):
    return (
        GREETING.format(n, items, who="me"),
        "{:{}d} {}".format(n, 4, True),
        "{}{}".format(*items),
    )


def text_of_a_dict(table: dict[int, list[int]]):
    return str(table), len(table).__str__()


def in_any_base(n: int, base: int):
    return int(hex(n), 16), int("10", base % 39 + 1)


def searches_between(text: str, start: int | None, stop: int | None):
    return [
        (
            text.find(part, start, stop),
            text.rfind(part, start, stop),
            text.count(part, start, stop),
            text.startswith((part, "b"), start, stop),
            text.endswith(part, start),
        )
        for part in ("", "a")
    ]


def last_position(text: str, start: int):
    return text.rindex(text[:1], start % 3)


def pieces(text: str, limit: int, keep: bool):
    return text.rsplit(maxsplit=limit % 4 - 1), text.splitlines(keep), text.expandtabs(limit % 5)


def translated(text: str):
    swapped = text.translate(str.maketrans("ab", "ba", string.punctuation))
    return swapped, text.translate(str.maketrans({"a": "aa", "0": None}))


def more_kinds(text: str):
    return text.isnumeric(), text.istitle(), text.casefold(), string.digits.find(text)
