"""Says what one sentence is most likely after, by its words, its pieces and who wrote it."""

import re
from math import log
from typing import NamedTuple

from adjudicator.engine.language import courtesy, english
from adjudicator.judge.asking import filling, speech
from adjudicator.judge.asking.examples import ASK, CHAT, DO, PLACEHOLDER, Intent
from adjudicator.judge.asking.filling import Filled
from adjudicator.judge.asking.matcher import Match
from adjudicator.judge.asking.slots import Sentence
from adjudicator.judge.commands import marks, press

MOST_TRIED = 7
LONG = 7  # words
SURE_COVER, UNSURE_COVER = 0.65, 0.6
SHARED = 0.75  # of the words of a negated or past question, which such examples must have

_OPENING = r"^\W*(?:(?:and|also|so|but|ok|sorry|oh|btw|just|now|then|wait|hmm+|er)\W+)*"
_WH = r"(?:what|which|who|whose|how|when|where|why)(?:s|'s|'d|'ll)?\b(?! about| not\b| an? )"
WH_QUESTION = re.compile(rf"(?i){_OPENING}(?:(?:in|on|at|by|for|until) )?{_WH}")
_QUESTION = re.compile(
    rf"(?i){_OPENING}(?:{_WH}|(?:is|are|am|does|did|was|has|isn't|do (?:i|we|you))\b)|\?"
    rf"|\b(?:tell me|remind me|wonder\w*|know|understand|explain|sure|check|ask|forg[eo]t\w*)\b"
    rf".{{0,12}}\b(?:{_WH}|if|whether)"
    r"|\b(?:tell me|explain|remind me of|(?:not|n't) (?:get|underst))"
)
_YES_OR_NO = re.compile(
    r"(?i)\W*(?:is (?!it possible|there)|(?:are|am|does|do i|did|was|has|if)\b"
    r"|w(?:ould|ill) (?!you)).*\?"
)
_INSIDE = re.compile(rf"(?i)(?:\b{_WH}|(?<=, )(?:is|are|am|does|do|did|can)\b|(?<=whether ))[^,;]*")
_HOW_TO = re.compile(r"(?i)\bhow (?:(?:do|can|would|should|does) (?:i|we|you|one)|to)\b")
_REQUEST = re.compile(
    rf"(?i){_OPENING}(?:p\.?s\W+)?\w+ (?:me|my)\b"
    r"|\b(?:please|pls|kindly|(?:can|could|would|will) (?:you|u|i|we)|i(?:'d| would) like|i want)\b"
)
_OF_ONESELF = re.compile(r"(?i)\bi(?:'m| am|'ll| will| shall)\b")
_DENIED = re.compile(
    r"(?i)\b(?:what|which|who|whose|how(?! come))\b[^,;.?]*(?:n't|\b(?:not|no|never))\b"
)
_PAST = re.compile(
    rf"(?i)(?:\b{_WH}(?: (?!(?:is|are|do|does|can|will|would|if|i)\b)\w+){{0,4}} |{_OPENING})"
    r"(?:did|didn|was(?! wondering)|wasn|were|had|used to)\b|\b(?:ago|yesterday)\b"
)
_TELLING = ("DATE", "PERIOD", "ADDRESS", "LEAGUE", "MONEY", "NAME")


class Hit(NamedTuple):
    """`score` and `cover` are as in a `Match`. A request has what it is `filled` to."""

    score: float
    cover: float
    intent: Intent
    said: Sentence
    filled: Filled | None = None

    @property
    def is_likely(self) -> bool:
        return self.score > (1.5 if self.intent.is_question else 2.2) and self.cover > 0.3

    @property
    def is_talk(self) -> bool:
        """Whether the mail is itself what is to be passed on."""
        return "MAIL" in self.intent.name

    @property
    def is_idle(self) -> bool:
        """Whether it is chat, which gives way to any likely request in the same mail."""
        is_for_table = self.is_talk and self.intent.name.startswith("say")
        return is_for_table or self.intent.kind == CHAT or not self.is_likely


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(courtesy.without(text)) or _QUESTION.search(text))


def asks_outright(text: str) -> bool:
    """Return whether it is a question that cannot be a polite way to give an order."""
    return bool(WH_QUESTION.match(text) or is_yes_or_no(text))


def is_yes_or_no(text: str) -> bool:
    """Return whether it is the like of 'Do I have to play?', which asks for nothing to be done."""
    return bool(_YES_OR_NO.match(text))


def is_how_to(text: str) -> bool:
    return bool(_HOW_TO.search(text))


def is_asked_for(hit: Hit) -> bool:
    """Return whether the sentence has the form of a request, and is no mere remark on its topic."""
    text = hit.said.text.replace("\u2019", "'")
    is_named = _OF_ONESELF.search(text) and hit.said.has_all(filling.own_words(hit.intent.name))
    return bool(is_named or _REQUEST.search(text) or speech.split(text)[0])


def is_near(hit: Hit) -> bool:
    return hit.score > 3.5 and hit.cover > SURE_COVER


def is_sure(hits: list[Hit], cover: float = SURE_COVER, lead: float = 1.5) -> bool:
    """Return whether the best hit has most of the words, and is well ahead of the next."""
    if not hits or hits[0].score < 3.5 or hits[0].cover < cover:
        return False
    if hits[0].intent.is_question:  # nobody is asked whether an answer was the right one
        lead = max(lead, 2.5 if hits[0].cover > 0.8 else 3.5)
    return len(hits) == 1 or hits[0].score - hits[1].score >= lead


