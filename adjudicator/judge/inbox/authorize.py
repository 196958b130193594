"""Decides for whom a request acts, and whether it is applied, tried, or held."""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto

from adjudicator.engine.language.reader import Certainty
from adjudicator.judge import admission
from adjudicator.judge.commands import lobby, members
from adjudicator.judge.inbox.overtaking import is_overtaken
from adjudicator.judge.inbox.screen import Ignored
from adjudicator.judge.questions import ask
from adjudicator.judge.request import FOR_ONESELF, Request, Sender
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.mail.parse.incoming import Incoming
from adjudicator.store.tables import ClockStage

OLDEST_SIGNED = timedelta(days=3)


class Mode(Enum):
    APPLY = auto()
    PREVIEW = auto()
    CONFIRM = auto()
    COOL = auto()


@dataclass(frozen=True)
class Permission:
    """The request acts for `sender`, though it came from `alias` if there is one.

    `is_known` says that the mail is surely theirs, and `is_proved` that this proof is good for what
    it asks. `too_late` is the reason why it may no longer answer a prompt. A mail that
    `is_overtaken` by a later one takes nothing back.
    """

    sender: Sender
    mode: Mode
    is_known: bool = True
    is_proved: bool = True
    alias: str | None = None
    too_late: str = ""
    is_overtaken: bool = False


def authorize(tx: Transaction, sender: Sender, request: Request, mail: Incoming) -> Permission:
    table, alias = tx.table(request.table_id) if request.table_id else None, None
    if table and (owner := request.owner or _key_owner(tx, sender, table, request)):
        alias, sender = sender.address, replace(sender, address=owner)
    if not admission.is_let_in(tx, sender.address):
        raise Ignored("this judge is private, and its sender is not on the list")
    is_about_data = request.items and set(request.commands) <= {members.export, members.erase}
    if tx.person(sender.address).is_banned and (request.orders or not is_about_data):
        raise Ignored("its sender is banned")
    by_key = _by_key(sender, table, request)
    is_signed = not by_key and sender.address == mail.sender and _signed(tx, mail, request)
    is_old = is_overtaken(tx, sender, request, mail)
    certainty = request.leftover.certainty
    is_waived = certainty is Certainty.CHAT and _has_waived(tx, sender, request)
    if request.is_preview:
        mode = Mode.PREVIEW
    elif not (by_key or is_signed) or is_old or ask.needs_asking(tx, request):
        mode = Mode.CONFIRM
    elif is_waived:
        mode = Mode.COOL if table and _cools(sender, table) else Mode.APPLY
    else:
        mode = Mode.APPLY if certainty is Certainty.FINAL else Mode.CONFIRM
    is_known = sender.key is not None or is_signed
    late = too_late(sender, table)
    return Permission(sender, mode, is_known, by_key or is_signed, alias, late, is_old)


def _has_waived(tx: Transaction, sender: Sender, request: Request) -> bool:
    """Return whether it is a move, with no master's command, by one who has `set chat ignore`."""
    is_move = request.orders and not any(command.who for command in request.commands)
    return bool(is_move) and tx.person(sender.address).chat == "ignore"


def _cools(sender: Sender, table: Table) -> bool:
    """Return whether a move beside chat waits, so that it can be taken back.

    Once the grace has ended nothing cools, or a chain of such mails could put a move off. Nor does
    a change to a sealed answer: the old one could count meanwhile, and the new one can be replaced.
    """
    seat = table.seat_of(sender.address)
    clock = table.clocks.get(seat.id) if seat else None
    is_late = clock and clock.stage == ClockStage.OVERDUE and clock.due < table.now
    return bool(table.options.cooling and seat and not (is_late or table.has_sealed_answer(seat)))


def _by_key(sender: Sender, table: Table | None, request: Request) -> bool:
    """Return whether the mail's key proves the request.

    A key from one game is no proof in another, and orders need the key of their seat.
    """
    key, changing = sender.key, [command for command in request.commands if command.changes]
    if key is None:
        return not changing and not request.orders
    if request.orders:
        seat = table.seat_of(sender.address) if table else None
        return seat is not None and key.seat_id == seat.id
    at_table = any(command.at_table for command in changing)
    return not at_table or table is None or key.game_id in (None, table.row.id)


def _signed(tx: Transaction, mail: Incoming, request: Request) -> bool:
    """Return whether a signature is enough. It proves a domain, and not who wrote from it.

    So it can open a table or take a free seat, and touches nothing that the address already has.
    """
    changing = {command for command in request.commands if command.changes}
    allowed = {lobby.create, lobby.join, lobby.watch}
    if request.commands[:1] == [lobby.create]:
        allowed = {lobby.create, lobby.invite}
    if request.orders or not changing <= allowed:
        return False
    date = tx.config.signatures.signed_at(mail, tx.config.address)
    return date is not None and abs(tx.now - date) <= OLDEST_SIGNED


def _key_owner(tx: Transaction, sender: Sender, table: Table, request: Request) -> str | None:
    """Return the player or master whose key an unknown address uses to do what only they can."""
    key, commands = sender.borrowed, request.commands
    if key is None or key.game_id != table.row.id:
        return None
    if any(command.word in FOR_ONESELF for command in commands):
        return None

    def has_a_part(address: str) -> bool:
        return table.seat_of(address) is not None or tx.is_master(address, table)

    acts = request.orders or any(command.at_table and command.changes for command in commands)
    is_theirs = acts and has_a_part(key.recipient) and not has_a_part(sender.address)
    return key.recipient if is_theirs else None


def too_late(sender: Sender, table: Table | None) -> str:
    key, seat = sender.key, table.seat_of(sender.address) if table else None
    if not (table and seat and key and key.seat_id == seat.id and table.is_stale(key, seat)):
        return ""
    why = (
        "What it asked has been settled, and that is final, so your orders came too late for it. I "
        "never carry orders over to a later turn"
        if key.era == table.row.era
        else "The game master has corrected the game since, so your orders may not fit"
    )
    return (
        f"You replied to an older mail. {why}: if you mean them for now, send them again in reply "
        "to this mail."
    )
