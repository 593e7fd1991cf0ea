from dataclasses import dataclass


@dataclass
class Purse:
    coins: int


def move(source: Purse, target: Purse, amount: int) -> None:
    source.coins -= amount
    target.coins += amount


def f(a: int, b: int, amount: int, to_self: bool) -> int:
    first, second = Purse(a), Purse(b)
    move(first, first if to_self else second, amount)
    return first.coins + second.coins
