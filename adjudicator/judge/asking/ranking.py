"""Says what one sentence is most likely after, by its words, its pieces and who wrote it."""

import re
from math import log
from typing import NamedTuple

from adjudicator.engine.language import courtesy, english
from adjudicator.judge.asking import filling, speech
from adjudicator.judge.asking.examples import ASK, DO, Intent
from adjudicator.judge.asking.filling import Filled
from adjudicator.judge.asking.matcher import Match
from adjudicator.judge.asking.slots import Said

MOST_TRIED = 6

_OPENING = r"(?i)^\W*(?:(?:and|also|so|but|ok|sorry|oh|btw|just|now|then|wait|hmm+|er)\W+)*"
_WH = r"(?:what|which|who|whose|how|when|where|why)(?:s|'s|'d|'ll)?\b(?! about| not\b| an? )"
WH_QUESTION = re.compile(rf"{_OPENING}(?:(?:in|on|at|by|for|until) )?{_WH}")
_QUESTION = re.compile(
    rf"{_OPENING}(?:{_WH}|(?:is|are|am|does|did|was|has|isn't|do (?:i|we|you))\b)|\?"
    rf"|\b(?:tell me|remind me|wonder\w*|know|understand|explain|sure|check|ask|forg[eo]t\w*)\b"
    rf".{{0,12}}\b(?:{_WH}|if|whether)"
)
_TELLING = ("DATE", "PERIOD", "ADDRESS", "LEAGUE", "MONEY", "NAME")


class Hit(NamedTuple):
    """`score` and `cover` are as in a `Match`. A request has what it is `filled` to."""

    score: float
    cover: float
    intent: Intent
    said: Said
    filled: Filled | None = None

    @property
    def is_likely(self) -> bool:
        return self.score > (1.5 if self.intent.is_question else 2.2) and self.cover > 0.3


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(courtesy.without(text)) or "?" in text)


def is_sure(hits: list[Hit], cover: float = 0.6, lead: float = 1) -> bool:
    """Return whether the best hit has most of the words, and is well ahead of the next."""
    if not hits or hits[0].score < 3 or hits[0].cover < cover:
        return False
    return len(hits) == 1 or hits[0].score - hits[1].score >= lead


def is_very_sure(hits: list[Hit]) -> bool:
    return is_sure(hits, cover=0.8, lead=2)


def rank(said: Said) -> list[Hit]:
    """Return the likeliest intents that lead to different things, the best first."""
    hits = []
    for score, cover, intent in _matches(said)[:MOST_TRIED]:
        filled = filling.fill(intent, said) if intent.kind == DO else None
        if filled or intent.kind != DO:
            hits.append(Hit(score - _misfit(intent, filled, said), cover, intent, said, filled))
    by_outcome = dict[object, Hit]()
    for hit in sorted(hits, key=lambda one: -one.score):
        by_outcome.setdefault(hit.filled.command if hit.filled else hit.intent, hit)
    return list(by_outcome.values())


def _matches(said: Said) -> list[Match]:
    """Rank the sentence, and also what leads up to words that are to be passed on."""
    finder = said.finder
    pieces = {one.kind for one in said.words if one.is_of_game}
    found = finder.matcher.rank(finder.terms(said.words), pieces)
    if lead := speech.split(said.text)[0]:
        more = finder.matcher.rank([*finder.terms(finder.words(lead)), "TEXT"])
        found += [one for one in more if "TEXT" in one.intent.text]
    return sorted(found, key=lambda one: -one.score)


def _misfit(intent: Intent, filled: Filled | None, said: Said) -> float:
    """Return how much the sentence's form, its pieces and its writer speak against the intent."""
    kinds = {one.kind for one in said.unused}
    lacking = (
        {*re.findall(r"[A-Z]{4,}", intent.text)} - kinds - {"TABLE", "TEXT", "PIECE", "LEAGUE"}
    )
    cost = -sum(log(1 - said.finder.matcher.share(intent, kind)) for kind in sorted(lacking))
    named = {one.kind for one in said.words if one.is_of_game or one.kind in ("MEMBER", "LEAGUE")}
    if not (filled and filled.command.verbatim):
        cost += 2 * sum(kind not in intent.text and "PIECE" not in intent.text for kind in named)
    if not filled:
        if intent.is_question and len(said.words) > 3 and not is_question(said.text):
            cost += 2.5
        return cost + 1 if intent.kind == ASK and not said.asker.table else cost
    cost += 0.5 * len(filled.missing) + (0 if filled.is_allowed else 2)
    if not filled.command.verbatim:
        own = [one for one in filled.unused if one in said.words]
        cost += sum(one.kind in _TELLING or one.is_of_game for one in own)
        if english.NEGATION.search(said.text[:14]) and not english.NEGATION.search(intent.text):
            cost += 4
    if filled.command.changes and WH_QUESTION.match(said.text) and not is_how_to(said.text):
        cost += 2
    return cost


def is_how_to(text: str) -> bool:
    return bool(
        re.search(r"(?i)\bhow (?:(?:do|can|would|should|does) (?:i|we|you|one)|to)\b", text)
    )