def sure_questions(hits: list[Hit]) -> list[Hit]:
    """Return the sure question; or two, if both have the words and are well ahead of all else."""
    if is_sure(hits):
        return hits[:1] if hits[0].intent.is_question else []
    are_questions = hits[1:] and all(one.intent.is_question for one in hits[:2])
    if not (are_questions and is_sure([hits[0], *hits[2:]], cover=0.9)):
        return []
    return [one for one in hits[:2] if one.cover > UNSURE_COVER]


def is_very_sure(hits: list[Hit]) -> bool:
    return is_sure(hits, cover=0.8, lead=2.5)


def rank(said: Sentence) -> list[Hit]:
    """Return the likeliest intents that lead to different things, the best first."""
    if re.fullmatch(r"\W*[^\W\d]\W*", said.text):  # one letter says too little
        return []
    hits = filter(None, (_hit(one, said) for one in _matches(said)[:MOST_TRIED]))
    by_outcome = dict[object, Hit]()
    for hit in sorted(hits, key=lambda one: -one.score):
        by_outcome.setdefault(hit.filled.command if hit.filled else hit.intent, hit)
    return list(by_outcome.values())


def _matches(said: Sentence) -> list[Match]:
    """Rank the sentence, the question inside a long one, and what leads up to words to pass on."""
    finder = said.finder
    pieces = {one.kind for one in said.words if one.is_of_game}
    found = finder.matcher.rank(finder.terms(said.words), pieces)
    if len(said.words) > LONG and is_question(said.text):
        inside = _INSIDE.search(said.text)
        if inside and 1 < len(words := finder.words(inside[0])) < len(said.words) - 2:
            more = finder.matcher.rank(finder.terms(words), pieces)
            found += [one._replace(score=one.score - 2) for one in more if one.intent.is_question]
    if lead := speech.split(said.text)[0]:
        more = finder.matcher.rank([*finder.terms(finder.words(lead)), "TEXT"])
        found += [one for one in more if "TEXT" in one.intent.text]
    return sorted(found, key=lambda one: -one.score)


def _hit(match: Match, said: Sentence) -> Hit | None:
    """Return the match, less what the sentence's form, pieces and writer say against it."""
    score, cover, intent = match
    filled = filling.fill(intent, said) if intent.kind == DO else None
    if intent.kind == DO and not filled:
        return None
    if filled and filled.command is marks.mark and not filled.is_allowed:
        return None
    if filled and filled.command is press.to_master and not said.asker.has_master:
        return None
    has, matcher = {*PLACEHOLDER.findall(intent.text)}, said.finder.matcher
    lacking = has - {one.kind for one in said.unused} - {"TABLE", "TEXT", "PIECE", "LEAGUE"}
    score += sum(log(1 - matcher.share(intent, kind)) for kind in sorted(lacking))
    named = {one.kind for one in said.words if one.is_of_game or one.kind in ("MEMBER", "LEAGUE")}
    if "PIECE" in has:
        named &= {"MEMBER", "LEAGUE"}
    if (strange := said.terms & named - has) and not (filled and filled.command.verbatim):
        score, cover = score - 2.5 * len(strange), cover * 0.6
    score -= _against_request(filled, intent, said) if filled else _against_question(intent, said)
    if intent.kind == ASK and _is_neighbour(intent, said):
        cover = min(cover, UNSURE_COVER)
    return Hit(score, cover, intent, said, filled)


def _is_neighbour(intent: Intent, said: Sentence) -> bool:
    """Return whether a negated or past question lacks examples that are so too, and like it.

    The answer would then have its words, and might be the opposite of what is asked or out of date.
    """
    for form in (one for one in (_DENIED, _PAST) if one.search(said.text)):
        alike = list(filter(form.search, intent.examples))
        shared = said.terms.intersection(said.finder.matcher.terms("|".join(alike)))
        is_usual = 3 * len(alike) >= len(intent.examples)
        if not is_usual and len(shared) < SHARED * len(said.terms):
            return True
    return False


def _against_question(intent: Intent, said: Sentence) -> float:
    is_statement = intent.is_question and len(said.words) > 3 and not is_question(said.text)
    has_no_table = intent.kind == ASK and not said.asker.table
    return (2.5 if is_statement else 0) + (1 if has_no_table else 0)


def _against_request(filled: Filled, intent: Intent, said: Sentence) -> float:
    cost = 0.5 * len(filled.missing) + (0 if filled.is_allowed else 2)
    if not filled.command.verbatim:
        own = [one for one in filled.unused if one in said.words]
        cost += sum(one.kind in _TELLING or one.is_of_game for one in own)
        if english.NEGATION.search(said.text[:14]) and not english.NEGATION.search(intent.text):
            cost += 4
        if _is_for_another(filled, said):
            cost += 3
    elif "TEXT" in intent.name and not speech.split(said.mail)[0]:
        cost += 2
    lead = speech.split(said.text)[0]
    is_for_one = any(one.kind == "MEMBER" and one.typed in lead for one in said.words)
    if is_for_one and filled.command.word in ("say", "announce"):
        cost += 20
    if filled.command.changes and said.has_all(filling.own_words(intent.name)):
        cost -= 2
    if asks_outright(said.text) and not is_how_to(said.text):
        cost += 2.5 if filled.command.changes and filled.command is not press.to_master else 1
    return cost


def _is_for_another(filled: Filled, said: Sentence) -> bool:
    """Return whether the command would act on its sender, while the sentence is about a member."""
    others = (one for one in filled.unused if one.kind == "MEMBER" and one in said.words)
    is_own = filled.command.changes and not filled.command.who
    is_named = any(one.value != said.asker.name for one in others)
    return is_own and is_named and not said.has("i", "me", "my", "we", "us")
