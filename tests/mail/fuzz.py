"""Seeded fuzzers for the reader and the order grammars.

    python -m tests.mail.fuzz ROUNDS [SEED]

A failure names its case, such as `reader 7:123`, and repeats with the same seed.
"""

import random
import re
import sys
import textwrap
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from html import escape

from adjudicator.demo.client import new_mail
from adjudicator.engine.game import Refusal
from adjudicator.judge.commands import COMMANDS
from adjudicator.judge.reading.lines import LONGEST_LINE, read_stored, syntax
from adjudicator.mail.compose import Outgoing
from adjudicator.mail.parse.bounces import read_bounce
from adjudicator.mail.parse.incoming import read_mail
from adjudicator.mail.parse.limits import Unreadable
from tests.games.playing import GAMES, bot_record
from tests.outside import ROOT
from tests.phrasings.reading import outcome, position_at

POSITIONS = {"acquire": "two-chains.json", "1630": "1630-first-turn.json"}
SYNTAX = syntax([GAMES["acquire"]])
KEY = "key-abcdefghijklmnop"
SPLINTERS = [
    *(b"\r\n", b"\n\n", b"\r", b"\x00", b"\xff\xfe", b"\xc3", b"--", b"=", b"=\r\n", b'"', b";"),
    *(b"(", b"<", b">", b"@", b":", b"\\", b"&#", b"&#xd800;", b"<!--", b"<blockquote>", b"</p>"),
    *(b"=?utf-8?b?", b"=?utf-8?q?=0A", b"=?\xe9?q?a?=", b"?=", b"; charset*0*=x'y'%ff", b"*=a"),
    *(b"; charset=utf-7", b"; charset=hex", b"; charset=\x00", b"; format=flowed", b"; name*1=b"),
    *(b"\r\nContent-Transfer-Encoding: base64", b"\r\nContent-Type: multipart/report"),
    *(b"\r\nContent-Type: text/html", b"\r\nFrom: ", b"\r\nSubject: \xe9=?", b"\r\nFrom x"),
]
ODD_WORDS = [
    "",
    "0",
    "-1",
    "9" * 5000,
    "\u00b2",
    "\u0663",
    "\u0130",
    "or",
    ",",
    ";",
    ":",
    "all",
    "=",
]
HEADINGS = [
    "",
    "On 14 March 2031 at 12:00, Adjudicator <judge@example.org> wrote:",
    "-----Original Message-----\nFrom: judge@example.org\nSent: Friday\nTo: Ann",
    "Xyz: Adjudicator\nAbc: 14.03.2031\nDef: Ann",
    "words of a language unknown",
]


@cache
def known_orders(game):
    record = bot_record(game, GAMES[game].info.seats[-1], seed="fuzz")
    return sorted({line.strip() for entry in record.log for line in entry.order.split(";")})


def our_mail(chance):
    examples = chance.sample(known_orders("acquire"), 4)
    text = "\n".join(
        [
            "Your move, Ann: place a tile, then buy shares. Reply to this mail.\n",
            *("Reply with your whole turn, for example:\n", *examples[:3]),
            *("\nOr else, to save a wait, you could send this:\n", examples[3]),
            f"\nDo not forward this mail: its key lends your move. {KEY}",
        ]
    )
    date = datetime(2031, 3, 14, tzinfo=UTC)
    mail = Outgoing("judge@example.org", "ann@example.org", KEY, "", text, _html(text), date)
    return mail.to_bytes(), text, examples


def _html(text):
    return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n"))


