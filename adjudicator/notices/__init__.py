"""Every thing that the judge can tell someone.

The judge hands notices to `Transaction.tell`. Those for one person about one table become a
`Letter`, which is stored as JSON and put into words only when it is sent. So a notice holds copies
of whatever can change, and a field that is added later needs a default.

To add a notice, subclass `Section` and write its template in `templates/mail/`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any, ClassVar, Literal, Self, TypeVar

from pydantic import TypeAdapter

from adjudicator.engine.game import Ahead, Json, Prompt
from adjudicator.engine.plans.outline import MOST_ALTERNATIVES, MOST_CONDITIONS


class Notice:
    """It is stored under the name of its class, which must therefore never change."""

    kinds: ClassVar[dict[str, type["Notice"]]] = {}

    def __init_subclass__(cls) -> None:
        Notice.kinds[cls.__name__] = cls


N = TypeVar("N", bound=Notice)


# What a mail opens with


@dataclass(frozen=True)
class Forecast:
    """Orders to be planned again after `steps` steps, to say what they would do."""

    steps: int
    orders: list[str]
    ahead: Ahead


@dataclass(frozen=True)
class Receipt(Notice):
    """What became of the reader's own mail.

    A refusal has `why`, the `faulty` lines and perhaps the `mended` mail. Where orders are held,
    `done` are the other lines, which have acted at once. `chat` stood beside orders and could be
    passed on, and `unread` are the lines that left doubt.
    """

    result: Literal["accepted", "refused", "held"] = "accepted"
    read: list[str] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    forecast: Forecast | None = None
    is_preview: bool = False
    unproved: bool = False
    why: str = ""
    faulty: list[str] = field(default_factory=list)
    mended: list[str] = field(default_factory=list)
    inbound_id: int | None = None
    in_reply_to: str | None = None
    chat: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Question(Notice):
    """Lines that a yes in reply will carry out.

    They may be the judge's own reading of a mail: a proposal, or with `runs_at` a cooling move.
    `word` is the one to ask for, since a yes may also be a vote. A move that `stands_in` is played
    in place of the default orders.
    """

    pending_id: int
    lines: list[str]
    is_invitation: bool = False
    is_reading: bool = False
    runs_at: datetime | None = None
    word: str = "yes"
    stands_in: bool = False


@dataclass(frozen=True)
class Alert(Notice):
    """Marks the mail, in its subject too."""

    kind: Literal["reminder", "overdue", "master"]


@dataclass(frozen=True)
class Note(Notice):
    """Plain sentences for this reader."""

    text: str


MASTER = "@master"  # which no nickname can be


@dataclass(frozen=True)
class News(Notice):
    """Something that was said or done at the table, with the words that were used.

    It is mailed `now`; or with the reader's `next` mail; or as a `report` is, which is at once
    unless the reader wants only their own prompts. It replaces waiting news of the same `topic`.
    Private words have their `writer`: a player's nickname, or `MASTER`. News that asks for consent
    has the command of `agreement`, which a yes in reply proposes.
    """

    text: str
    quote: list[str] = field(default_factory=list)
    when: Literal["now", "report", "next"] = "now"
    topic: str = ""
    writer: str = ""
    agreement: str = ""


@dataclass(frozen=True)
class Report(Notice):
    """The position as the reader sees it, what led there, and how to answer."""


# The sections that commands add


class Section(Notice):
    """`template` is its file in `templates/mail/`, which knows the notice as `facts`.

    `subject` is that of a mail which is about no table and begins with this section.
    """

    template: ClassVar[str]
    subject: ClassVar[str] = "Help"
    is_slow: ClassVar[bool] = False
    is_export: ClassVar[bool] = False
    """Whether it attaches people's data, of which no copy may be kept."""

    @property
    def title(self) -> str:
        return self.subject


@dataclass(frozen=True)
class Welcome(Section):
    template, subject = "welcome", "How to start a game"


@dataclass(frozen=True)
class CommandHelp:
    word: str
    usage: str
    help: str
    examples: tuple[str, ...]
    who: str | None


@dataclass(frozen=True)
class Help(Section):
    template = "help"
    commands: list[CommandHelp]


@dataclass(frozen=True)
class MasterHelp(Help):
    template = "help_master"


@dataclass(frozen=True)
class ClubHelp(Help):
    template = "help_club"


@dataclass(frozen=True)
class Usage(Help):
    template = "usage"


@dataclass(frozen=True)
class OrderHelp(Section):
    template = "orders"
    game: str


@dataclass(frozen=True)
class PlanHelp(Section):
    template = "help_plans"
    game: str
    most_alternatives: int = MOST_ALTERNATIVES
    most_conditions: int = MOST_CONDITIONS


@dataclass(frozen=True)
class HouseRules(Section):
    """`sets` are the club's own, as typed options by their names."""

    template = "help_house_rules"
    game: str
    sets: dict[str, dict[str, str]]


@dataclass(frozen=True)
class Rules(Section):
    template, subject = "rules", "Rules"
    game: str
    data: Json | None


