"""Brings lists of members and of results into the club, and takes an import back.

A mail, the shell and a result that is typed in all come here. A trial is an import rolled back.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, time

from anyascii import anyascii
from sqlmodel import col, delete, insert, select

from adjudicator.club import leagues, members, results
from adjudicator.club.sheets import games as sheet_games
from adjudicator.club.sheets.files import Sheet
from adjudicator.club.sheets.games import Game, Player, kind_named
from adjudicator.club.sheets.matching import Matcher, address_in, name_in, no_address
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import all_games, find_game, title_of
from adjudicator.engine.words import counted, listed, one_slip_from
from adjudicator.judge import league_setup
from adjudicator.judge.jobs import seasons
from adjudicator.judge.tables import lobby
from adjudicator.judge.transaction import Transaction
from adjudicator.store import people, upkeep
from adjudicator.store.games import all_named
from adjudicator.store.tables import (
    GameRow,
    ImportRow,
    Json,
    LeagueRow,
    OutsideRow,
    PersonRow,
    Stage,
)
from adjudicator.times import spell_day

MOST_LISTED, MOST_INVITED = 100, 10_000
ORDER = re.compile(r"(?i)(?:dates? (?:are )?)?(day|month)s?[ -]first")
MATCH = re.compile(r"(.+) (?:is|=) (.+)")

_NewGame = tuple[Game, Json, list[tuple[PersonRow, Player]]]
"""A game that is to be stored, its columns, and whom each of its rows stands for."""


@dataclass
class Answers:
    """What the importer has said of the dates' order, the game played, and names."""

    order: str = ""
    kind: str = ""
    names: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, texts: Iterable[str]) -> "Answers":
        """A later answer replaces an earlier one."""
        answers = cls()
        for text in filter(None, (" ".join(one.split()) for one in texts)):
            if found := ORDER.fullmatch(text):
                answers.order = found[1].lower()
            elif found := MATCH.fullmatch(text):
                answers.names[found[1].strip("'\"").casefold()] = found[2].strip("'\"").casefold()
            elif kind := kind_named(text):
                answers.kind = kind
            else:
                raise Refusal(
                    f"'{text}' is no answer like 'day first', 'Ann is Ann2' or 'acquire'."
                )
        return answers


def _some(items: Iterable[object]) -> str:
    found = list(items)
    more = [f"{len(found) - MOST_LISTED} more"] if found[MOST_LISTED:] else []
    return listed([*found[:MOST_LISTED], *more])


