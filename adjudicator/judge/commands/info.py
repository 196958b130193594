"""Commands that only ask. Their answers go to the sender's address, so they need no proof."""

from adjudicator import notices
from adjudicator.club import leagues
from adjudicator.engine.game import Refusal
from adjudicator.engine.plans.held import ELSE_LINE
from adjudicator.engine.registry import all_games, find_game
from adjudicator.engine.words import listed
from adjudicator.judge.commands.registry import COMMANDS, Call, command
from adjudicator.judge.tables.overview import overview
from adjudicator.judge.tables.table import Table
from adjudicator.notices.club import OpenLeagues
from adjudicator.settings.table_options import TableOptions
from adjudicator.store import games, mails
from adjudicator.store.tables import Stage

MOST_LISTED = 50
MOST_IN_A_MAIL = 3  # of the answers that tell a whole game


@command("help [TOPIC]", "help [<word>|<house_rules>] [?]", "help", "help create", "help acquire")
def help_(call: Call, topic: str | None) -> None:
    """Lists the commands, or explains one command or a game's orders."""
    topic = (topic or "").lower()
    if topic == "orders" and call.table:
        topic = call.table.game.info.name
    if topic in all_games():
        call.show(notices.OrderHelp(topic))
    elif topic in ("plan", "plans"):
        able = [
            game for game in all_games().values() if game.planner and game.grammar.parse(ELSE_LINE)
        ]
        own = [game for game in able if call.table and call.table.row.kind == game.info.name]
        for game in own or able:
            call.show(notices.PlanHelp(game.info.name))
    elif topic in ("house", "options"):
        for kind in [call.table.row.kind] if call.table else all_games():
            named = call.tx.config.rule_sets.items()
            call.show(notices.HouseRules(kind, {n: s.options for n, s in named if s.game == kind}))
    elif topic in ("club", "leagues", "organiser", "organizer"):
        run = leagues.mastered_by(call.tx.session, call.sender.address)
        theirs = (
            one
            for one in COMMANDS
            if one.is_of_club and (call.is_club_master or not one.who or (one.of_league and run))
        )
        call.show(notices.ClubHelp([one.described for one in theirs]))
    elif matching := [one.described for one in COMMANDS if topic in one.word.split("|")]:
        call.show(notices.Usage(matching))
    elif call.table and {topic, topic.removesuffix("s")} & set(call.table.game.grammar.verbs):
        call.show(notices.OrderHelp(call.table.game.info.name))
    elif topic == "master":
        call.show(notices.MasterHelp([c.described for c in COMMANDS if c.who and not c.is_of_club]))
    else:
        call.show(notices.Help([c.described for c in COMMANDS if not (c.who or c.is_of_club)]))
        if call.is_master:
            help_.run(call, "master")


@command("rules GAME", "rules [[of|for] <word>]", "rules acquire")
def rules(call: Call, name: str | None) -> None:
    """Sends the rules of a game, with its orders and options."""
    table = call.table
    for game in [find_game(name)] if name else [table.game] if table else all_games().values():
        own = table.row.data if table and table.row.kind == game.info.name else None
        call.show(notices.Rules(game.info.name, own or call.tx.config.data.get(game.info.name)))


@command("list", "list [games]")
def list_(call: Call) -> None:
    """Shows the tables with free seats, and your own games."""
    session, address = call.tx.session, call.sender.address
    forming = games.in_stage(session, Stage.FORMING)[-MOST_LISTED:]
    forming = [row for row in forming if TableOptions.stored(row.table_rules).listed]
    own = games.played_by(session, address)[-MOST_LISTED:]
    shown, missing = [], []
    for table in {row.id: call.tx.read_table(row) for row in (*forming, *own)}.values():
        seat = table.seat_of(address)
        if table.is_installed:
            is_awaited = bool(seat and table.awaited(seat))
            shown.append(notices.Listed(table.summary(), seat is not None, is_awaited))
        elif seat:
            missing.append(table.why_missing)
    call.show(notices.TableList(shown, missing))
    can_join = [
        one for one in leagues.in_progress(session) if one.is_listed and one.round < one.rounds
    ]
    if can_join:
        call.show(OpenLeagues([leagues.outline(session, one) for one in can_join[-MOST_LISTED:]]))


@command("status", "status [?]", at_table=True)
def status(call: Call) -> None:
    """Sends the position as you see it, and what is wanted of you."""
    rows = call.mastered() if call.master or not call.table else [call.table.row]
    if is_master := call.is_club_master or bool(rows):
        of_club = call.is_club_master and bool(call.master or not call.table)
        call.show(overview(call.tx, call.zone, rows, of_club))
    if call.table:
        call.show(notices.Report())
    elif not is_master:
        list_.run(call)


@command("waiting", "waiting [?]")
def waiting(call: Call) -> None:
    """Sends again every prompt that is waiting for you, in all your games."""
    address, names = call.sender.address, []
    for row in games.played_by(call.tx.session, address, Stage.RUNNING):
        table = call.tx.table(row.id)
        if table.is_installed and (seat := table.seat_of(address)) and table.awaited(seat):
            call.tx.tell(address, table, notices.Report())
            names.append(table.name)
    if call.table is None or names != [call.table.name]:
        sent = f"It is your move in {listed(names)}. Each game's prompt comes in a mail of its own."
        call.say(sent if names else "No game is waiting for you.")


def _check_can_tell(call: Call, table: Table, kind: type[notices.Notice]) -> None:
    """Refuse a history before the start, or too many, since mail programs cut a long mail short."""
    if not table.started:
        raise Refusal(f"The game {table.name} has not started, so it has no history.")
    if sum(isinstance(notice, kind) for notice in call.notices) >= MOST_IN_A_MAIL:
        raise Refusal(f"I answer at most {MOST_IN_A_MAIL} such lines in one mail.")


@command(
    "history [turn N]", "history [[turn] <number>]", "history", "history turn 1", at_table=True
)
def history(call: Call, turn: int | None) -> None:
    """Tells every step with its number; or one turn's, with the report that you got in it."""
    _check_can_tell(call, table := call.at_table(), notices.History)
    if turn is not None and not 1 <= turn <= table.position.turn:
        raise Refusal(f"The game has turns 1 to {table.position.turn} so far.")
    call.show(notices.History(turn))
    if turn is not None:
        sent = mails.report_of_turn(call.tx.session, table.row.id, call.sender.address, turn)
        call.show(notices.Copy(turn, sent.id) if sent and sent.raw else notices.Past(turn))


@command("archive NAME", "archive <name>", "archive friday", chatter=("it", "this"))
def archive(call: Call, name: str) -> None:
    """Sends a game's replay page, to open in a browser; and its record, once it is over."""
    _check_can_tell(call, table := call.tx.table_named(name), notices.Replay)
    call.table = call.table or table
    call.show(notices.Replay(table.summary(counting_corrections=True)))
