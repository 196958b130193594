"""Tells a report that a mail has failed for good from other automatic mail."""

import re
from dataclasses import dataclass

from adjudicator.mail.keys import find_keys, without_keys
from adjudicator.mail.parse import limits, mime
from adjudicator.mail.parse.decode import clean, raw_header, to_text
from adjudicator.mail.parse.incoming import MOST_KEYS, Incoming
from adjudicator.mail.posts import find_post_ids

_ACTION = re.compile(r"(?im)^action: *(failed|delayed|delivered|relayed|expanded)")
_SYSTEM = re.compile(r"mailer-daemon|postmaster|mail delivery", re.IGNORECASE)
_DELAY = re.compile(r"delay|warning|verzöger|retard|still being|not yet", re.IGNORECASE)
_FAILURE = re.compile(
    r"undeliver|fail(ure|ed)|returned mail|notification: error|unzustellbar|non remis",
    re.IGNORECASE,
)
_DIAGNOSTIC_CODE = re.compile(r"(?im)^diagnostic-code:[^;\n]*;(.*(?:\n[ \t].*)*)")
_DIAGNOSIS = re.compile(r"(?<![\w.])((?:5[0-5]\d[ -]|5\.\d\.\d{1,3}(?![\d.])).*)")


@dataclass(frozen=True)
class Bounce:
    """`keys` are those of the mail that came back, likeliest first. A post has `post_ids`."""

    keys: list[str]
    why: str
    post_ids: list[str]


def read_bounce(mail: Incoming) -> Bounce | None:
    """Read a bounce by the status fields of RFC 3464, or where it has none, by its words."""
    top = mime.top_part(mail.raw)
    start = clean(to_text(mail.raw[: limits.MOST_HEADER_BYTES], None))
    text = "\n".join(mail.body.plain)
    if top.kind.startswith("multipart/") and (actions := _ACTION.findall(start)):
        failed = "failed" in map(str.lower, actions)
    elif "X-Failed-Recipients" in top.head:
        failed = True
    else:
        is_system = _SYSTEM.search(raw_header(top.head, "From"))
        # Our own subject follows the server's, and starts with a name that a player chose.
        subject = mail.subject.partition("[")[0]
        has_failed = _FAILURE.search(subject) or _DIAGNOSIS.search(text[:2000])
        failed = bool(is_system and has_failed and not _DELAY.search(subject))
    if not failed:
        return None
    keys = list(dict.fromkeys([*mail.keys, *find_keys(start)]))[:MOST_KEYS]
    said = _DIAGNOSTIC_CODE.search(start) or _DIAGNOSIS.search(text)
    why = " ".join(said[1].split()) if said else "no reason was given"
    return Bounce(keys, without_keys(why)[:200], find_post_ids(start)[:MOST_KEYS])
