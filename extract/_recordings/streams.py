"""Cutting a file into JSON entries, a chunk at a time: gzip, encodings, lines and arrays."""

import codecs
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from .._errors import ExtractError, Place, Problem, refused
from . import limits

_CHUNK = 2**20
_OTHER_ARCHIVES = {
    b"PK\x03\x04": "zip",
    b"\xfd7zXZ": "xz",
    b"BZh": "bzip2",
    b"\x28\xb5\x2f\xfd": "zstd",
}
_GZIP = b"\x1f\x8b"
# An array, an object whose first line does not close it, or an ITF trace.
_SPREAD = re.compile(rb'\s*(\[|\{[ \t]*([\r\n]|"(#meta|vars|params|states)"[^\n]*[^}\s]\s*\n))')
_MARK = re.compile(rb'["{}]')
_STRING_BODY = re.compile(rb'(?:[^"\\]++|\\.)*+', re.DOTALL)
# White space, an array's punctuation, and the bytes of a byte-order mark.
_SEPARATOR = re.compile(rb"[\s,\[\]\xef\xbb\xbf]*+")
_DEEPEST_SKIPPED = 10_000


class Entry(NamedTuple):
    line: int
    text: bytes
    # False where the file stops with no sign that the entry is complete.
    is_closed: bool


