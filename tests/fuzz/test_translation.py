"""The compiler is meant to be right, so faults are planted in the Lean that it writes."""

from extract._fuzz import comparison
from extract._lean.messages import Run
from extract._lean.process import Usage
from extract._proof import interface


def plant(monkeypatch, *changes):
    translate = interface.model_module

    def faulty(source):
        text = translate(source)
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        return text

    monkeypatch.setattr(interface, "model_module", faulty)


def test_python_and_lean_agree_on_every_translated_function(maze, fuzz, add_rule):
    add_rule("aside", "return nw.player.x >= 0", header='PYTHON_ONLY = "a test"')
    result = fuzz(maze, "--json", "--calls", 3)
    assert result.status == 0
    agreed = result.json["translation"]["agreed"]
    assert {"start", "step", "render", "walls_block.scope_", "walls_block.assert_"} <= agreed.keys()
    assert all(agreed.values())
    assert result.json["translation"]["undecided"] == 0
    assert result.json["not_checked"] == {"Python-only rules in Lean": "aside"}


def test_disagreements_are_found_even_in_states_that_no_run_reaches(tank, fuzz, monkeypatch):
    tank.replace(
        "model/__init__.py",
        "    return w\n",
        "    return replace(w, level=12345) if w.level < 0 else w\n",
    )
    tank.append(
        "model/__init__.py",
        """
        from extract import Screen

        def render(layout, w: World) -> Screen:
            return Screen.blank(2, 777, 0)
        """,
    )
    tank.replace(
        "model/rules/fills.py", "return None", 'return "far" if w.level > 888888 else None'
    )
    plant(monkeypatch, ("12345", "54321"), ("777", "776"), ("888888", "0"))
    result = fuzz(tank, "--json", "--calls", 6)
    found = {each["name"]: each for each in result.json["counterexamples"]}
    assert (result.status, found.keys()) == (1, {"step", "render", "fills.scope_"})
    assert found["step"]["kind"] == "translation"
    assert "12345" in found["step"]["cause"]
    assert "54321" in found["step"]["cause"]
    assert "level=-" in found["step"]["values"]["w"]


def test_lean_that_does_not_compile_is_a_failure(tank, fuzz, monkeypatch):
    plant(monkeypatch, ("def step", "def step (_ : Missing)"))
    result = fuzz(tank, "--calls", 1)
    assert result.status == 1
    assert "Lean rejects the translation" in result.out


def test_a_model_that_the_compiler_refuses_is_still_walked(tank, fuzz):
    guarded = "    return w if id(w) else LOST\n"
    tank.replace("model/__init__.py", "    return w\n", guarded)
    result = fuzz(tank, "--json", "--calls", 1)
    assert (result.status, result.json["translation"]) == (0, None)
    assert "the compiler refuses the model" in result.json["not_checked"]["translation"]
    assert result.json["rules"]["fills"]["walked_hits"] >= 600


def test_trouble_with_lean_is_no_pass_and_hides_no_counterexample(
    tank, fuzz, add_rule, monkeypatch
):
    killed = Run(False, (), "Killed", Usage(0, 0, 0))
    monkeypatch.setattr(comparison, "check_text", lambda text: killed)
    result = fuzz(tank, "--calls", 1)
    assert result.status == 2
    assert "--no-lean" in result.err
    add_rule("stays_empty", "return nw.level == 0")
    result = fuzz(tank, "--json", "--calls", 1)
    assert result.status == 1
    assert "Killed" in result.json["not_checked"]["translation"]
