"""Cuts a line of free text into sentences and clauses, and reads them in each other's light."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from adjudicator.engine.language import courtesy, english, signs
from adjudicator.engine.language.classify import MOST_ADDED, Classifier
from adjudicator.engine.language.clause import (
    ORDERS,
    Clause,
    Kind,
    Sentence,
    is_order,
    known,
    meant,
    pieces_of,
)
from adjudicator.engine.language.interpreter import KEYWORD, LINK, Token

CHAT = 4  # words, from which a sentence can be chat without a word of small talk

_CLAUSE_END = re.compile(
    r",(?![0-9]{3}| [0-9](?:,| and [0-9]))|[;:()\[\]|\u2026\u2013\u2014]|\.\.+| -+ "
)
_SORRY = re.compile(r"(?i)\b(?:sorry|soz)\b(?! no\b)[ ,]*|(?<=\w )\*(?=\w)")
_CLAUSE = re.compile(rf"(.+?)({_CLAUSE_END.pattern}|$)")


@dataclass
class LineReader(Classifier):
    """Reads the lines of one mail from the top."""

    is_below_order: bool = False

    def of_line(self, line: str, leads_in: bool) -> Iterator[Sentence]:
        """A line `leads_in` if an order stands under it, which may finish its sentence."""
        is_starred = self.is_below_order and re.fullmatch(r"\* ?\w[^*]*|[^*]*\w\*", line)
        sentences = english.SENTENCE_END.split(line)
        for at, text in enumerate(sentences, 1):
            is_open = leads_in and at == len(sentences) and bool(signs.OPEN_END.search(text))
            clauses = [Clause(Kind.CORRECTION, line)] if is_starred and at == 1 else []
            clauses += self._of_sentence(text, is_open)
            runs_on = is_open and (not self.is_below_order or signs.DANGLING.search(text))
            yield Sentence(
                text, clauses, "into" if runs_on else "below" if self.is_below_order else "above"
            )
            self.is_below_order |= any(clause.kind in ORDERS for clause in clauses)

    # Sentences

    def _of_sentence(self, sentence: str, is_open: bool) -> list[Clause]:
        text = courtesy.without(sentence.lower())
        if signs.NOT_FOR_HERE.search(text):
            return [Clause(Kind.WITHHELD, sentence)]
        if (
            self.interpreter
            and signs.PUTS_OFF.search(text)
            and (put_off := self._put_off(sentence))
        ):
            return put_off
        if signs.TRIAL.search(text):
            return [Clause(Kind.TRIAL, sentence), *self._guessed(signs.TRIAL.sub(" ", text))]
        if request := signs.REQUEST.match(courtesy.GREETING.sub("", sentence.lower())):
            asked = list(self._split(text.replace(request[1], " ", 1).rstrip("? ")))
            if {clause.kind for clause in asked} - {Kind.COURTESY} == {Kind.ORDER}:
                return asked
        if signs.QUESTION.search(text) and not self._is_small_talk(text):
            asks = signs.ASKING.search(text) or is_order(self.tokens(text))
            guessed = self._guessed(signs.ASKING.sub(" ", text)) if asks else []
            if guessed and len(pieces_of(self.tokens(text, with_typos=True))) == len(
                pieces_of([t for one in guessed for t in one.tokens])
            ):
                return [Clause(Kind.REMARK, sentence), *guessed]
            return [Clause(Kind.HESITATION, sentence, known(self.tokens(text)))]
        if signs.IF_LEGAL.search(text) and not is_order(self.tokens(text)):
            return [Clause(Kind.REMARK, sentence), *self._guessed(signs.IF_LEGAL.sub(" ", text))]
        return self._in_context(list(self._split(sentence)), sentence, is_open)

    def _put_off(self, sentence: str) -> list[Clause]:
        """Read the like of "I'll choose my shares later", which leaves out a part of the move."""
        assert self.interpreter
        parts = (
            part
            for part, words in self.interpreter.parts.items()
            if re.search(words, sentence, re.I)
        )
        part, tokens = next(parts, None), self.tokens(sentence)
        is_plain = not (any(token.is_piece for token in tokens) or signs.NEGATION.search(sentence))
        is_later = signs.TIME.search(sentence) or signs.DELAY.search(sentence)
        return (
            [Clause(Kind.PUT_OFF, sentence, [Token(part, LINK)])]
            if part and is_plain and is_later
            else []
        )

    def _is_small_talk(self, question: str) -> bool:
        """Return whether a question is put to the table, about something else than the move."""
        tokens = self.tokens(question)
        is_to_table = signs.TO_THE_TABLE.search(question) or signs.SMALL_TALK.search(question)
        is_about_move = signs.OF_THE_MOVE.search(question) or signs.REFERENCE.search(question)
        is_of_game = pieces_of(tokens) or self.gives_order(tokens)
        return bool(is_to_table) and not (is_about_move or is_of_game) and len(question.split()) > 1

    def _guessed(self, text: str) -> list[Clause]:
        clauses = (clause for clause in self._split(text) if clause.kind in ORDERS)
        clear = (
            one
            for one in clauses
            if one.unknown <= MOST_ADDED and any(t.is_piece for t in one.tokens)
        )
        return [clause._replace(kind=Kind.GUESS) for clause in clear]

    def _in_context(self, clauses: list[Clause], sentence: str, is_open: bool) -> list[Clause]:
        """Return the clauses as they bear on each other, and on the order that they may lead to."""
        kinds = [clause.kind for clause in clauses if clause.kind is not Kind.COURTESY]
        text = courtesy.without(sentence.lower()).lstrip(" (.-")
        orders = sum(kind in ORDERS for kind in kinds)
        is_advice = _CLAUSE_END.split(sentence)[0].strip().lower() in self.others
        is_unproved = not orders and not self._is_chat(sentence, text, is_open)
        result = []
        for clause, below in zip_longest(clauses, clauses[1:]):
            has_colon = f"{clause.text}:" in sentence
            leads = (below.kind in ORDERS and has_colon) if below else is_open
            kind, dangles = clause.kind, has_colon or signs.DANGLING.search(clause.text.lower())
            if kind is Kind.CONDITION:
                kind = self._kind_of_condition(clause, text, bool(orders) or is_open, len(kinds))
            if kind is Kind.ASIDE and leads and dangles:
                kind = Kind.WITHHELD
            elif kind is Kind.CHAT and leads and not self._is_preamble(clause, sentence):
                kind = Kind.WITHHELD if dangles and self.is_of_others(clause.text) else Kind.REMARK
            elif (is_unproved and (kind is Kind.CHAT or (kind is Kind.NAME and leads))) or (
                kind is Kind.CHAT and orders and self._may_go_with_order(clause.text)
            ):
                kind = Kind.REMARK
            elif kind in ORDERS and is_advice:
                kind = Kind.GUESS
            elif kind in ORDERS and Kind.CHAT in kinds and signs.BARE_ANSWER.fullmatch(clause.text):
                kind = Kind.GUESS  # 'Yes, what a week' may be no ballot
            result.append(clause._replace(kind=kind, is_among_orders=orders > 1))
        return result

    def _may_go_with_order(self, text: str) -> bool:
        """Return whether unknown words in an order's own sentence may be more of that order."""
        has_keyword = any(token.kind == KEYWORD for token in self.tokens(text))
        return bool(signs.ADDS.match(text) or signs.AMOUNT.search(text)) or (
            has_keyword
            and not (
                self.is_of_others(text)
                or signs.REASON.match(f" {text}")
                or text.lower().startswith("i")
            )
        )

    def _is_preamble(self, clause: Clause, sentence: str) -> bool:
        """Return whether chat that runs into an order is more than a label for it."""
        is_long = len(sentence.split()) > 2 * CHAT and not self.is_of_others(clause.text)
        return is_long or bool(signs.SMALL_TALK.search(sentence))

    def _is_chat(self, sentence: str, text: str, is_open: bool) -> bool:
        """Beside an order, a sentence that gives no sign of doubt must still look like chat."""
        if not (self.is_below_order or is_open):
            return True
        goes_on = signs.GOES_ON.match(sentence.lstrip(" (.-")) and not sentence.endswith(("?", "!"))
        if goes_on and len(text.split()) < 2 * CHAT:
            return False
        is_polite = len(text.split()) < len(sentence.split()) and "please" not in sentence.lower()
        if is_polite or signs.SMALL_TALK.search(text) or self.names_other(text):
            return True
        is_long = len(text.split()) >= CHAT
        return sentence.endswith("!") or (is_long and not signs.OF_THE_GAME.search(text))

    def _kind_of_condition(self, clause: Clause, text: str, has_order: bool, count: int) -> Kind:
        """Not every 'if' is about the move. `text` is its sentence, which has `count` clauses."""
        opens = signs.CONDITION.match(re.sub("^(?:but|and|only|that is|this is),? ", "", text))
        stands_alone = opens and (count == 1 or pieces_of(self.tokens(text)))
        if (
            has_order
            or stands_alone
            or signs.ONLY_IF.search(text)
            or self.gives_order(clause.tokens[:1])
        ):
            return Kind.CONDITION
        is_idle = not (opens or meant(clause.tokens) or signs.REFERENCE.search(text))
        return Kind.CHAT if is_idle and len(clause.text.split()) >= CHAT else Kind.REMARK

    def _split(self, sentence: str) -> Iterator[Clause]:
        """Yield the clauses. Where one takes back or corrects an order, that comes before them."""
        is_below = self.is_below_order
        sentence = self.interpreter.spelt_out(sentence) if self.interpreter else sentence
        sentence = _SORRY.sub(self._as_correction, sentence, count=2)
        sentence = re.sub(r"(?i)(\bor if [\w' ]{1,20}(?:gone|taken)),", r"\1", sentence)
        sentence = re.sub(r"(?i)\b(no|wait),(?= (?:no|wait)\b)", r"\1", sentence)
        sentence = re.sub(r"(?i)(?<!sorry),(?= not \w)", "", sentence) if is_below else sentence
        sentence = re.sub(r"(?i)\b([a-z]+) \((\d+)\)", _without_echo, sentence)
        sentence = re.sub(r"(?<=\w)(?:  +|\t)(?=[a-z]+ [a-z]+ ?[a-z]|<-)|<-+", " - ", sentence)
        for found in _CLAUSE.finditer(sentence):
            typed, comma = found[1].strip(), "," * (found[2] == ",")
            for clause in self._with_markers(typed, comma, is_below):
                is_below |= clause.kind in ORDERS
                yield clause

    def _as_correction(self, found: re.Match[str]) -> str:
        """Between two pieces, as in '2 Tower, sorry, Luxor', an apology or a star corrects."""
        before, after = found.string[: found.start()], found.string[found.end() :]
        new = self.tokens(_CLAUSE_END.split(after)[0])
        is_below = pieces_of(self.tokens(before)) if before.strip() else self.is_below_order
        is_apology = not before.strip() and "," not in found[0] and len(new) == 1  # Sorry France
        is_new = pieces_of(new) and is_order(new) and not (is_apology and new[0].word.isalpha())
        return ", correction: " if is_below and is_new else found[0]

    # Clauses

    def _with_markers(self, typed: str, comma: str, is_below: bool) -> Iterator[Clause]:
        text = courtesy.without(re.sub(r"^sorry no(?= \S)", "correction", typed.lower()))
        strong = signs.RETRACTION.search(text)
        marker = strong or signs.CORRECTION.search(text + comma)
        is_whole = is_order(self.tokens(text))
        if marker and is_whole and marker[0] != "no":
            marker = marker if is_below and meant(self.tokens(marker[0])) == [] else None
        if marker and not strong and self._is_idle_talk(text):
            marker = None
        if not marker or (is_whole and marker[0] == "no" and not is_below):
            yield from self._with_replacement(typed, text, is_below)
            return
        above, below = text[: marker.start()], text[marker.end() :]
        rest = signs.CORRECTION.sub(" ", signs.RETRACTION.sub(" ", below))
        if is_order(self.tokens(above)) and meant(self.tokens(rest)):
            yield from self.clauses(above, above, is_below)
            is_below = True
        else:
            rest = f"{above} {rest}"
        if is_below or strong:
            yield Clause(Kind.RETRACTION if strong else Kind.CORRECTION, typed)
        elif signs.DELAY.search(text):
            yield Clause(Kind.HESITATION, typed)
        if rest.strip():
            yield from self._with_replacement(rest.strip(), rest.strip(), is_below)

    def _is_idle_talk(self, text: str) -> bool:
        """In 'Hope I can make it on Friday', a word of correction corrects nothing."""
        tokens = self.tokens(text, with_typos=True)
        is_of_game = any(token.is_piece for token in tokens) or self.gives_order(tokens)
        return (
            not is_of_game
            and bool(signs.SMALL_TALK.search(text))
            and not signs.THE_MOVE.search(text)
        )

    def _with_replacement(self, typed: str, text: str, is_below: bool) -> Iterator[Clause]:
        """Read the like of 'Tower, not Luxor'."""
        found = signs.REPLACED.search(text) if is_below else None
        old = self.tokens(text[found.end() :]) if found else []
        if found and old and all(token.is_piece for token in old):
            yield Clause(Kind.CORRECTION, typed)
            new = known(self.tokens(text[: found.start()]))
            yield Clause(Kind.GUESS, typed, [*new, Token("not", KEYWORD), *old])
        else:
            yield from self.clauses(typed, text, is_below)


def _without_echo(found: re.Match[str]) -> str:
    """As in 'two (2) shares'."""
    return found[1] if english.NUMBERS.get(found[1].lower()) == found[2] else found[0]
