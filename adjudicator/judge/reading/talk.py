"""Reads the reply to a mail that only passed on someone's words, since it may be meant for them."""

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.judge.commands import disputes, press
from adjudicator.judge.reading import free_text, lines, yes_or_no
from adjudicator.judge.reading.values import Asked, Context
from adjudicator.mail.keys import find_keys
from adjudicator.mail.quotes.reader import PASTED
from adjudicator.notices import Alert, Letter, News, Receipt, Report
from adjudicator.notices.asking import Offer, Passed, Query

MAY_BE_TALK = "You replied to someone's words, so I ask before I take that for your move."


def read(typed: Sequence[str], context: Context) -> Asked | None:
    """Return None unless the reply answers talk, and has no command or properly spelt order."""
    letter = context.asker.answered()
    own = [line for line in typed if not (line.startswith(PASTED) or find_keys(line))]
    if not letter or letter.first(Report) or not (text := "\n".join(own).strip()):
        return None
    has_command = any(lines.read_line(line, (), context.names) for line in own)
    if (passed := letter.first(Passed)) and context.asker.may_use(disputes.write_to):
        return None if has_command else _proposal(f"write to {passed.name}: {text}")
    if has_command or not _is_only_talk(letter) or _has_proper_order(own, context):
        return None
    found = free_text.read(typed, context)
    is_move = bool(context.seat and context.seat.is_legal(found.orders))
    if writer := letter.all(News)[-1].writer:
        answer = press.answer_to(writer, text)
        if not (is_move or _is_for_the_judge(found)):
            return _proposal(answer)
        responses = (one for one in found.leftover.responses if not isinstance(one, Offer))
        left = replace(found.leftover, responses=(*responses, Offer([answer])))
        found = found._replace(leftover=left)
    return found.doubted(MAY_BE_TALK) if is_move else found


def _is_only_talk(letter: Letter) -> bool:
    has_words = any(one.quote for one in letter.all(News))
    return has_words and not (letter.first(Receipt) or letter.first(Alert))


def _has_proper_order(typed: Sequence[str], context: Context) -> bool:
    """Return whether it has a line such as `play 7C`. A yes or a no could answer anyone."""
    said = (line for line in typed if not yes_or_no.opening(line, context.writer.own))
    return any(lines.read_line(line, context.games) for line in said)


def _is_for_the_judge(found: Asked) -> bool:
    """Return whether it is a question or a request that the judge is sure to have understood."""
    left = found.leftover
    if any(isinstance(one, Query) and not one.example for one in left.responses):
        return True
    return not left.unmatched and any(not one.verbatim for one in found.commands)


def _proposal(line: str) -> Asked:
    return Asked(tuple(lines.read_stored([line], ()))).doubted()
