"""Decides what to do about the sentences of a mail that are neither orders nor commands.

A question is answered, and says so if its match is unsure. A request becomes a command, which the
caller must only propose. Whatever is left is offered to the master.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from adjudicator.engine.language import courtesy, english
from adjudicator.judge.asking import filling, queries, ranking, speech
from adjudicator.judge.asking.asker import Asker
from adjudicator.judge.asking.examples import CHAT
from adjudicator.judge.asking.heard import Heard
from adjudicator.judge.asking.pieces import Finder
from adjudicator.judge.asking.proposing import Proposer
from adjudicator.judge.asking.ranking import Hit
from adjudicator.judge.asking.slots import Sentence
from adjudicator.judge.commands import members, orders, press
from adjudicator.notices.asking import Missing, Offer, Thanked

LONGEST = 300  # characters of a sentence that are looked at
MOST_SENTENCES, MOST_OFFERED = 6, 3
FEWEST_FOR_MASTER = 6  # words, in a mail that is only likely to be for a person
CLOSE = 1.5  # a second question whose score is as near as this is answered too

_TO_ALL = re.compile(r"(?i)\b(?:luck|played|congrat\w*|gg|glhf|game|happy|merry|every\w+)\b")
_READDRESSING = re.compile(
    r"(?i)(?:no\W+)?(?:(?:send|i meant) (?:it )?)?(?:to|for) \w+(?: instead)?\W*$"
)
_THANKS = re.compile(r"(?i)\b(?:thank|thx|cheers|ta\b)")
_FOR_A_PIECE, _FOR_A_MEMBER = ("it", "that", "this", "they", "them"), ("he", "she", "him", "her")


@dataclass
class Listener:
    """`mail` is all the free text. The sentences in `moves` are those that orders were read from.

    With `has_orders`, the mail asks for a change beyond doubt. It `is_wary` if the mail has a
    command, or words that may be a faulty move.
    """

    asker: Asker
    mail: str
    moves: Sequence[str] = ()
    has_orders: bool = False
    is_wary: bool = False
    heard: Heard = field(default_factory=Heard)

    def hear(self, sentences: Sequence[str]) -> None:
        heard, chosen = self.heard, sorted(sentences, key=lambda one: "?" not in one)
        ranked = {one: ranking.rank(self.said(one)) for one in chosen[:MOST_SENTENCES]}
        for sentence in sentences:
            if self._is_clear_question(sentence, hits := ranked.get(sentence, [])):
                for hit in ranking.sure_questions(hits):
                    queries.add(heard, hit)
                heard.taken.add(sentence)
        rest = {one: hits for one, hits in ranked.items() if hits and one not in heard.taken}
        if self.has_orders or not self._are_no_moves(rest):
            for sentence, hits in rest.items():
                self._beside_orders(sentence, hits)
            return
        found = sorted(rest.values(), key=_best_first)
        if len(ranked) > 1 and not heard.notices and (whole := ranking.rank(self.said(self.mail))):
            is_agreed = not whole[0].is_idle and any(x[0].intent is whole[0].intent for x in found)
            found = [whole, *found] if is_agreed else sorted([whole, *found], key=_best_first)
        if heard.notices or not self._amends(found[0] if found else []):
            if sentences:
                self._alone(found)
            else:
                self._courtesy()
        if heard.lines or heard.has_response:
            heard.taken.update(sentences)
            heard.unmatched = heard.unmatched or []

    def said(self, sentence: str) -> Sentence:
        """Return the sentence with its pieces. An 'it' may stand for those of another sentence."""
        text = courtesy.without_greeting(sentence[:LONGEST]).strip(" ,") or sentence[:LONGEST]
        is_whole = ranking.asks_outright(text)
        words = self._finder.words(text if is_whole else speech.as_wanted(text))
        elsewhere = self.mail[: 3 * LONGEST].replace(sentence[:LONGEST], " ").strip()
        others = [one for one in self._finder.words(elsewhere) if one.kind] if elsewhere else []
        unused = [one for one in (*words, *others) if one.kind]
        pronouns = (*_FOR_A_PIECE, *_FOR_A_MEMBER)
        at = next((at for at, one in enumerate(words) if one.value in pronouns), None)
        if at is not None and ranking.is_question(text) and not any(x.is_of_game for x in words):
            is_member = words[at].value in _FOR_A_MEMBER
            meant = [x for x in others if (x.kind == "MEMBER" if is_member else x.is_of_game)]
            words[at : at + 1] = meant[-2:] or [words[at]]
        return Sentence(text, words, self.mail, self.asker, self._finder, unused)

    @cached_property
    def _finder(self) -> Finder:
        return self.asker.finder(self.mail[: MOST_SENTENCES * LONGEST])

    @property
    def _proposer(self) -> Proposer:
        return Proposer(self.asker, self.mail, self.heard)

    def _is_clear_question(self, sentence: str, hits: list[Hit]) -> bool:
        if not ranking.sure_questions(hits):
            return False
        if ranking.is_question(sentence):
            return True
        is_move = sentence in self.moves and len(hits[0].said.words) == 1
        return ranking.is_very_sure(hits) and not (self.has_orders or is_move)

    def _are_no_moves(self, rest: dict[str, list[Hit]]) -> bool:
        """Return whether orders were only read out of the like of 'Remind me to buy Tower'."""
        for sentence in (one for one in self.moves if one not in self.heard.taken):
            if not (hits := rest.get(sentence)) or hits[0].intent.name == "move":
                return False
            is_request = ranking.is_sure(hits) and hits[0].filled and not hits[0].is_idle
            is_question = hits[0].intent.is_question and ranking.asks_outright(sentence)
            if not (is_request or is_question or self.heard.notices):
                return False
        return True

    def _beside_orders(self, sentence: str, hits: list[Hit]) -> None:
        """Take only what is beyond doubt, since most words beside a move are chat."""
        hit, heard = hits[0], self.heard
        if hit.intent.is_question and ranking.asks_outright(sentence) and ranking.is_near(hit):
            queries.add(heard, hit, is_sure=False)
            heard.taken.add(sentence)
        if not (hit.filled and ranking.is_sure(hits)) or hit.is_idle or sentence in self.moves:
            return
        said = replace(hit.said, mail=sentence)
        filled = filling.fill(hit.intent, said) or hit.filled
        has_argument = len(filled.unused) < len(said.unused)
        if filled.command.verbatim:
            has_argument = bool(speech.split(sentence)[0]) and not hit.is_talk
        is_leak = filled.command is press.say and speech.PRIVATE.search(sentence)
        if filled.command is orders.preview:
            heard.lines.append("preview")
        elif filled.missing or is_leak or not (filled.is_allowed and filled.command.changes):
            return
        elif has_argument and ranking.is_very_sure(hits) and ranking.is_asked_for(hit):
            heard.lines.append(filled.text)
            heard.taken.add(sentence)
        else:
            heard.notices.append(Offer([filled.text]))

    def _amends(self, hits: list[Hit]) -> bool:
        """Take the mail for what the last one lacked or had wrong, unless it is a new request."""
        letter, said = self.asker.answered(), self.said(self.mail)
        line, slot = "\n".join(self.asker.waiting), ""
        if missing := letter.first(Missing) if letter else None:
            line, slot = missing.line, missing.slot
        is_question = not slot and ranking.asks_outright(said.text)
        filled = filling.refill(line, said, slot) if line and not is_question else None
        if not filled or slot in filled.missing:
            return False
        if filled.command.verbatim and not slot and not _READDRESSING.match(self.mail):
            return False  # "don't tell Cy" must never send the waiting words to Cy
        other = hits[0].filled if ranking.is_very_sure(hits) and len(said.words) > 3 else None
        if other and other.command is not filled.command and slot != "TEXT":
            is_an_option = "CHANGES" in hits[0].intent.name and "=" in filled.text
            if not is_an_option:
                return False
        self._proposer.propose(filled)
        self.heard.is_amendment = True
        return True

    def _alone(self, ranked: list[list[Hit]]) -> None:
        """Act on the likeliest reading of a mail that has no orders."""
        heard, proposer = self.heard, self._proposer
        if heard.notices:
            ranked = [hits for hits in ranked if _goes_with_answers(hits)]
        hits = [one for one in ranked[0] if one.is_likely] if ranked else []
        is_sure, name = ranking.is_sure(hits), hits[0].intent.name if hits else ""
        if name == "thanks" and is_sure and len(self.mail) < LONGEST / 2:
            heard.notices.append(Thanked())
        elif name == "greeting" and is_sure:
            return
        elif not hits or not self._is_enough(hits):
            if not (heard.notices or self.is_wary):
                proposer.give_up()
            proposer.offer([] if self.is_wary else hits[:MOST_OFFERED])
        elif hits[0].intent.is_question:
            close = [
                x for x in hits[:2] if x.intent.is_question and hits[0].score - x.score < CLOSE
            ]
            for hit in close:
                queries.add(heard, hit, is_sure)
            heard.unmatched = [] if is_sure else [hits[0].said.text]
            proposer.offer([] if is_sure else [x for x in hits[:MOST_OFFERED] if x not in close])
        else:
            proposer.request(hits[0])
            heard.lines += self._further_requests(hits[0], ranked[1:]) if heard.lines else []
            is_private = hits[0].filled and hits[0].filled.command.verbatim
            heard.unmatched = [] if is_sure or is_private else [hits[0].said.text]
            if not (heard.lines and ranking.is_very_sure(hits) and len(ranked) == 1):
                proposer.offer([] if is_sure else hits[1:MOST_OFFERED])

    def _is_enough(self, hits: list[Hit]) -> bool:
        """Return whether the best hit is to be acted on, and not only offered."""
        hit, is_sure = hits[0], ranking.is_sure(hits)
        if self.is_wary and not ranking.is_question(self.mail):
            return is_sure and not hit.is_idle
        if not hit.filled or (ranking.is_how_to(hit.said.text) and not hit.is_talk):
            return hit.intent.kind != CHAT
        if hit.filled.command is press.to_master and len(self.mail.split()) < FEWEST_FOR_MASTER:
            return ranking.is_sure(hits, cover=0.9, lead=3)
        if is_sure or not hit.filled.command.changes:
            return True
        # The mere proposal of `cancel` stops a plan.
        is_grave = hit.filled.command in (orders.cancel, members.erase, members.ban, members.block)
        is_aside = english.puts_off(self.mail) or ranking.is_yes_or_no(hit.said.text)
        return not (is_grave or self._proposer.takes_yes or (is_aside and not hit.is_talk))

    def _further_requests(self, first: Hit, ranked: list[list[Hit]]) -> list[str]:
        """Return what other sentences clearly ask for too."""
        if not first.filled or first.filled.command.verbatim:
            return []
        found = {}
        for hit in (hits[0] for hits in ranked if ranking.is_very_sure(hits)):
            if (filled := hit.filled) and filled.is_allowed and hit.said.text != self.mail:
                is_new = filled.command is not first.filled.command and not filled.command.verbatim
                if is_new and not filled.missing and filled.text not in first.filled.text:
                    found[filled.command] = filled.text
        return list(found.values())

    def _courtesy(self) -> None:
        """Offer a good wish for the other players to the table, and take thanks as thanks."""
        said = self.said(self.mail)
        has_name = any(one.kind == "MEMBER" for one in said.words[:-1])
        is_wish = courtesy.is_wish(courtesy.without_greeting(self.mail))
        if is_wish and (has_name or _TO_ALL.search(self.mail)) and self.asker.may_use(press.say):
            self._proposer.talk(said)
        elif _THANKS.search(self.mail) or (is_wish and self.asker.person):
            self.heard.notices.append(Thanked())


def _best_first(hits: list[Hit]) -> tuple[bool, bool, float]:
    return hits[0].is_idle, hits[0].cover < 0.5, -hits[0].score


def _goes_with_answers(hits: list[Hit]) -> bool:
    """Return whether it is more than what leads up to a question."""
    hit = hits[0]
    if hit.intent.is_question:
        return ranking.is_question(hit.said.text)
    if hit.is_talk and not ranking.is_very_sure(hits):
        return False
    is_whole = hit.filled and not hit.filled.missing and hit.filled.command.changes
    return bool(is_whole and ranking.is_sure(hits) and not hit.is_idle)
