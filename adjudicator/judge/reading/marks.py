"""Reads the answer to a game's last mail, such as '8/10, but too long', as a mark and a comment."""

import re
from collections.abc import Sequence

from adjudicator.engine.game import Refusal
from adjudicator.engine.language import english
from adjudicator.engine.language.reader import Reading
from adjudicator.judge.commands import marks
from adjudicator.judge.reading import lines
from adjudicator.judge.reading.values import Context, Typed, command_of
from adjudicator.judge.request import Fault

_NUMBER, _OUT_OF_TEN = r"(?<![\d.,])(10|[1-9])(?![.,]?\d)", r" ?(?:/|out of) ?(?:10|ten)\b"
_NAMED = r"(?:my )?(?:mark|rating|score)(?: is)?:? ?"
_OPENING = re.compile(
    rf"(?i)(?:{_NAMED})?{_NUMBER}(?:{_OUT_OF_TEN}|(?= ?(?:[-,.:;!]|comment|$)))[-,.:;! ]*"
)
_WITHIN = re.compile(rf"(?i){_NUMBER}{_OUT_OF_TEN}|\bgive (?:it|this(?: one| game)?) an? {_NUMBER}")
_FAULTY = re.compile(rf"(?i){_NAMED}\d|\d+[.,]\d+(?:{_OUT_OF_TEN}|$)")
_COMMENT = re.compile(r"(?i)comments?\b:? *")
_IN_WORDS = re.compile(rf"(?i)^{_NAMED}[a-z]+")


def with_mark(given: list[Typed], found: Reading, context: Context) -> list[Typed]:
    """Propose free text as the mark and comment for a game, since a comment may be published."""
    free = sorted(at for passage in found.passages for at in passage.places)
    if not (context.may_mark and free):
        return given
    said = {command_of(one.items): at for at, one in enumerate(given)}
    texts, made = [given[at].text for at in free], list[Typed]()
    texts[0] = _IN_WORDS.sub(lambda found: english.with_digits(found[0].lower()), texts[0])
    if marks.mark not in said:
        if opening := _OPENING.match(texts[0]):
            made, texts[0] = [_line(f"mark {opening[1]}")], texts[0][opening.end() :]
        elif _FAULTY.match(texts[0]):
            return [Typed(texts[0], [Fault(texts[0], texts[0], Refusal(marks.WHAT_MARKS_ARE))])]
        elif len(named := _marks_in(texts)) == 1:
            made = [_line(f"mark {named.pop()}", is_guess=True)]
        elif marks.comment not in said and not _COMMENT.match(texts[0]):
            return given
    if is_named := _COMMENT.match(texts[0]):
        texts[0] = texts[0][is_named.end() :]
    if (begun := said.get(marks.comment)) is not None:
        texts, free = [given[begun].text.partition(":")[2], *texts], [*free, begun]
    if texts := [*filter(None, texts)]:
        is_guess = not is_named or len(texts) > 1
        made.append(_line("comment: " + " ".join(" ".join(texts).split()), is_guess))
    return [one for at, one in enumerate(given) if at not in free] + made


def _marks_in(texts: Sequence[str]) -> set[str]:
    return {one[1] or one[2] for text in texts for one in _WITHIN.finditer(text)}


def _line(text: str, is_guess: bool = False) -> Typed:
    return Typed(text, lines.read_line(text, ()), is_guess)
