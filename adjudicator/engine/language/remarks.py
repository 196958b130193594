"""Scores a remark by its words, as a spam filter does: is it only chat, or is it about the move?

`remarks.tsv` has two scores for each sign: one for that the orders do not stand as they are, and
one for that they are changed. They are hundredths of log odds, and a sentence's are added up. A
sign that is not listed counts for nothing. A score never makes a move final, nor adds to it.
`python -m tests.phrasings.learn` works the table out from labelled examples.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple, Self

from adjudicator.engine.language import courtesy, english, signs
from adjudicator.engine.language.classify import Classifier
from adjudicator.engine.language.clause import Clause, Kind, Sentence, pieces_of
from adjudicator.engine.language.interpreter import KEYWORD, Interpreter
from adjudicator.engine.language.passages import Line, Passage

STEM = 5  # letters
# Limits for the score that a remark bears on the move
CHAT = -280  # under this, it is chat, though a rule has found a slight doubt
NO_CHAT = -75  # from this on, it is no chat, though no rule has found anything in it
IDLE = -50  # under this, it stops no proposal
# Limits for the score that it changes the move
NO_CHANGE = -100  # under this, a slight doubt stops no proposal
CHANGE = 200  # from this on, the orders are not proposed as they stand
TALK = 2  # unknown words, from which a clause with a piece in it may be chat

PLAIN = frozenset((Kind.COURTESY, Kind.ORDER, Kind.LOOSE, Kind.PUT_OFF))
_GRAVE = frozenset((Kind.CONDITION, Kind.WITHHELD, Kind.RETRACTION, Kind.CORRECTION))
_SLIGHT = frozenset((Kind.NAME, Kind.CHAT, Kind.REMARK, Kind.HESITATION, Kind.ASIDE, Kind.GUESS))

# Each list of `signs` is a sign too, under its name. After a change there, make the table anew.
_LISTS = {name: one for name, one in vars(signs).items() if isinstance(one, re.Pattern)}
_WORD = re.compile(r"<order>|<polite>|\$?[^\W_]+(?:'[a-z]+)?|[^\w\s.'\"]")


class Score(NamedTuple):
    bears: int
    changes: int


@cache
def _table() -> dict[str, Score]:
    return rows_of(files(__package__).joinpath("remarks.tsv").read_text(encoding="utf-8"))


def rows_of(text: str) -> dict[str, Score]:
    rows = (line.split("\t") for line in text.splitlines())
    return {sign: Score(int(bears), int(changes)) for sign, bears, changes in rows}


def score(given: Collection[str]) -> Score:
    found = [row for sign in given if (row := _table().get(sign))]
    return Score(sum(row.bears for row in found), sum(row.changes for row in found))


def is_scored(sentence: Sentence) -> bool:
    return bool(sentence.text) and any(one.kind not in PLAIN for one in sentence.clauses)


@dataclass(frozen=True)
class Remarks:
    """The remarks of one mail. `named` are the pieces in its orders, and None without orders."""

    interpreter: Interpreter | None
    others: Collection[str]
    named: Collection[str] | None

    @classmethod
    def beside(cls, lines: Sequence[Line], text: Sequence[Passage], words: Classifier) -> Self:
        proper = [str(order) for line in lines for order in line.orders]
        clauses = (one for passage in text for each in passage.sentences for one in each.clauses)
        spoken = [
            one
            for clause in clauses
            if clause.kind in (Kind.ORDER, Kind.LOOSE)
            for one in clause.tokens
        ]
        pieces = pieces_of([*words.tokens(" , ".join(proper)), *spoken])
        named = pieces | {piece.rstrip("0123456789") for piece in pieces}
        return cls(words.interpreter, words.others, named if proper or spoken else None)

    def weighed(self, sentence: Sentence) -> list[Clause]:
        """Return the sentence's clauses, with their kinds as its score bears them out."""
        remarks = [one for one in sentence.clauses if one.kind not in PLAIN]
        if self.named is None or not is_scored(sentence):
            return list(sentence.clauses)
        found = score(self.signs_in(sentence))
        is_chat = found.bears < CHAT and all(map(self._may_be_chat, remarks))

        def weighed(one: Clause) -> Clause:
            if one.kind is Kind.NAME or (one.kind is Kind.CHAT and found.bears < NO_CHAT):
                return one
            if is_chat or one.kind is Kind.CHAT:
                one = Clause(Kind.CHAT if is_chat else Kind.REMARK, one.text)
            if found.changes >= CHANGE:
                return one._replace(seems="a change")
            if one.kind in _GRAVE:
                is_idle = found.bears < IDLE and not (sentence.place == "into" or self._new_in(one))
            else:
                is_idle = found.bears < IDLE or found.changes < NO_CHANGE
            return one._replace(seems="idle") if is_idle else one

        return [one if one.kind in PLAIN else weighed(one) for one in sentence.clauses]

    def _may_be_chat(self, clause: Clause) -> bool:
        """Chat may name a chain or a country, but no other tile or card than the orders do."""
        is_talk = clause.kind is not Kind.GUESS or clause.unknown >= TALK
        is_talk &= not signs.QUESTION.search(clause.text.lower())
        return clause.kind in _SLIGHT and is_talk and all(map(str.isalpha, self._new_in(clause)))

    def _new_in(self, clause: Clause) -> set[str]:
        return pieces_of(clause.tokens).difference(self.named or ())

    def signs_in(self, sentence: Sentence) -> set[str]:
        text = sentence.text.lower()
        for clause in sentence.clauses:
            if clause.kind is Kind.ORDER:
                text = text.replace(clause.text.lower(), " <order> ", 1)
        text = courtesy.COURTESY.sub(" <polite> ", text)
        words = [self._in_general(word) for word in _WORD.findall(text)]
        kinds = (clause.kind.name for clause in sentence.clauses)
        lists = (name for name, pattern in _LISTS.items() if pattern.search(text))
        general = ("", sentence.place, *kinds, *lists, f"{len(words).bit_length()} long")
        return {*(f"%{one}" for one in general), *self._of_words(words, sentence.place)}

    def _in_general(self, word: str) -> str:
        """Players, numbers and pieces count by their kind, so the table suits any game."""
        token = self.interpreter.meaning_of(word) if self.interpreter else None
        if word.removesuffix("'s") in self.others:
            return "<player>"
        if word[0] == "$":
            return "<money>"
        if word.isdecimal() or (word in english.NUMBERS and word != "one"):
            return "<few>" if len(english.NUMBERS.get(word, word)) == 1 else "<many>"
        if token and token.is_piece and not token.word.isdecimal():
            return "<named>" if token.word in (self.named or ()) else "<piece>"
        return word.replace("'", "")

    def _of_words(self, words: list[str], place: str) -> Iterator[str]:
        yield from (f"{one} {other}" for one, other in pairwise(["^", *words, "$"]))
        for word in words:
            yield word
            yield f"@{place} {word}"
            if len(word) >= STEM and word.isalpha():
                yield f"{word[:STEM]}-"
            token = self.interpreter.meaning_of(word) if self.interpreter else None
            if token and token.kind == KEYWORD:
                yield f"={token.word}"
