def f(names: list[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for at, name in enumerate(names):
        if name not in places:
            places[name] = at
    return places
