"""Two small models: a climb with chance and a partial log, and a dot that slides on a screen."""

import pytest

CLIMB = '''
    """A die is rolled to climb. With three tokens, which nobody logs, each roll counts one more."""
    import random
    from dataclasses import dataclass
    from typing import Annotated

    from extract import LOST, WON, Between, choose


    @dataclass(frozen=True)
    class World:
        at: int
        tokens: int = 0


    @dataclass(frozen=True)
    class Roll:
        pass


    @dataclass(frozen=True)
    class Earn:
        count: Annotated[int, Between(1, 2)]


    Action = Roll | Earn
    UNLOGGED = (Earn,)
    PARTIAL_LOG = True


    def start(layout):
        return World(choose([0, 1]))


    def step(layout, w, action):
        if isinstance(action, Earn):
            return World(w.at, min(w.tokens + action.count, 3))
        at = w.at + random.randint(1, 3) + (1 if w.tokens == 3 else 0)
        return WON if at >= 9 else World(at, w.tokens)
    '''
SLIDE = '''
    """A dot slides. Its colour survives a RESET."""
    from dataclasses import dataclass

    from extract import LOST, WON, Key, Screen


    @dataclass
    class World:
        x: int
        colour: int


    def start(layout):
        return World(0, 1)


    def restart(layout, w):
        w.x = 0
        return w


    def step(layout, w, action):
        if action == Key.RIGHT:
            w.x += 3
        elif action == Key.INTERACT:
            w.colour = 3 - w.colour
        elif action == Key.DOWN:
            return LOST
        return WON if w.x > 6 else w


    def render(layout, w):
        return Screen.blank(8, 2, 0).fill(w.x, 0, 1, 1, w.colour)


    def animate(layout, w, action):
        if action == Key.RIGHT:
            for _ in range(2):
                w.x += 1
                yield render(layout, w)


    def render_end(layout, w, action):
        return Screen.blank(8, 2, 5 if action == Key.DOWN else 6)
    '''


@pytest.fixture
def climb(folder):
    folder.write("model/__init__.py", CLIMB)
    lines = [
        {"state": {"at": 1}},
        {"action": "Roll", "state": {"at": 3}},
        {"action": "Roll", "state": {"at": 7}},
        {"action": "Roll", "outcome": "won"},
        {"run": 2, "action": "Roll", "state": {"tokens": 2}},
        {"run": 2, "action": "Roll", "state": {"at": 2}},
    ]
    folder.write_lines(lines, "recordings/a.jsonl")
    return folder


def _dots(colour, *places):
    return [[[colour * (x == at) for x in range(8)], [0] * 8] for at in places]


@pytest.fixture
def slide(folder, arc_line):
    folder.write("model/__init__.py", SLIDE)
    lines = [
        arc_line(0, frame=_dots(1, 0)),
        arc_line(5, frame=_dots(2, 0)),
        arc_line(4, frame=_dots(2, 1, 2, 3)),
        arc_line(2, frame=[[[5] * 8] * 2], state="GAME_OVER"),
        arc_line(0, frame=_dots(2, 0)),
        arc_line(4, frame=_dots(2, 1, 2, 3)),
        arc_line(0, frame=_dots(2, 0)),
        # With no move made, the whole game begins again.
        arc_line(0, frame=_dots(1, 0)),
        arc_line(4, frame=_dots(1, 1, 2, 3)),
        arc_line(4, frame=_dots(1, 4, 5, 6)),
        arc_line(4, frame=[*_dots(1, 7, 8), [[6] * 8] * 2], state="WIN", level=1),
    ]
    folder.write_lines(lines, "recordings/a.jsonl")
    return folder


@pytest.fixture
def flat(slide):
    """The same run as a harness keeps it, with only the settled screens."""
    events = []
    for number, line in enumerate(
        one.get("data", one) for one in slide.read_lines("recordings/a.jsonl")
    ):
        action = line["action_input"]["id"]
        event = {"type": "action" if number else "initial", "action_name": action}
        events.append(line | event | {"board": line["frame"][-1], "frame": None})
    return slide.write_lines(events, "flat.jsonl")


@pytest.fixture
def check(cli):
    return lambda project, *options: cli(
        "check", "-C", project.root, "--no-lean", "--json", *options
    )
