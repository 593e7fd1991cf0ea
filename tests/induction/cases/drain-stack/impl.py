def f(xs: list[int]) -> list[int]:
    todo, out = list(xs), []
    while todo:
        out.append(todo.pop())
    return out
