"""Where the engine's source is, and whether we have been tested against it."""

import ast
import hashlib
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from .._errors import Place, refused
from .._imports.parser import parsed

NAME: Final = "arcengine"
PLAYING: Final = Path(__file__).with_name("playing.py")
STAND_INS: Final = Path(__file__).with_name("stand_ins")
# Where a certificate keeps the engine's source.
SEALED: Final = f"engine/{NAME}"
# By the digest of the source, since the package misstates its own `__version__`.
_TESTED: Final = {"afc4932bcc7a1308970c0fe334739698": "0.9.3"}


def is_from_source(root: Path) -> bool:
    """Whether the project says `FROM_SOURCE = True`. Nothing of it is run to find out."""
    statements = parsed(root / "model" / "__init__.py").body
    assignments = (one for one in statements if isinstance(one, ast.Assign))
    return any(ast.unparse(one) == "FROM_SOURCE = True" for one in assignments)


@dataclass(frozen=True)
class Engine:
    folder: Path
    # None for a certificate's copy.
    installed_as: str | None = None

    @property
    def files(self) -> list[Path]:
        return sorted(self.folder.glob("*.py"))

    @property
    def stand_ins(self) -> dict[str, str]:
        """By the path of the module, as the compiler shows it."""
        return {f"{NAME}/{p.name}": p.read_text("utf-8") for p in STAND_INS.glob("[!_]*.py")}

    @cached_property
    def digest(self) -> str:
        hashes = (f"{p.name} {hashlib.sha256(p.read_bytes()).hexdigest()}" for p in self.files)
        return hashlib.sha256("\n".join(hashes).encode()).hexdigest()[:32]

    @property
    def is_tested(self) -> bool:
        return self.digest in _TESTED

    def __str__(self) -> str:
        if self.is_tested:
            return f"{NAME} {_TESTED[self.digest]}"
        is_changed = self.installed_as in (None, *_TESTED.values())
        return (
            f"an {NAME} with the digest {self.digest}"
            if is_changed
            else f"{NAME} {self.installed_as}"
        )

    @property
    def warning(self) -> str | None:
        if self.is_tested:
            return None
        return f"the game runs on {self}, but extract is tested with {', '.join(_TESTED.values())}"


def installed_engine(root: Path) -> Engine:
    spec = find_spec(NAME)
    if spec is None or spec.origin is None:
        hint = "install extract with its extra `arc`, under Python 3.12 or later"
        cause = f"a model with FROM_SOURCE needs the package {NAME}"
        raise refused(cause, Place(root / "model" / "__init__.py"), hint, "engine")
    # It is slow to import, and most models have no engine.
    from importlib.metadata import PackageNotFoundError, version

    try:
        return Engine(Path(spec.origin).resolve().parent, version(NAME))
    except PackageNotFoundError:
        return Engine(Path(spec.origin).resolve().parent)
