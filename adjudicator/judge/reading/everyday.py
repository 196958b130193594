"""Reads the sentences that the reader has left out as questions and requests.

A polite request around a properly spelt command is as sure as the command. Anything looser goes to
`asking`, and whatever that finds makes the whole mail a guess.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from adjudicator.engine.language import courtesy, english, frame
from adjudicator.engine.language.choosing import Fit
from adjudicator.engine.language.reader import Certainty, Reading
from adjudicator.engine.plans.orders import PlanWord
from adjudicator.judge.asking import ranking
from adjudicator.judge.asking.heard import Heard
from adjudicator.judge.asking.understanding import LONGEST, Listener
from adjudicator.judge.commands import grammar
from adjudicator.judge.reading import lines, yes_or_no
from adjudicator.judge.reading.values import Asked, Context, Typed
from adjudicator.judge.request import CommandCall, Fault, Item
from adjudicator.notices.asking import Missing

Passages = dict[tuple[int, ...], list[str]]
"""The sentences of each passage, by the places of its lines."""

_ASKING = re.compile(
    r"(?i)(?:(?:and|also|so|ok|then|now|just|judge|go ahead and|let me|let'?s|(?:can|could|may) "
    r"(?:i|we)|(?:i|we)(?:'d| would)? (?:like|love|want|wish|need|have) to)[,:]? )*"
)
_BETWEEN = re.compile(r"(?i),? (?:and then|and|then) |[,;] ")
_NEXT_QUESTION = re.compile(
    r"(?i)(?<=\w)(?:,? (?:and|also|but)|,| -+|;) (?:(?:and|also|but|btw|by the way),? )?"
    r"(?=(?:how|what|who|whose|when|where|why|which|is|are|am|does|do i|can i|did)\b)"
)
_POLITE = re.compile(r"(?i)\W*(?:can|could|may|shall) (?:i|we)\b")
_POSTSCRIPT = re.compile(r"(?i)\W*(?:p\.? ?s|btw|oh|also|and)\b")
_BEGINNING = re.compile(r"join |start|league start ")
_OF_THE_MAIL = ("game", "preview", "confirm", "signoff")  # these mean nothing inside a sentence


def read(given: list[Typed], found: Reading, context: Context) -> tuple[list[Typed], Heard]:
    """Return the lines with commands in the place of requests, and without the questions."""
    free = [at for at, one in enumerate(given) if one.is_free and at not in found.frame]
    items = [item for one in given for item in one.items]
    if not (free or items) and any(one.is_free for one in given):
        return _as_bare_answer(given, context)
    if not free or any(isinstance(item, Fault) for item in items):
        return given, Heard()
    mail = " ".join(lines.unlisted(given[at].text) for at in free)
    side = yes_or_no.side_of(mail, context.writer.own)
    if side and len(mail.split()) < 2:
        return given, Heard()
    passages = {
        one.places: _sentences(one.text)
        for one in found.passages
        if not _is_no_request(one.text, bool(found.orders or items), context)
        and not _is_under_signature(one.text, one.places[0], found)
    }
    spelt = {s: calls for some in passages.values() for s in some if (calls := _spelt(s, context))}
    calls = [call for call in (*items, *chain(*spelt.values())) if isinstance(call, CommandCall)]
    has_command = any(one.command.word != "game" for one in calls)
    sentences = [one for one in chain(*passages.values()) if one not in spelt]
    sentences = _worth_hearing(sentences, has_command, found, context)

    is_legal = bool(context.seat and context.seat.is_legal(found.orders))
    moves = _giving_orders(passages, found, context) if is_legal else []
    is_exact = any(one.line.orders for one in given) or _changes(calls)
    changes = [one for one in moves if english.CORRECTION.search(one) and "?" not in one]
    sentences = [one for one in sentences if one not in changes]
    has_clear_line = is_legal and not set(found.places) <= set(chain(*passages))
    has_clear_part = has_clear_line or any(_is_all_order(one, found, context) for one in moves)
    is_wary = found.certainty is Certainty.UNREAD or bool(found.orders) or has_command
    listener = Listener(context.asker, mail, moves, is_exact or has_clear_part, is_wary)
    if sentences or not (found.orders or calls):
        listener.hear(sentences)
    heard = _as_yes(listener.heard) if side == "yes" else listener.heard
    heard.taken -= {one for one in moves if _is_polite_move(one, found, context)}
    return _rewritten(given, passages, spelt, heard, context, bool(found.orders)), heard


def _worth_hearing(
    sentences: list[str], has_command: bool, found: Reading, context: Context
) -> list[str]:
    """Leave out lines of a plan or of a business card, and short remarks beside a command."""
    sentences = [one for one in sentences if not _is_read_as_plan(one, found, context)]
    sentences = [*sentences[:1], *(one for one in sentences[1:] if not frame.is_card_line(one))]
    return [one for one in sentences if not has_command or len(one.split()) > 3 or "?" in one]


def _as_bare_answer(given: list[Typed], context: Context) -> tuple[list[Typed], Heard]:
    """Take the like of 'Summer Cup' for the name that was asked for, though it looks signed."""
    letter = context.asker.answered()
    texts = [one.text for one in given if one.is_free and courtesy.without(one.text).strip(" ,.!")]
    if not (letter and letter.first(Missing) and texts):
        return given, Heard()
    (listener := Listener(context.asker, texts[0])).hear(texts[:1])
    if not listener.heard.is_amendment:
        return given, Heard()
    return _rewritten([], {}, {}, listener.heard, context, has_orders=False), listener.heard


def _as_yes(heard: Heard) -> Heard:
    """Let a yes to nothing, such as 'Go ahead', stand for no more than joining or starting."""
    if heard.lines and all(_BEGINNING.match(line) for line in heard.lines):
        return replace(heard, notices=[])
    return heard if heard.has_response and not heard.lines else Heard()


def with_heard(asked: Asked, heard: Heard) -> Asked:
    """Add what is to be said back. Once a sentence has been taken out, nothing is final."""
    left = replace(
        asked.leftover,
        responses=tuple(heard.notices),
        notes=(*asked.leftover.notes, *heard.notes),
        unmatched=None if heard.unmatched is None else tuple(heard.unmatched),
        for_master=heard.for_master,
        table=heard.table,
        is_amendment=heard.is_amendment,
    )
    if heard.taken and any(map(english.has_stop_word, heard.taken)) and not asked.items:
        left = replace(left, unread=tuple(sorted(heard.taken)))
    asked = asked._replace(leftover=left)
    return asked.doubted() if _changes(asked.items) and (heard.taken or heard.lines) else asked


def in_other_words(refused: Item, context: Context) -> Iterator[tuple[Item, ...]]:
    """Yield what a refused command may have meant, as 'away until next Monday' does."""
    if isinstance(refused, CommandCall) and not refused.command.verbatim:
        (listener := Listener(context.asker, refused.typed)).hear([refused.typed])
        for items in (_items(text, context) for text in listener.heard.lines[:1]):
            is_new = [one.text.lower() for one in items] != [refused.text.lower()]
            is_text = any(isinstance(one, CommandCall) and one.command.verbatim for one in items)
            if items and is_new and not (is_text or listener.heard.unmatched):
                yield tuple(items)


def _is_no_request(text: str, is_beside_items: bool, context: Context) -> bool:
    """Return whether it is a line of a signature, or a remark that only looks like a command."""
    if not is_beside_items:
        return False
    is_lookalike = bool(lines.read_line(text, (), context.names))
    return is_lookalike or ("?" not in text and frame.is_card_line(text[:LONGEST]))


def _is_read_as_plan(sentence: str, found: Reading, context: Context) -> bool:
    """Return whether the reading has it as a line of a plan, such as 'Tell me if Ann buys'."""
    proper = context.seat.language.proper(sentence[:LONGEST]) if context.seat else ()
    return any(isinstance(one, PlanWord) and one in found.orders for one in proper)


def _is_under_signature(text: str, place: int, found: Reading) -> bool:
    """Return whether it follows a move and its sign-off, and is no question or postscript."""
    is_below = any(max(found.places, default=place) < at < place for at in found.frame)
    return is_below and not ("?" in text or _POSTSCRIPT.match(text))


def _sentences(text: str) -> list[str]:
    """Split at the ends of sentences, and before a question that is tacked on to something."""
    found = []
    for sentence in english.SENTENCE_END.split(lines.unlisted(text)):
        first, *more = _NEXT_QUESTION.split(sentence[: 2 * LONGEST])
        is_apart = (
            more
            and "?" in sentence
            and not re.match(r"(?i)\W*(?:if|when (?:i|we|an?|the|two)\b|suppos)", first)
        )
        is_apart = is_apart and all(len(one.split()) > 2 for one in (first, *more))
        found += [first, *more] if is_apart else [sentence]
    return [one for one in found if re.search(r"\w", courtesy.without(one[:LONGEST]))]


def _giving_orders(passages: Passages, found: Reading, context: Context) -> list[str]:
    """Return the sentences that the orders may have been read from."""
    assert context.seat
    language, moves = context.seat.language, []
    for places, sentences in passages.items():
        for sentence in sentences if places[0] in found.places else ():
            tokens = language.tokens(sentence[:LONGEST])
            if (
                len(sentences) == 1
                or language.gives_order(tokens)
                or any(t.is_piece for t in tokens)
            ):
                moves.append(sentence)
    return moves


def _is_all_order(sentence: str, found: Reading, context: Context) -> bool:
    """Return whether the sentence has a verb of the game, and nothing of it is left out."""
    assert context.seat
    language = context.seat.language
    has_verb = language.gives_order(language.tokens(sentence[:LONGEST]))
    return has_verb and not any(one.text in sentence for one in found.left_out)


def _is_polite_move(sentence: str, found: Reading, context: Context) -> bool:
    """Return whether it is the like of 'Can I play 7C?', to be both answered and proposed."""
    is_whole = context.seat and context.seat.fit(found.orders) is Fit.WHOLE
    is_known = not any(one.unknown for one in found.left_out if one.text in sentence)
    return bool(_POLITE.match(sentence) and is_whole and is_known)


def _rewritten(
    given: list[Typed],
    passages: Passages,
    spelt: dict[str, list[CommandCall]],
    heard: Heard,
    context: Context,
    has_orders: bool,
) -> list[Typed]:
    """Return the lines without what was heard, and with the commands that were asked for."""
    result = [[one] for one in given]
    for places, sentences in passages.items():
        asked = [
            Typed(one, spelt[one], _changes(spelt[one]) and (has_orders or "?" in one))
            for one in sentences
            if one in spelt
        ]
        rest = [one for one in sentences if one not in spelt and one not in heard.taken]
        if rest != sentences:
            for at in places:
                result[at] = []
            result[places[0]] = [*asked, Typed(" ".join(rest))]
    typed = [one for some in result for one in some]
    if items := [item for text in heard.lines for item in _items(text, context)]:
        is_quoted = any(isinstance(one, CommandCall) and one.command.verbatim for one in items)
        taken = (one for one in chain(*passages.values()) if one in heard.taken)
        source = "" if is_quoted else " ".join(taken)
        typed.append(Typed(source, items, _changes(items), is_typed=False))
    return typed


def _changes(items: Sequence[Item]) -> bool:
    return any(not isinstance(one, CommandCall) or one.command.changes for one in items)


def _items(text: str, context: Context) -> list[Item]:
    if text.endswith("\nendpress"):
        head, _, rest = text.partition("press to ")
        return lines.read_stored([*head.splitlines(), f"press to {rest}"], context.games)
    return lines.read_stored(text.split("\n"), context.games)


def _spelt(sentence: str, context: Context) -> list[CommandCall]:
    """Return the commands that the sentence spells properly, if it has nothing else."""
    if len(sentence) > LONGEST or ranking.WH_QUESTION.match(sentence):
        return []
    text = courtesy.without(sentence).strip(" ,.!?:")
    for parts in ([text], _BETWEEN.split(text)):
        spellings = [_ASKING.sub("", part.strip(" ,"), count=1) for part in parts if part]
        calls = [call for one in spellings if (call := _call(one, sentence, context))]
        if calls and len(calls) == len(spellings):
            named = context.asker.names_in(sentence).keys() - context.asker.names_in(text).keys()
            is_elsewhere = any(map(context.names.is_elsewhere, named))
            return [] if is_elsewhere else calls
    return []


def _call(line: str, typed: str, context: Context) -> CommandCall | None:
    if (found := grammar.read(line, context.names)) is None:
        return None
    command, arguments = found
    if command.word in _OF_THE_MAIL or command.verbatim:
        return None
    if not context.asker.may_use(command):
        return None
    names_table = command.word in ("join", "watch", "archive") and "NAME" in command.usage
    if names_table and not context.names.is_table(str(arguments[0]).lower()):
        return None
    return CommandCall(line, typed, command, arguments)
