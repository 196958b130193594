"""The tables. Any change here needs a migration; a test compares the two.

A JSON column is saved only when it is assigned, not when it is changed in place. Each row gets a
copy of its default. A `default_factory` would be inspected for each new row, which is far slower.
"""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index, MetaData, false
from sqlmodel import Field, SQLModel

Json = dict[str, Any]


def _json(empty: type[list[Any]] | type[Json]) -> Any:
    """Return a JSON column that can be added to a table that has rows."""
    return Field(default=empty(), sa_type=JSON, sa_column_kwargs={"server_default": f"{empty()}"})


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

    # Rows are seldom validated, and building their validators would slow down every command.
    model_config = {"defer_build": True}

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
    """A table of players."""

    __tablename__ = "game"

    name: str = Field(unique=True)
    kind: str
    """The name of the game whose rules it plays."""
    stage: str = Field(default=Stage.FORMING, index=True)
    size: int
    creator: str | None = None
    options: Json = Field(default={}, sa_type=JSON)
    rules_version: int
    seed: str | None = None
    deal: Json | None = Field(default=None, sa_type=JSON, nullable=True)
    data: Json | None = Field(default=None, sa_type=JSON, nullable=True)
    imported: bool = False
    head_id: int | None = None
    """The last entry of the live line."""
    era: int = 0
    """It rises when a correction abandons a line, which makes every earlier key stale."""
    created_at: datetime = Field(index=True)
    table_rules: Json = _json(dict)
    paused: str | None = None
    silent: list[int] = _json(list)
    """The seats that have missed a deadline since a player last gave an order."""
    processed_turn: int | None = None
    seed_shown: bool = _flag()
    master: str | None = Field(default=None, index=True)
    """The address that has a master's power at this table alone."""
    resume_at: datetime | None = Field(default=None, index=True)
    """When a pause ends by itself."""
    paused_at: datetime | None = None
    """When the creator's present pause began, which uses more of their leeway."""
    leeway_used: int = _count()
    """The seconds of pauses and extensions that the creator has used."""
    league_id: int | None = Field(default=None, index=True)
    round: int | None = None
    needs_tally: bool = _flag(index=True)
    """It has ended, or been corrected, since its stints got their results."""
    ended_at: datetime | None = None
    """When it first ended."""
    to_archive: int = Field(default=1, index=True, sa_column_kwargs={"server_default": "1"})
    """The number of its changes that the archive has yet to see."""
    to_post: int = Field(default=0, index=True, sa_column_kwargs={"server_default": "0"})
    """The number of its changes that the public reports have yet to see."""
    is_elsewhere: bool = _flag()
    """It is a league's table that was closed here, because its players meet elsewhere."""
    offer_ends: datetime | None = Field(default=None, index=True)
    """It was offered to the waiting list, and then starts with those who have said yes."""
    is_thinking: bool = _flag(index=True)
    """A strong bot is to move, which the second process sees to."""
    needs_review: bool = _flag(index=True)


class SeatRow(Row, table=True):
    """A player at a table. Without an address, a bot."""

    __tablename__ = "seat"

    game_id: int = Field(foreign_key="game.id", index=True)
    number: int = Field(sa_column_kwargs={"name": "position"})
    nick: str
    address: str | None = Field(default=None, index=True)
    epoch: int = 0
    """It rises when one of the `engaged` prompts closes."""
    engaged: list[str] = Field(default=[], sa_type=JSON)
    """The open prompts that the player knows of."""
    prompted: str | None = None
    """The decision that was last asked for."""
    reported: int | None = None
    """The number of steps that the player has been told."""
    held: list[Json] = Field(default=[], sa_type=JSON)
    """The seat's plans, each a `HeldPlan`."""
    standing: list[str] = Field(default=[], sa_type=JSON)
    notes: list[str] = Field(default=[], sa_type=JSON)
    """What became of orders sent ahead. It waits for the player's next mail."""
    news: list[Json] = _json(list)
    """Other news that waits for that mail."""
    asked_at: datetime | None = None
    absent_turn: int | None = None
    """A turn in which defaults answer for the seat."""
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
    """The number of steps in the log when the player last answered a prompt."""
    diary: list[str] = _json(list)
    """The player's private notes."""
    is_vacant: bool = _flag()
    """It is being offered to the waiting list."""
    offer_at: datetime | None = Field(default=None, index=True)
    """When it is next offered."""
    passed: list[int] = _json(list)
    """The people to whom it has been offered in vain."""
    promised: datetime | None = None
    """A deadline that the player was given, and that a pause has stopped."""


