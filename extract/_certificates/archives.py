"""The zip itself. It is read into memory, and nothing in it can name a place to write."""

import gzip
import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Final

from .._errors import ExtractError, Place, refused
from .manifests import MANIFEST, RECORDINGS, Entries

MOST_BYTES: Final = 512 * 2**20
MOST_FILES: Final = 10_000
# A gzipped recording is an archive within the archive.
MOST_RECORDED_BYTES: Final = 4 * 2**30
_LONGEST_PART, _LONGEST_NAME, _DEEPEST = 255, 700, 32
_CHUNK = 2**20
_UNIX, _ENCRYPTED = 3, 1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


def zipped(entries: Entries) -> bytes:
    """The same entries give the same bytes: no date, owner or permission is kept."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(entries, key=lambda name: (name != MANIFEST, name)):
            member = zipfile.ZipInfo(name, (1980, 1, 1, 0, 0, 0))
            member.create_system, member.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            archive.writestr(member, entries[name], zipfile.ZIP_DEFLATED, 6)
    return buffer.getvalue()


def read_archive(path: Path) -> dict[str, bytes]:
    try:
        if not stat.S_ISREG((found := path.stat()).st_mode):
            raise zipfile.BadZipFile("it is not a file")
        if found.st_size > MOST_BYTES:
            raise _unsafe(path, f"it is larger than {MOST_BYTES // 2**20} MiB")
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if fault := _members_fault(members):
                raise _unsafe(path, fault)
            entries = {m.filename: _content(archive, m) for m in members if not m.is_dir()}
    except OSError as error:
        cause = f"cannot read this file: {error.strerror or error}"
        raise refused(cause, Place(path), code="no-file") from None
    except _DAMAGE as error:
        cause = f"this is not a certificate, or it is damaged: {error}"
        raise refused(cause, Place(path), code="not-a-certificate") from None
    if fault := entries_fault(entries):
        raise _unsafe(path, fault)
    return entries


def entries_fault(entries: Entries) -> str | None:
    """Why these may not be an archive, if there is a reason."""
    return (
        _size_fault([len(content) for content in entries.values()])
        or _names_fault(entries)
        or _recorded_fault(entries[name] for name in entries if name.startswith(RECORDINGS))
    )


def _unsafe(path: Path, fault: str) -> ExtractError:
    cause = f"the archive is refused, and nothing was written: {fault}"
    return refused(cause, Place(path), code="unsafe-archive")


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # A read with no bound inflates all that there is, whatever size the archive declares.
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _members_fault(members: list[zipfile.ZipInfo]) -> str | None:
    if fault := _size_fault([member.file_size for member in members]):
        return fault
    for member in members:
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            return f"{member.filename!r} is a link or a device"
        is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if member.flag_bits & _ENCRYPTED or not is_plain:
            return f"{member.filename!r} is encrypted, or compressed by another method than deflate"
    return _names_fault(member.orig_filename for member in members)


def _size_fault(sizes: list[int]) -> str | None:
    if len(sizes) > MOST_FILES:
        return f"it has more than {MOST_FILES:,} files"
    if sum(sizes) > MOST_BYTES:
        return f"it unpacks to more than {MOST_BYTES // 2**20} MiB"
    return None


def _names_fault(names: Iterable[str]) -> str | None:
    """A folder's name ends with a slash. Some systems take two spellings for the same path."""
    spellings: dict[str, str] = {}
    for name in names:
        parts = name.removesuffix("/").split("/")
        if {"", ".", ".."} & set(parts) or "\\" in name or re.match("[A-Za-z]:", name):
            return f"the path {name!r} may lead out of the folder"
        if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") for c in name):
            return f"the path {name!r} has a control character"
        lengths = [len(part.encode()) for part in parts]
        if max(lengths) > _LONGEST_PART or sum(lengths) > _LONGEST_NAME or len(parts) > _DEEPEST:
            return f"the path {name[:60]!r}... is too long"
        for path in [*("/".join(parts[:n]) + "/" for n in range(1, len(parts))), name]:
            key = unicodedata.normalize("NFKC", path.removesuffix("/")).casefold()
            if key in spellings and (spellings[key] != path or not path.endswith("/")):
                return f"{spellings[key]!r} and {path!r} would be the same file"
            spellings[key] = path
    return None


def _recorded_fault(recordings: Iterable[bytes]) -> str | None:
    total = 0
    for content in recordings:
        # Whatever is not gzip, or is damaged, is left for the reader of recordings to judge.
        with suppress(OSError, EOFError, zlib.error), gzip.open(io.BytesIO(content)) as file:
            while total <= MOST_RECORDED_BYTES and (chunk := file.read(_CHUNK)):
                total += len(chunk)
        if total > MOST_RECORDED_BYTES:
            return f"its recordings unpack to more than {MOST_RECORDED_BYTES / 2**30:g} GiB"
    return None
