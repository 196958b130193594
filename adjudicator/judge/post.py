"""Turns a desk's letters into mails in the outbox."""

from dataclasses import dataclass
from typing import Any

from adjudicator.games import GAMES
from adjudicator.games.chance import seed_hash
from adjudicator.judge.desk import Desk, Letter
from adjudicator.judge.table import Table
from adjudicator.mail.addresses import with_tag
from adjudicator.mail.keys import new_key
from adjudicator.mail.outgoing import Outgoing
from adjudicator.record.fold import Position
from adjudicator.reports.story import Passage, by_turn
from adjudicator.store.tables import OutboundRow, SeatRow


@dataclass(frozen=True)
class TableFacts:
    """What a template may know of a table. `seed` is there only once the game is over."""

    name: str
    stage: str
    size: int
    nicks: list[str]
    creator: str | None
    options: dict[str, Any]
    imported: bool
    seed_hash: str | None
    seed: str | None

    @classmethod
    def of(cls, table: Table) -> "TableFacts":
        row = table.row
        creator = table.seat_of(row.creator) if row.creator else None
        return cls(
            name=row.name,
            stage=row.stage,
            size=row.size,
            nicks=[seat.nick for seat in table.seats],
            creator=creator.nick if creator else None,
            options=row.options,
            imported=row.imported,
            seed_hash=seed_hash(row.seed) if row.seed else None,
            seed=row.seed if table.started and table.position.over else None,
        )


def post(desk: Desk) -> None:
    """Queue every letter, and a report for each seat that has news."""
    for table in desk.tables.values():
        for seat in table.seats:
            if table.started and seat.address and table.has_news(seat):
                desk.letter(seat.address, table).report = True
    for letter in sorted(desk.letters.values(), key=lambda letter: letter.receipt is None):
        _queue(desk, letter)
    for table in desk.tables.values():
        table.save()


def _story(position: Position, seat: SeatRow) -> list[Passage]:
    """What has happened since the seat's last report. A first report goes back one round."""
    steps = [(step.turn, step.events) for step in position.steps[seat.reported or 0 :]]
    if seat.reported is not None:
        return by_turn(steps, seat.position)
    passages = by_turn([(0, position.opening), *steps], seat.position)
    return passages[-len(position.setup.players) - 1 :]


def _facts(letter: Letter, seat: SeatRow | None) -> dict[str, Any]:
    table = letter.table
    facts: dict[str, Any] = {"table": None, "view": None, "request": None, "first": False}
    if table:
        facts |= {"table": TableFacts.of(table), "game": table.game}
    if table and table.started:
        facts |= table.position.facts(seat.position if seat else None)
    if table and table.started and seat:
        voice = table.match.voices[seat.position]
        facts |= {
            "request": next(iter(table.requests(seat)), None),
            "first": seat.reported is None,
            "story": _story(table.position, seat),
            "ahead": voice.ahead,
            "notes": list(voice.notes),
        }
    return facts


def _queue(desk: Desk, letter: Letter) -> None:
    house, table, receipt, key = desk.house, letter.table, letter.receipt, new_key()
    seat = table.seat_of(letter.address) if table else None
    facts = _facts(letter, seat)
    page = house.renderer.page(
        "mail/letter.j2",
        **facts,
        nick=seat.nick if seat else None,
        receipt=receipt,
        pending=letter.pending,
        report=letter.report,
        news=letter.news,
        sections=letter.sections,
        games=list(GAMES.values()),
        judge=house.address,
        masters=house.masters,
        key=key,
    )
    reply_to = with_tag(house.address, key) if house.plus_address else house.address
    subject, text, html = house.renderer.mail(page, reply_to, key)
    headers = {"X-Adjudicator-Waiting": "yes" if table and seat and table.awaited(seat) else "no"}
    if table:
        headers["X-Adjudicator-Game"] = table.name
    if receipt:
        headers["X-Adjudicator-Result"] = receipt.result
    mail = Outgoing(
        sender=house.address,
        recipient=letter.address,
        key=key,
        subject=subject,
        text=text,
        html=html,
        date=desk.now,
        plus_address=house.plus_address,
        in_reply_to=receipt.in_reply_to if receipt else None,
        is_answer=receipt is not None,
        headers=headers,
    )
    row = OutboundRow(
        key=key,
        recipient=letter.address,
        subject=subject,
        raw=mail.to_bytes(),
        inbound_id=receipt.inbound_id if receipt else None,
        pending_id=letter.pending.id if letter.pending else None,
        queued_at=desk.now,
    )
    if table:
        row.game_id, row.era = table.row.id, table.row.era
    if table and seat:
        row.seat_id, row.epoch = seat.id, seat.epoch
        row.request = facts["request"].id if facts["request"] else None
        if table.started and letter.report:
            row.turn = table.position.turn
            table.mark_told(seat)
    desk.session.add(row)
