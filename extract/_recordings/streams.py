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

from .._errors import ExtractError, Place, Problem
from . import limits

_CHUNK = 2**20
_OTHER_ARCHIVES = {
    b"PK\x03\x04": "zip",
    b"\xfd7zXZ": "xz",
    b"BZh": "bzip2",
    b"\x28\xb5\x2f\xfd": "zstd",
}
_GZIP = b"\x1f\x8b"
# An array, or an object whose first line does not close it.
_SPREAD = re.compile(rb"\s*(\[|\{[ \t]*[\r\n])")
# A string, with its closing quote unless the chunk ends first; or a brace.
_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+(")?|[{}]', re.DOTALL)
_BETWEEN_OBJECTS = b" \t\r\n,[]" + codecs.BOM_UTF8


class Entry(NamedTuple):
    line: int
    text: bytes
    # False where the file stops with no sign that the entry is complete.
    is_closed: bool


def entries(path: Path, warnings: list[Problem]) -> Iterator[Entry]:
    """Each line that is not blank, or each object of an array."""
    chunks = _as_utf8(_unpacked(path, warnings))
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if b"\r" in head[:-1] and b"\n" not in head:
        chunks = (chunk.replace(b"\r", b"\n") for chunk in chunks)
    return _objects(path, chunks) if _SPREAD.match(head) else _lines(path, chunks)


def _refusal(path: Path, line: int | None, cause: str, hint: str | None, code: str) -> ExtractError:
    return ExtractError(Problem(cause, Place(path, line), hint, code))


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
    line, parts, size = 1, list[bytes](), 0
    for chunk in chunks:
        *ends, rest = chunk.split(b"\n")
        _limit_size(path, line, size + len(ends[0] if ends else rest))
        _limit_count(path, line + len(ends) - 1)
        for end in ends:
            # Files that were joined bring their byte-order marks with them.
            if text := b"".join([*parts, end]).removeprefix(codecs.BOM_UTF8).strip():
                yield Entry(line, text, is_closed=True)
            line, parts, size = line + 1, [], 0
        parts.append(rest)
        size += len(rest)
    if text := b"".join(parts).removeprefix(codecs.BOM_UTF8).strip(b" \t\r\x00\x1a"):
        yield Entry(line, text, is_closed=False)


def _objects(path: Path, chunks: Iterator[bytes]) -> Iterator[Entry]:
    """The outermost objects. Where several share a line, they are numbered on from it."""
    buffer = bytearray()
    line, number, count, depth, scanned = 1, 0, 0, 0, 0

    def drop(length: int) -> bytes:
        nonlocal line
        text = bytes(buffer[:length])
        del buffer[:length]
        line += text.count(b"\n")
        return text

    def drop_separator(length: int) -> None:
        if stray := buffer[:length].lstrip(_BETWEEN_OBJECTS):
            drop(length - len(stray))
            hint = "a recording is JSON lines, or one JSON array of objects"
            raise _refusal(path, line, "expected a JSON object", hint, "not-a-recording")
        drop(length)

    for chunk in chunks:
        buffer += chunk
        while token := _TOKEN.search(buffer, scanned):
            start, end, kind, is_whole = *token.span(), token[0][:1], token[1] is not None
            if depth == 0:
                drop_separator(start if kind == b"{" else end)
                number, depth, scanned = max(line, number + 1), 1, 1
            elif kind == b'"' and not is_whole:
                scanned = start
                break
            else:
                depth, scanned = depth + (kind == b"{") - (kind == b"}"), end
                if depth > 100 * limits.NESTING:
                    cause = f"values nest more than {limits.NESTING} deep"
                    raise _refusal(path, number, cause, None, "limit")
                if depth == 0:
                    _limit_size(path, number, end)
                    _limit_count(path, count := count + 1)
                    yield Entry(number, drop(end), is_closed=True)
                    scanned = 0
        else:
            if depth == 0:
                drop_separator(len(buffer))
            scanned = len(buffer)
        _limit_size(path, number, len(buffer))
    if depth:
        yield Entry(number, bytes(buffer), is_closed=False)
