"""Decides what to do about the sentences of a mail that are neither orders nor commands.

A sure question is answered. A request becomes a command, which the caller must only propose.
Whatever is left is offered to the master.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from adjudicator.engine.language import courtesy
from adjudicator.judge.asking import filling, ranking, slots, speech
from adjudicator.judge.asking.asker import Asker
from adjudicator.judge.asking.examples import ASK, CHAT
from adjudicator.judge.asking.filling import Filled
from adjudicator.judge.asking.pieces import Finder, Word
from adjudicator.judge.asking.ranking import Hit
from adjudicator.judge.asking.slots import Said
from adjudicator.judge.commands import orders, press
from adjudicator.notices import News, Notice
from adjudicator.notices.asking import HowTo, Missing, Offer, Query, Response, Thanked

LONGEST, MOST_SENTENCES, MOST_ANSWERS, MOST_OFFERED = 300, 8, 4, 3
FEWEST_FOR_MASTER = 6  # words, in a mail that is only likely to be for a person

_YES_OR_NO = re.compile(
    r"(?i)\W*(?:is|are|am|does|do i|did|was|has|would (?!you)|will (?!you)|if)\b.*\?"
)
_TO_ALL = re.compile(
    r"(?i)\b(?:luck|played|congrat\w*|gg|glhf|(?:good|great) game|happy|merry|every\w+)\b"
)
_THANKS = re.compile(r"(?i)\b(?:thank|thx|cheers|ta\b)")
_REFERS_BACK = re.compile(r"(?i)\b(?:it|that|this|they|them|those|he|she|him|her|his|there)\b")


@dataclass
class Heard:
    """`taken` are the sentences that are dealt with, and `lines` the commands that they ask for."""

    taken: set[str] = field(default_factory=set)
    lines: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] | None = None
    """What a club could add examples for. It is None if the reader's own account holds."""
    for_master: str = ""
    """The command that passes on a mail which was not understood. Its refusal proposes that."""
    table: str | None = None
    """The table that the sentences name."""
    is_amendment: bool = False
    """Whether the lines are those of the last mail, with a part changed or added."""


