"""Replies as mail programs write them."""

import re
import textwrap

import pytest

from adjudicator.demo.client import new_mail

TURN = ["play 9F", "found Imperial", "buy 2 Imperial"]
HEADERS = "From: Adjudicator <judge@example.org>\nSent: Friday\nTo: Ann\nSubject: friday\n"
WROTE = "On 14 March 2031 at 12:00, Adjudicator <judge@example.org> wrote:"


def send(ann, text, subtype="plain"):
    mail = new_mail(ann.sender, str(ann.last.message["Reply-To"]), "Re: friday", "")
    mail.set_content(text, subtype=subtype)
    return ann.send(mail)


def rewrapped(text):
    """As an old client wraps a quote again: the tails lose their marks."""
    return "\n".join(
        textwrap.fill(f"> {line}", 12, break_long_words=False) for line in text.split("\n")
    )


QUOTES = {
    "marked": lambda mail: f"{WROTE}\n" + textwrap.indent(mail.text, "> "),
    "header block": lambda mail: f"{HEADERS}\n{mail.text}",
    "attribution alone": lambda mail: f"{WROTE}\n\n{mail.text}",
    "no heading at all": lambda mail: mail.text,
    "double spaced": lambda mail: f"{HEADERS}\n" + mail.text.replace("\n", "\n\n"),
    "wrapped again": lambda mail: rewrapped(mail.text),
}


@pytest.mark.parametrize("quote", QUOTES.values(), ids=QUOTES)
def test_our_own_examples_are_never_orders(club, table, quote):
    assert "empty" in send(table[0], quote(table[0].last))
    assert len(club.log()) == 8


@pytest.mark.parametrize("place", ["{own}\n\n{quote}", "{quote}\n\n{own}"])
@pytest.mark.parametrize("quote", QUOTES.values(), ids=QUOTES)
def test_a_retyped_example_is_read_above_or_below_any_quote(club, table, quote, place):
    prompt = table[0].last
    example = re.search(r"for example:\n\n(.*?)\n\n", prompt.text, re.DOTALL)[1]
    send(table[0], place.format(own=example, quote=quote(prompt)))
    assert club.log()[8:] == [line.strip() for line in example.split("\n")]


def test_orders_between_quotes_are_read(club, table):
    send(table[0], f"{WROTE}\n> Your move\nplay 7C\n> POSITION\n\nbuy 2 Tower\n")
    assert club.log()[8:] == ["play 7C", "buy 2 Tower"]


def test_the_players_own_earlier_mail_is_not_read(club, table):
    earlier = "From: Ann <ann@example.org>\nTo: judge@example.org\n\nbuy 3 Tower\n"
    send(table[0], f"play 7C\n\n{earlier}\n{HEADERS}\n{table[0].last.text}")
    assert club.log()[8:] == ["play 7C"]


def test_html_that_is_quoted_hidden_or_struck_out_is_not_read(club, table):
    html = (
        "<ol><li>play&nbsp;7C</li><li><s>buy 3 Tower</s> buy 1\n Luxor</li></ol>"
        f'<p style="display: none">end game</p><blockquote>{table[0].last.html}</blockquote>'
    )
    send(table[0], html, "html")
    assert club.log()[8:] == ["play 7C", "buy 1 Luxor"]


def test_the_wrapped_end_of_a_sentence_is_never_carried_out_unasked(club, table):
    text = (
        "play 7C\nIf I had not spent so much money last week I would certainly want to\nbuy 3 Tower"
    )
    assert "I cannot judge that condition" in send(table[0], text)
    club.wait(hours=2)
    assert len(club.log()) == 8


def test_a_signature_is_not_read(club, table):
    send(table[0], "play 7C\n-- \nbuy 3 Tower\n")
    assert club.log()[8:] == ["play 7C"]


@pytest.mark.parametrize(
    ("header", "value"),
    [("Auto-Submitted", "auto-replied"), ("Return-Path", "<>"), ("X-Apple-Action", "VACATION")],
)
def test_a_robot_gets_no_answer_and_gives_no_order(club, table, header, value):
    mail = table[0].draft("play 7C")
    mail[header] = value
    assert table[0].send(mail) is None
    assert len(club.log()) == 8


@pytest.mark.parametrize(
    "raw",
    [
        b"\x00\xff\xfe",
        b"From: a@\nMessage-ID: <>\nTo: :;@\n\nhello",
        b"From: =?utf-8?q?a=0Ab?= <x@example.org>\nSubject: =?nope?b?!!?=\x00\xe9\n\nhelp\x00",
        b"From: x@example.org\nContent-Type: text/plain; charset=rot13\n\nhelp",
        b"From: x@example.org\nContent-Type: multipart/mixed\n\nhelp",
        b"From: x@example.org, y@example.org\n\nhelp",
    ],
)
def test_broken_mail_is_judged_without_an_error(club, raw):
    club.post(raw)
    assert club["Ann"].write("hello").result == "accepted"


@pytest.mark.parametrize("style", ["marked", "header block", "no heading at all"])
def test_a_refused_mail_can_be_sent_again_with_its_fault_mended(club, table, style):
    (ann, bob, _), quote = table, QUOTES[style]
    banner = "CAUTION: this mail comes from outside. Take care with links."
    press = "press to Bob\nShall we merge Tower into Luxor next turn?\nendpress"
    text = f"{banner}\n\n{press}\nplay 7C\nbuy N Tower\n\n{banner}\n\n"
    refusal = send(ann, text.replace("N Tower", "4 Tower"))
    assert refusal.result == "refused" and "Shall we merge" in refusal
    send(ann, text.replace("N Tower", "3 Tower") + quote(refusal))
    assert club.log()[8:] == ["play 7C", "buy 3 Tower"]
    assert "Shall we merge Tower into Luxor next turn?" in bob.last


def test_anothers_press_that_is_pasted_into_a_reply_gives_no_order(club, table):
    ann, bob, _ = table
    press = "If I were you, I would go for\nplay 3A"
    bob.reply(f"press to Ann\n{press}\nendpress")
    send(ann, press)
    assert len(club.log()) == 8
