"""Turns a request into the lines to propose, and sees that no words reach the wrong readers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from adjudicator.engine.language import english
from adjudicator.judge.asking import queries, ranking, slots, speech
from adjudicator.judge.asking.asker import Asker
from adjudicator.judge.asking.filling import Filled
from adjudicator.judge.asking.heard import Heard
from adjudicator.judge.asking.ranking import Hit
from adjudicator.judge.asking.slots import Sentence
from adjudicator.judge.commands import members, press
from adjudicator.notices import MASTER, News
from adjudicator.notices.asking import HowTo, Missing, Offer, Thanked


@dataclass
class Proposer:
    """Adds lines and offers to what is `heard`. `mail` is all the free text."""

    asker: Asker
    mail: str
    heard: Heard

    def request(self, hit: Hit) -> None:
        filled, heard = hit.filled, self.heard
        assert filled
        has_argument = any(one.kind for one in hit.said.words) and not filled.missing
        asks_how = ranking.is_how_to(hit.said.text) and not (has_argument or hit.is_talk)
        if asks_how and filled.command.changes:
            heard.notices.append(HowTo(filled.command.described))
        elif not filled.is_allowed and filled.command.verbatim:
            self.give_up()
        elif not filled.is_allowed and filled.command.who and self.asker.has_master:
            heard.notes.append("Only a game master can do that.")
            heard.lines.append(self._for_master)
        elif filled.command is press.say and speech.EXCLUDING.search(self.mail):
            heard.notices.append(HowTo(press.press.described))
        elif filled.command is press.say and hit.is_talk:
            self.talk(hit.said)
        elif filled.command is press.say and speech.PRIVATE.search(self.mail):
            heard.lines.append(self._in_private(hit.said, []))
        else:
            self.propose(filled)

    def propose(self, filled: Filled) -> None:
        """Add the command, or the question for what it lacks."""
        text, missing, command = filled.text, filled.missing, filled.command
        if command.at_table and not text.startswith("game "):
            named = next((one.value for one in filled.unused if one.kind == "TABLE"), None)
            is_elsewhere = any(one.kind in ("LEAGUE", "NAME") for one in filled.unused)
            is_masters = command.who and command.changes and filled.is_allowed
            if named and (named != self.asker.table or command.who):
                text = f"game {named}\n{text}"
            elif is_masters and (is_elsewhere or not self.asker.table):
                text, missing = f"game TABLE\n{text}", ["TABLE", *missing]
        if text.startswith("game ") and "TABLE" not in missing:
            self.heard.table = text.split()[1]
        if missing:
            self.heard.notices.append(Missing(slots.question(missing[0]), text, missing[0]))
        else:
            self.heard.lines.append(text)

    def talk(self, said: Sentence) -> None:
        """Pass talk to the table, unless it sounds private or answers a private message."""
        letter = self.asker.answered()
        writers = [one.writer for one in letter.all(News) if one.writer] if letter else []
        line = f"say: {self.mail}"
        if writers or speech.PRIVATE.search(self.mail):
            line = self._in_private(said, writers)
        if self.takes_yes:
            self.heard.notices += [Thanked(), Offer([line])]
        else:
            self.heard.lines.append(line)

    def give_up(self) -> None:
        """Have the refusal propose to pass the mail on, where a yes can mean nothing else."""
        if self.asker.has_master and not self.takes_yes:
            self.heard.for_master = self._for_master

    def offer(self, hits: Sequence[Hit]) -> None:
        """Offer those other readings, and the way to a person."""
        unfit = [
            press.to_master,
            members.erase,
            *([press.say] if speech.PRIVATE.search(self.mail) else []),
        ]
        hits = [one for one in hits if one.cover > 0.5]
        replies = [queries.example_for(one) for one in hits if one.intent.is_question]
        for filled in (one.filled for one in hits if one.filled and one.filled.is_allowed):
            lacks_table = filled.command.at_table and not self.asker.table
            if not (filled.missing or lacks_table or filled.command in unfit):
                replies.append(filled.text)
        has_master = self.asker.has_master and self._for_master not in self.heard.lines
        if replies or has_master:
            self.heard.notices.append(Offer(replies, self.mail if has_master else ""))

    @property
    def takes_yes(self) -> bool:
        """Whether a proposal or a ballot is open, which idle words must not push aside."""
        position, seat = self.asker.position, self.asker.seat
        if position and seat is not None and seat in position.awaited:
            own = {one.decision for one in position.prompts if one.seat == seat}
            if any(one.answers in own for one in position.game.grammar.parse("yes")):
                return True
        return bool(self.asker.waiting)

    @property
    def _for_master(self) -> str:
        return press.answer_to(MASTER, self.mail)

    def _in_private(self, said: Sentence, writers: Sequence[str]) -> str:
        """Return press for the player who wrote or is named, or else the line for the master."""
        players = self.asker.position.setup.players if self.asker.position else ()
        named = (x.value for x in said.unused if x.kind == "MEMBER" and x.value in players)
        readers = writers if english.NEGATION.search(self.mail) else chain(writers, named)
        return press.answer_to(next(iter(readers), MASTER), self.mail)