@dataclass
class Importer:
    """`report` gathers what was read, and `done` what is added. A trial writes no invitations."""

    tx: Transaction
    sender: str | None
    answers: Answers
    is_trial: bool
    report: list[str] = field(default_factory=list)
    done: Counter[str] = field(default_factory=Counter)

    def run(self, sheets: Sequence[Sheet]) -> str:
        """Import the sheets, and return a sentence on the outcome. Raise `Refusal` to ask."""
        session = self.tx.session
        self.row = ImportRow(summary="", at=self.tx.now)
        session.add(self.row)
        session.flush()
        unused = set(self.answers.names)
        for sheet in sorted(sheets, key=lambda one: one.holds):  # members before results
            if not sheet.lines:
                raise Refusal(f"{sheet.name} has headings, and no row under them.")
            matcher = Matcher(session, self.answers.names, [*map(name_in, sheet.lines)])
            unused -= matcher.in_file.keys()
            (self._members if sheet.holds == "members" else self._results)(sheet, matcher)
            self._report_people(matcher)
            self.report += sheet.remarks
        if unused:
            raise Refusal(f"The file has no name '{min(unused)}'.")
        if not self.done.total():
            session.delete(self.row)
            return "All of it is here already, so nothing changes."
        self.row.summary = listed(
            f"{counted(count, noun)}{of}{kind}"
            for what, count in (+self.done).items()
            for noun, of, kind in [what.partition(" of ")]
        )
        upkeep.note_club_change(session)
        if self.is_trial:
            return f"This adds {self.row.summary}."
        return f"I have added {self.row.summary}. 'import undo {self.row.id}' takes that back."

    def _store_people(self, matcher: Matcher) -> None:
        matcher.check_answered()
        for person in matcher.added:
            person.sqlmodel_update({} if person.id else dict(self.tx.config.member_defaults))
        self.tx.session.flush()
        ids = (person.id for person in (*matcher.added, *matcher.addressed))
        self.row.added = [*self.row.added, *ids]
        self.done["new name"] += len(matcher.added)

    def _report_people(self, matcher: Matcher) -> None:
        new = {person.address for person in matcher.added}
        kinds, fuller = defaultdict[str, list[str]](list), matcher.fuller_names()
        for address, spellings in matcher.spellings.items():
            person = matcher.by_address[address]
            for folded, name in spellings.items():
                is_same = folded == person.folded
                if address in new:
                    text = name if is_same else f"{name} as {person.name}"
                    if is_same and folded in fuller and "@" not in address:
                        text += f" (not {fuller[folded]}?)"
                    elif len(new) <= MOST_LISTED and (like := matcher.one_slip_from(folded)):
                        text += f" (not {like.name}?)"
                    kinds["New to the club"].append(text)
                elif is_same:
                    kinds["Known already"].append(name)
                else:
                    kinds["Matched under another name"].append(f"{name} is {person.name}")
        if matcher.sharing:
            kinds["Without an address, since two members cannot share one"] = matcher.sharing
        self.report += [f"{kind}: {_some(texts)}." for kind, texts in sorted(kinds.items())]

    def _members(self, sheet: Sheet, matcher: Matcher) -> None:
        tx = self.tx
        for line in sheet.lines:
            if address := address_in(line):
                lobby.read_address(tx, address)
        persons = list({id(one): one for one in map(matcher.person, sheet.lines)}.values())
        self._store_people(matcher)
        for person in persons:
            if person.address == self.sender:  # whose yes to the import is enough
                person.is_unconfirmed = False
        asked = people.invited_ever(tx.session, lobby.CLUB)
        invited, unwilling = list[PersonRow](), list[PersonRow]()
        for person in persons:
            if person.is_unconfirmed and person.address not in asked:
                is_out = person.unsubscribed or person.is_banned or "@" not in person.address
                (unwilling if is_out else invited).append(person)
        if len(invited) > MOST_INVITED:
            raise Refusal(f"I invite at most {MOST_INVITED:,} people at a time.")
        if not self.is_trial:
            news = "The game master has invited you to the club, as {}."
            words = {one.address: news.format(one.name) for one in invited}
            lobby.invite_all(tx, lobby.CLUB, self.sender, words)
        self.report.append(f"{sheet.name} lists {counted(len(persons), 'member')}.")
        if invited:
            self.done["invitation"] += len(invited)
            self.report.append(f"To be invited: {_some(one.address for one in invited)}.")
        if unwilling:
            why = "Not invited, since they have no address, have unsubscribed or are banned"
            self.report.append(f"{why}: {_some(one.name for one in unwilling)}.")

    def _results(self, sheet: Sheet, matcher: Matcher) -> None:
        session, games = self.tx.session, sheet_games.gather(sheet.lines, self.answers.order)
        stored = {one.key: one for one in results.from_elsewhere(session)}
        hosted = all_named(session, {one.label for one in games})
        seasons_by_name = {
            name: self._league(name, games) for name in {one.league for one in games} if name
        }
        new, counts = list[_NewGame](), Counter[str]()
        for game in games:
            league, table = seasons_by_name.get(game.league), hosted.get(game.label.lower())
            if table and not self._is_same_table(game, league, table):
                table = None
            if table and table.stage == Stage.OVER:
                counts["played here, and left as it is"] += 1
                continue
            values, players = self._values(game, league, table), game.players
            if len(players) > (most := find_game(values["kind"]).info.seats[-1]):
                raise game.fault(
                    f"{game} has {len(players)} players, and a table seats at most {most}. Give "
                    "each table its own label, in a column 'game'."
                )
            old = stored.get(results.key_of(game.label, values["kind"], values["round"], game.day))
            if old and old.league_id == values["league_id"] and _is_same(old, players, matcher):
                counts["here already"] += 1
                continue
            if old:
                counts["changed since an earlier import"] += 1
            new.append((game, values, [(matcher.person(one.line), one) for one in players]))
        self._store_people(matcher)
        self._describe(sheet, games, counts)
        self._store_games(new)

    def _is_same_table(self, game: Game, league: LeagueRow | None, table: GameRow) -> bool:
        """Return whether a game is the table whose name it has: its league's, or over that day."""
        if table.league_id and (league is None or league.id == table.league_id):
            return True
        return table.stage == Stage.OVER and (table.ended_at or self.tx.now).date() == game.day

    def _league(self, text: str, games: Sequence[Game]) -> LeagueRow:
        """Return the league of that name. One that the judge does not know is a past season."""
        session, first = self.tx.session, next(one for one in games if one.league == text)
        name = "-".join(re.findall(r"[a-z0-9_]+", anyascii(text).lower()))
        if league := leagues.named(session, text) or leagues.named(session, name):
            return league
        known = [one.name for one in leagues.every(session) if one.rounds]
        for like in one_slip_from(name, known):
            if re.findall(r"\d", like) == re.findall(r"\d", name):
                raise first.fault(f"There is no league '{text}'. Did you mean {like}?")
        self.report.append(f"There is no league {name}, so I keep it as a season that is over.")
        return league_setup.past_season(self.tx, name, self._kind(first, None))

    def _kind(self, game: Game, of_league: str | None) -> str:
        if game.kind and of_league not in (None, game.kind):
            raise game.fault(f"Its league plays {of_league}, and not {game.kind}.")
        if kind := game.kind or of_league or self.answers.kind:
            return kind
        names = listed((f"'{name}'" for name in all_games()), "or")
        raise Refusal(f"{game.lines[0].where}: which game was played? Answer {names}.")

    def _values(self, game: Game, league: LeagueRow | None, table: GameRow | None) -> Json:
        """Return a game's columns. One that is named after a league's table takes its place."""
        if league and not table and game.label.lower() in leagues.planned_names(league):
            raise game.fault(f"The table {game.label} has not begun.")
        return {
            "label": table.name if table else game.label,
            "kind": self._kind(game, table.kind if table else league.kind if league else None),
            "ended_at": datetime.combine(game.day, time(12), UTC),
            "league_id": table.league_id if table else league.id if league else None,
            "round": table.round if table else None,
            "import_id": self.row.id,
        }

    def _describe(self, sheet: Sheet, games: Sequence[Game], counts: Counter[str]) -> None:
        first, last = (spell_day(pick(one.day for one in games)) for pick in (min, max))
        places = (
            f"{one.place}. {name_in(one.line)}" + ("" if one.score is None else f" ({one.score:,})")
            for one in sorted(games[0].players, key=lambda one: one.place)
        )
        if games[1:]:
            self.report.append(f"{sheet.name} has {len(games):,} games, from {first} to {last}.")
        self.report.append(
            f"{'The first is' if games[1:] else 'The game is'} {games[0]}: {', '.join(places)}."
        )
        self.report += [
            f"{kind.capitalize()}: {counted(count, 'game')}." for kind, count in counts.items()
        ]

    def _store_games(self, new: Sequence[_NewGame]) -> None:
        tx = self.tx
        for game, values, players in new:
            ids = [person.id for person, _ in players]
            for at, (person, player) in enumerate(players):
                if person.id in ids[:at]:
                    raise player.line.fault(f"{person.name} is in {game} twice.")
            values["placings"] = [[person.id, one.place, one.score] for person, one in players]
            if values["round"]:
                seasons.play_elsewhere(tx, table := tx.table_named(values["label"]))
                told = f"This is the result of the table {table.name}, which is closed here."
                self.report.append(told)
        if new:
            tx.session.connection().execute(insert(OutsideRow), [values for _, values, _ in new])
        self.done.update(f"game of {title_of(values['kind'])}" for _, values, _ in new)
        for league_id, count in Counter(values["league_id"] for _, values, _ in new).items():
            if league_id:
                league = leagues.held(tx.session, league_id)
                self.report.append(f"For the league {league.name}: {counted(count, 'game')}.")
                seasons.wake(tx, league, f"I have added {counted(count, 'result')} from elsewhere.")


