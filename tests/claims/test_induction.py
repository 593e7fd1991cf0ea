"""What the induction copes with, on a model with too many worlds for a search."""

import extract
from extract._lean.runtime import imported

MODEL = '''
    """Tanks that are topped up."""

    from dataclasses import dataclass
    from typing import Annotated, Literal, NamedTuple

    from extract import Between


    @dataclass(frozen=True)
    class Pour:
        tank: Annotated[int, Between(0, 2)]
        amounts: tuple[int, ...]


    @dataclass(frozen=True)
    class Look:
        how: Literal["all", "sum"]


    Action = Pour | Look


    class World(NamedTuple):
        tanks: tuple[int, ...]
        poured: int
        seen: bool


    @dataclass(frozen=True)
    class Layout:
        pass


    LAYOUTS = [Layout()]


    def start(layout) -> World:
        return World((0, 0, 0), 0, False)


    def topped_up(w: World, amounts: tuple[int, ...]) -> World:
        for amount in amounts:
            w = w._replace(poured=w.poured + abs(amount))
        return w


    def step(layout, w: World, action: Action) -> World:
        if isinstance(action, Pour):
            return topped_up(w, action.amounts) if w.tanks[action.tank] < 9 else w
        if action.how == "all":
            return w._replace(seen=all(w.tanks[n] > 0 for n in range(3)))
        total = 0
        for n in range(3):
            total += w.tanks[n]
        return w._replace(seen=total > 0, tanks=tuple(w.tanks[n] + 1 for n in range(len(w.tanks))))


    def three_tanks(layout, w: World) -> bool:
        return len(w.tanks) == 3


    def in_debt(layout, w: World) -> bool:
        return w.poured < 0
'''


def test_loops_indexing_and_infinitely_many_actions(folder):
    folder.write("model/__init__.py", MODEL)
    folder.write("model/claims.txt", "solvent: never in_debt using three_tanks\n")
    claim = extract.prove(folder.root).as_json()["claims"]["solvent"]
    assert (claim["status"], claim["method"]) == ("proved", "induction"), claim["goal"]
    assert "Extract.Lemmas.Lists" in built(folder.root)


def built(root):
    files = {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*.lean")}
    return imported(["Game"], files)


def test_a_claim_about_numbers_builds_no_lemma_on_collections(corridor, tmp_path):
    assert extract.prove(corridor(tmp_path, "always inside")).ok
    assert not list(tmp_path.rglob("Lemmas/Lists.olean"))
    parts = ("Extract.Claims.", "Extract.Lemmas")
    assert {
        name.removeprefix("Extract.") for name in built(tmp_path) if name.startswith(parts)
    } == {*("Claims.Statements", "Claims.Induction", "Claims.Tactics", "Lemmas.Results")}
