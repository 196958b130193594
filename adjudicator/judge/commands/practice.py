"""Commands for getting better at a game: taking a turn back, a review, and playing again."""

import re
from dataclasses import replace

from adjudicator.club import results
from adjudicator.engine.game import Refusal
from adjudicator.engine.search.review import Review
from adjudicator.engine.words import listed
from adjudicator.judge import admission
from adjudicator.judge.commands import corrections
from adjudicator.judge.commands import lobby as of_lobby
from adjudicator.judge.commands.registry import Call, command, table_command
from adjudicator.judge.request import CommandCall, Item, Request, Sender
from adjudicator.judge.tables import announce, lobby
from adjudicator.judge.tables.autoplay import By
from adjudicator.judge.tables.corrections import Correction
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.notices import News, Report
from adjudicator.notices.review import GameReview
from adjudicator.store import games, people, reviews
from adjudicator.store.tables import CorrectionRow, GameRow, Stage

TAKEBACK = "takeback"
MOST_REVIEWS = 3  # in one mail


@table_command("undo turn", "(undo|take back) [my|the] [last] (turn|move)", "undo my last turn")
def undo(call: Call) -> None:
    """Against bots alone: takes back your last turn and what followed. 'undo' is enough."""
    table, seat = call.playing(or_over=True)
    if not is_practice(call.tx, table, call.sender.address):
        raise Refusal(
            "A turn can be taken back only outside leagues, and where bots have played all the "
            "other seats. 'cancel' takes back orders that are still held. For a move that was not "
            "meant, ask the game master."
        )
    correction = Correction(call.tx, table, TAKEBACK, None, None)
    line, steps = correction.line, table.position.steps
    own = [
        at
        for at, entry in enumerate(line)
        if entry.seat == seat.number and entry.by in (By.PLAYER, By.HELD, By.DEFAULT)
    ]
    if not own:
        raise Refusal("You have not moved yet, so there is nothing to take back.")
    turn = steps[own[-1]].turn
    kept = next(at for at in own if steps[at].turn == turn)
    table.branch(line[kept].parent_id, [], keep_standing=True)
    told = f"I have taken back your orders of turn {turn}, and all that came after them."
    if table.row.seed_shown and table.game.corrections:
        correction.reshuffle()
        told += " You have seen the seed, so what is undrawn has a new one."
    summary = f"took back turn {turn}, as {seat.nick} asked."
    call.tx.session.add(
        CorrectionRow(
            game_id=table.row.id,
            kind=TAKEBACK,
            summary=summary + correction.about_the_seed,
            old_head_id=correction.old_head,
            new_head_id=table.row.head_id,
            turn=correction.before.turn,
            at=call.tx.now,
        )
    )
    news = News(f"{seat.nick} has taken back turn {turn}.", when="report")
    announce.to_table(call.tx, table, news, but=seat.address)
    call.would(f"I take back your orders of turn {turn}.")
    call.say(told)
    call.show(Report())


def is_practice(tx: Transaction, table: Table, address: str) -> bool:
    """Return whether no other person has ever had a seat at the table, and no league counts it."""
    if table.row.league_id or not table.seat_of(address):
        return False
    players = {stint.person_id for stint in results.stints(tx.session, table.row.id)}
    return players <= {None, tx.person(address).id}


def with_own_undo(tx: Transaction, sender: Sender, request: Request) -> Request:
    """Read a bare `undo` as the player's, unless it is a master's who may mean a correction."""
    if corrections.undo not in request.commands or request.table_id is None:
        return request
    table = tx.table(request.table_id)
    if tx.is_master(sender.address, table):
        made = games.corrections(tx.session, table.row)
        has_corrected = any(one.kind not in (TAKEBACK, "undo") and not one.undone for one in made)
        if has_corrected or not is_practice(tx, table, sender.address):
            return request

    def own(item: Item) -> Item:
        is_undo = isinstance(item, CommandCall) and item.command is corrections.undo
        return CommandCall(item.text, item.typed, undo) if is_undo else item

    return replace(request, items=tuple(map(own, request.items)))


