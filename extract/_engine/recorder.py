"""Writing a run as arc-agi's recorder does, at a small part of its cost."""

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from .._errors import trying_to
from .._screens.pictures import Screen

_GZIP: Final = zlib.MAX_WBITS | 16
# The usual 9 costs more than a game's own step.
_COMPRESSION: Final = 3


@dataclass(frozen=True)
class Response:
    """What the engine answered to an action."""

    timestamp: str
    # The recorder's `data`, but for the frame.
    data: dict[str, Any]
    layers: tuple[Screen, ...]

    def line(self) -> bytes:
        head = json.dumps({"timestamp": self.timestamp, "data": self.data}).encode()
        return b'%b, "frame": [%b]}}\n' % (head[:-2], b",".join(map(_layer, self.layers)))


@lru_cache(maxsize=2**8)
def _layer(screen: Screen) -> bytes:
    return b"[%b]" % b",".join(map(_row, screen._rows()))


@lru_cache(maxsize=2**14)
def _row(colours: bytes) -> bytes:
    return f"[{','.join(map(str, colours))}]".encode()


@contextmanager
def recording_to(path: Path) -> Iterator[Callable[[Response], None]]:
    """Claims a new file. Each call of what it gives adds a line, and leaves the file whole."""
    with trying_to("save the recording", path, "cannot-save", "choose a new file"):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("xb", buffering=0)
    packer = zlib.compressobj(_COMPRESSION, wbits=_GZIP) if path.suffix == ".gz" else None
    checksum = size = 0

    def add(response: Response) -> None:
        nonlocal checksum, size
        text, ending = response.line(), b""
        if packer:
            checksum, size = zlib.crc32(text, checksum), (size + len(text)) % 2**32
            text = packer.compress(text) + packer.flush(zlib.Z_SYNC_FLUSH)
            # A model that is stopped at a limit takes this process with it. So the stream has an
            # end at all times, an empty last block and the trailer, over which it goes on.
            ending = b"\x03\x00" + checksum.to_bytes(4, "little") + size.to_bytes(4, "little")
        with trying_to("save the recording", path, "cannot-save"):
            rest = memoryview(text + ending)
            while rest:
                rest = rest[file.write(rest) :]
            file.seek(-len(ending), 1)

    with file:
        yield add
