import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudicator.demo.client import opened, text_of
from adjudicator.mail.compose import Attachment, Outgoing
from adjudicator.mail.posts import compose

LINE = st.text(st.characters(exclude_categories=("C", "Zl", "Zp")), max_size=120)
TEXT = st.lists(LINE, min_size=1, max_size=4).map(
    lambda lines: "".join(f"{line}\n" for line in lines)
)


@given(LINE.filter(lambda line: "=?" not in line), TEXT, TEXT, st.binary())
@pytest.mark.slow
def test_the_standard_library_reads_back_what_went_in(subject, text, html, content):
    raw = Outgoing(
        "judge@example.org",
        "ann@example.org",
        "key",
        subject,
        text,
        html,
        datetime(2031, 3, 14, tzinfo=UTC),
        images=lambda: {"one@adjudicator": content},
        attachments=[Attachment("friday.json", "application/json", content)],
    ).to_bytes()
    mail = opened(raw)
    assert raw.isascii() and max(map(len, raw.split(b"\r\n"))) <= 998
    assert not any(part.defects for part in mail.walk())
    assert (mail["Subject"].split(), text_of(mail), text_of(mail, "html")) == (
        subject.split(),
        text,
        html,
    )
    files = [part for part in mail.walk() if part.get_filename()]
    assert [part.get_content() for part in files] == [content, content]
    assert files[0]["Content-ID"] == "<one@adjudicator>"


def as_mail(words):
    at, headers = datetime(2031, 3, 14, tzinfo=UTC), {"X-Adjudicator-Status": words}
    more = {"name": words, "headers": headers}
    return Outgoing("j@x.org", "a@x.org", "key", words, "text\n", None, at, **more).to_bytes()


def as_post(words):
    headers = {"Newsgroups": "rec.games.pbm", "Subject": words, "X-Adjudicator-Status": words}
    return compose("j@x.org", "<post@x.org>", [], headers, "text\n")


@pytest.mark.parametrize("write", [as_mail, as_post])
@pytest.mark.parametrize(
    "words", ["=?utf-8?q?=0A=0AX?=", "é =?utf-8?q?=0A?=", "=\x00?utf-8?q?=0A?=", "A\r\n\r\nB: c"]
)
def test_nobodys_words_end_a_header(write, words):
    mail = opened(write(words))
    assert list(mail) == list(opened(write("Ann"))) and text_of(mail) == "text\n"
    assert all(str(value).isprintable() for value in mail.values())


@pytest.mark.parametrize("write", [as_mail, as_post])
@pytest.mark.parametrize("words", ["𠮷" * 20, "Zoë, " + "é " * 80 + "x"])
def test_encoded_words_are_short_and_come_back_whole(write, words):
    raw = write(words)
    lines = [line for line in raw.split(b"\r\n") if b"=?" in line]
    assert max(map(len, lines)) <= 76 and max(map(len, re.findall(rb"=\?\S+", raw))) <= 75
    assert opened(raw)["Subject"] == opened(raw)["X-Adjudicator-Status"] == words


def test_a_long_message_id_stays_as_it_is():
    parent = f"<{'a' * 200}@x.org>"
    assert f"References: {parent}\r\n".encode() in compose("j@x.org", "<b@x.org>", [parent], {}, "")