@command(
    "review [NAME]",
    "review [<name>]",
    "review",
    "review friday",
    chatter=("it", "this", "that", "please", "later", "done"),
)
def review(call: Call, name: str | None) -> None:
    """Mails a bot's review of a finished game: the chances turn by turn, and where it was lost."""
    tx, address = call.tx, call.sender.address
    table = tx.table_named(name) if name else _last_finished(call)
    if table.row.stage != Stage.OVER:
        raise Refusal(
            f"{table.name} was ended without a result, so it has no review."
            if table.ended
            else f"{table.name} is not over, and I give no review while a game runs."
        )
    if sum(isinstance(one, GameReview) for one in call.notices) >= MOST_REVIEWS:
        raise Refusal(f"I send at most {MOST_REVIEWS} reviews in one mail.")
    call.table = call.table or table
    if made := reviews.of_game(tx.session, table.row):
        return call.show(notice_for(table, made, address))
    if not admission.is_member(tx, address):
        raise Refusal(f"{table.name} has no review yet, and only a member can ask for one.")
    person, row = tx.member(address), reviews.row_of(tx.session, table.row)
    tx.session.flush()
    row.asked_by, table.row.needs_review = sorted({*row.asked_by, person.id}), True
    tx.session.add(row)
    return call.say(f"I am working on the review of {table.name}. It follows in a minute or two.")


def notice_for(table: Table, made: Review, address: str) -> GameReview:
    seat = table.seat_of(address)
    return GameReview(table.summary(), made, seat.number if seat else None)


def _last_finished(call: Call) -> Table:
    """Return the table that the mail is about, or else the sender's latest that is over."""
    over = games.played_by(call.tx.session, call.sender.address, Stage.OVER)
    return call.tx.table(over[-1].id) if over and not call.table else call.at_table()


@table_command("rematch", "rematch")
def rematch(call: Call) -> None:
    """Opens a new table with the same options and bots, and invites the same people to it."""
    tx, address = call.tx, call.sender.address
    call.table = _last_finished(call)
    old, own = call.seated()
    if not old.started:
        raise Refusal(f"The game {old.name} has not started yet.")
    if offered := _offered_already(tx, old, address):
        call.table = tx.table(offered.id)
        if call.table.seat_of(address):
            raise Refusal(f"You have a seat in the rematch already. It is called {offered.name}.")
        for invitation in people.invited_to(tx.session, offered.name):
            invitation.answered |= invitation.address == address
        return of_lobby.sit_down(call, call.table, None)
    admission.check_creating(tx, address)
    new = call.table = lobby.open_like(tx, old, lobby.free_name(tx, _family(old.name)))
    new.row.creator, asked, barred = address, [], []
    for bot in lobby.take_bots({"bots": str(sum(not seat.address for seat in old.seats))}):
        lobby.seat(tx, new, lobby.Person(lobby.free_nick(new, bot.nick), None))
    for seat in old.seats:
        if seat.address and seat is not own:
            try:
                admission.check_inviting(tx, address, seat.address)
            except Refusal:  # whose reason would give their address away
                barred.append(seat.nick)
            else:
                news = f"{own.nick} asks for a rematch of {old.name}."
                lobby.invite(tx, new, seat.address, address, news)
                asked.append(seat.nick)
    call.would(f"I open {new.name}, with the options of {old.name}.")
    of_lobby.sit_down(call, new, lobby.free_nick(new, own.nick))
    if asked:
        call.say(f"I have invited {listed(asked)}.")
    if barred:
        call.say(f"I could not invite {listed(barred)}. Invite someone else, or reply 'start'.")
    return None


def _family(name: str) -> str:
    """Return what a table's name shares with those of its rematches."""
    return re.sub(r"(?<=.)-[0-9]{1,3}$", "", name)


def _offered_already(tx: Transaction, old: Table, address: str) -> GameRow | None:
    """Return the rematch that the sender has opened or been invited to, if it is still forming."""
    for row in games.in_stage(tx.session, Stage.FORMING):
        if _family(row.name)[:26] == _family(old.name)[:26] and old.seat_of(row.creator or ""):
            invited = [one.address for one in people.invited_to(tx.session, row.name)]
            if address in invited or tx.read_table(row).seat_of(address):
                return row
    return None
