"""Turns a mail into a `Request`. It reads the database, and writes nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from adjudicator.club import leagues, members
from adjudicator.engine.game import AnyGame, Refusal
from adjudicator.engine.language import courtesy
from adjudicator.engine.language.dictionary import KEYWORD, LINK, Language, language_of
from adjudicator.engine.registry import all_games
from adjudicator.judge.commands import orders, practice
from adjudicator.judge.commands.grammar import Names
from adjudicator.judge.questions import ask
from adjudicator.judge.reading import answers, free_text, imports, lines
from adjudicator.judge.reading.context import context_of
from adjudicator.judge.reading.values import Asked, Context
from adjudicator.judge.request import FOR_ONESELF, CommandCall, Request, Sender
from adjudicator.judge.tables.table import Table
from adjudicator.judge.transaction import Transaction
from adjudicator.mail.parse.incoming import Incoming
from adjudicator.mail.parse.limits import Unreadable
from adjudicator.notices import Letter, News
from adjudicator.notices.asking import Query
from adjudicator.store import games
from adjudicator.store.tables import GameRow, Stage

UNDER_SIGNATURE = "Your orders stand under a line of '--', which begins a signature. Type above it."
IN_QUOTE = "You changed my example inside the quote, where orders do not count. Type above it."
ANSWERS_POST = (
    "You have answered a public report, and that never counts as orders or commands. If you meant "
    "your mail for me, send it again in reply to this one."
)
LONGEST_GREETING = 12  # words

_VERB_AND_TABLE = re.compile(
    r"(?P<verb>pause|resume|extend|abort|process|log) (?:the )?(?:game |table )?"
    r"(?P<table>[\w-]+),?(?P<rest> .+|)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?i)(?:(?:this is )?(?:for|in) )?(?P<table>[\w-]+): *(?P<rest>.*)")
_ABOUT_THE_MAIL = (orders.game, orders.preview)


def parse(tx: Transaction, sender: Sender, mail: Incoming) -> Request:
    keyed = _table_of_key(tx, sender)
    names = _names(tx, sender, keyed)

    def about(row: GameRow | None) -> Request:
        question = ask.open_question(tx.session, sender.key)
        return Request(row.id if row else None, games=_games_at(tx, sender, row), question=question)

    request = about(keyed or _table_implied(tx, sender, mail))
    if mail.answers_post:
        return replace(request, question=None, refusal=ANSWERS_POST)
    try:
        typed = typed_lines(mail, sender, kinds := request.games)
        typed = _with_game_lines(tx, _without_idle_subject(tx, mail, typed, kinds), names)
        if named := _table_named(tx, typed, names):
            request = about(named if named.kind in all_games() else None)
            if request.games != kinds:
                typed = _with_game_lines(tx, typed_lines(mail, sender, request.games), names)
        with_file = tx.mail_id if mail.body.has_spreadsheet else None
        if names.is_of_master and (
            more := imports.with_import(typed, with_file, sender.key, names.is_member)
        ):
            typed, request = more, replace(request, question=None)
        request = _read(tx, sender, mail, request, typed, names)
        other = None if named or request.orders else _table_spoken_of(tx, request)
        if other and not request.answer:
            request = _read(tx, sender, mail, about(other), typed, names)
    except (Unreadable, Refusal) as why:
        return replace(request, refusal=str(why))
    asks_nothing = len(request.items) == sum(one in _ABOUT_THE_MAIL for one in request.commands)
    is_empty = asks_nothing and (request.leftover.skipped or not request.items)
    is_settled = request.answer or request.refusal or request.leftover.has_response
    if is_empty and not is_settled:
        return _without_orders(request, mail, typed, names.is_of_master, _answers_news(sender))
    return practice.with_own_undo(tx, sender, request)


def _names(tx: Transaction, sender: Sender, keyed: GameRow | None) -> Names:
    def is_league(name: str) -> bool:
        return leagues.named(tx.session, name) is not None

    def is_table(name: str) -> bool:
        row = games.named(tx.session, name)
        return keyed in (None, row) if row else is_league(name)

    def is_member(name: str) -> bool:
        nicks = (seat.nick.lower() for seat in games.seats(tx.session, keyed)) if keyed else ()
        return "@" in name or members.named(tx.session, name) is not None or name in nicks

    def is_elsewhere(name: str) -> bool:
        return games.named(tx.session, name) not in (None, keyed) or is_league(name)

    is_of_master = tx.config.is_master(sender.address)
    return Names(is_table, is_member, is_of_master, is_elsewhere)


def _read(
    tx: Transaction,
    sender: Sender,
    mail: Incoming,
    request: Request,
    typed: Sequence[str],
    names: Names,
) -> Request:
    table = tx.table(request.table_id) if request.table_id else None
    owner = _owner_spoken_for(tx, sender, table, typed) if table else None
    speaker = replace(sender, address=owner or sender.address)
    context = context_of(tx, speaker, table, request.games, names, request.question)
    found, answer = answers.read(typed, request.question, sender.key, context)
    has_response = any(isinstance(one, Query) for one in found.leftover.responses)
    if not (found.items or found.refusal or found.leftover.unread or answer or has_response):
        found = _misplaced(mail, sender, context) or found
    return replace(request, **found._asdict(), answer=answer, owner=owner)


def _owner_spoken_for(
    tx: Transaction, sender: Sender, table: Table, typed: Sequence[str]
) -> str | None:
    """Return the player whose key a stranger uses to write of a move, and whose view then reads it.

    This is judged on a watcher's view, since the stranger learns the outcome by getting no answer.
    """
    key = sender.borrowed
    if not (key and key.game_id == table.row.id and table.row.stage == Stage.RUNNING):
        return None
    has_a_part = table.seat_of(sender.address) or tx.is_master(sender.address, table)
    items = [item for line in typed for item in lines.read_line(line, ())]
    is_friend = any(
        isinstance(one, CommandCall) and one.command.word in FOR_ONESELF for one in items
    )
    if has_a_part or is_friend or not table.seat_of(key.recipient):
        return None
    language = language_of(table.game, table.position.view(None))
    free = (line[: lines.LONGEST_LINE] for line in typed if not lines.read_line(line, ()))
    return key.recipient if any(_may_be_move(line, language) for line in free) else None


def _may_be_move(line: str, language: Language) -> bool:
    """Return whether the line names a piece, or has only words of the game."""
    tokens = language.tokens(courtesy.without(line))
    return any(one.is_piece for one in tokens) or {one.kind for one in tokens} - {LINK} == {KEYWORD}


def _misplaced(mail: Incoming, sender: Sender, context: Context) -> Asked | None:
    """Return orders that stand under the signature or inside the quote, as a proposal."""
    if context.seat is None:
        return None
    below, within = mail.misplaced(sender.quoted, lines.syntax(context.games))
    for typed, cause in ((below, UNDER_SIGNATURE), (within, IN_QUOTE)):
        if any(typed) and (found := free_text.read(typed, context)).orders:
            return found.doubted(cause)
    return None


def typed_lines(mail: Incoming, sender: Sender, kinds: Sequence[AnyGame]) -> list[str]:
    """Return what the sender typed, with the subject of a new mail if that is an order."""
    typed = mail.typed(sender.quoted, lines.syntax(kinds))
    typed = ["" if line.lower() in mail.keys else line for line in typed]
    subject = lines.bare(mail.subject).lower()
    is_repeated = subject in (lines.bare(line.partition("\n")[0]).lower() for line in typed)
    if not mail.is_reply and lines.is_order(mail.subject, kinds) and not is_repeated:
        typed.insert(0, mail.subject)
    elif re.fullmatch(r"(\w+: )?preview", subject):
        typed.insert(0, "preview")
    return lines.join_settings(lines.join_speech(typed, kinds))


def _without_idle_subject(
    tx: Transaction, mail: Incoming, typed: list[str], kinds: Sequence[AnyGame]
) -> list[str]:
    """Drop a subject such as 'Game night', which names no table, unless the mail needs one."""
    first = lines.read_line(typed[0], ()) if typed and typed[0] == mail.subject else []
    call = first[0] if first and isinstance(first[0], CommandCall) else None
    if not call or call.command is not orders.game or games.named(tx.session, call.arguments[0]):
        return typed
    items = (item for line in typed[1:] for item in lines.read_line(line, kinds))
    needs_table = any(not isinstance(one, CommandCall) or one.command.at_table for one in items)
    return (
        typed if needs_table and not any("create" in line.lower() for line in typed) else typed[1:]
    )


# Which table a mail is about: by a `game` line, else by its key, else by what is implied.


def _with_game_lines(tx: Transaction, typed: Sequence[str], names: Names) -> list[str]:
    """Spell the like of 'extend friday 2d' and 'friday: 7C' as a `game` line and the rest."""
    result = []
    for line in typed:
        found = _VERB_AND_TABLE.fullmatch(lines.bare(line[: lines.LONGEST_LINE]))
        is_named = found and not lines.read_line(line, (), names)
        label = _LABEL.fullmatch(line)
        if found and is_named and games.named(tx.session, found["table"]):
            result += [f"game {found['table']}", found["verb"] + found["rest"]]
        elif label and not lines.read_line(line, (), names) and _is_own(tx, label["table"]):
            result += [f"game {label['table']}", label["rest"]]
        else:
            result.append(line)
    return result


def _is_own(tx: Transaction, name: str) -> bool:
    """Return whether the sender plays in a running game of that name."""
    row = games.named(tx.session, name)
    seats = games.seats(tx.session, row) if row and row.stage == Stage.RUNNING else ()
    return any(tx.sender and seat.address == tx.sender.address for seat in seats)


def _table_named(tx: Transaction, typed: Sequence[str], names: Names) -> GameRow | None:
    items = (item for line in typed for item in lines.read_line(line, (), names))
    for call in (item for item in items if isinstance(item, CommandCall)):
        if call.command is orders.signoff:
            break
        if call.command is orders.game and (row := games.named(tx.session, call.arguments[0])):
            return row if tx.may_see(row) else tx.table_named(row.name).row  # which refuses
    return None


def _table_spoken_of(tx: Transaction, request: Request) -> GameRow | None:
    """Return another table than the mail's, if a question or a request names one."""
    row = games.named(tx.session, request.leftover.table) if request.leftover.table else None
    is_other = row and row.id != request.table_id and row.kind in all_games()
    return row if row and is_other and tx.may_see(row) else None


