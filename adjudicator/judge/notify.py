"""Decides who gets a mail now, issues its key, and queues it. `outbox` puts it into words later."""

from dataclasses import dataclass, field, replace
from datetime import timedelta

from adjudicator.judge.tables import announce, deadlines
from adjudicator.judge.tables.table import Reader, Table
from adjudicator.judge.transaction import Counted, Told, Transaction
from adjudicator.mail.keys import new_key
from adjudicator.notices import (
    Envelope,
    Letter,
    News,
    Notice,
    Question,
    Receipt,
    Report,
    SeatSummary,
)
from adjudicator.store import counts, mails, people
from adjudicator.store.tables import ClockStage, Json, Kind, PersonRow, SeatRow, Stage

FOR_THE_BOTS = timedelta(minutes=1)  # for which a report waits, so that it can tell their moves too


@dataclass
class _Draft:
    """What one person has been told about one table in this transaction."""

    address: str
    table: Table | None
    notices: list[Notice] = field(default_factory=list)
    counted: Counted | None = None

    def has(self, kind: type[Notice]) -> bool:
        return any(isinstance(notice, kind) for notice in self.notices)


def queue_mail(tx: Transaction) -> None:
    """Bring the deadlines up to date, report to each reader who has news, and queue all of it."""
    readers = [(table, one) for table in tx.tables if table.may_have_news for one in table.readers]
    addresses = {one.address for _, one in readers if one.address} | {t.address for t in tx.told}
    persons = people.preferences(tx.session, addresses)
    answered = {one.address for one in tx.told if isinstance(one.notice, Receipt)}
    for table in tx.tables:
        _tell_newcomers(tx, table)
    for table, reader in readers:
        has_new_clock = isinstance(reader, SeatRow) and deadlines.sync(
            table, reader, persons.get(reader.address or "")
        )
        if address := reader.address:
            wanted = persons[address].reports
            every_turn = wanted == "all" or (wanted == "mine" and not isinstance(reader, SeatRow))
            has_word = wanted != "daily" and table.has_word_on_plan(reader)
            if has_new_clock or has_word or table.has_news(reader, every_turn):
                tx.tell(address, table, Report())
            if has_new_clock and persons[address].chat == "ignore" and address not in answered:
                tx.tell(address, table, *announce.cooling_moves(tx, table, address))
    drafts: dict[tuple[str, int | None], _Draft] = {}
    for address, table_id, notice, counted in tx.told:
        about = tx.table(table_id) if table_id else None
        draft = drafts.setdefault((address, table_id), _Draft(address, about))
        draft.notices.append(notice)
        draft.counted = counted or draft.counted
    rows: list[Json] = []
    for draft in sorted(drafts.values(), key=lambda draft: not draft.has(Receipt)):
        has_address = "@" in draft.address  # unlike someone erased, or known only from results
        if has_address and (row := _mail_or_news(tx, draft, persons[draft.address])):
            rows.append(row)
    mails.queue(tx.session, rows)
    keys = {row["seat_id"]: row["key"] for row in rows}
    for table in tx.tables:
        for seat_id, clock in table.clocks.items():
            if clock.mail_id is None and seat_id in keys:
                clock.mail_id = mails.id_of(keys[seat_id])


def _tell_newcomers(tx: Transaction, table: Table) -> None:
    """Put the holidays and the players' absences into each player's first mail."""
    new = [seat.address for seat in table.seats if seat.address and seat.reported is None]
    for text in deadlines.standstills(table) if new and table.row.stage == Stage.RUNNING else ():
        for address in new:
            if Told(address, table.row.id, News(text), None) not in tx.told:
                tx.tell(address, table, News(text))


def envelope_about(table: Table | None) -> Envelope:
    """Return an envelope for someone who has no part in the table."""
    return Envelope(table.summary() if table else None)


def _can_wait(notice: Notice, person: PersonRow) -> bool:
    return isinstance(notice, News) and (
        notice.when == "next" or (notice.when == "report" and person.reports != "all")
    )


def _mail_or_news(tx: Transaction, draft: _Draft, person: PersonRow) -> Json | None:
    """Return the row of a reader's mail, or keep news that can wait for their next one."""
    reader = draft.table.reader_of(draft.address) if draft.table else None
    topics = {one.topic for one in draft.notices if isinstance(one, News) and one.topic}
    kept = [
        News(**one) for one in (reader.news if reader else ()) if one.get("topic") not in topics
    ]
    if not all(_can_wait(notice, person) for notice in draft.notices):
        return _mail(tx, replace(draft, notices=[*kept, *draft.notices]), reader, person)
    if reader:
        waiting = [one for one in (*kept, *draft.notices) if isinstance(one, News)]
        reader.news = [{"text": n.text, "quote": n.quote, "topic": n.topic} for n in waiting]
    return None


