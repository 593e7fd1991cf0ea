import re
import shutil

import pytest

pytestmark = pytest.mark.xdist_group("browser")
PIXEL = """([canvas, x, y]) => {
    const found = document.querySelector(canvas), size = found.width / 64;
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(found, -Math.round(x * size), -Math.round(y * size));
    return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""
BOTTOM = "(one) => document.querySelector(one).getBoundingClientRect().bottom + scrollY"
CUT_OFF = """[...document.querySelectorAll("#player *")]
    .filter((one) => getComputedStyle(one).overflowY !== "visible" || one.matches("table, th, td"))
    .filter((one) => one.scrollHeight > one.clientHeight + 2
        || one.scrollWidth > one.clientWidth + 2)
    .filter((one) => !one.matches("select, input"))
    .map((one) => one.outerHTML)"""
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest("script, #sha256, .pair, .unseen")) continue;
        for (const word of text.data.matchAll(/[A-Za-z]{2,}/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => box.top));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""
BLUE, OUTLINE, RING, WRONG = [30, 147, 255], [0, 255, 213], [255, 106, 43], [240, 24, 44]


def step(page):
    return int(page.input_value("#scrub"))


def fits(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_player(report, maze):
    page = report(maze.root)
    assert page.evaluate(PIXEL, ["#screen", 12, 12]) == BLUE
    page.keyboard.press("ArrowLeft")
    assert step(page) == 0
    page.select_option("#marked", label="arrows_move_one_cell")
    page.click("#next-mark")
    moved = step(page)
    assert "player." in page.inner_text("#changes")
    assert page.locator("#explaining a").all_inner_texts() == ["arrows_move_one_cell"]
    assert page.locator(".rule.applies").get_attribute("id") == "rule-arrows_move_one_cell"
    assert page.evaluate(PIXEL, ["#screen", 12, 12]) != BLUE
    assert page.evaluate(PIXEL, ["#screen", 8, 12]) == OUTLINE
    page.keyboard.press("ArrowRight")
    assert step(page) == moved + 1
    page.keyboard.press("ArrowLeft")
    assert step(page) == moved
    page.select_option("#level", "1")
    assert "level 1" in page.inner_text("#position")
    page.keyboard.press("ArrowLeft")
    assert "level 0" in page.inner_text("#position")
    assert page.inner_text("#outcome") == "wins the level"
    assert page.inner_text("#changes") == "Level 0 is won, and level 1 begins."
    page.fill("#scrub", "39")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#position").startswith("Step 39 of 39")
    assert fits(page)


def test_space_plays_and_pauses(report, maze):
    page = report(maze.root)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.keyboard.press("Space")
    page.clock.run_for(1100)
    assert (step(page), page.inner_text("#toggle")) == (4, "Pause")
    page.keyboard.press("Space")
    page.clock.run_for(1100)
    assert (step(page), page.inner_text("#toggle")) == (4, "Play")


def test_jumps_and_links(report, maze):
    page = report(maze.root)
    page.click("#rule-walls_block summary")
    assert "def assert_" in page.inner_text("#rule-walls_block figure >> nth=0")
    assert "def walls_block.holds" in page.inner_text("#rule-walls_block figure >> nth=1")
    page.click("text=Show its 8 steps")
    page.wait_for_url("**step=**")
    visited = set()
    for _ in range(9):
        assert page.locator("#explaining a").all_inner_texts() == ["walls_block"]
        visited.add(step(page))
        page.click("#next-mark")
    assert len(visited) == 8
    here, other = step(page), page.context.new_page()
    other.goto(report.file.as_uri() + page.get_attribute("#link", "href"))
    assert step(other) == here
    other.click("#explaining a")
    other.click("#rule-walls_block .uses a")
    other.wait_for_selector("#def-ahead[open]")
    assert "structure World where" in other.text_content("#def-World")


def test_light_and_dark_are_both_legible_and_controls_have_names(report, maze):
    page = report(maze.root)
    contrast = """([ink, paper]) => {
        const light = (name) => getComputedStyle(document.body).getPropertyValue(name)
            .match(/\\w\\w/g)
            .map((hex) => ((parseInt(hex, 16) / 255 + 0.055) / 1.055) ** 2.4)
            .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
        return light(`--${ink}`) / light(`--${paper}`);
    }"""
    pairs = [(ink, "well") for ink in ("ink", "quiet", "keyword", "string", "number", "title")]
    pairs += [(tone, f"{tone}-wash") for tone in ("good", "open", "bad", "accent")]
    page.emulate_media(color_scheme="dark")
    assert min(page.evaluate(contrast, pair) for pair in pairs) > 4.5
    page.emulate_media(color_scheme="light")
    assert max(page.evaluate(contrast, pair) for pair in pairs) < 1 / 4.5
    roles = ("- button", "- combobox", "- slider", "- img", "- link")
    lines = page.locator("#player").aria_snapshot().split("\n")
    controls = [line for line in lines if line.strip().startswith(roles)]
    assert len(controls) > 3
    assert all('"' in line for line in controls)


def test_tn36(report, repository):
    page = report(repository)
    page.set_viewport_size({"width": 1280, "height": 800})
    assert max(page.evaluate(BOTTOM, one) for one in ("#toggle", "#screen")) <= 800
    hits = " ".join(page.text_content("#rule-counter_pays .coverage").split())
    assert "Show its 2,096 steps 2,075 hits, and 21 exact repeats" in hits
    assert report.file.stat().st_size < 3_000_000
    assert str(repository) not in report.file.read_text("utf-8")
    page.select_option("#recording", label="win.jsonl.gz")
    page.click("#forward")
    x, y = map(int, page.inner_text("#action").removeprefix("click:").split(","))
    assert page.evaluate(PIXEL, ["#screen", x + 0.5 - 48 / 15, y + 0.5]) == RING
    assert page.locator("#level option").count() == 7
    page.fill("#scrub", "67")
    assert page.locator("#explaining a").count() == int(page.inner_text("#applying")) > 8
    assert page.evaluate(CUT_OFF) == []
    recorded, modelled = page.locator("#changes table").all_inner_texts()
    assert ("bar" in recorded, "clicks" in recorded, "clicks" in modelled) == (True, False, True)
    assert fits(page)
    assert page.evaluate(BROKEN_WORDS) == []


def test_a_system_with_no_screen(report, repository):
    page = report(repository / "examples" / "lease")
    page.select_option("#marked", label="tick_only_moves_clock")
    page.click("#next-mark")
    assert page.inner_text("#action") == "Tick()"
    assert page.locator("#state .changed th").all_inner_texts() == ["now"]
    assert not page.is_visible("#screen")
    text = page.inner_text("header") + page.text_content("#marked") + page.inner_text("#player")
    assert not re.findall(
        r"(?i)\b(wins?|won|loss|losses|loses|levels?)\b", text + page.inner_text("#trust")
    )


def test_the_keys_of_a_dict_are_rows(report, folder):
    model = """
        World = dict
        def start(layout): return {"n": 0, "name": "a"}
        def step(layout, w, action): return w
    """
    folder.write("model/__init__.py", model)
    line = {"state": {"n": 0, "name": "a"}}
    folder.write_lines([line, line | {"action": "up"}], "recordings/run.jsonl")
    assert report(folder.root).locator("#state tbody th").all_inner_texts() == ["n", "name"]


def test_a_model_with_no_recording(report, maze):
    (maze.root / "recordings" / "first-run.jsonl.gz").unlink()
    (maze.root / "recordings").rmdir()
    maze.append("model/__init__.py", "from .world import Cell")
    maze.append("model/__init__.py", "LAYOUTS = [Layout((), (), Cell(3, 1), Cell(1, 1))]")
    maze.write("model/claims.txt", "level 0 is winnable")
    page = report(maze.root)
    assert "There is no recording" in page.inner_text("#status")
    assert page.inner_text("#claims .badge") == "not proved"
    assert page.evaluate(PIXEL, ["#screen", 12, 12]) == BLUE


def test_rules_only_and_a_rule_that_stays_in_python(report, maze):
    maze.replace("model/__init__.py", "from .playing import actions, render, start, step", "")
    maze.replace("model/__init__.py", "__all__", "unused")
    maze.append("model/rules/walls_block.py", 'PYTHON_ONLY = "it is too clever"')
    page = report(maze.root)
    assert "1 in Lean" in page.inner_text(".figures")
    assert "Checked in Python only: it is too clever" in page.text_content("#rule-walls_block")
    assert page.locator(".theorem h3").all_inner_texts() == ["consistent", "guard_hits"]
    assert page.locator(".theorem .badge").all_inner_texts() == ["not proved"] * 2
    assert "the model has no step" in page.inner_text("#trust")


def test_a_model_that_the_compiler_refuses(report, maze):
    line = maze.replace("model/playing.py", "return LOST", "return eval('LOST')")
    page = report(maze.root)
    assert f"model/playing.py:{line}" in page.inner_text("#refusals")
    assert "0 in Lean" in page.inner_text(".figures")
    assert page.inner_text("#status").startswith("Not proved.")
    assert page.locator(".theorem").count() == 0
    page.click("#status a")
    page.wait_for_url("**#refusals")
    assert "player: model.world.Cell" in page.text_content("#def-World")
    assert page.is_visible("#screen")


def test_a_violated_rule(report, maze, cli):
    line = maze.replace("model/rules/walls_block.py", "== w.player", "== ahead(w.player, action)")
    first = cli("check", "-C", maze.root, "--json").json["rules"]["walls_block"]["failures"][0]
    page = report(maze.root, status=1)
    assert page.inner_text("#position").endswith(f"line {first['line']}")
    card = page.text_content("#failures")
    assert all(word in card for word in ("Expected", "Recorded", "Difference", f"block.py:{line}"))
    assert page.locator(".rule.violated").get_attribute("id") == "rule-walls_block"
    assert page.inner_text("#status").startswith("Fails.")
    assert fits(page)
    assert page.evaluate(CUT_OFF) == page.evaluate(BROKEN_WORDS) == []


def test_a_card_names_the_recorded_field_behind_a_variable(report, repository, folder):
    shutil.copytree(repository / "model", folder.root / "model")
    folder.replace("model/rules/counter_pays.py", "paid == 1", "paid == 2")
    page = report(folder.root, repository / "recordings/win.jsonl.gz", status=1)
    _, recorded, difference = page.locator(".panels > div").all_inner_texts()
    assert recorded.split()[4:7] == ["bar", "61", "60"]
    assert "clicks" not in recorded
    assert "paid = w.bar - nw.bar 1 w.bar 61 nw.bar 60" in " ".join(difference.split())


def test_failures_are_numbered_and_linked(report, maze):
    maze.replace("model/rules/walls_block.py", "== w.player", "!= w.player")
    lines = maze.read_lines()
    lines[0]["data"]["frame"][-1][60][2] = 9
    maze.write_lines(lines * 2)
    page = report(maze.root, status=1)
    assert "8 violations of walls_block; 2 mismatches in" in page.inner_text("#status")
    assert page.inner_text(".failure .number") == "Failure 1 of 10"
    page.click("#status >> text=8 violations")
    page.wait_for_selector("text=Failure 2 of 10, and 1 of 8 of this rule")
    first = step(page)
    page.click("#next-mark")
    assert page.inner_text(".failure .number") == "Failure 3 of 10, and 2 of 8 of this rule"
    page.click(".failure h3 a")
    page.click("#rule-walls_block >> text=Show its 8 violations")
    page.wait_for_selector("text=Failure 2 of 10")
    page.fill("#scrub", str(first + len(lines)))
    assert page.inner_text(".failure .number") == f"The same as on line {first + 1}"
    page.click("#status >> text=2 mismatches")
    page.wait_for_selector("text=Failure 1 of 10")


def test_a_model_that_raises(report, maze):
    line = maze.replace("model/playing.py", "return WON if", "return 1 // 0 if")
    page = report(maze.root, status=1)
    card = page.inner_text("#failures")
    assert all(word in card for word in ("The model raises", "ZeroDivisionError", f".py:{line}"))
    assert "level 0" in card
    assert str(maze.root) not in report.file.read_text("utf-8")


def test_a_refuted_claim(report, maze, cli):
    maze.write("model/claims.txt", "stuck: level 0 is unwinnable")
    cli("lean", "-C", maze.root)
    page = report(maze.root, status=1)
    assert page.inner_text("#status") == "Fails. A run of the model refutes 1 claim."
    assert page.inner_text("#claim-stuck .badge") == "refuted"
    assert "down" in page.inner_text("#claim-stuck .why")
    assert fits(page)


def test_the_address_follows_the_step(report, maze):
    page = report(maze.root)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    assert page.url.endswith("#recording=first-run.jsonl.gz&step=3")
    page.click("#next-mark")
    won = step(page)
    page.reload()
    assert step(page) == won > 3
    page.click("nav >> text=Rules")
    page.wait_for_function("history.state")
    page.reload()
    assert step(page) == won
    for earlier in (won, 3, 0):
        page.go_back()
        page.wait_for_selector(f"#position:has-text('Step {earlier} ')")
    assert not page.is_visible("#notice")


def test_a_link_to_what_the_page_lacks_says_so(report, maze):
    page = report(maze.root)
    for address, words in {
        "recording=<b>other&step=2": "no recording “<b>other”",
        "recording=first-run.jsonl.gz&step=40": "steps 0 to 39, and no step “40”",
        "recording=first-run.jsonl.gz&step=2x": "no step “2x”",
        "recording=first-run.jsonl.gz&step=2&layer=2": "no layer “2”",
        "mark=rule:gone": "no mark “rule:gone”",
        "rule-gone": "nothing called “rule-gone”",
        "recording=first-run.jsonl.gz&line=8": "nothing called “line”",
    }.items():
        page.goto(f"{report.file.as_uri()}#{address}")
        page.wait_for_selector(f"#notice:has-text('{words}')")
    page.click("#forward")
    assert not page.is_visible("#notice")


def animate(maze, line, *colours):
    """Each layer has one of the colours in a corner."""
    lines = maze.read_lines()
    (settled,) = lines[line]["data"]["frame"]
    layers = [[[colour] * 64, *settled[1:]] for colour in colours]
    lines[line]["data"]["frame"] = [*layers, settled]
    maze.write_lines(lines)


def test_layers_are_played(report, maze):
    animate(maze, 1, 9, 8)
    page = report(maze.root)
    page.clock.install()
    page.clock.pause_at("2100-01-01")

    def shown():
        return step(page), page.inner_text("#layer-number")

    page.keyboard.press("Space")
    page.clock.run_for(260)
    assert shown() == (1, "Layer 0 of 2")
    assert page.evaluate(PIXEL, ["#screen", 30.5, 0.5]) == BLUE
    page.clock.run_for(220)
    assert shown() == (1, "Layer 2 of 2")
    page.clock.run_for(250)
    assert shown() == (2, "No animation")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Shift+ArrowLeft")
    page.reload()
    assert shown() == (1, "Layer 1 of 2")
    assert page.evaluate(PIXEL, ["#screen", 30.5, 0.5]) == [249, 60, 49]


def test_layers_that_are_left_out_are_named(report, maze, monkeypatch):
    monkeypatch.setattr("extract._report.player._MOST_BYTES_OF_LAYERS", 1)
    animate(maze, 1, 9)
    animate(maze, 2, 8, 7)
    page = report(maze.root)
    page.fill("#scrub", "2")
    assert page.inner_text("#layer-number") == "2 left out, for size"
    animate(maze, 3, 99)
    page = report(maze.root)
    page.click("#forward")
    assert page.inner_text("#layer-number") == "Layers unreadable"


def test_a_wrong_pixel(report, maze):
    lines = maze.read_lines()
    lines[5]["data"]["frame"][-1][60][2] = 9
    maze.write_lines(lines)
    page = report(maze.root, status=1)
    assert step(page) == 5
    canvases = [f".panels > :nth-child({n}) canvas" for n in (1, 2, 3)]
    shown = [page.evaluate(PIXEL, [canvas, 2.5, 60.5]) for canvas in canvases]
    assert shown == [[102, 102, 102], BLUE, WRONG]
    page.keyboard.press("ArrowRight")
    assert not page.is_visible("#failures")


def test_text_stays_text(report, folder):
    text = "</script></title><img src=x onerror=alert(1)> {{ 7 * 7 }} <!-- &amp; `<b>`"
    name = "<i onclick=alert(1)>\"'&%.jsonl"
    model = f"{text!r}\nfrom dataclasses import dataclass\n@dataclass(frozen=True)\n"
    folder.write("model/__init__.py", f"{model}class World:\n    note: str\nGAME = {text!r}\n")
    scope = f"def scope_(w, action, nw, ctx):\n    return {text!r} if ctx['k'] else None\n"
    holds = "def assert_(w, action, nw, ctx):\n    return nw.note == w.note\n"
    folder.write("model/rules/same.py", f"{text!r}\n{scope}# \u202e\n{holds}")
    moves = [{"action": "up", "state": {"note": text}}] * 2
    folder.write_lines([{"state": {"note": ""}}, *moves], f"recordings/{name}")
    page = report(folder.root, status=1)
    assert page.locator("img, b, i").count() == 0
    assert page.locator("script").count() == 2
    assert page.inner_text("h1") == text
    assert page.inner_text("#recording option") == name
    for place in ("#play", "#rule-same", "#state", "#changes", "#failures", "#explaining"):
        assert text[:60] in page.text_content(place)
    assert "\u202e" not in page.content()
    page.goto(report.file.as_uri() + page.get_attribute("#link", "href").replace("p=1", "p=2"))
    page.wait_for_selector("#position:has-text('Step 2')")


def test_the_policy_stops_a_script_that_got_in(report, maze):
    page = report(maze.root)
    html = report.file.read_text("utf-8")
    report.file.write_text(html.replace("<main>", "<main><script>window.ran = 1</script>"), "utf-8")
    page.reload()
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in report.noise.pop()
