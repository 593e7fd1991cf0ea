"""Raising and running out of fuel are outcomes of their own."""

SOURCE = """
    def countdown(n: int) -> int:
        while n != 0:
            n -= 1
        return n

    def forever(n: int) -> int:
        while True:
            pass

    def is_even(n: int) -> bool:
        return n == 0 or is_odd(n - 1)

    def is_odd(n: int) -> bool:
        return n != 0 and is_even(n - 1)

    def half(n: int) -> int:
        assert n % 2 == 0
        return (0 - n) // 2
"""


def test_spent_fuel_is_unknown_and_never_a_value(sources):
    path = sources.write("f.py", SOURCE)
    translation = sources.translate(path, "countdown", "forever", "is_even", "half")
    run = sources.lean(
        translation,
        "same (countdown 50) (.ok 0)",
        "same (is_even 299) (.ok false)",
        "same (is_even 300) .unknown",
        "same (is_even (-1)) .unknown",
        "same (half 7) .raised",
        "same (half 14) (.ok (-7))",
    )
    assert run.ok, run.output
    loops = "#guard same (countdown (-1)) .unknown && same (forever 0) .unknown"
    assert sources.lean(translation, command=loops).ok
    assert not sources.lean(translation, "same (half 7) (.ok (-4))").ok