def said_of(sentence: str, mail: str, asker: Asker, finder: Finder) -> Said:
    text = courtesy.GREETING.sub("", sentence[:LONGEST]).strip(" ,") or sentence[:LONGEST]
    words = finder.words(text)
    others = finder.words(mail[: 3 * LONGEST].replace(sentence, " ")) if mail != sentence else []
    return Said(text, words, mail, asker, finder, [one for one in (*words, *others) if one.kind])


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
        finder = self.asker.finder(self.mail)
        whole = said_of(self.mail, self.mail, self.asker, finder)
        asked_first = sorted(sentences, key=lambda one: "?" not in one)[:MOST_SENTENCES]
        ranked = {
            one: ranking.rank(said_of(one, self.mail, self.asker, finder))
            for one in sentences
            if one in asked_first
        }
        for sentence, hits in ranked.items():
            if self._is_clear_question(sentence, hits):
                self._answer(hits[0])
                self.heard.taken.add(sentence)
        rest = {one: hits for one, hits in ranked.items() if one not in self.heard.taken and hits}
        if self.has_orders or not self._are_no_moves(rest):
            return self._beside_orders(rest)
        if len(ranked) > 1 and not self.heard.notices:
            rest[self.mail] = ranking.rank(whole)
        found = sorted(
            filter(None, rest.values()), key=lambda one: (_is_idle(one[0]), -one[0].score)
        )
        if self.heard.notices or not self._amends(whole, found):
            if sentences:
                self._alone(found)
            else:
                self._courtesy(whole)
        if self.heard.lines or any(isinstance(one, Response) for one in self.heard.notices):
            self.heard.taken.update(sentences)
            self.heard.unmatched = self.heard.unmatched or []
        return None

    def _amends(self, said: Said, ranked: list[list[Hit]]) -> bool:
        """Take the mail for what the last one lacked or had wrong, unless it is a new request."""
        letter = self.asker.answered()
        missing = letter.first(Missing) if letter else None
        line, slot = (
            (missing.line, missing.slot) if missing else ("\n".join(self.asker.waiting), "")
        )
        filled = filling.refill(line, said, slot) if line else None
        if not filled or slot in filled.missing:
            return False
        best = ranked[0][0] if ranked and ranking.is_sure(ranked[0]) else None
        if best and best.filled and best.filled.command is not filled.command and slot != "TEXT":
            is_own = best.filled.command.word in ("set", "league", "extend") and "=" in filled.text
            if ranking.is_very_sure(ranked[0]) and len(said.words) > 3 and not is_own:
                return False
        self._propose(filled)
        self.heard.is_amendment = True
        return True

    # Questions

    def _is_clear_question(self, sentence: str, hits: list[Hit]) -> bool:
        if not (ranking.is_sure(hits) and hits[0].intent.is_question):
            return False
        if sentence in self.moves and not ranking.is_question(sentence):
            return len(hits[0].said.words) > 1 and ranking.is_very_sure(hits)
        is_short = len(hits[0].said.words) < 5 or sentence == self.mail
        is_asked = ranking.is_question(sentence) or (is_short and not self.has_orders)
        return is_asked or (ranking.is_very_sure(hits) and not self.has_orders)

    def _answer(self, hit: Hit, is_sure: bool = True) -> None:
        said, intent, asker = hit.said, hit.intent, self.asker
        own = [one for one in said.words if one.kind]
        kinds = {one.kind for one in own} if _REFERS_BACK.search(said.text) else None
        pieces = dict[str, list[str]]()
        for one in own + [
            one for one in said.unused if kinds is not None and one.kind not in kinds
        ]:
            if one.value not in pieces.setdefault(one.kind, []):
                pieces[one.kind].append(one.value)
        words = [one for one in said.words if one.kind or said.finder.term(one)]
        counts = {b.value: int(a.value) for a, b in pairwise(words) if _is_count(a, b)}
        self.heard.table = self.heard.table or next(iter(pieces.get("TABLE", ())), None)
        file = "answers" if intent.kind == ASK else "glossary"
        games: Sequence[str | None] = pieces.get("GAME") or [asker.game]
        if intent.games and (games[0] or intent.kind != ASK):
            games = intent.games
        example = "" if is_sure else _example(hit)
        plain = [one.value for one in said.words if not one.kind]
        for game in games:
            query = Query(
                *(intent.name, file, asker.now, game, pieces, counts, plain),
                *(bool(said.words[-1].kind), example, asker.person),
            )
            asked = [(one.topic, one.game, one.pieces) for one in self._queries]
            if (intent.name, game, pieces) not in asked and len(asked) < MOST_ANSWERS:
                self.heard.notices.append(query)

    @property
    def _queries(self) -> list[Query]:
        return [one for one in self.heard.notices if isinstance(one, Query)]

    # Requests

    def _are_no_moves(self, rest: dict[str, list[Hit]]) -> bool:
        """Return whether orders were only read out of the like of 'Remind me to buy Tower'."""
        for sentence in (one for one in self.moves if one not in self.heard.taken):
            hits = rest.get(sentence, [])
            is_request = ranking.is_sure(hits) and hits[0].filled and not _is_idle(hits[0])
            is_question = hits and hits[0].intent.is_question and _asks_outright(sentence)
            leads_up = self._queries and hits and hits[0].intent.name != "move"
            if not (is_request or is_question or leads_up):
                return False
        return True

    def _beside_orders(self, rest: dict[str, list[Hit]]) -> None:
        """Take only what is beyond doubt, since most words beside a move are chat."""
        for sentence, hits in rest.items():
            hit, filled = hits[0], hits[0].filled
            if _asks_outright(sentence) and hit.intent.is_question and hit.is_likely:
                self._answer(hit, is_sure=False)
                self.heard.taken.add(sentence)
            elif filled and ranking.is_sure(hits) and sentence not in self.moves:
                said = replace(hit.said, mail=sentence)
                filled = filling.fill(hit.intent, said) or filled
                has_argument = len(filled.unused) < len(said.unused)
                if filled.command.verbatim:
                    has_argument = bool(speech.split(sentence)[0]) and "TEXT" in hit.intent.name
                    has_argument = has_argument and not (
                        filled.command is press.say and speech.PRIVATE.search(sentence)
                    )
                if filled.command is orders.preview:
                    self.heard.lines.append("preview")
                elif filled.missing or not filled.is_allowed or _is_idle(hit):
                    continue
                elif has_argument and ranking.is_very_sure(hits):
                    self.heard.lines.append(filled.text)
                    self.heard.taken.add(sentence)
                elif filled.command.changes:
                    self.heard.notices.append(Offer([filled.text]))

    def _alone(self, ranked: list[list[Hit]]) -> None:
        heard = self.heard
        if heard.notices:
            ranked = [hits for hits in ranked if _goes_with_answers(hits)]
        hits = [one for one in ranked[0] if one.is_likely] if ranked else []
        is_sure = ranking.is_sure(hits)
        if hits and self.is_wary and not ranking.is_question(self.mail):
            hits = hits if is_sure and not _is_idle(hits[0]) else []
        if hits and hits[0].intent.name == "thanks":
            if is_sure and len(self.mail) < LONGEST / 2:
                return heard.notices.append(Thanked())
            hits = []
        if hits and self._is_too_doubtful(hits):
            self._give_up()
            return self._offer(hits[:MOST_OFFERED])
        if hits and hits[0].intent.is_question:
            self._answer(hits[0], is_sure)
        elif hits and hits[0].filled:
            self._request(hits[0])
            for more in ranked[1:]:
                self._second_request(hits[0], more)
        elif not heard.notices:
            if hits and hits[0].intent.name == "greeting" and len(self.mail) < 40:
                return None
            self._give_up()
        if hits and not is_sure and (heard.lines or heard.notices):
            heard.unmatched = [] if heard.lines[:1] == [self._for_master()] else [hits[0].said.text]
        if is_sure and heard.lines and len(self.mail) < LONGEST / 3:
            return None
        return self._offer([] if is_sure else hits[1:MOST_OFFERED])

    def _is_too_doubtful(self, hits: list[Hit]) -> bool:
        """Return whether a request is only to be offered, and not proposed."""
        command = hits[0].filled.command if hits[0].filled else None
        if command is press.to_master and len(self.mail.split()) < FEWEST_FOR_MASTER:
            return not ranking.is_sure(hits, cover=0.9, lead=3)
        return bool(command and command.changes and self._takes_yes and not ranking.is_sure(hits))

    def _courtesy(self, said: Said) -> None:
        """Offer a good wish for the other players to the table, and take thanks as thanks."""
        is_for_others = any(one.kind == "MEMBER" for one in said.words[:-1]) or _TO_ALL.search(
            self.mail
        )
        if is_for_others and self.asker.may_use(press.say):
            self._talk(said)
        elif _THANKS.search(self.mail) or (
            self.asker.person and courtesy.is_wish(courtesy.GREETING.sub("", self.mail))
        ):
            self.heard.notices.append(Thanked())

    def _give_up(self) -> None:
        """Have the refusal propose to pass the mail on, where a yes can mean nothing else."""
        if self.asker.has_master and not (self.is_wary or self._takes_yes):
            self.heard.for_master = self._for_master()

    @property
    def _takes_yes(self) -> bool:
        """Whether a proposal or a ballot is open, which idle words must not push aside."""
        position, seat = self.asker.position, self.asker.seat
        if position and seat is not None and seat in position.awaited:
            yes = position.game.grammar.parse("yes")
            own = (one.decision for one in position.prompts if one.seat == seat)
            if {one.answers for one in yes}.intersection(own):
                return True
        return bool(self.asker.waiting)

    def _talk(self, said: Said) -> None:
        line = self._in_private(said, is_talk=True) or f"say: {self.mail}"
        if self._takes_yes:
            self.heard.notices += [Thanked(), Offer([line])]
        else:
            self.heard.lines.append(line)

    def _request(self, hit: Hit) -> None:
        filled, heard, asker = hit.filled, self.heard, self.asker
        assert filled
        has_argument = any(one.kind for one in hit.said.words) and not filled.missing
        is_talk = "MAIL" in hit.intent.name
        if (
            ranking.is_how_to(hit.said.text)
            and filled.command.changes
            and not (has_argument or is_talk)
        ):
            heard.notices.append(HowTo(filled.command.described))
        elif not filled.is_allowed and filled.command.who and asker.has_master:
            heard.notes.append("Only a game master can do that.")
            heard.lines.append(self._for_master())
        elif not filled.is_allowed and filled.command.verbatim:
            self._give_up()
        elif filled.command is press.to_master and not asker.has_master:
            return
        elif filled.command is press.say and is_talk:
            self._talk(hit.said)
        elif filled.command is press.say and (line := self._in_private(hit.said, is_talk)):
            heard.lines.append(line)
        else:
            self._propose(filled)

    def _propose(self, filled: Filled) -> None:
        """Add the command, or the question for what it lacks."""
        text, missing = filled.text, filled.missing
        if filled.command.at_table and not text.startswith("game "):
            named = next((one.value for one in filled.unused if one.kind == "TABLE"), None)
            if named and (named != self.asker.table or filled.command.who):
                text = f"game {named}\n{text}"
            elif (
                any(one.kind in ("LEAGUE", "NAME") for one in filled.unused) or not self.asker.table
            ):
                is_theirs = filled.command.who and filled.command.changes
                if is_theirs and filled.is_allowed:
                    text, missing = f"game TABLE\n{text}", ["TABLE", *missing]
        if text.startswith("game ") and "TABLE" not in missing:
            self.heard.table = text.split()[1]
        if missing:
            self.heard.notices.append(Missing(slots.question(missing[0]), text, missing[0]))
        else:
            self.heard.lines.append(text)

    def _second_request(self, first: Hit, hits: list[Hit]) -> None:
        hit, filled = hits[0], hits[0].filled
        if not (filled and first.filled and self.heard.lines and ranking.is_very_sure(hits)):
            return
        is_other = all(filled.text.split()[:2] != one.split()[:2] for one in self.heard.lines)
        is_plain = not (filled.command.verbatim or first.filled.command.verbatim or filled.missing)
        is_apart = self.mail not in (hit.said.text, first.said.text)
        is_new = filled.text not in "\n".join(self.heard.lines)
        if (
            is_other
            and is_plain
            and is_apart
            and is_new
            and filled.is_allowed
            and ranking.is_sure(hits)
        ):
            self.heard.lines.append(filled.text)

    def _in_private(self, said: Said, is_talk: bool) -> str | None:
        """Return what stands in the place of public talk, if the words may be meant for one."""
        letter = self.asker.answered() if is_talk else None
        news = letter.all(News) if letter else []
        writers = [one.text.partition(" writes ")[0] for one in news if " writes " in one.text]
        if not (writers or speech.PRIVATE.search(self.mail)):
            return None
        players = self.asker.position.setup.players if self.asker.position else ()
        named = [one.value for one in said.unused if one.kind == "MEMBER"]
        reader = next((one for one in (*writers, *named) if one in players), None)
        return f"press to {reader}\n{self.mail}\nendpress" if reader else self._for_master()

    def _for_master(self) -> str:
        return f"write to master: {self.mail}"

    def _offer(self, hits: Sequence[Hit]) -> None:
        is_private = speech.PRIVATE.search(self.mail)
        replies = [_example(one) for one in hits if one.intent.is_question]
        for filled in (one.filled for one in hits if one.filled and one.filled.is_allowed):
            is_talk = filled.command in (press.to_master, press.say if is_private else None)
            replies += [] if filled.missing or is_talk else [filled.text]
        if replies or (self.asker.has_master and self._for_master() not in self.heard.lines):
            self.heard.notices.append(Offer(replies, self.mail if self.asker.has_master else ""))


