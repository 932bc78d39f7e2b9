"""Writes a text file again as plain UTF-8, a block at a time."""

import codecs
import gzip
import io
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import chardet

from costvar.inputs import InputProblem, limits

_BLOCK_BYTES = 1_000_000
_SECTOR_BYTES = 512
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def write_text(source: Path, label: str, target: Path) -> None:
    # ASCII says nothing about the encoding, and an export's first accent may come late.
    sample = next((b for b in _blocks(source, label) if not b.isascii() or b"\0" in b), b"")
    found = chardet.detect(sample, max_bytes=2 * limits.LINE_BYTES, include_encodings=_ENCODINGS)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    with target.open("w", encoding="utf-8", newline="") as output:
        for text in codecs.iterdecode(_blocks(source, label), found["encoding"] or "utf-8"):
            if "\0" * _SECTOR_BYTES in text:
                raise InputProblem(f"{label} has a stretch that was never written. Copy it again.")
            output.write(newlines.decode(plain(text)))
        output.write(newlines.decode("", final=True))


def plain(text: str) -> str:
    """Text without differences that cannot be seen. SQL Server's bcp writes a NUL for a blank."""
    visible = text.replace("\ufeff", "").replace("\0", "").replace("\u00a0", " ")
    return unicodedata.normalize("NFC", visible)


def first_text(source: Path, label: str) -> str:
    """Enough of a file to find its header in."""
    block = next(_blocks(source, label), b"")
    encoding = chardet.detect(block, include_encodings=_ENCODINGS)["encoding"]
    return block.decode(encoding or "utf-8", errors="replace")


def _blocks(source: Path, label: str) -> Iterator[bytes]:
    by_ratio = max(limits.PACKING_RATIO_FROM_BYTES, limits.PACKING_RATIO * source.stat().st_size)
    most = min(limits.TEXT_BYTES, by_ratio)
    size = 0
    with gzip.open(source) if source.suffix.lower() == ".gz" else source.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            rest = file.readline(limits.LINE_BYTES)
            if len(rest) == limits.LINE_BYTES and b"\r" not in rest:
                raise InputProblem(
                    f"{label} has a line longer than the limit of {limits.LINE_BYTES:,} bytes."
                )
            size += len(block) + len(rest)
            if max(size, source.stat().st_size) > most:
                raise InputProblem(
                    f"{label} holds more text than the limit for it, {most / 1e9:,.0f} GB. "
                    "Export it as Parquet."
                )
            yield block + rest
