def law(f, names: list[str]) -> bool:
    places = f(names)
    return all(name in places for name in names)