def _asks_outright(sentence: str) -> bool:
    """Return whether it is a question that cannot be a polite way to give an order."""
    return bool(ranking.WH_QUESTION.match(sentence) or _YES_OR_NO.match(sentence))


def _is_count(number: Word, piece: Word) -> bool:
    return number.kind == "NUMBER" and piece.is_of_game


def _is_idle(hit: Hit) -> bool:
    """Return whether it is chat, which gives way to any likely request in the same mail."""
    is_talk = hit.filled and hit.filled.command is press.say and "MAIL" in hit.intent.name
    return bool(is_talk or hit.intent.kind == CHAT or not hit.is_likely)


def _goes_with_answers(hits: list[Hit]) -> bool:
    """Return whether it is more than what leads up to a question."""
    hit = hits[0]
    if hit.intent.is_question:
        return ranking.is_question(hit.said.text) and hit.said.text != hit.said.mail
    is_whole = hit.filled and not hit.filled.missing and hit.filled.command.changes
    return bool(is_whole and ranking.is_sure(hits) and not _is_idle(hit))


def _example(hit: Hit) -> str:
    """Return the first example of the intent for which the sentence has the pieces."""
    for example in hit.intent.examples:
        said = replace(hit.said, unused=[*hit.said.unused])
        text = re.sub(r"[A-Z]{4,}", lambda found, s=said: s.take(found[0]) or "\0", example)  # type: ignore[misc]
        if "\0" not in text:
            return text[0].upper() + text[1:]
    return re.sub(r"[A-Z]{4,}", lambda found: f"a {found[0].lower()}", hit.intent.examples[0])
