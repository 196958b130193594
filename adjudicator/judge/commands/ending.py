"""Ends a game early, by the consent of everyone at its table."""

from adjudicator.engine.game import Refusal
from adjudicator.engine.words import listed
from adjudicator.judge.commands.registry import Call, table_command
from adjudicator.judge.tables import announce
from adjudicator.judge.tables.autoplay import By
from adjudicator.notices import News, Report
from adjudicator.record.position import AGREED_END


@table_command("offer end", "offer [to] end [[the] game]")
def offer_end(call: Call) -> None:
    """Once every person at the table has sent this, the game ends and is scored as it stands."""
    tx, (table, seat) = call.tx, call.playing()
    is_new, seat.offers_end = not seat.offers_end, True
    if others := listed(one.nick for one in table.seats if one.address and not one.offers_end):
        waits = f"Once 'offer end' has also come from {others}, it is scored as it then stands."
        if is_new:
            news = News(f"{seat.nick} offers to end the game. {waits}", agreement="offer end")
            announce.to_table(tx, table, news, but=seat.address)
        call.would("You offer to end the game, and the table is told.")
        return call.say(f"You offer to end the game. {waits} 'withdraw offer' takes yours back.")
    for one in table.seats:
        one.offers_end = False
    table.match.step(seat.number, AGREED_END, By.PLAYER)
    tx.play_on_later(table)
    announce.to_table(
        tx, table, News("Everyone has agreed to end the game as it stands."), Report()
    )
    announce.to_public(tx, table, "end", "The players agree to end the game as it stands.")
    return call.would("Everyone else has agreed, so the game ends and is scored as it stands.")


@table_command("withdraw offer", "withdraw [my] offer")
def withdraw_offer(call: Call) -> None:
    """Takes back your offer to end the game."""
    table, seat = call.playing()
    if not seat.offers_end:
        raise Refusal("You have not offered to end this game.")
    seat.offers_end = False
    news = News(f"{seat.nick} no longer offers to end the game.", when="next")
    announce.to_table(call.tx, table, news, but=seat.address)
    call.say("Your offer is withdrawn.")