def reply(chance):
    """Our mail, a reply to it from a mail program made up at random, and the orders typed."""
    sent, quote, examples = our_mail(chance)
    typed = chance.sample(chance.choice([examples, known_orders("acquire")]), chance.randrange(4))
    mark, width = chance.choice(["", "> ", ">> ", "| "]), chance.choice([30, 50, 72, 500])
    wrapped = [textwrap.fill(mark + line, width) for line in quote.split("\n")]
    quote = chance.choice(["\n", "\n\n"]).join(wrapped)
    pieces = ["\n".join(["Hello all", *typed]), f"{chance.choice(HEADINGS)}\n{quote}"]
    text = "\n\n".join(pieces[:: chance.choice([1, -1])])
    mail = new_mail("Ann <ann@example.org>", "judge@example.org", "Re: friday", "")
    encoding = {"cte": chance.choice(["8bit", "base64", "quoted-printable"])}
    mail.set_content(text, charset=chance.choice(["utf-8", "iso-8859-1"]), **encoding)
    if chance.random() < 0.5:
        mail.add_alternative(_html(text), subtype="html", **encoding)
        mail.set_boundary("one")
    mail.replace_header("Date", "Fri, 14 Mar 2031 12:00:00 +0000")
    mail.replace_header("Message-ID", "<fuzz@example.org>")
    return sent, mail.as_bytes(), typed


def quoting(chance):
    """However our mail is quoted, just the typed orders are read."""
    sent, raw, typed = reply(chance)
    lines = read_mail(raw).typed([sent], SYNTAX)
    found, meant = (read_stored(one, [GAMES["acquire"]]) for one in (lines, typed))
    assert [item.text for item in found] == [item.text for item in meant], raw.decode("latin-1")


def reader(chance):
    """Damaged mail raises nothing but `Unreadable`, and yields text that any database takes."""
    sent, raw, _ = reply(chance)
    for _ in range(chance.randrange(1, 8)):
        places = [found.end() for found in re.finditer(rb"[:;=]|(?=\r)", raw[:500])]
        at = chance.choice([*places, *chance.choices(range(len(raw) + 1), k=20)])
        splinter = chance.choice([*SPLINTERS, chance.randbytes(3), raw[at // 2 :][:80]])
        raw = raw[:at] + splinter * chance.choice([1, 1, 2, 600]) + raw[at + chance.randrange(3) :]
    mail, lines = read_mail(raw), []
    read_bounce(mail)
    with suppress(Unreadable):
        lines = mail.typed([sent], SYNTAX)
    for text in (mail.subject, mail.name, mail.sender or "", *lines):
        assert not re.search("[\x00-\x08\n-\x1f\ud800-\udfff]", text), repr(text)


def grammar(chance):
    """A garbled line raises nothing but `Refusal`, and what it is read as reads as itself."""
    name = chance.choice(sorted(GAMES))
    stock = chance.choice([known_orders(name), [one for c in COMMANDS for one in c.examples]])
    words = chance.choice(stock).split()
    for _ in range(chance.randrange(1, 4)):
        at, other = chance.randrange(len(words) + 1), chance.choice(stock).split()
        new = [
            other,
            [chance.choice(other)],
            [chance.choice(other)[1:]],
            [chance.choice(ODD_WORDS)],
        ]
        words[at : at + chance.randrange(2)] = chance.choice(new)
    line, game = " ".join(words), GAMES[name]
    position = position_at(ROOT / "orders/positions" / POSITIONS[name], None)
    outcome(position, position.setup.players[position.awaited[0]], line)
    try:
        orders = game.grammar.read(line[:LONGEST_LINE])
    except Refusal:
        return
    for order in orders:
        assert list(game.grammar.read(str(order))) == [order], line


FUZZERS = (quoting, reader, grammar)


def run(fuzzer, rounds, seed=0):
    for number in range(rounds):
        try:
            fuzzer(random.Random(f"{seed}:{number}"))
        except Exception as error:
            error.add_note(f"Case: {fuzzer.__name__} {seed}:{number}")
            raise


if __name__ == "__main__":
    if not 1 < len(sys.argv) < 4:
        sys.exit(__doc__)
    for one in FUZZERS:
        run(one, int(sys.argv[1]), *sys.argv[2:])
        print(f"{one.__name__}: {sys.argv[1]} cases passed")
