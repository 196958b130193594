"""The tables. Any change here needs a migration; a test compares the two.

A JSON column is saved only when it is assigned, not when it is changed in place.
"""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index, MetaData, false
from sqlmodel import Field, SQLModel

Json = dict[str, Any]


def _json(empty: type[list[Any]] | type[Json]) -> Any:
    """Return a JSON column that can be added to a table that has rows."""
    return Field(
        default_factory=empty, sa_type=JSON, sa_column_kwargs={"server_default": f"{empty()}"}
    )


def _flag(index: bool = False) -> Any:
    return Field(default=False, index=index, sa_column_kwargs={"server_default": false()})


def _count() -> Any:
    return Field(default=0, sa_column_kwargs={"server_default": "0"})


class Row(SQLModel):
    # SQLite can alter a table only if its constraints have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )

    id: int = Field(default=None, primary_key=True)


class Stage(StrEnum):
    FORMING = "forming"
    RUNNING = "running"
    OVER = "over"
    ABORTED = "aborted"
    ABANDONED = "abandoned"


class Pause(StrEnum):
    ORDERED = "ordered"
    ALL = "all"  # ordered for all of a master's games at once
    BOUNCE = "bounce"
    SILENCE = "silence"


ORDERED_PAUSES = (Pause.ORDERED, Pause.ALL)


class GameRow(Row, table=True):
    """A table of players. `kind` names the rules, and `head_id` the last entry of the live line.

    `era` rises when a correction abandons a line, which makes every earlier key stale. `silent`
    are the seats that have missed a deadline since a player last gave an order.

    `master` has a master's power at this table alone. A pause ends by itself at `resume_at`. The
    creator has used `leeway_used` seconds of pauses and extensions, and with `paused_at` is using
    more. A game that `needs_tally` has ended, or been corrected, since its stints got their
    results. It first ended at `ended_at`. The archive has yet to see `to_archive` of its changes,
    and the public reports `to_post`.
    """

    __tablename__ = "game"

    name: str = Field(unique=True)
    kind: str
    stage: str = Field(default=Stage.FORMING, index=True)
    size: int
    creator: str | None = None
    options: Json = Field(default_factory=dict, sa_type=JSON)
    rules_version: int
    seed: str | None = None
    deal: Json | None = Field(default=None, sa_type=JSON, nullable=True)
    data: Json | None = Field(default=None, sa_type=JSON, nullable=True)
    imported: bool = False
    head_id: int | None = None
    era: int = 0
    created_at: datetime
    table_rules: Json = _json(dict)
    paused: str | None = None
    silent: list[int] = _json(list)
    processed_turn: int | None = None
    seed_shown: bool = _flag()
    master: str | None = Field(default=None, index=True)
    resume_at: datetime | None = Field(default=None, index=True)
    paused_at: datetime | None = None
    leeway_used: int = _count()
    league_id: int | None = Field(default=None, index=True)
    round: int | None = None
    needs_tally: bool = _flag(index=True)
    ended_at: datetime | None = None
    to_archive: int = Field(default=1, index=True, sa_column_kwargs={"server_default": "1"})
    to_post: int = Field(default=0, index=True, sa_column_kwargs={"server_default": "0"})
    is_elsewhere: bool = _flag()
    """It is a league's table that was closed here, because its players meet elsewhere."""
    offer_ends: datetime | None = Field(default=None, index=True)
    """It was offered to the waiting list, and then starts with those who have said yes."""
    is_thinking: bool = _flag(index=True)
    """A strong bot is to move, which the second process sees to."""
    needs_review: bool = _flag(index=True)


