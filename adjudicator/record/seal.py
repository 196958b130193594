"""A finished game's record as its players get it: with its scores, and a digest of it all."""

import json
import re
from hashlib import sha256

from adjudicator.engine.chance import seed_hash
from adjudicator.engine.game import Json
from adjudicator.record.format import Record, parse
from adjudicator.record.position import replay

NO_ADDRESS = "[address]"

_ADDRESS = re.compile(r"[^\s@<>(),;:\"]{1,64}@[\w-]+(?:\.[\w-]+)*")
_KEY = re.compile(r"key-[a-z2-7]{16}", re.IGNORECASE)


def publishable(text: str) -> str:
    """Return what someone wrote, without the mail addresses and keys in it."""
    return _KEY.sub("key-...", _ADDRESS.sub(NO_ADDRESS, text))


def digest(record: Record) -> str:
    """docs/records.md is the specification."""
    # Only keys that the file has count, so a key that is added later leaves old digests alone.
    content = record.model_dump(exclude={"digest"}, exclude_unset=True, exclude_none=True)
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def sealed(record: Record) -> Record:
    """Return a finished game's record with its scores, its seed's hash and its digest."""
    corrections = [
        one.model_copy(update={"summary": publishable(one.summary)}) for one in record.corrections
    ]
    added = {
        "seed_hash": record.seed and seed_hash(record.seed),
        "scores": replay(record).summary()["scores"],
        "corrections": corrections,
    }
    record = parse(record.model_copy(update=added).dumps())
    return record.model_copy(update={"digest": digest(record)})


def stored_record(content: Json, is_over: bool) -> Record:
    """Return a table's record, with the seed and every sealed order, and at the end a digest."""
    record = Record(**content)
    if is_over:
        return sealed(record)
    return record.model_copy(update={"seed_hash": record.seed and seed_hash(record.seed)})
