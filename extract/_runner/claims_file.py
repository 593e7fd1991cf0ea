"""Finding a claims file that would be passed over, for its name or its place."""

import re
from pathlib import Path

from .._errors import Place
from .mistakes import mistake

_LIKE = re.compile(r"\W*(cl(ai|ia|a|i)ms?|calims?)\s*(\.(txt|text|tx|txt\.txt|rtf))?\s*", re.I)


def require_no_stray_claims(root: Path) -> None:
    right = root / "model" / "claims.txt"
    for path in sorted([*root.iterdir(), *right.parent.rglob("*")]):
        # Compared as text, since some systems take `Claims.txt` for the right name and others not.
        if path.name[0] in "._" or not _LIKE.fullmatch(path.name) or str(path) == str(right):
            continue
        if path.is_file():
            hint = "move it into model/" if path.name == right.name else "call it model/claims.txt"
            raise mistake("claims here would never be proved", Place(path), hint)