class StintRow(Row, table=True):
    """A time for which one person, or a bot, has played a seat."""

    __tablename__ = "stint"

    game_id: int = Field(foreign_key="game.id", index=True)
    seat: int
    person_id: int | None = Field(default=None, foreign_key="person.id", index=True)
    name: str
    from_step: int = 0
    """The number of steps in the log when it began."""
    moves: int = 0
    """The number of its own moves, once the game is over."""
    place: int | None = None
    """The seat's place, once the game is over; and likewise its `points`."""
    points: int | None = None
    is_credited: bool = False
    """It is the one stint of its seat for which that result counts."""
    mark: int | None = None
    """What its player thought of the game, with their `comment`."""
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
    """Someone whom the judge knows. They keep this row through any new address."""

    __tablename__ = "person"

    address: str = Field(unique=True)
    """For an erased person, it is no mail address."""
    timezone: str = "UTC"
    reports: str = "mine"
    format: str = "html"
    unsubscribed: bool = _flag()
    digest_at: datetime | None = Field(default=None, index=True)
    name: str | None = None
    """Whoever has one is a member of the club."""
    folded: str | None = Field(default=None, index=True)
    """The name without case."""
    former_addresses: list[str] = _json(list)
    on_time: int = _count()
    """The number of deadlines that they have met. They were `late` for the rest."""
    late: int = _count()
    auto_away: bool = _flag()
    waiting_for: list[str] = _json(list)
    """The games for which they are on the waiting list."""
    waiting_since: datetime | None = Field(default=None, index=True)
    is_muted: bool = _flag()
    is_banned: bool = _flag()
    blocked: list[int] = _json(list)
    """The ids of the people whom they have blocked."""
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
    """A season of several rounds."""

    __tablename__ = "league"

    name: str = Field(unique=True)
    kind: str
    stage: str = Stage.FORMING
    rounds: int
    seats: int
    """About how many sit at a table."""
    has_final: bool = False
    options: dict[str, str] = Field(default={}, sa_type=JSON)
    """Those of its tables, as they were typed."""
    is_listed: bool = True
    round: int = 0
    """The round that is being played."""
    schedule: list[list[list[int]]] = Field(default=[], sa_type=JSON)
    """The tables of the rounds to come, but for the final, as ids of people in seat order."""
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
    """The deadline of an awaited seat, or once overdue the end of its grace."""

    __tablename__ = "clock"

    game_id: int = Field(foreign_key="game.id", index=True)
    seat_id: int = Field(foreign_key="seat.id", unique=True)
    prompt: str
    stage: str = ClockStage.RUNNING
    seconds: int = 0
    """How long it runs, from the sending of the mail `mail_id`."""
    mail_id: int | None = Field(default=None, foreign_key="outbound.id", index=True)
    due: datetime
    wake_at: datetime | None = Field(default=None, index=True)
    """When it next needs attention."""
    calendar: Json = _json(dict)
    """The fixed hours, and the times that do not count."""

    def stop(self) -> None:
        self.stage, self.wake_at = ClockStage.STOPPED, None