def _table_of_key(tx: Transaction, sender: Sender) -> GameRow | None:
    key = sender.key or sender.borrowed
    row = tx.session.get(GameRow, key.game_id) if key and key.game_id else None
    if not key or not row or row.stage == Stage.ABANDONED:
        return None
    # A player's mail to a game that is not installed is set aside, so that it can be judged later.
    return row if row.kind in all_games() or key.seat_id else None


def _table_implied(tx: Transaction, sender: Sender, mail: Incoming) -> GameRow | None:
    """Return the table that the subject names, or else the sender's only one."""
    played, mastered = (
        of(tx.session, sender.address) for of in (games.played_by, games.mastered_by)
    )
    own: Sequence[GameRow] = [*played, *(row for row in mastered if row not in played)]
    if tx.config.is_master(sender.address):
        own = games.in_stage(tx.session, Stage.RUNNING) or own
    tagged = re.findall(r"\[([^][]+)\]", mail.subject.lower())
    fitting = (
        [row for row in own if row.name in tagged]
        or [row for row in own if row.stage in (Stage.FORMING, Stage.RUNNING)]
        or own
    )
    return fitting[0] if len(fitting) == 1 and fitting[0].kind in all_games() else None


def _games_at(tx: Transaction, sender: Sender, row: GameRow | None) -> tuple[AnyGame, ...]:
    """Return the table's game, or without a table, all the games that the sender plays."""
    if row:
        return (tx.table(row.id).game,)
    kinds = games.kinds_played_by(tx.session, sender.address)
    return tuple(all_games()[kind] for kind in kinds if kind in all_games())


