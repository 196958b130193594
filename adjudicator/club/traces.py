"""Takes what is left of an erased person out of other people's mails, reasons and questions."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from email import message_from_bytes
from functools import partial
from typing import Any

from sqlalchemy import JSON, String, cast, func
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, or_, select

from adjudicator.club import members
from adjudicator.record.seal import NO_ADDRESS
from adjudicator.store.erasures import GONE
from adjudicator.store.tables import (
    CorrectionRow,
    EntrantRow,
    InboundRow,
    IncidentRow,
    OutboundRow,
    PendingRow,
    PersonRow,
    Progress,
    Row,
    SeatRow,
    StintRow,
    WatcherRow,
)

BATCH = 200  # mails in memory at a time


def text_of(raw: bytes) -> str:
    """Return a mail's headers and its parts of text, however they are encoded."""
    mail = message_from_bytes(raw)
    parts = (
        part.get_payload(decode=True)
        for part in mail.walk()
        if part.get_content_maintype() == "text"
    )
    heads = (f"{name}: {value}" for name, value in mail.items())
    return "\n".join(
        [*heads, "", *(one.decode(errors="replace") for one in parts if isinstance(one, bytes))]
    )


def _has_file(raw: bytes) -> bool:
    return any(part.get_filename() for part in message_from_bytes(raw).walk())


def _any_of(names: Collection[str]) -> re.Pattern[str]:
    """Return a pattern for the names as whole words, the longest first and across line breaks."""
    spelt = (r"\s+".join(map(re.escape, one.split())) for one in sorted(names, key=len)[::-1])
    return re.compile(rf"(?<!\w)(?:{'|'.join(spelt) or '(?!)'})(?!\w)")


def _in_batches(session: Session, table: Any, *any_of: Any) -> Iterator[Any]:
    """Yield the rows that meet any of the conditions, or all if there is none."""
    query = select(table.id).where(or_(*any_of)) if any_of else select(table.id)
    ids = session.exec(query.order_by(table.id)).all()
    for first in range(0, len(ids), BATCH):
        yield from session.exec(select(table).where(table.id.in_(ids[first : first + BATCH]))).all()
        session.flush()


def _has_items(column: Any) -> Any:
    return cast(column, String) != "[]"


