"""Puts a queued letter into words and bytes. It only reads the database, and holds no lock."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from sqlmodel import Session

from adjudicator.judge.config import Config
from adjudicator.judge.tables import deadlines
from adjudicator.mail.addresses import with_tag
from adjudicator.mail.compose import Outgoing, list_id
from adjudicator.notices import Letter, Question, Receipt, TableSummary
from adjudicator.notices.asking import Query
from adjudicator.outbox.attachments import Attachments
from adjudicator.outbox.facts import Facts, once
from adjudicator.record.cache import Positions
from adjudicator.record.seal import stored_record
from adjudicator.reports.page import Page
from adjudicator.reports.render import Renderer, mailto
from adjudicator.store import people, records
from adjudicator.store.mails import Queued
from adjudicator.store.tables import GameRow, Kind
from adjudicator.times import spell_moment


@dataclass
class Writer:
    config: Config
    renderer: Renderer
    positions: Positions = field(default_factory=Positions)
    _latest: tuple[TableSummary, Attachments] | None = None

    def write(self, session: Session, mail: Queued, now: datetime) -> Queued:
        """Return the mail with its subject and bytes, as it would be if it went out `now`.

        A mail that has been written before stays as it is, unless it shows another deadline, or
        explains a rule that another mail has explained since.
        """
        return self.begin(session, mail, now)()

    def begin(self, session: Session, mail: Queued, now: datetime) -> Callable[[], Queued]:
        """Return the last step of `write`, which waits for the pictures that a thread encodes."""
        if mail.letter is None:
            return lambda: mail
        letter = Letter.from_json(mail.letter)
        seat = letter.envelope.seat
        due = (deadlines.due_if_sent(session, mail, now) or seat.due) if seat and seat.due else None
        deadline = spell_moment(due, letter.envelope.timezone) if due else None
        is_stale = any(_is_explained(session, mail, topic) for topic in mail.explains)
        if mail.raw and deadline == mail.deadline and not is_stale:
            return lambda: mail
        facts = self._facts(session, letter)
        page = self._page(session, facts, mail, deadline)
        outgoing = self._outgoing(facts, page, mail, now)
        written = mail._replace(
            subject=page.state or page.title, deadline=deadline, explains=tuple(page.explained)
        )
        return lambda: written._replace(raw=outgoing.to_bytes())

    def subject(self, session: Session, letter: Letter) -> str:
        facts = self._facts(session, letter).top()
        page = self.renderer.page("mail/subject.j2", "text", **facts, deadline=None)
        return page.state or page.title

    def for_the_shell(self, session: Session, letter: Letter) -> str:
        """Return the letter as text; or for an export, the file that a mail would attach."""
        facts = self._facts(session, letter)
        if letter.has_export:
            return "".join(file.content.decode("utf-8-sig") for file in facts.files)
        page = self.renderer.page("master.j2", **facts.top() | {"sections": facts.sections})
        return self.renderer.text(page)

    def _facts(self, session: Session, letter: Letter) -> Facts:
        config = once(session, "config", lambda: self.config.current(session))
        return Facts(session, config, letter, self.positions, self._attachments)

    def _attachments(self, session: Session, table: TableSummary) -> Attachments:
        """Return the files of a game's last mails, which are made once for all its readers."""
        if self._latest is None or self._latest[0] != table:
            row = session.get_one(GameRow, table.id)
            content = records.content_at(session, row, table.head, table.corrections)
            record = stored_record(content, is_over=table.stage == "over")
            self._latest = table, Attachments(table.name, record, self.renderer)
        return self._latest[1]

    def _page(self, session: Session, facts: Facts, mail: Queued, deadline: str | None) -> Page:
        page = Page("mail" if facts.letter.envelope.format == "html" else "text")
        page.is_explained = partial(_is_explained, session, mail)
        table = facts.letter.envelope.table
        is_master = facts.config.is_master(mail.recipient) or bool(
            table and table.master == mail.recipient
        )
        more = {"deadline": deadline, "key": mail.key, "is_master": is_master}
        return self.renderer.fill(page, "mail/letter.j2", facts.all() | more)

    def _outgoing(self, facts: Facts, page: Page, mail: Queued, now: datetime) -> Outgoing:
        config, letter, key = self.config, facts.letter, mail.key
        table, seat = letter.envelope.table, letter.envelope.seat
        receipt, question = letter.first(Receipt), letter.first(Question)
        reply_to = with_tag(config.address, key) if config.plus_address else config.address
        subject, text, html, images = self.renderer.mail(page, reply_to, key)
        is_awaited = (
            seat and seat.prompt and seat.prompt.awaited and not (question and question.runs_at)
        )
        headers = {"X-Adjudicator-Waiting": "yes" if is_awaited else "no"}
        if table:
            headers["X-Adjudicator-Game"] = table.name
            headers["X-Adjudicator-Status"] = page.state or page.title
            headers["List-Id"] = list_id(table.name, config.address)
        if receipt:
            asks = ["ask" for one in letter.all(Query) if not one.example]
            headers["X-Adjudicator-Result"] = receipt.result
            headers["X-Adjudicator-Read"] = "; ".join([*asks, *_lines_read(receipt, question)])
        if question and question.is_reading and not question.runs_at:
            headers["X-Adjudicator-Proposal"] = "; ".join(question.lines)
        if question and question.is_invitation:
            # Some programs write a text of their own, so the key cannot be left to that.
            command = "unsubscribe" if config.plus_address else f"unsubscribe {key}"
            headers["List-Unsubscribe"] = f"<{mailto(reply_to, command, key)}>"
        if question and not config.plus_address and mail.kind != Kind.PROVED:
            subject += f" ({key})"  # nothing shows yet that this reader's replies keep a key
        return Outgoing(
            sender=config.address,
            recipient=mail.recipient,
            name=seat.nick if seat else "",
            thread=f"{table.id} {mail.recipient}" if table else None,
            key=key,
            subject=subject,
            text=text,
            html=html,
            images=images,
            attachments=facts.files,
            date=now,
            plus_address=config.plus_address,
            in_reply_to=receipt.in_reply_to if receipt else None,
            is_answer=receipt is not None,
            headers=headers,
        )


def _is_explained(session: Session, mail: Queued, topic: str) -> bool:
    """Return whether an earlier mail of the same game has explained that rule to the reader."""
    game_id = mail.game_id or 0
    first = once(session, ("explained", game_id), lambda: people.explained(session, game_id))
    return first.get((mail.recipient, topic), mail.id) < mail.id


def _lines_read(receipt: Receipt, question: Question | None) -> list[str]:
    """Return the lines that were carried out, held or proposed."""
    if receipt.result != "refused" and receipt.read:
        return receipt.read
    return question.lines if question and not question.is_invitation else []
