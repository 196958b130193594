"""Replies whose parts, quotes or wrapping could mislead the reader."""

import re
import textwrap
from datetime import UTC, datetime
from html import escape

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.judge.reading.lines import syntax
from adjudicator.mail.compose import Outgoing
from adjudicator.mail.parse.html import read_html
from adjudicator.mail.parse.incoming import read_mail
from adjudicator.mail.parse.limits import Unreadable
from tests.games.playing import GAMES

SYNTAX = syntax([GAMES["acquire"]])
KEY = "key-abcdefghijklmnop"
TEXT = f"""\
Your move, Ann: place a tile, then buy shares. Reply to this mail.

Luxor 5 $500 20
Reply with your whole turn, for example:

play 9F
buy 2 Imperial

You have $6,000 and may buy up to 3 shares; 'buy none' buys nothing.
Do not forward this mail: its key lends your move. {KEY}
"""
WROTE = "On 14 March 2031 at 12:00, Adjudicator <judge@example.org> wrote:"


def as_html(text):
    return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n"))


def mail(plain=None, html=None):
    made = new_mail("ann@example.org", "judge@example.org", "Re: friday", plain or "")
    if html:
        (made.set_content if plain is None else made.add_alternative)(html, subtype="html")
    return made


def orders(made, sent=TEXT):
    date = datetime(2031, 3, 14, tzinfo=UTC)
    ours = Outgoing("judge@example.org", "ann@example.org", KEY, "", sent, as_html(sent), date)
    raw = made if isinstance(made, bytes) else made.as_bytes()
    return list(filter(SYNTAX.is_order, read_mail(raw).typed([ours.to_bytes()], SYNTAX)))


def test_versions_that_give_different_orders_are_refused():
    with pytest.raises(Unreadable, match="only the plain one says 'buy 3 Tower'"):
        orders(mail("play 7C\nbuy 3 Tower", as_html("play 7C\nbuy 1 Tower")))


def test_an_order_struck_out_is_not_taken_from_the_plain_version():
    assert orders(mail("play 7C", "<p><s>play 7C</s></p>")) == []


def test_an_empty_version_counts_for_nothing():
    assert orders(mail("play 7C", "<html><body> </body></html>")) == ["play 7C"]
    assert orders(mail("", "<p>play 7C")) == ["play 7C"]


def test_a_gateways_html_banner_does_not_hide_the_text():
    made = mail("play 7C")
    made.add_attachment("<p>Scanned for viruses.</p>", subtype="html", disposition="inline")
    assert orders(made) == ["play 7C"]


def test_text_on_both_sides_of_a_photo_is_read():
    made = mail("play 7C")
    made.add_attachment(b"\xff\xd8", "image", "jpeg", disposition="inline")
    made.add_attachment("buy 1 Tower", disposition="inline")
    assert orders(made) == ["play 7C", "buy 1 Tower"]


@pytest.mark.parametrize(
    ("html", "lines"),
    [
        ('<blockquote style="margin:0 0 0 40px;border:none;padding:0px">a</blockquote>', ["a"]),
        ('<blockquote style="margin:0 0 0 40px;border:none;border-left:solid">a', ["> a"]),
        ("<font><blockquote>a</font><br>b</blockquote>c", ["> a", "> b", "c"]),
        ("<blockquote><html><body>a</body></html><p>b</blockquote>c", ["> a", "> b", "c"]),
        ('<p style="display:none">a<p>b<ul><li hidden>c<li>d</ul>', ["b", "d"]),
        ('<a title="x>y" href=z>a</a><!-- <p>b --><![if !x]>c<![endif]> 1 < 2', ["ac 1 < 2"]),
        ("<style>p>b{}</style><table><tr><td>a<td>b<tr><td>c</table>", ["a b", "c"]),
    ],
)
def test_html_is_read_as_a_browser_shows_it(html, lines):
    assert read_html(html).lines == lines


