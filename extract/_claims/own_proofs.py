"""The user's own Lean, in `lean/Proofs/`."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from .._errors import Place, refused
from .._lean.runtime import imported, module_path, split_imports
from .library import CLAIMED

# Each of these can change what a later statement means, what Lean prints, or what it checks.
_FORBIDDEN: Final = re.compile(
    r"#eval|#exit|skipKernelTC|(?<![\w.'])(?:macro|macro_rules|syntax|declare_syntax_cat|notation"
    r"|infix[lr]?|prefix|postfix|binder_predicate|elab|elab_rules|\w+_elab|\w+_parser|run_\w+"
    r"|\w*simproc\w*|initialize|instance|default_instance|unif_hint|export|unsafe|extern"
    r"|implemented_by|import)(?![\w'])"
)
_IMPORTABLE: Final = re.compile(r"Game\.(Claimed|Interface|Model)|(Extract|Proofs|Std)\.[\w.]+")
_MODULE: Final = re.compile(r"Proofs(\.[A-Za-z_][A-Za-z0-9_]*)+")


def own_proofs(root: Path) -> dict[str, str]:
    """The text of each module, by its name."""
    texts = {}
    for path in sorted((root / "lean" / "Proofs").rglob("*.lean")):
        module = ".".join(path.relative_to(root / "lean").with_suffix("").parts)
        if _MODULE.fullmatch(module) and root / module_path(module) == path:
            try:
                texts[module] = path.read_text("utf-8")
            except (OSError, UnicodeDecodeError) as error:
                raise refused(f"cannot read this: {error}", Place(path)) from None
    return texts


def modules_proving(name: str, proofs: Mapping[str, str], root: Path) -> dict[str, str]:
    """The module with the theorem of this name, after those that it imports. Empty if none."""
    heading = re.compile(rf"^\s*theorem\s+(Proofs\.)?{name}(?![\w.'])", re.MULTILINE)
    found = [module for module, text in proofs.items() if heading.search(text)]
    files = {module_path(module): text for module, text in proofs.items()}
    modules = {module: proofs[module] for module in imported(found[:1], files)}
    for module, text in modules.items():
        _require_only_proofs(text, root / module_path(module))
    return modules


def _require_only_proofs(text: str, path: Path) -> None:
    imports, body = split_imports(text)
    for number, module in enumerate(imports, 1):
        if not _IMPORTABLE.fullmatch(module):
            place = Place(path, number, source=f"import {module}")
            hint = f"import {CLAIMED}, and other files in Proofs"
            raise refused("a proof cannot import this", place, hint, "not-a-proof")
    for number, line in enumerate(body.split("\n"), len(imports) + 1):
        if word := _FORBIDDEN.search(line):
            cause = f"`{word[0]}` could change what the theorems mean, or what Lean checks"
            hint = "keep to definitions and theorems, and avoid this word even in comments"
            if word[0] == "import":
                cause, hint = "imports must be the file's first lines", "write one on each line"
            place = Place(path, number, word.start() + 1, len(word[0]), line)
            raise refused(cause, place, hint, "not-a-proof")