class SeatRow(Row, table=True):
    """A player at a table. Without an address, a bot.

    `engaged` lists the open prompts that the player knows of, and `epoch` rises when one of them
    closes. `prompted` is the decision last asked for, and `reported` the number of steps told.
    `notes` and `news` wait for the player's next mail. In `absent_turn`, defaults answer for the
    seat. The log had `moved` steps when the player last answered a prompt. `diary` has their
    private notes.

    A seat that `is_vacant` is offered to the waiting list, next at `offer_at`. It has been offered
    in vain to the people in `passed`. A pause has stopped a deadline that was `promised`.
    """

    __tablename__ = "seat"

    game_id: int = Field(foreign_key="game.id", index=True)
    number: int = Field(sa_column_kwargs={"name": "position"})
    nick: str
    address: str | None = Field(default=None, index=True)
    epoch: int = 0
    engaged: list[str] = Field(default_factory=list, sa_type=JSON)
    prompted: str | None = None
    reported: int | None = None
    held: list[Json] = Field(default_factory=list, sa_type=JSON)
    standing: list[str] = Field(default_factory=list, sa_type=JSON)
    notes: list[str] = Field(default_factory=list, sa_type=JSON)
    news: list[Json] = _json(list)
    asked_at: datetime | None = None
    absent_turn: int | None = None
    misses: int = _count()
    away_until: datetime | None = None
    """The end of the latest day of absence that `set away auto` has spent here."""
    away_days: int = _count()
    """The number of those days."""
    seated_at: datetime | None = None
    """The player's absences count against this seat's allowance from then on."""
    offers_end: bool = _flag()
    offered_to: str | None = None
    moved: int | None = None
    diary: list[str] = _json(list)
    is_vacant: bool = _flag()
    offer_at: datetime | None = Field(default=None, index=True)
    passed: list[int] = _json(list)
    promised: datetime | None = None


class StintRow(Row, table=True):
    """A time for which one person, or a bot, has played a seat. It began after `from_step` steps.

    Once the game is over, it has the number of its own `moves` and the seat's `place` and `points`.
    Those count for the one stint of each seat that `is_credited`. Its player may give the game a
    `mark` and a `comment`.
    """

    __tablename__ = "stint"

    game_id: int = Field(foreign_key="game.id", index=True)
    seat: int
    person_id: int | None = Field(default=None, foreign_key="person.id", index=True)
    name: str
    from_step: int = 0
    moves: int = 0
    place: int | None = None
    points: int | None = None
    is_credited: bool = False
    mark: int | None = None
    comment: str | None = None
    has_resigned: bool = _flag()


class WatcherRow(Row, table=True):
    """`reported` and `news` are as a seat's."""

    __tablename__ = "watcher"

    game_id: int = Field(foreign_key="game.id", index=True)
    address: str = Field(index=True)
    reported: int | None = None
    news: list[Json] = _json(list)


class PersonRow(Row, table=True):
    """Whoever has a `name` is a member of the club, and keeps this row through any new address.

    `folded` is the name without case. Of their deadlines, they have met `on_time` and were `late`
    for the rest. They are on the waiting list for the games in `waiting_for`. `blocked` has ids of
    people. An erased person's address is no mail address.
    """

    __tablename__ = "person"

    address: str = Field(unique=True)
    timezone: str = "UTC"
    reports: str = "mine"
    format: str = "html"
    unsubscribed: bool = _flag()
    digest_at: datetime | None = Field(default=None, index=True)
    name: str | None = None
    folded: str | None = Field(default=None, index=True)
    former_addresses: list[str] = _json(list)
    on_time: int = _count()
    late: int = _count()
    auto_away: bool = _flag()
    waiting_for: list[str] = _json(list)
    waiting_since: datetime | None = Field(default=None, index=True)
    is_muted: bool = _flag()
    is_banned: bool = _flag()
    blocked: list[int] = _json(list)
    erase_at: datetime | None = Field(default=None, index=True)
    is_erased: bool = _flag()
    chat: str = Field(default="ask", sa_column_kwargs={"server_default": "ask"})
    """With `ignore`, chat beside an exact move needs no yes."""
    signatures: list[str] = _json(list)
    """The digests of the greetings and closing lines that they have said yes beside."""
    former_names: list[str] = _json(list)
    is_unconfirmed: bool = _flag()
    """A master has entered them, and they have yet to say yes. They may have no mail address."""
    role: str | None = Field(default=None, index=True)
    """A `Role`, for someone who has become a master by mail, or has stepped back."""
    offered_at: datetime | None = None
    """When the waiting list last offered them a new table."""