HEADINGS = [
    "Kimden: Ann Lee\nGönderildi: 14 Mart\nKime: Adjudicator\nKonu: friday",
    "Unknown: Ann Lee\n\nTongue: 14.03.2031 12:00\n\nThird: Adjudicator\n\nFourth: friday",
    "发件人\uff1aAnn\n收件人\uff1aAdjudicator",
    "보낸 사람: Ann\n받는 사람: Adjudicator",
    "-----邮件原件-----",
    "Zitat von Ann <ann@example.org>:",
    "On Fri, 14 Mar 2031 12:00 Ann <ann@example.org> wrote",
    "On Friday, 14 March 2031,\nAnn Lee <ann@example.org>\nwrote:",
    "14 Mar 2031 Cum, 12:00 tarihinde Ann şunu yazd\u0131:",
]


@pytest.mark.parametrize("heading", HEADINGS)
def test_earlier_orders_under_any_heading_stay_unread(heading):
    assert orders(mail(f"play 7C\n\n{heading}\n\nbuy 3 Tower\n\n{WROTE}\n{TEXT}")) == ["play 7C"]


def test_a_players_own_title_is_no_heading():
    assert orders(mail("----- My orders -----\nplay 7C")) == ["play 7C"]


MANGLES = {
    "translated": lambda text: re.sub(r"Reply with.*", "Antworten Sie so:", text),
    "key broken": lambda text: text.replace("key-", "key-\n"),
    "key dashed": lambda text: text.replace("key-", "key\u2013"),
    "cells run together": lambda text: text.replace("Luxor 5 $500 20", "Luxor5$50020"),
    "links spelt out": lambda text: text.replace("9F", "9F<mailto:judge@example.org?body=x>"),
    "pictures named": lambda text: text.replace("\nplay", "\n[image: x]\nplay").replace(
        "\nbuy 2", "\n[image: y]\nbuy 2"
    ),
}


@pytest.mark.parametrize("heading", [WROTE, ""])
@pytest.mark.parametrize("mangle", MANGLES.values(), ids=MANGLES)
def test_a_mangled_copy_gives_no_order_and_hides_none(mangle, heading):
    quote = f"{heading}\n{mangle(TEXT)}"
    assert orders(mail(quote)) == []
    assert orders(mail(f"{quote}\nplay 9F")) == ["play 9F"]
    assert read_mail(mail(quote).as_bytes()).keys == [KEY]


@pytest.mark.parametrize("trap", [f"{WROTE}\n> x", "key-aaaaaaaaaaaaaaaa\n> x", "> x\n\n"])
def test_another_players_press_cannot_come_back_as_an_order(trap):
    sent = TEXT.replace("Luxor", f"{trap}\nbuy 3 Tower\n{trap}\nLuxor")
    assert orders(mail(f"play 7C\n\n{WROTE}\n{sent}"), sent) == ["play 7C"]


def test_a_sentence_pasted_from_our_mail_hides_no_order():
    pasted = "place a tile, then buy shares. Reply to this mail."
    text = f"{pasted}\n\nbuy none\n\n{WROTE}\n{textwrap.indent(TEXT, '> ')}"
    assert orders(mail(text)) == ["buy none"]


def test_an_order_cut_by_wrapping_is_one_order():
    order = "if Continental is taken over by Worldwide: trade 4 shares, keep 2 shares, sell rest"
    assert orders(mail(textwrap.fill(order, 74))) == [order]


@pytest.mark.parametrize(
    ("label", "content"),
    [
        ("utf-8", "play\u00a07C\n".encode() + b"Ren\xe9e"),
        ("iso-8859-1", "play\u00a07C\n\u20ac".encode("cp1252")),
        ("gb2312", "\uff50lay 7C\n喆".encode("gbk")),
        ("punycode", b"play 7C"),
        ("us-ascii", b"\xef\xbb\xbfplay 7C"),
    ],
)
def test_a_wrong_charset_label_does_not_spoil_an_order(label, content):
    head = f"From: ann@example.org\nContent-Type: text/plain; charset={label}\n\n"
    assert orders(head.encode() + content) == ["play 7C"]


@pytest.mark.parametrize(
    "header",
    [
        "Subject: [EXTERNAL] Automatic reply: friday",
        "Subject: AUTO: Ann is out",
        "Subject: Risposta automatica: friday",
        "Precedence: auto_reply",
        "Return-Path: <MAILER-DAEMON>",
        "List-Post: <mailto:club@example.org>",
        "Content-Disposition: reaction",
    ],
)
def test_further_signs_of_a_robot(header):
    assert read_mail(f"From: ann@example.org\n{header}\n\nplay 7C".encode()).robot
