"""Says what one clause is, by the words of the game and the signs that are in it."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from adjudicator.engine.language import courtesy, english, signs
from adjudicator.engine.language.clause import (
    ORDERS,
    Clause,
    Kind,
    Tokens,
    is_order,
    known,
    meant,
    pieces_of,
)
from adjudicator.engine.language.interpreter import (
    KEYWORD,
    LINK,
    NUMBER,
    PLAYER,
    UNKNOWN,
    Interpreter,
    Token,
)

MOST_UNKNOWN = 5  # words that a guess may leave out
MOST_ADDED = 2  # unknown words after the verb of an order, which then still counts as one
SHORT = 3  # words

_NAME = re.compile(r"(?:(?:[A-Z\u00c0-\u00de](?![A-Z]{2})\w*|de|van|von|der|x)(?: |$)){1,4}")


@dataclass
class Classifier:
    """Without an `interpreter`, nothing is an order.

    `own` are the words of the writer's name, and `others` those of the other players'.
    """

    interpreter: Interpreter | None
    own: Collection[str]
    others: Collection[str]

    def tokens(self, text: str, with_typos: bool = False) -> list[Token]:
        if self.interpreter is None:
            words = re.findall(r"[^\W_]+(?:'[a-z]+)?", text.lower())
            tokens = [Token(word, UNKNOWN) for word in words if word not in english.FILLERS]
        else:
            tokens = self.interpreter.tokens(text, with_typos)
        return [one for one in tokens if one.kind != UNKNOWN or one.word not in self.own]

    def gives_order(self, tokens: Tokens) -> bool:
        return self.interpreter is not None and self.interpreter.gives_order(tokens)

    def names_other(self, text: str) -> bool:
        return any(word in self.others for word in re.findall(r"\w+", text.lower()))

    def is_of_others(self, text: str) -> bool:
        return bool(signs.THIRD_PARTY.search(text)) or self.names_other(text)

    def clauses(self, typed: str, text: str, is_below: bool) -> list[Clause]:
        """`text` is what was `typed`, without courtesy. It `is_below` an order, or is not."""
        tokens = self.tokens(text)
        if all(one.word in self.others or one.kind in (PLAYER, LINK) for one in tokens):
            return [Clause(_kind_of_small_words(text, is_below), typed)]
        if is_order(tokens) and len(tokens) == 1 and _is_addressed(typed, text, tokens[0]):
            return [Clause(Kind.ASIDE, typed, tokens)]
        if is_order(tokens):
            return [self._order(typed, text, tokens, is_below)]
        if split := self._order_and_reason(text, is_below):
            return split
        if kind := self._doubt(text, tokens, is_below):
            return [Clause(kind, typed, known(tokens))]
        if is_order(mended := self.tokens(text, with_typos=True)) and _is_likely(mended, text):
            return [Clause(Kind.GUESS, typed, mended)]
        text = self._without_other_counts(signs.NO_COUNT.sub(" ", text))
        return [self._of_game(typed, text) or self._remark(typed, text, is_below)]

    def _order(self, typed: str, text: str, tokens: Tokens, is_below: bool) -> Clause:
        denial = signs.NEGATION.search(text)
        denied = self.tokens(text[denial.start() :])[:3] if denial else []
        if pieces_of(denied) and denied[0].word in ("no", "not") and denied[1].word != "power":
            return Clause(Kind.ASIDE, typed, tokens)  # "Don't play 4F"
        is_said_of = typed.lower().startswith("sorry") or (
            is_below and signs.STATEMENT.search(text)
        )
        is_statement = is_said_of and not (self.gives_order(tokens) or tokens[0].word == "or")
        if is_below and signs.NOT_MINE.search(text):
            return Clause(Kind.ASIDE, typed, tokens)
        is_odd = signs.NOT_MINE.search(text) or signs.EXCLAIMS.match(text)
        is_guess = is_statement or is_odd or any(t.is_guess for t in tokens)
        return Clause(Kind.GUESS if is_guess else Kind.ORDER, typed, tokens)

    def _order_and_reason(self, text: str, is_below: bool) -> list[Clause]:
        """Split the like of '3 Tower while they are cheap' and 'It is cheap so 3 Tower'."""
        for found in reversed(list(signs.REASON.finditer(text))[:6]):
            before, after = text[: found.start()], text[found.end() :]
            for order, reason in ((before, after), (after, before))[: 1 + after.startswith("so ")]:
                tokens = self.tokens(order)
                if is_order(tokens) and (pieces_of(tokens) or self.gives_order(tokens)):
                    rest = self.clauses(reason, reason, is_below=False)
                    if reason is before or ORDERS.isdisjoint(one.kind for one in rest):
                        asides = (
                            c._replace(kind=Kind.ASIDE) if c.kind in ORDERS else c for c in rest
                        )
                        return [self._order(order, order, tokens, is_below), *asides]
        return []

    def _doubt(self, text: str, tokens: Tokens, is_below: bool) -> Kind | None:
        if signs.CONDITION.search(text):
            return Kind.CONDITION
        if signs.DELAY.search(text) or signs.MAYBE.search(text):
            return Kind.HESITATION
        is_short = is_below and len(text.split()) <= SHORT
        is_about_move = any(s.search(text) for s in (signs.ACTION, signs.DECISION, signs.REFERENCE))
        is_put_off = is_about_move and not (signs.OF_OTHERS.search(text) or pieces_of(tokens))
        if (is_put_off or is_short) and signs.TIME.search(text):
            return Kind.HESITATION
        if signs.NOT_MINE.search(text):
            return Kind.ASIDE
        if not signs.NEGATION.search(text):
            return None
        if pieces_of(tokens) or self.gives_order([one for one in tokens if one.word != "no"]):
            return Kind.ASIDE
        if signs.ACTION.search(text):
            return Kind.HESITATION
        return Kind.REMARK if is_short or (is_below and signs.REFERENCE.search(text)) else None

    def _without_other_counts(self, text: str) -> str:
        """Take out the numbers that count something else, as in 'two jumpers'."""

        def kept(found: re.Match[str]) -> str:
            if not (found[1].isdecimal() or found[1] in english.NUMBERS):
                return found[0]
            noun = self.tokens(found[2], with_typos=True)
            is_other = noun and noun[0].kind == UNKNOWN and not signs.COUNTS_NOTHING.match(found[2])
            return "" if is_other else found[0]

        text = re.sub(r"\b\d+%", "", text)
        return re.sub(r"\b(\w+)(?= ([a-z]+))", kept, text) if len(text.split()) > SHORT else text

    def _of_game(self, typed: str, text: str) -> Clause | None:
        """Classify a clause that has both unknown words and enough of the game's for an order."""
        tokens = self.tokens(text)
        unknown, has_verb = len(tokens) - len(known(tokens)), self.gives_order(tokens)
        first = tokens[0] if tokens else Token("", UNKNOWN)
        leads = has_verb and first.kind == KEYWORD and not signs.BARE_ANSWER.match(first.word)
        is_counted = has_verb and any(token.kind == NUMBER for token in tokens)
        if not (pieces_of(tokens) or is_counted or (leads and unknown == 1)):
            return None
        if self.is_of_others(text) and not leads:
            return Clause(Kind.ASIDE, typed, known(tokens), unknown)
        if unknown > MOST_UNKNOWN:
            return Clause(Kind.REMARK, typed, known(tokens), unknown)
        mended = self.tokens(text, with_typos=unknown <= MOST_ADDED)
        is_plain = mended == tokens and not any(token.is_guess for token in tokens)
        has_sign = (
            self.is_of_others(text) or signs.AMOUNT.search(text) or signs.CONTRAST.search(text)
        )
        begins_well = first.kind != UNKNOWN and self.gives_order(tokens[:2]) and pieces_of(tokens)
        is_loose = begins_well and unknown <= MOST_ADDED and is_plain and not has_sign
        kind = Kind.LOOSE if is_loose else Kind.GUESS
        return Clause(kind, typed, known(mended), len(mended) - len(known(mended)))

    def _remark(self, typed: str, text: str, is_below: bool) -> Clause:
        """Classify a clause that has no piece in it, and may yet be about the move."""
        tokens, words = self.tokens(text), re.findall(r"\w+", text)
        if any(re.fullmatch(r"x?\d+x?", word) or word in english.NUMBERS for word in words):
            if is_below or len(words) <= SHORT:
                return Clause(Kind.REMARK, typed, known(tokens) if is_below else ())
        elif is_below and _points_at_move(text, self.gives_order(tokens)):
            return Clause(Kind.REMARK, typed)
        as_typed = " ".join(word for word in re.findall(r"\w+", typed) if word.lower() in words)
        return Clause(Kind.NAME if _NAME.fullmatch(as_typed) else Kind.CHAT, typed)