class Role(StrEnum):
    MASTER = "master"
    RETIRED = "retired"


class AbsenceRow(Row, table=True):
    """A member's clocks stand still from `starts` to `ends`."""

    __tablename__ = "absence"

    person_id: int = Field(foreign_key="person.id", index=True)
    starts: datetime
    ends: datetime


class LeagueRow(Row, table=True):
    """A season of `rounds` rounds at tables of about `seats`, of which `round` is being played.

    `options` are those of its tables, as they were typed. `schedule` has the tables of the rounds
    still to come but the final, as ids of people in seat order.
    """

    __tablename__ = "league"

    name: str = Field(unique=True)
    kind: str
    stage: str = Stage.FORMING
    rounds: int
    seats: int
    has_final: bool = False
    options: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    is_listed: bool = True
    round: int = 0
    schedule: list[list[list[int]]] = Field(default_factory=list, sa_type=JSON)
    created_at: datetime
    master: str | None = None
    """The address that has this league's commands, and is the master of its tables."""
    is_closed: bool = _flag()
    """Only the club's members, and those who are invited, can enter."""
    points: list[float] = _json(list)
    """The points for each place, if the league has its own."""
    wake_at: datetime | None = Field(default=None, index=True)
    """When it is to start, or to go on after a game."""
    last_game_id: int | None = None
    """The game that has ended last."""
    news: list[str] = _json(list)
    """What its players are to be told with the next standings."""


class EntrantRow(Row, table=True):
    __tablename__ = "entrant"

    league_id: int = Field(foreign_key="league.id", index=True)
    person_id: int = Field(foreign_key="person.id", index=True)
    has_left: bool = False
    bonuses: list[Json] = _json(list)
    """Each has its `points`, which are negative for a penalty, and its `reason`."""
    apart_from: list[int] = _json(list)
    """The ids of the people whom they are not to be seated with."""


class ImportRow(Row, table=True):
    """One file that a master has imported, and the ids of the people that it has added."""

    __tablename__ = "sheet"

    summary: str
    at: datetime
    added: list[int] = _json(list)
    is_undone: bool = _flag()


class OutsideRow(Row, table=True):
    """A game that was played elsewhere.

    Each of its `placings` has a person's id, their place, and their score or None.
    """

    __tablename__ = "outside"

    label: str
    kind: str
    ended_at: datetime
    league_id: int | None = Field(default=None, index=True)
    round: int | None = None
    placings: list[list[Any]] = _json(list)
    import_id: int | None = Field(default=None, index=True)


class HolidayRow(Row, table=True):
    """All clocks stand still from `starts` to `ends`. `days` says so in the master's own words."""

    __tablename__ = "holiday"

    starts: datetime
    ends: datetime
    days: str


class ExplainedRow(Row, table=True):
    """A rule that mail `mail_id` has explained to a reader of a game."""

    __tablename__ = "explained"

    game_id: int = Field(index=True)
    address: str
    topic: str
    mail_id: int


class AliasRow(Row, table=True):
    """An address from which `owner` has agreed that replies with the owner's keys may come."""

    __tablename__ = "alias"

    address: str = Field(index=True)
    owner: str


class ClockStage(StrEnum):
    RUNNING = "running"
    REMINDED = "reminded"
    OVERDUE = "overdue"
    MISSED = "missed"
    STOPPED = "stopped"


IN_TIME = (ClockStage.RUNNING, ClockStage.REMINDED)


class ClockRow(Row, table=True):
    """The deadline of an awaited seat, or once overdue the end of its grace.

    It runs for `seconds` from the sending of `mail_id`. `wake_at` is when it next needs attention.
    `calendar` has the fixed hours and the times that do not count.
    """

    __tablename__ = "clock"

    game_id: int = Field(foreign_key="game.id", index=True)
    seat_id: int = Field(foreign_key="seat.id", unique=True)
    prompt: str
    stage: str = ClockStage.RUNNING
    seconds: int = 0
    mail_id: int | None = Field(default=None, foreign_key="outbound.id", index=True)
    due: datetime
    wake_at: datetime | None = Field(default=None, index=True)
    calendar: Json = _json(dict)

    def stop(self) -> None:
        self.stage, self.wake_at = ClockStage.STOPPED, None


