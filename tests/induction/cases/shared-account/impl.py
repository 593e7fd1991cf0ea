from dataclasses import dataclass


@dataclass
class Account:
    balance: int


def f(start: int, amount: int, joint: bool) -> int:
    mine = Account(start)
    yours = mine if joint else Account(0)
    owners = [mine, yours]
    yours.balance += amount
    return owners[0].balance + 0 * mine.balance
