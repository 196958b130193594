"""Whether a mail's domain vouches for it by DKIM, and for just what we read in it.

dkimpy is imported where it is used, since it would slow down the start of every command.
"""

import logging
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.message import Message
from hashlib import sha256

from adjudicator.mail.parse import limits, mime
from adjudicator.mail.parse.dates import date_of
from adjudicator.mail.parse.incoming import Incoming

log = logging.getLogger(__name__)

MOST_SIGNATURES = 5
LARGEST = 2 * limits.MB  # a larger mail is not checked here, and so is confirmed by its sender
REMEMBERED = 20  # results that wait for their mails to be judged
DNS_SECONDS = 3
REST_SECONDS = 60  # after a slow look-up, so that no one can stall the queue with a slow server

# Whoever could change one of these could make an order of a mail that was none, or repeat one.
_COVERED = ("from", "to", "cc", "subject", "date", "message-id")
_SINGLE = (*_COVERED, "content-type", "content-transfer-encoding")
_RESULT_TOKEN = re.compile(r'\\.|"(?:\\.|[^"\\])*+"?|[()]|[^\\"()]+')
_LONG_BLANK = re.compile(rb"\s{200}")  # dkimpy is quadratic on these


def look_up(name: bytes) -> bytes | None:
    """Return a TXT record."""
    import dkim

    record: bytes | None = dkim.get_txt(name, timeout=DNS_SECONDS)
    return record


def _key(name: bytes) -> bytes | None:
    """Return a DKIM key, unless it is flagged as a test (RFC 6376, section 3.6.1)."""
    record = look_up(name)
    flags = _tags(record.decode(errors="replace")).get("t", "") if record else ""
    return None if "y" in flags.split(":") else record


class Unchecked(Exception):
    """A signature needs a look-up in the DNS. Call `Signatures.check` with this, then ask again."""

    def __init__(self, raw: bytes, indexes: list[int]) -> None:
        super().__init__()
        self.raw, self.indexes = raw, indexes


@dataclass
class Signatures:
    """`authserv_id` names a receiving server whose own check is believed."""

    verify: bool = True
    authserv_id: str | None = None
    clock: Callable[[], float] = time.monotonic
    _resting_until: float = 0
    _checked: dict[bytes, bool] = field(default_factory=dict)

    def check(self, unchecked: Unchecked) -> None:
        """Do the look-ups, which may take seconds, and remember the result for `signed_at`."""
        is_sound = any(self._verifies(unchecked.raw, at) for at in unchecked.indexes)
        latest = list(self._checked.items())[-REMEMBERED:]
        self._checked = dict([*latest, (sha256(unchecked.raw).digest(), is_sound)])

    def _is_sound(self, raw: bytes, indexes: list[int]) -> bool:
        if not (self.verify and indexes):
            return False
        if (is_sound := self._checked.pop(sha256(raw).digest(), None)) is None:
            raise Unchecked(raw, indexes)
        return is_sound

    def signed_at(self, mail: Incoming, judge: str) -> datetime | None:
        """Return the date of a mail that its sender's domain has signed as being to `judge`.

        This never waits for the DNS: it raises `Unchecked` instead.
        """
        head = mime.top_part(mail.raw).head
        if judge not in mail.written_to:
            return None
        if any(len(head.get_all(name, [])) > 1 for name in _SINGLE):
            return None
        domain, passed = str(mail.sender).rpartition("@")[2], self._passed_at_server(head)
        fitting = [
            (at, signer)
            for at, value in enumerate(head.get_all("DKIM-Signature", [])[:MOST_SIGNATURES])
            if (signer := _signer(str(value), head)) and f".{domain}".endswith(f".{signer}")
        ]
        # The server does not say which of a domain's signatures passed, so all must be whole.
        is_whole = len(fitting) == _count_aligned(head, domain)
        by_server = is_whole and any(f".{domain}".endswith(f".{signer}") for signer in passed)
        is_signed = by_server or self._is_sound(mail.raw, [at for at, _ in fitting[:2]])
        date = date_of(mail.raw) if is_signed else None
        return date.astimezone(UTC) if date else None

    def _passed_at_server(self, head: Message) -> list[str]:
        """Return the signers that the topmost header vouches for.

        A sender can write any below it.
        """
        server, *results = _bare(str(head.get("Authentication-Results", ""))).lower().split(";")
        if self.authserv_id is None or server.split()[:1] != [self.authserv_id]:
            return []
        signers = (
            re.search(r"\sheader\.(?:d=|i=[^\s@]{0,64}@)([\w-]+(?:\.[\w-]+)+)(?:\s|$)", result)
            for result in results
            if result.split()[:1] == ["dkim=pass"]
        )
        return [signer[1] for signer in signers if signer]

    def _verifies(self, raw: bytes, index: int) -> bool:
        import dkim

        is_heavy = len(raw) > LARGEST or _LONG_BLANK.search(raw)
        if is_heavy or self.clock() < self._resting_until:
            return False
        began = self.clock()
        try:
            return bool(dkim.DKIM(raw).verify(index, lambda name, timeout: _key(name)))
        except Exception as error:  # dkimpy and DNS raise many kinds on what a sender makes up
            log.info("A signature could not be checked: %s", type(error).__name__)
            return False
        finally:
            if self.clock() - began > DNS_SECONDS / 2:
                self._resting_until = self.clock() + REST_SECONDS


def _tags(signature: str) -> dict[str, str]:
    from dkim.util import InvalidTagValueList, parse_tag_value

    try:
        tags = parse_tag_value(signature.encode(errors="replace") if len(signature) < 4000 else b"")
    except InvalidTagValueList:
        return {}
    return {name.decode(): "".join(value.decode().lower().split()) for name, value in tags.items()}


def _signer(signature: str, head: Message) -> str | None:
    """Return the signing domain, if the signature covers the body and the headers that matter."""
    tags = _tags(signature)
    covered = tags.get("h", "").split(":")
    is_whole = "l" not in tags and all(name in covered for name in _COVERED if name in head)
    return (
        tags["d"] if is_whole and "." in tags.get("d", "") and tags.get("a") != "rsa-sha1" else None
    )


def _count_aligned(head: Message, domain: str) -> int:
    signers = (_tags(str(value)).get("d") for value in head.get_all("DKIM-Signature", []))
    return sum(signer is None or f".{domain}".endswith(f".{signer}") for signer in signers)


def _bare(header: str) -> str:
    """Drop comments and quoted text, where a server repeats what the sender said."""
    depth, kept = 0, []
    for token in _RESULT_TOKEN.findall(header):
        if token in "()":
            depth = max(depth + (1 if token == "(" else -1), 0)
        elif not depth and token[0] not in '"\\':
            kept.append(token)
    return "".join(kept)
