from dataclasses import dataclass


@dataclass(frozen=True)
class Account:
    balance: int
    refused: int


def f(moves: list[int]) -> int:
    account = Account(0, 0)
    for move in moves:
        if account.balance + move < 0:
            account = Account(account.balance, account.refused + 1)
            continue
        account = Account(account.balance + move, account.refused)
    return account.balance
