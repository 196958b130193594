"""Reads a player's own words as orders of 1630 Something, by what is asked and what they hold."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from adjudicator.engine import Order
from adjudicator.engine.game import AnyGame
from adjudicator.engine.language import english
from adjudicator.engine.language.dictionary import Language, Meaning, Part, Token
from adjudicator.games.sixteen30.language import phrases
from adjudicator.games.sixteen30.language.gathering import Reply
from adjudicator.games.sixteen30.language.loose_forms import loose_forms_for
from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.orders import seat_word
from adjudicator.games.sixteen30.rules.view import View

_WITH_SIDES = phrases.PHRASES | phrases.OF_SIDES
_NUMBER = "|".join((r"\d+", *english.NUMBERS))
_MOTION_WORDS = frozenset(("war", "attack", "ally", "join"))
_VALUE = "[123]|one|two|three"


class Sixteen30Language(Language):
    guesses = phrases.GUESSES
    links = frozenset(("on", "with", "from", "x", "instead"))
    verbs = frozenset(
        english.listing("""start, play, discard, war, attack, ally, join, yes, no, abstain, swap,
            give, replace, take, assassin, always""")
    )
    view: View

    def __init__(self, game: AnyGame, view: View) -> None:
        super().__init__(game, view)
        self.phrases = _WITH_SIDES if view.rules.side_most else phrases.PHRASES

    @cached_property
    def _powers(self) -> dict[str, str]:
        return {
            word: code
            for code, country in self.view.rules.countries.items()
            for word in (
                code.lower(),
                country.name.lower(),
                f"{country.name.lower()}s",
                *english.listing(phrases.PEOPLES.get(code, code.lower())),
            )
        }

    def pieces(self) -> dict[str, Token]:
        view = self.view
        found = {word: Token(code, "power") for word, code in self._powers.items()}
        found |= {card.lower(): Token(card, "card") for card in view.rules.deck}
        found |= {f"{card.lower()}s": Token(card, "card") for card in view.rules.deck}
        for seat, name in enumerate(view.names):
            if seat != view.seat:
                words = (name.lower(), f"{name.lower()}'s", seat_word(seat))
                found |= dict.fromkeys(words, Token(seat_word(seat), "player"))
        return found

    def respell(self, text: str) -> str:
        def only_card(found: re.Match[str]) -> str:
            """Take 'the Dutch one' for the Dutch 1 only from someone who holds that."""
            is_held = f"{self._powers[found[1]]}1" in self.view.hand
            return found[0] if is_held else found[1]

        def cards(found: re.Match[str]) -> str:
            code, values = self._powers[found["power"]].lower(), re.findall(_VALUE, found["values"])
            return " ".join(code + english.NUMBERS.get(value, value) for value in values) + " "

        def votes(found: re.Match[str]) -> str:
            """Drop the count in 'my 2 votes' if it is the stack's own. More would need cards."""
            view, said = self.view, english.NUMBERS.get(found[1], found[1])
            if view.motion is None or view.seat is None:
                return "vote"
            side = "no" if re.search(r"\b(?:no|nay|against)\b", found.string) else "yes"
            is_own = said == str(motions.votes(view.board, view.motion, view.seat, side))
            return "vote" if is_own else found[0]

        text = re.sub(rf"\b(?:all )?({_NUMBER}) (?:of my )?votes?\b", votes, text)
        if self.view.decision in ("market", "swap"):
            text = re.sub(r"\bfor it\b", " ", text)
        text = re.sub(r"\b(?:in|from) the market,? (?:i'd like|i want|i'll have)\b", "take", text)
        text = re.sub(r"\bboth(?= (?:my |the )?[a-z]+ ?\d and )", "both of these", text)
        names = "|".join(map(re.escape, sorted(self._powers, key=len, reverse=True)))
        text = re.sub(rf"(?<=the )({names}) one\b", only_card, text)
        text = re.sub(rf"\b((?:{names}) and (?:the )?(?:{names})) ones\b", r"\1", text)
        more = rf"(?:(?: and| &|,) (?:the |my )?(?:{_VALUE})\b(?! ?(?:x|of|{names})))*"
        text = re.sub(rf"\b(?P<values>{_VALUE}) of (?P<power>{names})\b(?! ?\d)", cards, text)
        text = re.sub(
            rf"\b(?P<power>{names})[ -]?(?P<values>(?:{_VALUE}){more})(?:'?s|(?=x\d))?(?![a-w\d])",
            cards,
            text,
        )
        return re.sub(
            r"(?<=\d)(?=x\b)|(?<=\bx)(?=\d)", " ", re.sub(rf"\b({names})'s\b", r"\1", text)
        )

    def meanings(self, parts: Sequence[Part], before: Sequence[Order] = ()) -> Iterator[Meaning]:
        forms = loose_forms_for(self.view.decision)
        return forms.meanings(parts, lambda: Reply(self.view, before))

    def question(self, tokens: Sequence[Token]) -> str:
        if self.view.decision == "vote":
            return "Do you vote yes or no, or do you abstain?"
        if self.view.decision == "turn" and {"take", "swap"} & {one.word for one in tokens}:
            return "Write orders for the market like 'swap POL1 for AUS3' and 'take AUS3 FRA3'."
        if self.view.decision == "turn" and _MOTION_WORDS.isdisjoint(one.word for one in tokens):
            return (
                f"Which power is to attack{' or join' if self.view.rules.side_most else ''} which?"
            )
        return ""