class CorrectionRow(Row, table=True):
    """What a master did to a log."""

    __tablename__ = "correction"

    game_id: int = Field(foreign_key="game.id", index=True)
    kind: str
    summary: str
    """Public words that go on from "The game master"."""
    reason: str | None = None
    address: str | None = None
    """None if it came from the shell."""
    nick: str | None = None
    """The master's seat, if they play."""
    old_head_id: int | None = None
    new_head_id: int | None = None
    undone: bool = False
    first_id: int | None = None
    """For the later corrections of one mail, the id of its first."""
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
    """A mail as it came. The fields after `state` come of judging it."""

    __tablename__ = "inbound"
    __table_args__ = (Index("ix_inbound_queue", "state", "id"),)

    raw: bytes
    received_at: datetime
    game_id: int | None = None
    """The game that it is filed under."""
    state: str = Progress.WAITING
    fingerprint: str | None = Field(default=None, index=True)
    sender: str | None = Field(default=None, index=True)
    subject: str | None = None
    verdict: str | None = None
    outcome: str | None = None
    unread: list[str] = _json(list)
    stranger_bytes: int | None = Field(default=None, index=True)
    """For a mail without its sender's key, what it counts against the cap on such mail."""


class PendingRow(Row, table=True):
    """Lines that will be carried out for `address` once it says yes."""

    __tablename__ = "pending"
    __table_args__ = (Index("ix_pending_about", "game_name", "address"),)

    address: str = Field(index=True)
    game_name: str | None = None
    lines: list[str] = Field(default=[], sa_type=JSON)
    is_invitation: bool = False
    answered: bool = False
    seen: str | None = None
    """Names the position that a correction was previewed on."""
    on_behalf: str | None = Field(default=None, index=True)
    """The address that asked, when it is another."""
    asked_by: str | None = None
    """Whoever has had us write to `address`."""
    alias: str | None = None
    """A yes makes this one of the person's addresses."""
    is_reading: bool = _flag()
    """The lines are the judge's reading of a mail."""
    steps: int | None = None
    """The number of steps in the log when that reading was made."""
    game_id: int | None = None
    seat_id: int | None = None
    """The seat whose clock waits while the lines cool."""
    runs_at: datetime | None = Field(default=None, index=True)
    """When cooling lines will run unasked."""
    created_at: datetime = Field(default=None, nullable=False, index=True)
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
    """A mail of ours, and what its key is good for."""

    __tablename__ = "outbound"
    __table_args__ = (
        Index("ix_outbound_queue", "state", "id"),
        Index("ix_outbound_counted", "kind", "queued_at"),
        Index("ix_outbound_answers", "recipient", "kind", "queued_at"),
    )

    key: str = Field(unique=True)
    recipient: str = Field(index=True)
    letter: Json | None = Field(default=None, sa_type=JSON(none_as_null=True), nullable=True)
    """Its notices."""
    is_slow: bool = _flag()
    """Writing it takes long, and so happens apart from other mail."""
    has_export: bool = _flag()
    """It carries people's data in a file, so its bytes are dropped once it is sent."""
    subject: str = ""
    """It is filled in when the mail is written, as are `raw` and `deadline`."""
    raw: bytes = b""
    inbound_id: int | None = Field(default=None, foreign_key="inbound.id", index=True)
    pending_id: int | None = Field(default=None, foreign_key="pending.id", index=True)
    game_id: int | None = Field(default=None, foreign_key="game.id", index=True)
    seat_id: int | None = None
    request: str | None = None
    """The id of the seat's prompt that the key answers."""
    epoch: int = 0
    """If no prompt was open, the key answers the seat's next one of this epoch."""
    era: int = 0
    turn: int | None = None
    deadline: str | None = None
    """The time that the mail shows."""
    kind: str | None = None
    gist: str | None = None
    """Mails that say the same have the same."""
    told_from: int | None = None
    """For a report that asks nothing, the step after which it starts."""
    queued_at: datetime
    state: str = Progress.WAITING
    attempts: int = 0
    unconfirmed: int | None = None
    """How often the server was given all of it, and did not say whether it took it."""
    retry_at: datetime | None = None
    sent_at: datetime | None = Field(default=None, index=True)
    """A report that is done without this was withdrawn."""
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
    cursor: Json = Field(default={}, sa_type=JSON)
