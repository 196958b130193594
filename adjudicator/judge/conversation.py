"""One mail from a person, from its typed lines to the letter that answers it."""

import re
from dataclasses import replace

from adjudicator.games import find_game
from adjudicator.games.protocol import Refusal
from adjudicator.judge import proof, reading
from adjudicator.judge.attempt import Attempt
from adjudicator.judge.caller import identify
from adjudicator.judge.commands import overriding, steering
from adjudicator.judge.desk import Desk, Letter, Receipt
from adjudicator.judge.reading import Item
from adjudicator.mail.incoming import Incoming
from adjudicator.mail.limits import Unreadable
from adjudicator.store import games, people
from adjudicator.store.tables import AliasRow, GameRow, PendingRow, Stage

MOST_ITEMS = 100


class Conversation:
    def __init__(self, desk: Desk, mail: Incoming, inbound_id: int) -> None:
        self.desk, self.mail, self.inbound_id = desk, mail, inbound_id
        self.session = desk.session
        self.caller = identify(desk.session, mail)
        self.lines: list[str] = []
        self.pending = self._open_question()
        self.confirmed = self.has_orders = False
        self.alias: str | None = None
        self.is_proved = self.caller.key is not None
        """Whether the mail is surely its sender's, whatever that proof is good for."""

    def answer(self) -> Letter:
        """Act on the mail. Its answer and all else that it gives rise to lie on `self.desk`."""
        try:
            self.lines = self._typed_lines()
            self._check_one_meaning()
        except (Unreadable, Refusal) as why:
            letter = self._letter(self._game_meant(), report=True)
            letter.receipt = Receipt("refused", why=str(why))
            letter.pending = self.pending if self._still_asks(letter) else None
        else:
            letter = self._declined() or self._act()
        assert letter.receipt
        letter.receipt.inbound_id = self.inbound_id
        letter.receipt.in_reply_to = self.mail.message_id
        return letter

    # What the mail says

    def _typed_lines(self) -> list[str]:
        mail = self.mail
        typed = mail.typed(self.caller.quoted, reading.is_order)
        lines = ["" if line.lower() in mail.keys else line for line in typed]
        repeated = reading.bare(mail.subject).lower() in (reading.bare(x).lower() for x in lines)
        if not mail.is_reply and reading.is_order(mail.subject) and not repeated:
            lines.insert(0, mail.subject)
        elif re.fullmatch(r"(\w+: )?preview", reading.bare(mail.subject).lower()):
            lines.insert(0, "preview")
        return reading.gather_speech(lines)

    def _open_question(self) -> PendingRow | None:
        key = self.caller.key
        pending = self.session.get(PendingRow, key.pending_id) if key and key.pending_id else None
        return pending if pending and not pending.answered else None

    def _check_one_meaning(self) -> None:
        """Where a game has ballots, a yes beside other orders may answer it or me."""
        if self.pending is None or self.pending.is_invitation:
            return
        said = [line for line in self.lines if reading.is_order(line)]
        answers = [line for line in said if reading.consent(line) or reading.declines(line)]
        if not (answers and len(said) > 1 and (row := self._game_meant())):
            return
        game = [find_game(row.kind)]
        orders = [x for x in said if any(item.is_order for item in reading.read_line(x, game))]
        if len(orders) > 1 and set(answers) <= set(orders):
            raise Refusal(
                f"I cannot tell whether '{answers[0]}' answers my question or is part of your "
                "orders. Send it alone to answer me, or reply to a report with new orders."
            )

    def _repeats_answer(self) -> bool:
        """A second yes or no to a question of mine must not be taken for a game's ballot."""
        settled = self.caller.key and self.caller.key.pending_id and not self.pending
        said = [line for line in self.lines if reading.is_order(line)] if settled else []
        return bool(said) and all(reading.consent(x) or reading.declines(x) for x in said)

    def _take_consent(self) -> None:
        """Put the lines that were waiting in the place of a yes."""
        if self._repeats_answer():
            self.lines = ["confirm"]
        for at, line in enumerate(self.lines):
            if self.pending and (yes := reading.consent(line)):
                waiting = self.pending.lines
                if self.pending.is_invitation and yes[1]:
                    waiting = [f"{waiting[0]} as {yes[1]}"]
                rest = [other for other in self.lines[at:] if not reading.consent(other)]
                retyped = {reading.bare(other).lower().partition(" as ")[0] for other in rest}
                self.lines[at:] = [x for x in waiting if x.lower() not in retyped] + rest
                self.confirmed = True
                alias, owner = self.pending.alias, self.pending.address
                if alias and not people.alias(self.session, alias, owner):
                    self.session.add(AliasRow(address=alias, owner=owner))
                return

    def _game_meant(self) -> GameRow | None:
        """By a `game` line, else the key, else the subject, else the sender's only game."""
        for item in reading.read(self.lines, ()).items:
            if item.command is steering.game:
                return games.named(self.session, str(item.arguments[0]))
        key = self.caller.key or self.caller.borrowed
        row = self.session.get(GameRow, key.game_id) if key and key.game_id else None
        if row and row.stage != Stage.ABANDONED:
            return row
        own = games.played_by(self.session, self.caller.address)
        if self.caller.address in self.desk.house.masters:
            own = games.in_stage(self.session, Stage.RUNNING) or own
        tagged = re.findall(r"\[([^][]+)\]", self.mail.subject.lower())
        fitting = (
            [row for row in own if row.name in tagged]
            or [row for row in own if row.stage in (Stage.FORMING, Stage.RUNNING)]
            or own
        )
        return fitting[0] if len(fitting) == 1 else None

    # What comes of it

    def _declined(self) -> Letter | None:
        """The answer to a plain no. Anything else in the mail is then acted on as usual."""
        if not (self.pending and any(map(reading.declines, self.lines))):
            return None
        self.pending.answered = True
        if row := games.named(self.session, self.pending.game_name or ""):
            table = self.desk.table(row)
            for seat in table.seats:
                if seat.offered_to == self.caller.address and self.pending.is_invitation:
                    self.desk.tell_masters(
                        table, f"{seat.offered_to} declines to play {seat.nick}."
                    )
                    seat.offered_to = None
        key_game = self._game_meant() if not self.pending.is_invitation else None
        self.pending, self.lines = None, [x for x in self.lines if not reading.declines(x)]
        if any(map(reading.is_order, self.lines)):
            return None
        letter = self._letter(key_game, report=False)
        letter.receipt = Receipt(notes=["Very well: I have done nothing about it."])
        return letter

    def _act(self) -> Letter:
        self._take_consent()
        row = self._game_meant()
        rows = [row] if row else games.played_by(self.session, self.caller.address)
        kinds = [find_game(kind) for kind in dict.fromkeys(one.kind for one in rows)]
        found = reading.read(self.lines, kinds)
        items = found.items
        self.has_orders = any(item.is_order for item in items)
        if not items:
            letter = self._nothing_read(row)
        else:
            self._act_for_key_owner(row, items)
            confirming = self.pending if self.confirmed else None
            letter = self._attempt(Attempt(self.desk, self.caller, row, kinds, confirming), found)
        assert letter.receipt
        letter.receipt.read = [item.text for item in items]
        letter.receipt.skipped = found.skipped
        if self._still_asks(letter):
            letter.pending = self.pending
        return letter

    def _attempt(self, attempt: Attempt, found: reading.Reading) -> Letter:
        items, is_preview = found.items, found.has(steering.preview)
        proved, asks = self._is_proved(attempt.row, items), self._unconfirmed(attempt, items)
        for_real = proved and not is_preview and not asks
        try:
            if len(items) > MOST_ITEMS:
                raise Refusal(f"A mail may hold at most {MOST_ITEMS} orders and commands.")
            call = attempt.run(items, for_real)
        except Refusal as refusal:
            letter = self._letter(attempt.row, report=True)
            letter.receipt = Receipt(
                "refused",
                is_preview=is_preview,
                why=refusal.why,
                faulty=list(dict.fromkeys(items[at].typed for at in refusal.lines)),
                mended=attempt.mend(items, refusal),
            )
            return letter
        if for_real:
            self.desk = call.desk
            letter = self.desk.letter(self.caller.address, call.table)
            letter.receipt, letter.report = call.receipt, call.report
            letter.sections += call.sections
            if self.pending and self.confirmed:
                self.pending.answered = True
            return letter
        letter = self._letter(attempt.row, report=is_preview)
        letter.receipt = replace(call.receipt, is_preview=is_preview)
        letter.sections += [section for section in call.sections if section.template == "outlook"]
        if not is_preview:
            letter.receipt.result, letter.receipt.unproved = "held", not proved
            letter.pending = self._hold(attempt.row, items)
            if self.pending and self.confirmed:
                self.pending.answered = True
                if self._has_moved(attempt):
                    letter.receipt.result = "refused"
                    letter.receipt.why = "The game has moved since I showed you what this would do."
        return letter

    def _unconfirmed(self, attempt: Attempt, items: list[Item]) -> bool:
        """A yes covers the commands that were shown, on the position that they were shown on."""
        asking = [item.text for item in items if item.command and item.command.confirms]
        shown = attempt.confirming.lines if attempt.confirming else []
        return bool(asking) and (
            asking != [x for x in shown if x in asking] or self._has_moved(attempt)
        )

    def _has_moved(self, attempt: Attempt) -> bool:
        seen = attempt.confirming.seen if attempt.confirming else None
        return bool(seen and attempt.row and seen != self.desk.table(attempt.row).moment)

    def _letter(self, row: GameRow | None, report: bool) -> Letter:
        letter = self.desk.letter(self.caller.address, self.desk.table(row) if row else None)
        letter.report = report
        return letter

    def _nothing_read(self, row: GameRow | None) -> Letter:
        letter, body = self._letter(row, report=True), self.mail.body
        if body.encrypted:
            why = "Your mail is encrypted, and I have no key to open it. Send it unencrypted."
        elif body.has_picture and (row or not any(self.lines)):
            why = "I found no orders, and I cannot read a picture. Type your orders as text."
        elif body.has_document and (row or not any(self.lines)):
            why = "I found no orders, and I cannot read your attachment. Type your orders as text."
        elif row is None and self.pending is None:
            letter.receipt = Receipt()
            letter.show("welcome")
            return letter
        elif not any(self.lines):
            why = "Your mail was empty, apart from what it quoted. Type above the quote."
        elif self.pending:
            why = "I found no yes or no. It must stand alone on a line."
        else:
            why = "I found no orders in your mail. Each must stand alone on a line."
        letter.receipt = Receipt("refused", why=why)
        return letter

    # Proof

    def _is_proved(self, row: GameRow | None, items: list[Item]) -> bool:
        if proof.by_key(self.desk, self.caller, row, items):
            return True
        is_own = self.caller.address == self.mail.sender
        is_signed = is_own and proof.by_signature(self.desk, self.mail, row, items)
        self.is_proved |= is_signed
        return is_signed

    def _act_for_key_owner(self, row: GameRow | None, items: list[Item]) -> None:
        """What comes with someone's key from an unknown address is put to the key's owner."""
        if row and (owner := proof.key_owner(self.desk, self.caller, row, items)):
            self.desk.letter(owner, self.desk.table(row)).news.append(
                f"Orders came from {self.caller.address}, which is not your address here. A yes "
                f"from {owner} carries them out, and lets that address reply for you from now on."
            )
            self.alias, self.caller = self.caller.address, replace(self.caller, address=owner)

    def _hold(self, row: GameRow | None, items: list[Item]) -> PendingRow:
        pending = PendingRow(
            address=self.caller.address,
            game_name=row.name if row else None,
            lines=[item.text for item in items],
            alias=self.alias,
            created_at=self.desk.now,
        )
        if row and any(item.command in overriding.CORRECTIONS for item in items):
            pending.seen = self.desk.table(row).moment
        self.session.add(pending)
        self.session.flush()
        return pending

    def _still_asks(self, letter: Letter) -> bool:
        """An open question passes to the answer's key, but orders never pass to a later request."""
        pending, key, table = self.pending, self.caller.key, letter.table
        if not (pending and key and letter.receipt) or pending.answered or letter.pending:
            return False
        seat = table.seat_of(letter.address) if table else None
        if pending.is_invitation:
            if not table or table.name != pending.game_name or seat or table.ended:
                return False
            return not table.started or letter.address in (s.offered_to for s in table.seats)
        stale = table and seat and table.is_stale(key, seat)
        return not (letter.receipt.read or stale)
