"""The sections of a mail that are about the club. `adjudicator.notices` says how they are kept."""

from dataclasses import dataclass, field
from datetime import datetime

from adjudicator.club.leagues import Season
from adjudicator.engine.game import Json
from adjudicator.notices import Section


@dataclass(frozen=True)
class Standings(Section):
    """`news` says why it is sent unasked, and the `season` is then in brief for the `reader`."""

    template = "standings"
    season: Season
    reader: int | None = None
    news: str = ""

    @property
    def title(self) -> str:
        return f"The league {self.season.name}"


@dataclass(frozen=True)
class OpenLeagues(Section):
    template, subject = "leagues", "Games"
    seasons: list[Season]


@dataclass(frozen=True)
class LeagueRules(Section):
    """The game that the tables of the league `name` play, at a table of `seats`."""

    template, subject = "league_rules", "Your league"
    name: str
    game: str
    seats: int
    options: Json
    data: Json | None


@dataclass(frozen=True)
class Export(Section):
    """The `members`, the `results` or a league's `standings`, gathered when the mail is written."""

    template, subject, is_slow = "export", "Your spreadsheet", True
    is_export = True
    what: str
    league_id: int | None = None


@dataclass(frozen=True)
class Ratings(Section):
    """They are worked out when the mail is written, so that no other mail waits for that."""

    template, subject, is_slow = "ratings", "Ratings", True
    games: list[str]
    reader: int | None = None


@dataclass(frozen=True)
class Members(Section):
    """Each row has a name, an address, and what else a master should know."""

    template, subject = "members", "The members"
    rows: list[tuple[str, str, list[str]]]


@dataclass(frozen=True)
class OwnData(Section):
    """All that is stored about a person. It is gathered when the mail is written."""

    template, subject, is_slow = "own_data", "Your data", True
    is_export = True
    person_id: int


@dataclass(frozen=True)
class Arrival:
    """A step, with when it was made and when its mail arrived, as far as the reader may know."""

    step: int
    nick: str
    by: str | None
    at: datetime | None
    arrived: datetime | None


@dataclass(frozen=True)
class Log(Section):
    """`press` has the number, the author and the beginning of each piece of public press."""

    template = "log"
    zone: str
    arrivals: list[Arrival]
    press: list[tuple[int, str, str]] = field(default_factory=list)
    left_out: int = 0


@dataclass(frozen=True)
class Passage:
    """A mail from a player or to them. `outcome` says what became of it, and never what it held."""

    at: datetime
    is_theirs: bool
    outcome: str
    dated: datetime | None = None
    deadline: str | None = None


@dataclass(frozen=True)
class Mails(Section):
    template = "mails"
    zone: str
    nick: str
    mails: list[Passage]
