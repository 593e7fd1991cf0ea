"""Filling the template. The style, the script and the data all go into the one file."""

import base64
import hashlib
import json
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from .._check.nearest import inferred_text
from .._text import counted, printable, ranges
from .markup import breakable, highlighted, inline, prose
from .player import player_data
from .sources import sources_of
from .subject import Subject

_TEMPLATES = Path(__file__).with_name("templates")
# In this order: the last starts the player.
_SCRIPTS = ("data.js", "drawing.js", "failures.js", "step.js", "player.js", "address.js")


def page_of(subject: Subject) -> bytes:
    model, verdict = subject.project.model, subject.verdict
    return filled(
        "page.html",
        player_data(subject),
        subject=subject,
        title=title_of(model.description, model.games),
        model=model,
        rule_names=[rule.name for rule in model.rules],
        violated=[rule for rule in verdict.rules.values() if rule.violations],
        inferred=verdict.inference and inferred_text(verdict.inference, verdict.transitions),
        fails=not verdict.ok,
        verdict=verdict,
        proof=subject.kernel_proof,
        sources=sources_of(subject),
    )


def filled(template: str, data: dict[str, Any], **names: object) -> bytes:
    """`data` is for the script."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "highlighted": highlighted,
        "breakable": breakable,
        "inline": inline,
        "prose": prose,
        "counted": counted,
        "ranges": ranges,
        "number": "{:,}".format,
    }
    style = (_TEMPLATES / "page.css").read_text("utf-8")
    script = "\n".join((_TEMPLATES / name).read_text("utf-8") for name in _SCRIPTS)
    html = environment.get_template(template).render(
        **names,
        has_choices=data["hasChoices"],
        has_inferred=data["hasInferred"],
        has_ends=data["hasEnds"],
        has_layers=data["hasLayers"],
        has_levels=data["hasLevels"],
        has_player=bool(data["recordings"]),
        toolkit=version("extract-lean"),
        policy=_policy(style, script),
        style=Markup(style),
        script=Markup(script),
        data=Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")),
    )
    return html.encode()


def title_of(description: str, games: tuple[str, ...] | None = None) -> str:
    """Not the folder's name, which would differ from one copy of a project to the next."""
    opening = re.split(r"[.,:;]\s|\n", description + "\n")[0]
    return ", ".join(games or ()) or (opening if 0 < len(opening) <= 60 else "Model")


def _as_text(value: object) -> object:
    return printable(value) if type(value) is str else value


def _policy(style: str, script: str) -> str:
    """The browser loads nothing, and applies no style or script but these two."""
    styles, scripts = (
        f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
        for text in (style, script)
    )
    return (
        f"default-src 'none'; style-src {styles}; script-src {scripts}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
