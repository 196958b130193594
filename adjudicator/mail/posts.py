"""A public report as bytes, for a mailing list or a newsgroup, and its Message-ID."""

import re
from collections.abc import Sequence
from hashlib import sha256

from adjudicator.mail.headers import SENDER_NAME, Headers, Mailbox, text_part, with_headers

_POST_ID = re.compile(r"<post\.[0-9a-f]{24}@[!-;=?-~]{1,250}>")


def post_id(sender: str, *facts: object) -> str:
    """Make a Message-ID of the facts alone, so that a news server refuses a second copy."""
    digest = sha256(" ".join(map(str, (sender, *facts))).encode()).hexdigest()[:24]
    return f"<post.{digest}@{sender.rpartition('@')[2]}>"


def find_post_ids(text: str) -> list[str]:
    return _POST_ID.findall(text)


def compose(
    sender: str, message_id: str, parents: Sequence[str], headers: Headers, text: str
) -> bytes:
    """Return a post. It is not marked `Auto-Submitted`, since some list servers drop such mail."""
    headers = {"From": Mailbox(SENDER_NAME, sender), "Message-ID": message_id, **headers}
    if parents:
        headers = {**headers, "In-Reply-To": parents[-1], "References": " ".join(parents)}
    text = "".join(one for one in text if one.isprintable() or one == "\n")
    # News servers take 8 bits, and not every mail server does.
    encoding = "8bit" if "Newsgroups" in headers else "quoted-printable"
    return with_headers(headers, text_part(text, encoding))