class CorrectionRow(Row, table=True):
    """What a master did to a log. `summary` is public, and goes on from "The game master".

    `nick` is the master's seat, if they play. Without an `address`, it came from the shell.
    The later corrections of one mail have the id of its first in `first_id`.
    """

    __tablename__ = "correction"

    game_id: int = Field(foreign_key="game.id", index=True)
    kind: str
    summary: str
    reason: str | None = None
    address: str | None = None
    nick: str | None = None
    old_head_id: int | None = None
    new_head_id: int | None = None
    undone: bool = False
    first_id: int | None = None
    turn: int
    at: datetime


class ReviewRow(Row, table=True):
    """The review of a game whose log ended with `head_id`. The people in `asked_by` wait for it."""

    __tablename__ = "review"

    game_id: int = Field(foreign_key="game.id", unique=True)
    head_id: int | None = None
    content: Json = _json(dict)
    asked_by: list[int] = _json(list)


class IncidentRow(Row, table=True):
    """Something public that left the log as it was, such as a replacement, after `steps` steps."""

    __tablename__ = "incident"

    game_id: int = Field(foreign_key="game.id", index=True)
    kind: str
    text: str
    reason: str | None = None
    steps: int
    at: datetime


class PressRow(Row, table=True):
    """Public press. Private press is passed on, and kept only in the mails.

    One that a master has removed has no text.
    """

    __tablename__ = "press"

    game_id: int = Field(foreign_key="game.id", index=True)
    nick: str
    text: str
    person_id: int | None = None
    turn: int
    at: datetime


class EntryRow(Row, table=True):
    """One order in a game's log. Entries are never changed or deleted.

    `mail_id` is the mail that was being judged when it was made, if any.
    """

    __tablename__ = "entry"

    game_id: int = Field(foreign_key="game.id", index=True)
    parent_id: int | None = Field(default=None, foreign_key="entry.id")
    seat: int = Field(sa_column_kwargs={"name": "position"})
    order: str
    by: str
    at: datetime
    mail_id: int | None = None


class Progress(StrEnum):
    """Of a mail, in or out. One of ours is `UNWRITTEN` if putting it into words met an error."""

    WAITING = "waiting"
    DONE = "done"
    FAILED = "failed"
    UNWRITTEN = "unwritten"


class Verdict(StrEnum):
    """What became of a mail that came in. One that is `FORCED` is to be judged as a person's."""

    ANSWERED = "answered"
    BOUNCE = "bounce"
    IGNORED = "ignored"
    ROBOT = "robot"
    FORCED = "forced"


class InboundRow(Row, table=True):
    """A mail as it came, filed under `game_id`. The fields after `state` come of judging it.

    One without its sender's key counts with `stranger_bytes` against the cap on such mail.
    """

    __tablename__ = "inbound"
    __table_args__ = (Index("ix_inbound_queue", "state", "id"),)

    raw: bytes
    received_at: datetime
    game_id: int | None = None
    state: str = Progress.WAITING
    fingerprint: str | None = Field(default=None, index=True)
    sender: str | None = None
    subject: str | None = None
    verdict: str | None = None
    outcome: str | None = None
    unread: list[str] = _json(list)
    stranger_bytes: int | None = Field(default=None, index=True)


