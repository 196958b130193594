"""Four-player games of Acquire for the worker's benchmark, and their players' replies."""

from email.message import EmailMessage

from adjudicator.demo.client import opened, reply
from adjudicator.engine.game import bot_mail
from adjudicator.judge.service import Judge
from adjudicator.judge.tables import lobby
from adjudicator.store import mails
from adjudicator.store.tables import PersonRow
from tests.games.playing import bot_record

SEATS = 4


def address(game: str, seat: int) -> str:
    return f"{game}.{seat}@rig.test"


def begin(judge: Judge, name: str, seed: str, form: str = "html", share: float = 0) -> None:
    """Bots have played that `share` of the game already."""
    record = bot_record("acquire", SEATS, seed)
    people = [lobby.Person(nick, address(name, seat)) for seat, nick in enumerate(record.players)]
    with judge.transaction() as tx:
        tx.session.add_all(
            PersonRow(address=person.address, format=form, reports="all") for person in people
        )
        lobby.import_game(tx, name, record, people, {}, int(share * len(record.log)))


def next_order(judge: Judge, name: str) -> EmailMessage | None:
    """The awaited player's reply to their latest mail; None if the game is over."""
    with judge.transaction() as tx:
        position = (table := tx.table_named(name)).position
        if position.over:
            return None
        sender = table.seats[seat := position.awaited[0]].address
        (latest,) = mails.latest_to(tx.session, sender, 1)
        return reply(opened(latest.raw), sender, bot_mail(position.game, position.view(seat)))
