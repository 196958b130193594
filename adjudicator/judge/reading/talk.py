"""Reads the reply to a mail that only passed on someone's words, since it may be meant for them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine.language import frame
from adjudicator.engine.language.dictionary import NoGame
from adjudicator.engine.language.reader import Certainty
from adjudicator.judge.asking import speech
from adjudicator.judge.commands import disputes, ending, orders, press
from adjudicator.judge.reading import free_text, lines, second_thoughts, yes_or_no
from adjudicator.judge.reading.values import Asked, Context, proposal
from adjudicator.notices import MASTER, Alert, Letter, News, Receipt, Report
from adjudicator.notices.asking import Offer, Passed, Query

MAY_BE_TALK = "You replied to someone's words, so I ask before I take that for your move."
FEWEST_IN_A_REQUEST = 4  # words; 'No way' and 'I agree' match commands by chance

_MASTER = "(?:(?:game ?)?master|gm|referee|organi[sz]er)"
_TO_MASTER = re.compile(
    rf"(?i)^\W*{_MASTER} ?[,:]|(?<!n't )(?<!not )\b(?:tell|report|forward)\b.{{0,30}}\b{_MASTER}\b"
)


def read(typed: Sequence[str], context: Context) -> Asked | None:
    """Return None unless the reply answers talk, and has no command."""
    letter = context.asker.answered()
    if not letter or letter.first(Report) or not (letter.first(Passed) or _is_only_talk(letter)):
        return None
    own = _own_lines(typed, context)
    if not any(own) or any(lines.read_line(line, (), context.names) for line in typed):
        return None
    text = "\n".join(own).strip()
    if passed := letter.first(Passed):
        is_master = context.asker.may_use(disputes.write_to)
        return proposal([f"write to {passed.name}: {text}"]) if is_master else None
    found, writer = second_thoughts.read(typed, context), letter.all(News)[-1].writer
    is_plain = found.leftover.certainty is Certainty.FINAL and _has_proper_order(own, context)
    if is_plain and writer != MASTER:
        return found
    if context.seat and context.seat.is_legal(found.orders):
        found = found.doubted(MAY_BE_TALK)
    elif orders.cancel in found.commands:
        found = found.doubted()
    elif writer and _TO_MASTER.search(text) and context.asker.has_master:
        found = proposal([press.answer_to(MASTER, text)])
    elif writer and not _is_for_the_judge(found, text):
        return proposal([press.answer_to(writer, text)])
    if not writer:
        return found
    responses = [one for one in found.leftover.responses if not isinstance(one, Offer)]
    offer = Offer([press.answer_to(writer, text)])
    return found._replace(leftover=replace(found.leftover, responses=(*responses, offer)))


def _own_lines(typed: Sequence[str], context: Context) -> list[str]:
    """Return the lines to pass on. A signature is left out, since it may have an address."""
    language = context.seat.language if context.seat else NoGame()
    around = frame.find([frame.Line(line) for line in typed], language, context.writer)
    kept = [at for at, line in enumerate(typed) if line and at not in around]
    around -= {at for at in around if typed[at].isalpha() and at < max(kept, default=0)}
    return [one for at, one in enumerate(typed) if not (at in around or free_text.is_ours(one))]


def _is_only_talk(letter: Letter) -> bool:
    has_words = any(one.quote for one in letter.all(News))
    return has_words and not (letter.first(Receipt) or letter.first(Alert))


def _has_proper_order(typed: Sequence[str], context: Context) -> bool:
    """Return whether it has a line such as `play 7C`. A yes or a no could answer anyone."""
    said = (line for line in typed if not yes_or_no.opening(line, context.writer.own))
    return any(lines.read_line(line, context.games) for line in said)


def _is_for_the_judge(found: Asked, text: str) -> bool:
    """Return whether it is a sure question or request, or a word for a third player."""
    left = found.leftover
    if any(isinstance(one, Query) and not one.example for one in left.responses):
        return True
    if any(one.verbatim for one in found.commands):
        return found.commands == [press.press] and bool(speech.split(text)[0])
    is_sure = not left.unmatched and len(text.split()) >= FEWEST_IN_A_REQUEST
    is_request = any(one is not ending.offer_end for one in found.commands)
    return found.has_particulars or (is_sure and is_request)
