"""Finding a game's class from the path that a user gives."""

import pytest

from extract._engine.sources import find_source
from extract._errors import ExtractError


@pytest.mark.parametrize("path", ["maze", "maze/v1", "maze/v1/maze.py"])
def test_each_form_of_path_gives_the_game(maze, path):
    source = find_source(maze.root / "environment_files" / path)
    assert (source.id, source.path.name) == ("maze-v1", "maze.py")
    assert type(source.new_game()).__name__ == source.class_name == "Maze"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("nowhere", "there is no such game"),
        ("model", "no game is here"),
        ("environment_files/maze/v1/metadata.json", "looks for the game maze-v1 in maze.py"),
    ],
)
def test_a_path_that_is_no_game_is_refused(maze, path, cause):
    with pytest.raises(ExtractError, match=cause):
        find_source(maze.root / path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1 / 0", "loading the game raised: ZeroDivisionError"), ("Maze = 1", "no subclass")],
)
def test_a_file_that_gives_no_game_is_refused(maze, text, cause):
    path = maze.root / "environment_files/maze/v1/maze.py"
    path.write_text(text)
    with pytest.raises(ExtractError, match=cause):
        find_source(path).new_game()