def _answers_news(sender: Sender) -> bool:
    """Return whether the mail answers an announcement, so that it may be meant for a person."""
    letter = sender.key and sender.key.letter
    return bool(letter and Letter.from_json(letter).first(News))


def _without_orders(
    request: Request, mail: Incoming, typed: Sequence[str], is_of_master: bool, answers_news: bool
) -> Request:
    body, is_empty, left = mail.body, not any(typed), request.leftover
    request = replace(request, items=(), is_courtesy=not (left.chat or left.unread or is_empty))
    if body.encrypted:
        why = "Your mail is encrypted, and I have no key to open it. Send it unencrypted."
    elif body.has_picture and (request.table_id or is_empty):
        why = "I found no orders, and I cannot read a picture. Type your orders as text."
    elif body.has_document and (request.table_id or is_empty):
        why = "I found no orders, and I cannot read your attachment. Type your orders as text."
    elif request.table_id is None and request.question is None:
        is_letter = len(left.for_master.split()) > LONGEST_GREETING
        if not ((is_of_master or answers_news or is_letter) and (left.chat or left.unread)):
            return replace(request, is_greeting=True)
        why = "I found no command in your mail. " + (
            "'help club' and 'help master' list yours."
            if is_of_master
            else "No person has read it. 'list' shows what you can join, and 'help' the rest."
        )
    elif is_empty:
        why = "Your mail was empty, apart from what it quoted. Type above the quote."
    elif request.question:
        why = "I found no yes or no. It must stand alone on a line."
    else:
        why = "I found no orders in your mail."
    return replace(request, refusal=why)