def _is_same(old: results.Result, players: Sequence[Player], matcher: Matcher) -> bool:
    """Return whether each row fits one of the stored placings. An erased person fits any name."""
    left = list(old.placings)
    for player in players:
        ids = {one.id for one in matcher.candidates(name_in(player.line), address_in(player.line))}
        level = [one for one in left if one[1:] == (player.place, player.score)]
        fitting = [one for one in level if one.person_id in ids]
        if not (fitting := fitting or [one for one in level if one.person_id in matcher.erased]):
            return False
        left.remove(fitting[0])
    return not left


def undo(tx: Transaction, number: int | None) -> str:
    """Take back an import, by default the latest, and return what it had added."""
    session = tx.session
    query = select(ImportRow).filter_by(is_undone=False)
    rows = session.exec(query.order_by(col(ImportRow.id))).all()
    if not (chosen := [one for one in rows if number in (None, one.id)]):
        others = "; ".join(
            f"{one.id}, of {spell_day(one.at)}, with {one.summary}" for one in rows[-5:]
        )
        raise Refusal("There is no such import." + (f" The latest are {others}." if rows else ""))
    row = chosen[-1]
    row.is_undone, its_games = True, col(OutsideRow.import_id) == row.id
    league_ids = set(session.exec(select(OutsideRow.league_id).where(its_games)))
    session.exec(delete(OutsideRow).where(its_games))
    for league in (leagues.held(session, one) for one in league_ids if one):
        seasons.wake(tx, league, "Results from elsewhere have been taken back.")
        if not (league.rounds or results.from_elsewhere(session, league.id)):
            session.delete(league)
    _take_back_people(tx, row, rows)
    upkeep.note_club_change(session)
    return f"import {row.id}, with {row.summary}"


def _take_back_people(tx: Transaction, row: ImportRow, imports: Sequence[ImportRow]) -> None:
    """Forget those whom an import has entered, unless they have said yes.

    Someone with other results keeps their name, and loses their address. Whoever got their address
    from a later import stays as that has them.
    """
    later = {id_ for one in imports if one.id > row.id for id_ in one.added}
    kept = {id_ for one in imports if one.id < row.id for id_ in one.added}
    for game in results.from_elsewhere(tx.session):
        kept.update(one.person_id for one in game.placings if one.person_id)
    own = set(row.added) - later
    gone = [one for one in members.everyone(tx.session) if one.id in own and one.is_unconfirmed]
    people.forget_invitations(tx.session, {one.address for one in gone})
    for person in gone:
        if person.id not in kept:
            person.name, person.folded, person.former_names = None, None, []
        elif not (person.unsubscribed or person.is_banned):  # which must stay with the address
            person.address = no_address()
