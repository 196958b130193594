"""Who is let in, and how many tables and invitations one person can cause."""

from adjudicator.club import leagues
from adjudicator.engine.game import Refusal
from adjudicator.judge.tables.lobby import CLUB
from adjudicator.judge.transaction import Transaction
from adjudicator.store import counts, games, people
from adjudicator.store.tables import LeagueRow

INVITED_STRANGER = 10  # unanswered invitations to one address that has never played


def is_member(tx: Transaction, address: str) -> bool:
    is_known = tx.config.is_master(address) or counts.is_seated(tx.session, address)
    if is_known or tx.person(address).name:
        return True
    return bool(games.mastered_by(tx.session, address) or leagues.mastered_by(tx.session, address))


def check_entering(tx: Transaction, league: LeagueRow, address: str) -> None:
    """Refuse a stranger to a private judge or a closed league. A game with bots makes no member."""
    if tx.config.is_master(address) or people.was_invited(tx.session, address, league.name):
        return
    if not is_member(tx, address):
        check_allowed(tx, address, "join a league")
    if not league.is_closed or address == league.master:
        return
    person = tx.person(address)
    begun = (row for row in games.played_by(tx.session, address) if row.head_id)
    tables = (games.seats(tx.session, row) for row in begun)
    has_played = any(seat.address not in (None, address) for seats in tables for seat in seats)
    is_on_roster = person.is_unconfirmed or people.was_invited(tx.session, address, CLUB)
    if not (has_played or is_on_roster or leagues.entered_by(tx.session, person)):
        raise Refusal(f"The league {league.name} is closed. Ask the game master to invite you.")


def is_let_in(tx: Transaction, address: str) -> bool:
    """Return whether to hear an address. A private judge also hears players and their guests."""
    return (
        tx.config.allows(address)
        or is_member(tx, address)
        or counts.was_invited(tx.session, address)
    )


def check_allowed(tx: Transaction, address: str, what: str) -> None:
    if not tx.config.allows(address):
        raise Refusal(f"This judge is private, and only its members can {what}.")


def check_creating(tx: Transaction, address: str) -> None:
    if tx.config.is_master(address):
        return
    check_allowed(tx, address, "open a table")
    most, creators = tx.config.caps.games, counts.lonely_tables(tx.session, tx.now)
    if creators.count(address) >= most:
        raise Refusal(f"You have opened {most} tables today that nobody has joined. Try tomorrow.")
    if len(creators) >= 10 * most:
        raise Refusal("Too many tables have been opened today. Try tomorrow.")


def check_asking(tx: Transaction, sender: str, address: str) -> None:
    """Call this before we write, at the sender's wish, to an address that has not written to us."""
    if (guest := tx.person(address)).unsubscribed:
        raise Refusal(f"{address} has unsubscribed, and must write 'subscribe' to me first.")
    if guest.is_banned:
        raise Refusal(f"{address} cannot be invited here.")
    if not sender or tx.config.is_master(sender):
        return
    if tx.person(sender).id in guest.blocked:
        raise Refusal(f"{address} takes no invitations from you.")
    caps, waiting = tx.config.caps, counts.open_invitations(tx.session, tx.now)
    known = is_member(tx, address)
    if [to for _, to, _ in waiting].count(address) >= (caps.answers if known else INVITED_STRANGER):
        raise Refusal(f"{address} has had enough invitations for today.")
    askers = [] if known else [by for by, _, has_played in waiting if not has_played]
    if askers.count(sender) >= caps.invitations:
        raise Refusal(f"{caps.invitations} of your invitations are unanswered. Try tomorrow.")
    if len(askers) >= tx.config.most_strangers:
        raise Refusal("Too many invitations have been sent today. Try tomorrow.")


def check_not_muted(tx: Transaction, address: str) -> None:
    if tx.person(address).is_muted:
        raise Refusal(
            "The game master has muted you, so I pass on no press or invitation of yours."
        )


def check_inviting(tx: Transaction, sender: str, address: str) -> None:
    check_not_muted(tx, sender)
    if not tx.config.is_master(sender) and not tx.config.allows(address):
        check_allowed(tx, sender, "invite others")
    check_asking(tx, sender, address)
