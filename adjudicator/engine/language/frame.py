"""Finds what stands around a mail's own text: a signature, and a phone's or a firm's notice."""

import re
from collections.abc import Collection, Sequence
from hashlib import sha256
from typing import NamedTuple

from adjudicator.engine.game import Order
from adjudicator.engine.language import courtesy, english
from adjudicator.engine.language.dictionary import LINK, PLAYER, UNKNOWN, Language

LONGEST_SIGNATURE = 12  # lines
LONGEST_LINE = 200  # characters, in a signature
SHORTEST_NOTICE = 7  # words
LEGAL_TERMS = 2  # that make a paragraph a notice

_LETTERS = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"\S*(?:https?:|www\.|@|[a-z]\.[a-z]{2,}\b)\S*|\w*\d\w*")
_ON_A_CARD = frozenset(
    english.listing("""
        of, and, for, the, in, at, on, de, van, von, der, und, s, tel, phone, fax, mobile, cell,
        office, home, work, direct, ext, x, m, t, e, w, email, mail, web, blog, he, him, his, she,
        her, hers, they, them
    """)
)


class Line(NamedTuple):
    """A typed line. It may be properly spelt `orders`, or a command, or else it is free text."""

    text: str
    orders: Sequence[Order] = ()
    is_command: bool = False


class Writer(NamedTuple):
    """`own` are the words of the writer's name, and `others` those of the other players' names.

    `learnt` are the `digest`s of the text that the writer has said yes beside.
    """

    own: Sequence[str] = ()
    others: Collection[str] = ()
    learnt: Collection[str] = ()

    def is_named(self, word: str) -> bool:
        """Return whether the word, in lower case, is the writer's name or initials."""
        initials = "".join(one[0] for one in self.own)
        return word in self.own or (
            len(word) < 4 and word in initials and initials.startswith(word[0])
        )


def digest(text: str, is_above: bool) -> str:
    """Return what is stored of a greeting above the orders, or of a closing line below them."""
    return sha256(f"{is_above} {' '.join(text.lower().split())}".encode()).hexdigest()[:16]


def find(lines: Sequence[Line], language: Language, writer: Writer) -> set[int]:
    """Return the places of the lines that are no part of what the mail says."""
    devices = {at for at, line in enumerate(lines) if courtesy.is_footer(line.text)}
    return devices | _notices(lines, language) | _signatures(lines, language, writer)


def is_card_line(text: str) -> bool:
    """Return whether the line could stand on a business card: names, titles and addresses."""
    if len(text) > LONGEST_LINE or text.endswith(("!", ":")) or re.match(r"(?i)p\.? ?s\b", text):
        return False
    rest = _ADDRESS.sub(" ", text)
    words = _LETTERS.findall(rest)
    is_shouted = len(words) > 2 and text.isupper() and rest == text
    if "?" in rest or english.has_stop_word(rest) or is_shouted:
        return False
    return all(not word[0].islower() or word in _ON_A_CARD for word in words)


def _notices(lines: Sequence[Line], language: Language) -> set[int]:
    """Return the lines of paragraphs in a lawyer's words, with no 'I' and no piece in them."""
    found, paragraph = set[int](), list[int]()
    for at, line in enumerate([*lines, Line("")]):
        is_after_it = paragraph and line.orders and lines[at - 1].text.endswith(".")
        if line.text and not is_after_it and (paragraph or courtesy.LEGAL.search(line.text)):
            paragraph.append(at)
        elif paragraph:
            text = " ".join(lines[one].text for one in paragraph).lower()
            if (
                len(set(courtesy.LEGAL.findall(text))) >= LEGAL_TERMS
                and len(text.split()) >= SHORTEST_NOTICE
                and not re.search(r"\b(?:i|my|me)\b", text)
                and not any(one.is_piece for one in language.tokens(_ADDRESS.sub(_short, text)))
            ):
                found.update(paragraph)
            paragraph = []
    return found


def _short(found: re.Match[str]) -> str:
    return found[0] if len(found[0]) < 5 else " "


def _signatures(lines: Sequence[Line], language: Language, writer: Writer) -> set[int]:
    """Return the lines that have the writer's name, each with the business card under it."""
    found, card, has_signed_off = set[int](), None, False
    for at, line in enumerate([*lines, Line("end of the mail")]):
        if not line.text:
            found.update(card or ())
            continue
        text = line.text[: LONGEST_LINE + 1]
        rest = courtesy.without(text)
        is_order = bool(line.orders) or _is_all_known(rest, language, writer)
        is_order = is_order or (len(rest) < 2 and not any(one.text for one in lines[:at]))
        if not is_order and not line.is_command and _is_own_name(rest, writer, has_signed_off):
            found.update([at, *(card or ())])
            card = list[int]()
        elif card is not None and not is_order and len(card) < LONGEST_SIGNATURE:
            if is_card_line(rest) and not line.is_command:
                card.append(at)
            else:
                found.update(card)
                card = None
        else:
            card = None  # a line that leads straight into an order may be about it
        has_signed_off = not _LETTERS.search(rest) and courtesy.has_sign_off(text)
    return found


def _is_own_name(text: str, writer: Writer, has_signed_off: bool) -> bool:
    """Return whether a line is a name: the writer's, or under a sign-off any that is no word."""
    words = _LETTERS.findall(text)
    named = [word for word in words if writer.is_named(word.lower())]
    if not words or not is_card_line(
        " ".join(w.title() if w in named else w for w in text.split())
    ):
        return bool(words) and named == words and not re.search(r"[\d?:]", text)
    return words[0] in named or (has_signed_off and len(words) < 4 and not re.search(r"\d", text))


def _is_all_known(text: str, language: Language, writer: Writer) -> bool:
    """Return whether the line is an order in the writer's own words, perhaps with a slip."""
    words = _LETTERS.findall(text.lower())
    if words and all(map(writer.is_named, words)) and not re.search(r"\d", text):
        return False
    tokens = [t for t in language.tokens(text, with_typos=True) if t.kind not in (LINK, PLAYER)]
    tokens = [t for t in tokens if t.kind != UNKNOWN or not writer.is_named(t.word)]
    if not tokens or any(token.kind == UNKNOWN for token in tokens):
        return False
    is_phone_number = not words and len(text) > 4
    is_slip = any(token.is_guess for token in tokens)
    return any(token.is_piece for token in tokens) or not (is_slip or is_phone_number)