class PendingRow(Row, table=True):
    """Lines that will be carried out for `address` once it says yes.

    `seen` names the position that a correction was previewed on. `on_behalf` is the address that
    asked, when it is another. `asked_by` has had us write to `address`, and a yes makes `alias` one
    of its addresses.

    Lines that are the judge's reading of a mail, made after `steps` steps, have `is_reading`. While
    they cool, `runs_at` is when they will run unasked, and the clock of `seat_id` waits for that.
    """

    __tablename__ = "pending"

    address: str = Field(index=True)
    game_name: str | None = None
    lines: list[str] = Field(default_factory=list, sa_type=JSON)
    is_invitation: bool = False
    answered: bool = False
    seen: str | None = None
    on_behalf: str | None = None
    asked_by: str | None = None
    alias: str | None = None
    is_reading: bool = _flag()
    steps: int | None = None
    game_id: int | None = None
    seat_id: int | None = None
    runs_at: datetime | None = Field(default=None, index=True)
    created_at: datetime = Field(default=None, nullable=False)
    shown: list[str] = _json(list)
    """The digests of the lines that the question showed as left out."""
    learnable: list[str] = _json(list)
    """Those of them that a yes adds to the person's `signatures`."""
    stands_in: bool = _flag()
    """It is an exact move, which is played in place of the default orders."""
    remind_at: datetime | None = Field(default=None, index=True)

    def close(self) -> None:
        self.answered, self.runs_at, self.remind_at = True, None, None


class Kind(StrEnum):
    """Of the mails of ours that are counted. The first three answer mail with proof or without."""

    PROVED = "proved"
    CLAIMED = "claimed"
    CLAIMED_ORDER = "claimed order"
    NOTICE = "notice"
    REPORT = "report"


class OutboundRow(Row, table=True):
    """A mail of ours, and what its key is good for.

    `letter` holds its notices. `subject`, `raw` and `deadline`, the time that it shows, are filled
    in when it is written, which happens apart from other mail while it `is_slow`.

    The key answers the seat's prompt with the id `request`; or if none was open, the next one of
    that `epoch`. Mails that say the same have the same `gist`. A report that asks nothing starts
    after step `told_from`; if it is done and has no `sent_at`, it was withdrawn.
    """

    __tablename__ = "outbound"
    __table_args__ = (
        Index("ix_outbound_queue", "state", "id"),
        Index("ix_outbound_counted", "kind", "queued_at"),
        Index("ix_outbound_answers", "recipient", "kind", "queued_at"),
    )

    key: str = Field(unique=True)
    recipient: str = Field(index=True)
    letter: Json | None = Field(default=None, sa_type=JSON(none_as_null=True), nullable=True)
    is_slow: bool = _flag()
    has_export: bool = _flag()
    """It carries people's data in a file, so its bytes are dropped once it is sent."""
    subject: str = ""
    raw: bytes = b""
    inbound_id: int | None = Field(default=None, foreign_key="inbound.id", index=True)
    pending_id: int | None = Field(default=None, foreign_key="pending.id", index=True)
    game_id: int | None = Field(default=None, foreign_key="game.id", index=True)
    seat_id: int | None = None
    request: str | None = None
    epoch: int = 0
    era: int = 0
    turn: int | None = None
    deadline: str | None = None
    kind: str | None = None
    gist: str | None = None
    told_from: int | None = None
    queued_at: datetime
    state: str = Progress.WAITING
    attempts: int = 0
    unconfirmed: int | None = None
    """How often the server was given all of it, and did not say whether it took it."""
    retry_at: datetime | None = None
    sent_at: datetime | None = Field(default=None, index=True)
    error: str | None = None


class PostRow(Row, table=True):
    """A public report for one `channel`, the list or the newsgroup.

    It holds no text: `bulletin` says what to tell, and is put into words when it is sent. So press
    that a master removes in the meantime is left out. One that is done and has no `sent_at` was
    withdrawn.
    """

    __tablename__ = "post"
    __table_args__ = (Index("ix_post_queue", "state", "id"),)

    channel: str
    thread: str = Field(index=True)
    message_id: str = Field(index=True)
    bulletin: Json = Field(sa_type=JSON)
    queued_at: datetime
    state: str = Progress.WAITING
    attempts: int = 0
    retry_at: datetime | None = None
    sent_at: datetime | None = Field(default=None, index=True)
    error: str | None = None


class FileRow(Row, table=True):
    """The name of a file in the Maildir that the judge has dealt with."""

    __tablename__ = "maildir_file"

    name: str


class CursorRow(Row, table=True):
    """How far a mailbox has been read, or another note of the worker's."""

    __tablename__ = "mailbox"

    name: str = Field(unique=True)
    cursor: Json = Field(default_factory=dict, sa_type=JSON)
