"""The data file, checked so that any file which passes can be played to the end."""

import re
import tomllib
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from adjudicator.engine.game import Json, Refusal

SEATS = range(3, 7)
NEWEST = 2  # of the rules' versions
# A corrected data file may have any powers, so any word can be one but these, which make chatter.
PLAIN_WORDS = frozenset(
    re.findall(
        r"\w+",
        """again all and any are ask best but care for from game has have here his her its lowest
        none not now off one our out over part please some than that the them then there this time
        too turn was were will with yes you your abstain about another round""",
    )
)
# Those that are refused in stored data too. A game that began with one of the others must open.
RESERVED = ("ALL", "AND", "ASK", "FOR", "THE", "YES")

Count = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=99)]
Change = Annotated[int, Field(ge=-99, le=99)]
Code = Annotated[str, Field(pattern="^[A-Z]{3}$")]
Border = Annotated[list[Code], Field(min_length=2, max_length=2)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


class Course(Section):
    rounds: Positive
    setup_cards: Positive
    specials_per_turn: Count
    shed_per_turn: Count
    extra_discard: Count


class Limits(Section):
    army: Count
    ability: Count
    stack_cards: Positive
    same_counter: Positive
    status_min: Count
    status_max: Positive


class Column(Section):
    """Table 1 for one number of players."""

    hand: list[Positive]
    draw: Count
    counters: Positive


class Table1(Section):
    period_starts: list[Positive]
    three: Column = Field(alias="3")
    four: Column = Field(alias="4")
    five: Column = Field(alias="5")
    six: Column = Field(alias="6")

    @property
    def columns(self) -> dict[int, Column]:
        return dict(zip(SEATS, (self.three, self.four, self.five, self.six), strict=True))


class Country(Section):
    """A power as the game begins."""

    name: Annotated[str, Field(min_length=1, max_length=20)]
    status: Count
    army: Count
    ability: Count
    counters: Count
    cards: Annotated[list[Count], Field(min_length=3, max_length=3)]


class AddedCountry(Country):
    code: Code


class Map(Section):
    borders: list[Border]


class Specials(Section):
    ARMY: Count
    ASSASSIN: Count
    DRILL: Count
    LEADER: Count
    UNREST: Count


class Effects(Section):
    army_card: Positive
    drill_card: Positive
    leader_strength: Change
    unrest_strength: Change
    unrest_status: Change


class Warfare(Section):
    dice: Annotated[int, Field(ge=1, le=5)]
    die_sides: Annotated[int, Field(ge=2, le=20)]
    winner_status: Count
    loser_army: Count
    loser_status: Count = 0
    upset_status: Count = 0
    truce_rounds: Count = 0


class Voting(Section):
    free_votes: Annotated[list[Count], Field(min_length=len(SEATS), max_length=len(SEATS))]


class Sides(Section):
    most: Positive
    ally_strength: Count
    join_status: Count
    join_gap: Count


class Option(Section):
    default: bool


class Italy(Option):
    power: AddedCountry
    borders: list[Border]
    convert: list[str]
    side_most: Positive | None = None


class Germany(Option):
    power: Code
    status: Count | None = None
    open_counters: Count
    plunder_status: Count = 0
    borders_all: bool


class Options(Section):
    italy: Italy
    germany: Germany
    strict: Option


class Data(Section):
    """What version 1 lacks has a default that leaves its rule out."""

    game: Course
    limits: Limits
    table1: Table1
    powers: dict[Code, Country]
    map: Map
    specials: Specials
    effects: Effects
    war: Warfare
    vote: Voting | None = None
    sides: Sides | None = None
    options: Options

    @property
    def version(self) -> int:
        """Return the rules version. Version 2 votes in both powers, and adds spares to the bag."""
        return 2 if self.vote else 1

    def side_most(self, italy: bool) -> int:
        """Return how many powers a side can have: none, where there are no sides."""
        if self.sides is None:
            return 0
        return (self.options.italy.side_most if italy else None) or self.sides.most

    def borders(self, italy: bool) -> list[list[str]]:
        return self.map.borders + (self.options.italy.borders if italy else [])

    def countries(self, italy: bool) -> dict[str, Country]:
        added = self.options.italy.power
        return dict(sorted((self.powers | ({added.code: added} if italy else {})).items()))

    def cards(self, italy: bool) -> Counter[str]:
        cards = Counter(self.specials.model_dump())
        for code, country in self.countries(italy).items():
            cards.update({f"{code}{value}": n for value, n in enumerate(country.cards, 1)})
        cards.subtract(self.options.italy.convert if italy else ())
        return cards

    @model_validator(mode="after")
    def _playable(self) -> Self:
        self._check_powers()
        self._check_map()
        self._check_deck()
        self._check_table()
        self._check_bag()
        self._check_sides()
        return self

    def _check_powers(self) -> None:
        limits, germany = self.limits, self.options.germany
        statuses = range(limits.status_min, limits.status_max + 1)
        if (code := self.options.italy.power.code) in self.powers:
            raise ValueError(f"options.italy.power has the code {code}, which is in [powers] too")
        if germany.power not in self.powers:
            raise ValueError(f"options.germany.power is {germany.power}, which is not in [powers]")
        if germany.status not in (None, *statuses):
            raise ValueError("options.germany.status is outside [limits]")
        for code, country in self.countries(italy=True).items():
            if code in RESERVED:
                raise ValueError(f"{code} is a word of the orders, so it cannot be a power's code")
            within = country.army <= limits.army and country.ability <= limits.ability
            if country.status not in statuses or not within:
                raise ValueError(f"the status, army or ability of {code} is outside [limits]")

    def _check_map(self) -> None:
        for italy, where in ((False, "map.borders"), (True, "options.italy.borders")):
            codes = set(self.countries(italy))
            borders = self.borders(italy)
            named = {code for border in borders for code in border}
            if unknown := named - codes:
                raise ValueError(f"{where} names {min(unknown)}, which is not in [powers]")
            if alone := codes - named:
                raise ValueError(f"{where} gives {min(alone)} no neighbour")
            if loops := [one for one, other in borders if one == other]:
                raise ValueError(f"{where} makes {loops[0]} its own neighbour")

    def _check_deck(self) -> None:
        plain, converted = self.cards(italy=False), self.cards(italy=True)
        if lacking := [card for card, count in converted.items() if count < 0]:
            raise ValueError(f"options.italy.convert takes more {lacking[0]} than the deck has")
        if plain.total() != converted.total():
            added = sum(self.options.italy.power.cards)
            raise ValueError(f"options.italy.convert must name {added} cards, as many as it adds")
        if self.game.setup_cards > self.limits.stack_cards:
            raise ValueError("game.setup_cards is more than limits.stack_cards")

    def _check_table(self) -> None:
        starts = self.table1.period_starts
        if starts[:1] != [1] or starts != sorted(set(starts)):
            raise ValueError("table1.period_starts must begin with 1 and rise")
        for players, column in self.table1.columns.items():
            if len(column.hand) != len(starts):
                raise ValueError(f"table1.{players}.hand needs a limit for each of period_starts")
            if players * column.hand[0] > self.cards(italy=False).total():
                raise ValueError(f"the deck is too small to deal to {players} players")

    def _check_bag(self) -> None:
        battleground, alike = self.options.germany.power, self.limits.same_counter
        bag = [one.counters for code, one in self.powers.items() if code != battleground]
        for players, column in self.table1.columns.items():
            if self.version == 1:
                # At worst, what the others leave to the last player is of as few powers as can be.
                left, drawable = sum(bag) - (players - 1) * column.counters, 0
                for count in sorted(bag, reverse=True):
                    drawable += max(0, min(count, left, alike))
                    left -= count
            else:
                drawable = sum(count + 1 for count in bag if count) // players
            if drawable < column.counters:
                raise ValueError(f"the bag could run out of counters for {players} players")
        for code, country in self.countries(italy=True).items():
            if self.version > 1 and country.counters > alike + 1:
                raise ValueError(f"{code} has too many counters for limits.same_counter")

    def _check_sides(self) -> None:
        """Make sure that some motion can always be proposed."""
        if self.sides and not self.vote:
            raise ValueError("[sides] needs [vote]")
        if not self.sides:
            if self.war.truce_rounds:
                raise ValueError("war.truce_rounds needs [sides], or no motion might be left")
            return
        for italy, key in ((False, "sides.most"), (True, "options.italy.side_most")):
            codes = set(self.countries(italy))
            if not len(codes) / 2 < self.side_most(italy) < len(codes):
                raise ValueError(f"{key} must be over half of the {len(codes)} powers, but not all")
            reached = {min(codes)}
            for _ in codes:
                reached |= {c for pair in self.borders(italy) if reached & set(pair) for c in pair}
            if apart := codes - reached:
                raise ValueError(f"the map has no way from {min(codes)} to {min(apart)}")


def _unusable(why: str) -> Refusal:
    return Refusal(f"The data of 1630 Something cannot be used: {why}.")


def checked(content: Json) -> Data:
    """Return the data, or raise a `Refusal` that names the key at fault."""
    try:
        return Data.model_validate(content)
    except ValidationError as error:
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        key = ".".join(str(part) for part in fault["loc"])
        what = {"missing": f"{key} is missing", "extra_forbidden": f"there is no key {key}"}.get(
            fault["type"], f"{key + ': ' if key else ''}{fault['msg']}"
        )
        raise _unusable(what.removeprefix("Value error, ")) from None


def from_toml(text: str) -> Data:
    """Read the data for new games, or raise `Refusal`."""
    try:
        data = checked(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"The data of 1630 Something is not valid TOML: {error}.") from None
    for code in data.countries(italy=True):
        if code.lower() in PLAIN_WORDS:
            raise _unusable(f"{code} is a word of the orders or of chatter, so it cannot be a code")
    return data


@cache
def built_in(version: int = NEWEST) -> Data:
    name = "data.toml" if version == NEWEST else f"data-{version}.toml"
    return from_toml(files(__package__).joinpath(name).read_text(encoding="utf-8"))


def as_stored(data: Data) -> Json:
    """Return what the file said and no more, so that equal files are stored alike for ever."""
    return data.model_dump(by_alias=True, exclude_unset=True)
