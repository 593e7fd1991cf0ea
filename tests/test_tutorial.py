"""The tutorial's files are written, and its commands run, as a reader would."""

import re
import shlex
import subprocess
from pathlib import Path

BLOCK = re.compile(r"(?:(Write|Add to)\s+`([^`]+)`:\n\n)?```(python|console)\n(.*?)```", re.DOTALL)


def commands(block):
    for piece in block.split("$ ")[1:]:
        command, *shown = piece.splitlines()
        yield shlex.split(command), [line for line in shown if line != "…"]


def test_the_tutorial_goes_as_it_says(cli, repository, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (repository / "docs" / "tutorial.md").read_text(encoding="utf-8")
    statuses = []
    for verb, name, language, block in BLOCK.findall(page):
        if language == "python":
            with Path(name).open("w" if verb == "Write" else "a", encoding="utf-8") as file:
                file.write(block)
            continue
        for (program, *arguments), shown in commands(block):
            if program == "cd":
                monkeypatch.chdir(*arguments)
            elif program != "extract":
                subprocess.run([program, *arguments], check=True)
            else:
                result = cli(*arguments)
                assert [line for line in result.out.splitlines() if line in shown] == shown
                assert result.status == any(line.startswith("FAILED") for line in shown), result.err
                statuses.append(result.status)
    assert statuses.count(1) == 1