class Traces:
    """Made while the person's row is still whole. `nobody` takes the place of their address."""

    def __init__(self, session: Session, person: PersonRow, addresses: Sequence[str]) -> None:
        self.session, self.addresses, self.nobody = session, addresses, f"erased {person.id}"
        any_address = "|".join(map(re.escape, addresses))
        self.address = re.compile(rf"(?i)(?<![\w.+-])(?:{any_address})(?![\w-]|\.\w)")
        stints = session.exec(select(StintRow).where(StintRow.person_id == person.id)).all()
        seated = select(SeatRow.game_id).where(col(SeatRow.address).in_(addresses))
        self.tables = {*(one.game_id for one in stints), *session.exec(seated)}
        others = {str(one.name) for one in members.everyone(session) if one is not person}
        self.names = {*filter(None, [person.name]), *person.former_names} - others
        longer = filter(_any_of(self.names).search, others)
        self.name_or_longer = _any_of({*self.names, *longer})
        nicks = {one.name for one in stints}
        self.nick = _any_of(nicks)
        named = _any_of(nicks | self.names).pattern
        self.press = re.compile(rf"(?i)\b(?:write|press) to [^\n:]{{0,100}}?{named}")
        sharing = select(StintRow.game_id, StintRow.name).where(col(StintRow.name).in_(self.names))
        self.nicknames = set(session.exec(sharing))
        """Where one of their names is a nickname in a game, it stays."""

    def _without_name(self, text: str, game_id: int | None = None) -> str:
        def replaced(found: re.Match[str]) -> str:
            name = " ".join(found[0].split())
            is_theirs = name in self.names and (game_id, name) not in self.nicknames
            return members.ERASED if is_theirs else found[0]

        return self.name_or_longer.sub(replaced, text)

    def _has_name(self, text: str, game_id: int | None = None) -> bool:
        return self._without_name(text, game_id) != text

    def _is_in(self, text: str, game_id: int | None) -> bool:
        return bool(self.address.search(text) or self.press.search(text)) or self._has_name(
            text, game_id
        )

    def erase_inbound(self) -> None:
        """Drop their mails, and those that may quote their private press or list them in a file."""
        # Of a mail whose text has been forgotten, only the sender and the subject are left.
        may_matter = [func.length(InboundRow.raw) > 0, _has_items(InboundRow.unread)]
        may_matter += [
            col(InboundRow.sender).contains(one, autoescape=True) for one in self.addresses
        ]
        may_matter += [
            col(InboundRow.subject).contains(one.split()[0], autoescape=True) for one in self.names
        ]
        for mail in _in_batches(self.session, InboundRow, *may_matter):
            sender = mail.sender or str(message_from_bytes(mail.raw).get("From", ""))
            if self.address.search(sender):
                mail.raw, mail.unread, mail.state = b"", [], Progress.DONE
                mail.sender, mail.subject, mail.outcome = self.nobody, None, GONE
            elif mail.state != Progress.WAITING and (
                mail.game_id in self.tables
                or _has_file(mail.raw)
                or self._is_in(text_of(mail.raw), mail.game_id)
            ):
                mail.raw, mail.unread = b"", []
            mail.subject = mail.subject and self._without_name(mail.subject)

    def erase_outbound(self) -> None:
        """Drop our mails to them and about them. One that has yet to go is written again."""
        has_text = (func.length(OutboundRow.raw) > 0) | col(OutboundRow.letter).is_not(None)
        is_theirs = col(OutboundRow.recipient).in_(self.addresses)
        for mail in _in_batches(self.session, OutboundRow, has_text, is_theirs):
            is_waiting, letter = mail.state != Progress.DONE, mail.letter
            notices = letter["notices"] if letter else []
            quotes = [fields for _, fields in notices if fields.get("quote")]
            may_quote = mail.game_id in self.tables and (quotes or not (letter or is_waiting))
            text = "\n".join([text_of(mail.raw), *_strings(notices)])
            if mail.recipient in self.addresses:
                mail.recipient, mail.subject, mail.error = self.nobody, "", None
                mail.raw, mail.letter, mail.state = b"", None, Progress.DONE
            elif may_quote or mail.has_export or self._is_in(text, mail.game_id):
                mail.raw, mail.letter = b"", None
                if letter and is_waiting:
                    if may_quote:
                        notices = [
                            [kind, one | {"quote": [GONE]} if one in quotes else one]
                            for kind, one in notices
                        ]
                    change = partial(self._without_name, game_id=mail.game_id)
                    notices = [[kind, _changed(one, change)] for kind, one in notices]
                    mail.letter = letter | {"notices": notices}
                elif mail.state == Progress.WAITING:
                    mail.state = Progress.DONE

    def erase_words(self) -> None:
        """Drop their questions, and the reasons, waiting news and questions that name them."""
        session = self.session
        for pending in _in_batches(session, PendingRow):
            text = "\n".join(pending.lines)
            is_theirs = pending.address in self.addresses or pending.on_behalf in self.addresses
            is_settled = pending.answered or pending.game_name is None
            if is_theirs or self.press.search(text) or (is_settled and self._has_name(text)):
                pending.lines, pending.shown, pending.learnable = [], [], []
                pending.close()
        for table in (CorrectionRow, IncidentRow):
            for row in _in_batches(session, table):
                has_nick = row.game_id in self.tables and self.nick.search(row.reason or "")
                if has_nick or self._has_name(row.reason or ""):
                    row.reason = GONE
        for readers in (SeatRow, WatcherRow):
            for reader in _in_batches(session, readers, _has_items(readers.news)):
                change = partial(self._without_name, game_id=reader.game_id)
                reader.news = _changed(reader.news, change)
        for entrant in _in_batches(session, EntrantRow, _has_items(EntrantRow.bonuses)):
            entrant.bonuses = _changed(entrant.bonuses, self._without_name)

    def erase_addresses(self) -> None:
        """Look through every column of text, so that a new column cannot be forgotten."""
        self.session.expire_all()
        execute = self.session.connection().execute
        for table in Row.metadata.sorted_tables:
            for column in table.columns:
                kind = getattr(column.type, "impl_instance", column.type)
                if not isinstance(kind, String | JSON):
                    continue
                text = cast(column, String)
                has_one = or_(*(text.icontains(one, autoescape=True) for one in self.addresses))
                has_one = text.contains("@") & has_one  # which rules out most rows much faster
                for id_, value in execute(select_columns(table.c.id, column).where(has_one)).all():
                    # A sealed record has the same mark for an address, so its digest stays.
                    erased = _changed(value, lambda one: self.address.sub(NO_ADDRESS, one))
                    execute(table.update().where(table.c.id == id_).values({column: erased}))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _strings(one)


def _changed(value: Any, change: Callable[[str], str]) -> Any:
    """Return a JSON value with each string in it changed."""
    if isinstance(value, dict):
        return {key: _changed(one, change) for key, one in value.items()}
    if isinstance(value, list):
        return [_changed(one, change) for one in value]
    return change(value) if isinstance(value, str) else value
