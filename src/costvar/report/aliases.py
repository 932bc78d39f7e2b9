"""Providers' aliases: the same in every run, and no use without the hospital's key."""

import hmac
import os
import secrets
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

KEY_FILE = "aliases.key"
KEY_BYTES = 32
# With no digits an alias is unlike an id, and with no vowels it spells no one's name.
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
GROUP, GROUPS = 4, 2


class DamagedKey(OSError):
    """A new key would silently change every alias, so the build stops instead."""


def new_key() -> bytes:
    return secrets.token_bytes(KEY_BYTES)


def kept_key(output_dir: Path) -> bytes:
    """The key in this folder, which is made whole or not at all, the first time."""
    path = output_dir / KEY_FILE
    if not path.exists():
        draft = path.with_name(f".{KEY_FILE}.unfinished")
        draft.touch(0o640)
        with draft.open("w") as file:
            file.write(new_key().hex())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    try:
        key = bytes.fromhex(path.read_text(encoding="ascii"))
    except ValueError:
        key = b""
    if len(key) != KEY_BYTES:
        raise DamagedKey(
            f"{path} is damaged. Restore it from a backup, or delete it to give every provider "
            "a new alias"
        )
    return key


def aliases(provider_ids: Iterable[str], key: bytes) -> dict[str, str]:
    """An alias such as KTXR-MBDF for each id. Two that would be the same are made longer."""
    long = {provider: _letter_groups(provider, key) for provider in provider_ids}
    starts = Counter(groups[:GROUPS] for groups in long.values())
    return {
        provider: "-".join(groups if starts[groups[:GROUPS]] > 1 else groups[:GROUPS])
        for provider, groups in long.items()
    }


def _letter_groups(provider_id: str, key: bytes) -> tuple[str, ...]:
    digest = hmac.digest(key, provider_id.encode(), "sha256")
    letters = "".join(LETTERS[byte % len(LETTERS)] for byte in digest[:16])
    return tuple(letters[at : at + GROUP] for at in range(0, len(letters), GROUP))