def _mail(tx: Transaction, draft: _Draft, reader: Reader | None, person: PersonRow) -> Json:
    table, is_report = draft.table, draft.has(Report)
    if table and reader and is_report:
        _merge_unsent(tx, table, reader)
    envelope = replace(
        envelope_about(table),
        timezone=person.timezone,
        format=person.format,
        reports=person.reports,
    )
    if table and reader:
        is_last = table.row.stage == Stage.OVER and (
            not draft.has(Receipt) or table.has_news(reader)
        )
        envelope = replace(envelope, follows=True, told=reader.reported, with_files=is_last)
    if table and isinstance(reader, SeatRow):
        shown = len(table.position.steps) if is_report and table.started else reader.reported
        envelope = replace(envelope, seat=_seat_summary(table, reader), shown=shown)
    letter = Letter(envelope, draft.notices)
    row = _bookkeeping(draft, letter, reader) | {
        "key": new_key(),
        "recipient": draft.address,
        "letter": letter.to_json(),
        "is_slow": letter.is_slow,
        "has_export": letter.has_export,
        "queued_at": tx.now,
        "retry_at": None,
    }
    if table and (table.row.is_thinking or table.is_thinking):
        for earlier in mails.put_off(tx.session, table.row.id, tx.now):
            if earlier.recipient == draft.address:
                earlier.retry_at = None
        if table.is_thinking and _can_wait_for_bots(letter):
            row["retry_at"] = tx.now + FOR_THE_BOTS
    if reader and reader.news:
        reader.news = []
    if table and reader and table.started and is_report:
        table.mark_told(reader)
    return row


def _can_wait_for_bots(letter: Letter) -> bool:
    """Return whether it is a report that asks nothing, and answers no mail but a move."""
    seat, receipt = letter.envelope.seat, letter.first(Receipt)
    if letter.first(Question) or (seat and seat.prompt and seat.prompt.awaited):
        return False
    if receipt and (receipt.result == "refused" or receipt.is_preview):
        return False
    return bool(letter.envelope.follows and letter.first(Report))


def take_back_waiting(tx: Transaction, table: Table) -> None:
    """Tell again what has waited for the bots, so that it makes one mail with their moves."""
    for row in mails.put_off(tx.session, table.row.id, tx.now):
        if not (row.letter and (reader := table.reader_of(row.recipient))):
            continue
        letter = Letter.from_json(row.letter)
        reader.reported = letter.envelope.told
        if seat := letter.envelope.seat:
            table.match.seats[seat.number].note(seat.notes)
        counted = (
            Counted(Kind(str(row.kind)), row.gist) if row.kind not in (None, Kind.REPORT) else None
        )
        tx.tell(row.recipient, table, *letter.notices, counted=counted)
        tx.session.delete(row)


def _seat_summary(table: Table, seat: SeatRow) -> SeatSummary:
    if not table.started:
        return SeatSummary(seat.number, seat.nick)
    said, clock = table.match.seats[seat.number], table.clocks.get(seat.id)
    return SeatSummary(
        seat.number,
        seat.nick,
        next(iter(table.prompts(seat)), None),
        said.ahead,
        list(said.notes),
        clock.due if clock and clock.wake_at else None,
        clock is not None and clock.stage in (ClockStage.OVERDUE, ClockStage.MISSED),
        seat.moved,
        seat.diary if table.prompts(seat) else [],
    )


def _bookkeeping(draft: _Draft, letter: Letter, reader: Reader | None) -> Json:
    """Return what the mail answers, how it is counted, and what its key is good for."""
    table, receipt, question = draft.table, letter.first(Receipt), letter.first(Question)
    seat = reader if isinstance(reader, SeatRow) else None
    prompts = table.prompts(seat) if table and seat else []
    row: Json = {
        "inbound_id": receipt and receipt.inbound_id,
        "pending_id": question and question.pending_id,
        "kind": draft.counted and draft.counted.kind,
        "gist": draft.counted and draft.counted.gist,
        "game_id": table and table.row.id,
        "era": table.row.era if table else 0,
        "seat_id": seat and seat.id,
        "epoch": seat.epoch if seat else 0,
        "request": prompts[0].id if prompts else None,
        "turn": None,
        "told_from": None,
    }
    if table and reader and table.started and draft.has(Report):
        row["turn"] = table.position.turn
        if not table.ended and reader.reported is not None and _can_be_merged(letter):
            row |= {"kind": Kind.REPORT, "told_from": reader.reported}
    return row


def _can_be_merged(letter: Letter) -> bool:
    """Return whether the letter asks nothing, and says nothing that a later report could not."""
    seat = letter.envelope.seat
    is_asked = seat is not None and bool(seat.prompt or seat.notes)
    return not is_asked and all(isinstance(notice, Report) for notice in letter.notices)


def _merge_unsent(tx: Transaction, table: Table, reader: Reader) -> None:
    """Withdraw reports that the budget holds back, so that this one tells their story too."""
    budget, session = tx.config.daily_budget, tx.session
    if budget is None or not table.unsent_reports(reader):
        return
    if 2 * (counts.sent(session, tx.now) + counts.unsent(session)) >= budget:
        table.withdraw_reports(reader)