def _is_addressed(typed: str, text: str, token: Token) -> bool:
    """'Bye bye Luxor' buys no share. `text` is what was `typed`, without courtesy."""
    before, word, _ = typed.lower().rpartition(text.strip(" .!"))
    is_wish = courtesy.SIGN_OFF.search(before) or courtesy.COURTESY.search(before)
    is_named = word and token.is_piece and token.word.isalpha()
    return bool(is_named and is_wish) and not re.search(r"pl(?:ease|s|z)|kindly|\bis\b", before)


def _kind_of_small_words(text: str, is_below: bool) -> Kind:
    """Words that mean nothing inside an order may mean much alone, as in 'Just the tile'."""
    if signs.NOT_MINE.search(text):
        return Kind.ASIDE
    is_cut = signs.CUT_SHORT.fullmatch(text.strip(" .!"))
    return Kind.REMARK if is_cut or (is_below and signs.LIMIT.search(text)) else Kind.COURTESY


def _points_at_move(text: str, has_verb: bool) -> bool:
    text = signs.COMMENT.sub(" ", text)
    points = signs.REFERENCE.search(text)
    if signs.AMOUNT.search(text) or (points and (has_verb or signs.ACTION.search(text))):
        return True
    opens = signs.REFERENCE.match(text.strip()) or signs.CONTRAST.match(text)
    is_short = len(text.split()) <= 2 * SHORT and (points or signs.CONTRAST.search(text))
    is_about_move = opens or is_short or signs.THE_MOVE.search(text)
    return bool(is_about_move) and not signs.SMALL_TALK.search(text)


def _is_likely(mended: Tokens, text: str) -> bool:
    """A misspelling counts beside a piece, or in a clause of a few words."""
    is_one_word = len(mended) == 1 and len(mended[0].word) > 3
    is_beside = any(not token.is_guess and token.kind != PLAYER for token in meant(mended))
    return bool(pieces_of(mended)) or (
        (is_one_word or is_beside) and len(text.split()) <= SHORT + 1
    )