def suffix_of(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def entries(path: Path, warnings: list[Problem]) -> Iterator[Entry]:
    """Each line that is not blank, or each object of an array."""
    head, chunks = _opened(path, warnings)
    return _objects(path, chunks) if _SPREAD.match(head) else _lines(path, chunks)


def text_lines(path: Path, warnings: list[Problem]) -> Iterator[str]:
    """Every line, with its line break."""
    for entry in _every_line(path, _opened(path, warnings)[1]):
        try:
            yield entry.text.removesuffix(b"\r").decode() + "\n" * entry.is_closed
        except UnicodeDecodeError:
            cause, hint = "the line is not UTF-8", "save the file as UTF-8"
            raise _refusal(path, entry.line, cause, hint, "bad-file") from None


def _opened(path: Path, warnings: list[Problem]) -> tuple[bytes, Iterator[bytes]]:
    """The first chunk, and all of them."""
    chunks = _as_utf8(_unpacked(path, warnings))
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if b"\r" in head[:-1] and b"\n" not in head:
        chunks = (chunk.replace(b"\r", b"\n") for chunk in chunks)
    return head, chunks


def _refusal(path: Path, line: int | None, cause: str, hint: str | None, code: str) -> ExtractError:
    return refused(cause, Place(path, line), hint, code)


def _unpacked(path: Path, warnings: list[Problem]) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            magic = file.peek(8)
            for mark, kind in _OTHER_ARCHIVES.items():
                if magic.startswith(mark):
                    hint = "unpack it first; only gzip is read directly"
                    raise _refusal(path, None, f"this is a {kind} archive", hint, "not-a-recording")
            total = 0
            stream = gzip.GzipFile(fileobj=file) if magic.startswith(_GZIP) else file
            for chunk in _chunks(stream, path, warnings):
                if (total := total + len(chunk)) > limits.UNPACKED_BYTES:
                    cause = f"the file unpacks to more than {limits.UNPACKED_BYTES // 2**30} GiB"
                    raise _refusal(path, None, cause, "split it into several files", "limit")
                yield chunk
    except (gzip.BadGzipFile, zlib.error) as error:
        raise _refusal(path, None, f"the gzip data is damaged: {error}", None, "bad-file") from None
    except OSError as error:
        cause = f"cannot read the file: {error.strerror}"
        raise _refusal(path, None, cause, None, "bad-file") from None


def _chunks(stream: BufferedIOBase, path: Path, warnings: list[Problem]) -> Iterator[bytes]:
    """Unlike `read`, this keeps what came before the point where a gzip stream was cut."""
    parts, size = [], 0
    try:
        while part := stream.read1(_CHUNK):
            parts.append(part)
            if (size := size + len(part)) >= _CHUNK // 8:
                yield b"".join(parts)
                parts, size = [], 0
    except EOFError:
        warnings.append(Problem("the gzip data ends early; what came before is read", Place(path)))
    yield b"".join(parts)


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    head = next(chunks)
    encoding = json.detect_encoding(head)
    if encoding.startswith("utf-8"):
        yield head.removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    for chunk in chain([head], chunks):
        yield decoder.decode(chunk).encode()


def _limit_size(path: Path, line: int, size: int) -> None:
    if size > limits.LINE_BYTES:
        cause = f"the line is longer than {limits.LINE_BYTES // 2**20} MiB"
        raise _refusal(path, line, cause, "a recording has one JSON object a line", "limit")


def _limit_count(path: Path, count: int) -> None:
    if count > limits.LINES:
        cause = f"the file has more than {limits.LINES:,} lines"
        raise _refusal(path, None, cause, "split it into several files", "limit")


def _lines(path: Path, chunks: Iterator[bytes]) -> Iterator[Entry]:
    for line, text, is_closed in _every_line(path, chunks):
        if text := text.strip():
            yield Entry(line, text, is_closed)


def _every_line(path: Path, chunks: Iterator[bytes]) -> Iterator[Entry]:
    line, parts, size = 1, list[bytes](), 0
    for chunk in chunks:
        *ends, rest = chunk.split(b"\n")
        _limit_size(path, line, size + len(ends[0] if ends else rest))
        _limit_count(path, line + len(ends) - 1)
        for end in ends:
            # Files that were joined bring their byte-order marks with them.
            yield Entry(line, b"".join([*parts, end]).removeprefix(codecs.BOM_UTF8), True)
            line, parts, size = line + 1, [], 0
        parts.append(rest)
        size += len(rest)
    if text := b"".join(parts).removeprefix(codecs.BOM_UTF8).rstrip(b" \r\x00\x1a"):
        yield Entry(line, text, is_closed=False)


def _objects(path: Path, chunks: Iterator[bytes]) -> Iterator[Entry]:
    """The outermost objects. Where several share a line, they are numbered on from it."""
    splitter = _Splitter(path)
    for chunk in chunks:
        yield from splitter.feed(chunk)
    if splitter.depth:
        yield Entry(splitter.number, bytes(splitter.buffer), is_closed=False)


class _Splitter:
    """Follows only braces and strings, so that the cells of a frame pass quickly."""

    def __init__(self, path: Path) -> None:
        self.buffer = bytearray()
        self.depth = self.number = 0
        self._path = path
        self._line = 1
        self._count = self._scanned = 0
        self._in_string = False

    def feed(self, chunk: bytes) -> Iterator[Entry]:
        self.buffer += chunk
        while (self.depth or self._open()) and self._close():
            self._count += 1
            _limit_count(self._path, self._count)
            _limit_size(self._path, self.number, self._scanned)
            yield Entry(self.number, self._take(self._scanned), is_closed=True)
        _limit_size(self._path, self.number, len(self.buffer))

    def _take(self, length: int) -> bytes:
        text = bytes(self.buffer[:length])
        del self.buffer[:length]
        self._line += text.count(b"\n")
        return text

    def _open(self) -> bool:
        """Move to the next object, if the buffer holds its beginning."""
        separator = _SEPARATOR.match(self.buffer)
        self._take(separator.end() if separator else 0)
        if not self.buffer:
            return False
        if not self.buffer.startswith(b"{"):
            hint = "a recording is JSON lines, or one JSON array of objects"
            raise _refusal(
                self._path, self._line, "expected a JSON object", hint, "not-a-recording"
            )
        self.number, self.depth, self._scanned = max(self._line, self.number + 1), 1, 1
        return True

    def _close(self) -> bool:
        """Scan to the end of the object, if the buffer holds it."""
        while self.depth:
            if self._in_string:
                body = _STRING_BODY.match(self.buffer, self._scanned)
                self._scanned = body.end() if body else self._scanned
                if not self.buffer.startswith(b'"', self._scanned):
                    return False
                self._in_string, self._scanned = False, self._scanned + 1
            if not (mark := _MARK.search(self.buffer, self._scanned)):
                self._scanned = len(self.buffer)
                return False
            self._in_string, self._scanned = mark[0] == b'"', mark.end()
            self.depth += (mark[0] == b"{") - (mark[0] == b"}")
            if self.depth > _DEEPEST_SKIPPED:
                cause = f"values nest more than {limits.NESTING} deep"
                raise _refusal(self._path, self.number, cause, None, "limit")
        return True
