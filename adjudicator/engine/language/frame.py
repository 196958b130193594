"""Finds what stands around a mail's own text: its signature, and a firm's or a phone's notice."""

import re
from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto

from adjudicator.engine.language import courtesy, english, signs

WRAPPED = 55  # characters, beyond which a line may have been broken by a mail program
LONGEST_SIGNATURE = 12  # lines

_CONTACT = re.compile(r"https?:|www\.|@\w|\d[\d ()./-]{6,}\d|\|")
_NEVER_LAST = frozenset(english.listing("and, the, a, an, for, of, my, with, or, both"))
_SMALL = frozenset(english.listing("of, and, for, the, in, at, on, de, van, von, der, und, &"))


class Sort(Enum):
    """What a line is, if it is no signature. One that is `OF_GAME` names a piece."""

    ORDER = auto()
    COMMAND = auto()
    OF_GAME = auto()
    OTHER = auto()


def goes_on(line: str, below: str) -> bool:
    """Return whether a sentence runs on into the line below."""
    last = line.rpartition(" ")[2].lower()
    is_listed = re.fullmatch(r"[A-Z]\w{4,} \d+", line) and below[0].isupper()  # as in 'Tower 2'
    is_count = last.isdecimal() and not (is_listed or re.search(r"(?i)\b(?:turn|round) \d+$", line))
    is_cut = is_count or last in english.NUMBERS or last in _NEVER_LAST
    return (len(line) > WRAPPED and line[-1].isalnum()) or (
        is_cut and " " in line and below[0].isalpha()
    )


def notice_lines(lines: Sequence[str]) -> set[int]:
    """Return the lines of legal notices and warnings, and those like 'Sent from my phone'."""
    found, paragraph = set[int](), list[int]()
    for at, line in enumerate([*lines, ""]):
        if courtesy.DEVICE.match(line.lower()) and len(line) < 80:
            found.add(at)
        if line and (paragraph or courtesy.LEGAL.search(line.lower())):
            paragraph.append(at)
        elif not line:
            text = " ".join(lines[one] for one in paragraph).lower()
            if len(set(courtesy.LEGAL.findall(text))) > 1 + (len(text) < 50):
                found.update(paragraph)
            paragraph = []
    return found


def is_card_line(line: str) -> bool:
    """Return whether the line could stand on a business card, and gives no sign of doubt."""
    words, text = re.findall(r"[^\W\d_][\w'.]*", line), line.lower()
    doubts = (signs.RETRACTION, signs.DELAY, signs.CONDITION, signs.QUESTION, signs.TRIAL)
    if any(doubt.search(text) for doubt in doubts) or re.match(r"p\.? ?s\b|\*", text):
        return False
    small = [word for word in words if word[0].islower() and word not in _SMALL]
    if _CONTACT.search(line):
        return True
    return not small and not signs.NEGATION.search(text) and not signs.CORRECTION.search(text)


def signature_lines(
    lines: Sequence[str], start: int, own: Collection[str], sort: Callable[[int], Sort]
) -> dict[int, bool]:
    """Return the lines from `start` on that are a name with a business card under it.

    Each has whether that is sure, as it is for the writer's own name and one under a sign-off. Any
    other capitals with more below may be a signature, if they say nothing of the game.
    """
    found, signed_off, left, is_sure = dict[int, bool](), False, 0, False
    for at in range(start, len(lines)):
        if not (line := lines[at]):
            continue
        rest = courtesy.SIGN_OFF.sub(" ", line.lower())
        words, is_sign_off = re.findall(r"[^\W_]+", rest), rest != line.lower()
        if line.rstrip(",") == "Best" and (line[-1] == "," or any(lines[at + 1 : at + 3])):
            words, is_sign_off = [], True
        name = " ".join(word for word in re.findall(r"[^\W_]+", line) if word.lower() in words)
        is_own = words and words[0] in own and is_card_line(name)
        is_own = is_own or (words and all(word in own or len(word) == 1 for word in words))
        is_name = (
            len(words) <= 4 and (is_own or is_card_line(name)) and not any(map(str.isdigit, name))
        )
        is_name = is_name or bool(is_own and "|" in line and is_card_line(line))
        kind, has_card = sort(at), any(map(is_card_line, filter(None, lines[at + 1 : at + 2])))
        if is_sign_off and not words:
            found[at] = True
        elif kind is Sort.ORDER or (kind is Sort.OF_GAME and not (left and is_sure)):
            left = 0
        elif left and is_card_line(line):
            found[at], left = is_sure, left - 1
        elif words and kind is not Sort.COMMAND and is_name:
            is_sure = bool(is_own or signed_off or is_sign_off)
            left = LONGEST_SIGNATURE * (is_sure or has_card)
            found |= {at: is_sure} if left else {}
        else:
            left = 0
        signed_off = is_sign_off and not words
    return found


def opening_signature(
    lines: Sequence[str], own: Collection[str], sort: Callable[[int], Sort]
) -> list[int]:
    """Return the lines above the orders, if they are just the writer's name and business card.

    A program that signs above the quote puts them there for someone who types below it.
    """
    typed = [at for at, line in enumerate(lines) if line]
    if len(typed) < 2 or lines[typed[0]].split()[0].lower() not in own or lines[-1]:
        return []
    found = signature_lines(lines, 0, own, sort)
    return typed if all(found.get(at) for at in typed) else []
