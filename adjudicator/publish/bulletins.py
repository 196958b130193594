"""Decides which public reports are due, from how a game stands and what was last posted of it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from hashlib import sha256
from typing import Literal

from sqlmodel import Session

from adjudicator.archive import source as sources
from adjudicator.archive.source import Source
from adjudicator.club import leagues
from adjudicator.mail.posts import post_id
from adjudicator.store import posts
from adjudicator.store.tables import GameRow, Json, LeagueRow, PostRow, Stage

Kind = Literal["start", "round", "correction", "result", "abort"]


@dataclass(frozen=True)
class Told:
    """How far a game's thread has got: in rounds, corrections, incidents and press."""

    round: int = 0
    corrections: int = 0
    incidents: int = 0
    press_id: int = 0
    has_ended: bool = False


@dataclass(frozen=True)
class Bulletin:
    """One post about a game. It tells all from `since` to `until`, and shows the log at `head`."""

    kind: Kind
    game_id: int
    head: int | None
    since: Told
    until: Told

    @classmethod
    def stored(cls, fields: Json) -> "Bulletin":
        since, until = Told(**fields["since"]), Told(**fields["until"])
        return cls(fields["kind"], fields["game_id"], fields["head"], since, until)


def due(source: Source, last: Bulletin | None) -> Iterator[Bulletin]:
    """Press and incidents have no post of their own, and go with the next."""
    course = source.live.course
    ends, steps = course.round_ends, len(source.live.ids)
    now = Told(
        max(ends, default=0),
        len(source.corrections),
        len(source.incidents),
        max((one.id for one in source.press), default=0),
        course.now.over or source.aborted,
    )

    def bulletin(kind: Kind, step: int, since: Told, until: Told) -> Bulletin:
        head = source.live.ids[step - 1][0] if step else None
        return Bulletin(kind, source.id, head, since, until)

    if last:
        told = replace(last.until, round=min(last.until.round, now.round))
    elif source.imported or now.round > 1 or now.corrections or now.has_ended:
        # The thread begins in the middle of the game, with its latest round.
        told = Told(max(now.round - 1, 0), now.corrections)
        if not now.has_ended:
            yield bulletin("start", steps, told, now)
            return
    else:
        yield bulletin("start", 0, told := Told(), Told())
    for round_, turn in ends.items():
        if told.round < round_ and not (course.now.over and round_ == now.round):
            said = [one.id for one in source.press if one.turn <= turn]
            until = replace(
                now, round=round_, press_id=max([told.press_id, *said]), has_ended=False
            )
            yield bulletin("round", course.last_steps[turn], told, until)
            told = until
    if now.has_ended and not told.has_ended:
        yield bulletin("abort" if source.aborted else "result", steps, told, now)
    elif now.corrections > told.corrections:
        yield bulletin("correction", steps, replace(told, round=now.round), now)


def posts_for(
    session: Session, game_id: int, sender: str, channels: Sequence[str], now: datetime
) -> list[PostRow]:
    """Return the posts that are due for a game that has changed, and for its league."""
    row, found = session.get_one(GameRow, game_id), list[tuple[str, str, Json]]()
    if sources.is_public(row):
        source, thread = sources.read(session, row), f"game {game_id}"
        last = posts.latest(session, thread)
        times = dict(source.live.ids)
        for one in due(source, Bulletin.stored(last.bulletin) if last else None):
            facts = (row.created_at, one.kind, one.until, times.get(one.head or 0))
            found.append((thread, post_id(sender, thread, *facts), asdict(one)))
        if row.league_id and not row.needs_tally:
            found += _standings(session, row, sender, is_corrected=bool(source.corrections))
    return [
        PostRow(channel=channel, thread=thread, message_id=id_, bulletin=fields, queued_at=now)
        for thread, id_, fields in found
        for channel in channels
    ]


def _standings(
    session: Session, game: GameRow, sender: str, is_corrected: bool
) -> Iterator[tuple[str, str, Json]]:
    """Yield a league's standings as a round begins, at the end, or when a result has changed."""
    league = session.get_one(LeagueRow, game.league_id)
    last = posts.latest(session, thread := f"league {league.id}")
    stage = f"{league.round} {league.stage}"
    is_new = last is None or last.bulletin["stage"] != stage
    is_settled = league.stage != Stage.RUNNING or game.round != league.round
    if league.is_listed and (is_new or (is_corrected and is_settled)):
        rows = repr(leagues.season(session, league).standings)
        digest = sha256(rows.encode()).hexdigest()[:12]
        if is_new or (last and last.bulletin["digest"] != digest):
            fields = {"kind": "standings", "league_id": league.id, "stage": stage, "digest": digest}
            id_ = post_id(
                sender, thread, league.created_at, stage, digest, last and last.message_id
            )
            yield thread, id_, fields | {"is_corrected": not is_new}
