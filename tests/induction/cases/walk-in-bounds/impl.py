def f(moves: str, width: int) -> int:
    x = 0
    for move in moves:
        if move == "R" and x + 1 < width:
            x += 1
        elif move == "L" and x > 0:
            x -= 1
    return x