@dataclass(frozen=True)
class TableSummary:
    """What anyone may know of a table. Its log led to `head`, after `corrections` corrections.

    `awaited` is given where the position alone does not tell. `master` is the table's own. At the
    end, `shared` has who made how many moves in each seat that has changed hands. If there is
    such a seat, `winners` are those who take first place in the club's results.
    """

    id: int
    name: str
    game: str
    stage: str
    size: int
    nicks: list[str]
    bots: list[str]
    creator: str | None
    options: Json
    rules: Json
    imported: bool
    paused: bool
    seed_hash: str | None
    started: bool
    head: int | None
    corrections: int | None = None
    awaited: list[int] | None = None
    master: str | None = None
    shared: list[list[tuple[str, int]]] = field(default_factory=list)
    is_elsewhere: bool = False
    winners: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Listed:
    table: TableSummary
    seated: bool
    awaited: bool


@dataclass(frozen=True)
class TableList(Section):
    """`missing` are the reader's tables whose games are not installed."""

    template, subject = "list", "Games"
    tables: list[Listed]
    missing: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class DigestPart:
    """One table, whose reader has been told `told` of its steps."""

    table: TableSummary
    seat: int | None
    told: int
    has_moved: bool
    is_awaited: bool
    news: list[News]


@dataclass(frozen=True)
class Digest(Section):
    template, subject = "digest", "Your games today"
    parts: list[DigestPart]


@dataclass(frozen=True)
class History(Section):
    """The steps of one turn, or of all."""

    template = "history"
    turn: int | None


@dataclass(frozen=True)
class Copy(Section):
    """The report that the reader got in that turn."""

    template = "copy"
    turn: int
    mail_id: int


@dataclass(frozen=True)
class Past(Section):
    """The position as that turn began."""

    template = "past"
    asked: int


@dataclass(frozen=True)
class Replay(Section):
    """A game's replay page, and its record once it is over."""

    template, is_slow = "replay", True
    table: TableSummary


@dataclass(frozen=True)
class Status:
    """Of one running game, for its master. It has no `turn` if its game is not installed."""

    name: str
    title: str
    turn: int | None
    awaited: list[str]
    troubles: list[str]
    nicks: list[str] = field(default_factory=list)
    due: str = ""


@dataclass(frozen=True)
class Overview(Section):
    template, subject = "overview", "Your games as master"
    glances: list[Status]
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Secrets(Section):
    """For each player's name, what only that player knows."""

    template = "secrets"
    seats: dict[str, Json]


@dataclass(frozen=True)
class Preview(Section):
    """What a command would do. With `draws_repeat`, draws that were seen would come again.

    `before` and `after` are what a watcher would see of a correction's two positions. `changes`
    has each thing that differs with its two values, for a game without a `changes.j2`.
    """

    template = "preview"
    summary: str
    changes: list[tuple[str, str, str]] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    is_announcement: bool = False
    draws_repeat: bool = False
    before: Json | None = None
    after: Json | None = None


# One mail's worth


@dataclass(frozen=True)
class SeatSummary:
    """The reader's own seat. `notes` say what became of orders that were sent ahead.

    The log had `moved` steps when they last answered a prompt. `diary` has their own notes.
    """

    number: int
    nick: str
    prompt: Prompt | None = None
    ahead: Ahead = field(default_factory=Ahead)
    notes: list[str] = field(default_factory=list)
    due: datetime | None = None
    is_overdue: bool = False
    moved: int | None = None
    diary: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Envelope:
    """Whom a letter is for, and how things stood when it was queued.

    A reader who `follows` the table, as a player or a watcher, has been told `told` of its steps,
    or with None nothing yet. The last report of a game comes `with_files`.
    """

    table: TableSummary | None = None
    seat: SeatSummary | None = None
    follows: bool = False
    told: int | None = None
    with_files: bool = False
    timezone: str = "UTC"
    format: str = "html"
    reports: str = "all"
    shown: int | None = None
    """The number of steps that a player knows of, once they have read this letter."""


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _dump(value: object) -> Json:
    dumped: Json = _adapter(type(value)).dump_python(value, mode="json")
    return dumped


@dataclass(frozen=True)
class Letter:
    """All that one person is told in one mail."""

    envelope: Envelope
    notices: list[Notice]

    def all(self, kind: type[N]) -> list[N]:
        return [notice for notice in self.notices if isinstance(notice, kind)]

    def first(self, kind: type[N]) -> N | None:
        return next(iter(self.all(kind)), None)

    @property
    def shows_ending(self) -> bool:
        table = self.envelope.table
        return bool(table and table.stage == "over" and self.first(Report))

    @property
    def is_slow(self) -> bool:
        """Whether writing it takes the whole game, and so up to some seconds."""
        return self.shows_ending or any(section.is_slow for section in self.all(Section))

    @property
    def has_export(self) -> bool:
        return any(section.is_export for section in self.all(Section))

    def to_json(self) -> Json:
        notices = [[type(notice).__name__, _dump(notice)] for notice in self.notices]
        return {"envelope": _dump(self.envelope), "notices": notices}

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        notices = [
            _adapter(Notice.kinds[kind]).validate_python(fields)
            for kind, fields in stored["notices"]
        ]
        return cls(_adapter(Envelope).validate_python(stored["envelope"]), notices)
