"""What holds at every step of a random walk through a season. For more seeds, set WALK_SEEDS=40."""

import json
import os
import random
import re
from collections import defaultdict
from html import unescape

import pytest
from sqlmodel import select

from adjudicator.club import results
from adjudicator.engine.words import listed
from adjudicator.judge.tables.overview import overview
from adjudicator.store import games
from adjudicator.store.tables import EntryRow, Stage
from tests.rig.club import JUDGE
from tests.rig.walk import LEAGUE, Walk

FIRST, _, LAST = os.environ.get("WALK_SEEDS", "2").rpartition("-")
TILE = re.compile(r"\b(?:1[0-2]|[1-9])[A-I]\b")
ADDRESS = re.compile(r"(?<![\w.-])\w+@example\.org")


class Checker:
    """Remembers what each person may know, and which steps and mails it has looked at."""

    def __init__(self, walk):
        self.walk, self.club = walk, walk.club
        self.entries, self.read, self.shown = set(), defaultdict(int), set()
        self.known, self.players = defaultdict(set), defaultdict(set)
        self.holders = {}

    def __call__(self):
        with self.club.judge.transaction() as tx:
            rows = games.in_stage(tx.session, Stage.RUNNING, Stage.OVER)
            tables = {row.name: tx.read_table(row) for row in rows}
            self.every_awaited_seat_is_looked_after(tx, tables.values())
            self.no_result_is_lost(tx, tables.values())
            for table in tables.values():
                self.note_what_is_known(table)
                self.only_the_latest_word_is_acted_on(tx, table)
            self.a_member_gets_no_more_than_a_watcher(tables)

    def every_awaited_seat_is_looked_after(self, tx, tables):
        status = overview(tx, "UTC", [table.row for table in tables], of_club=True)
        troubles = {one.name: " ".join(one.troubles) for one in status.glances}
        for table in tables:
            for seat in filter(table.awaited, table.seats):
                clock, person = table.clocks.get(seat.id), tx.person(seat.address or "")
                assert seat.address, f"a bot has not moved in {table.name}"
                has_clock = clock and clock.wake_at and clock.mail_id and not person.is_erased
                has_line = re.search(f"It is paused|{seat.nick} ", troubles[table.name])
                assert has_clock or has_line, f"{table.name} waits for {seat.nick}"

    def no_result_is_lost(self, tx, tables):
        counted = {one.name: len(one.placings) for one in results.finished(tx.session)}
        assert counted == {table.name: len(table.seats) for table in tables if table.position.over}

    def only_the_latest_word_is_acted_on(self, tx, table):
        walk = self.walk
        for entry in tx.session.exec(select(EntryRow).filter_by(game_id=table.row.id)):
            name = (table.name, entry.id, entry.order, entry.at)
            is_new, tile = name not in self.entries, TILE.search(entry.order)
            self.entries.add(name)
            if tile:
                self.known[table.name, None].add(tile[0])
            is_own = entry.by == "held" or (entry.by == "player" and not walk.is_skipping)
            holder = self.holders.get((table.name, entry.seat))
            if is_new and tile and is_own and holder:
                word = walk.word(holder, table.name)
                may_stand_in = word.stands_in and walk.is_waiting
                allowed = (word.loose if may_stand_in else set()) if word.asked else word.firm
                assert tile[0] in allowed, f"{holder.name} did not mean {tile[0]} in {table.name}"
        for seat in table.seats:
            self.holders[table.name, seat.number] = self.club.people.get(seat.address)

    def note_what_is_known(self, table):
        if table.position.over:
            self.shown.add(table.name)
        for seat in table.seats:
            if person := self.club.people.get(seat.address):
                self.players[table.name].add(person)
                self.known[table.name, person] |= {*table.position.view(seat.number).hand}

    def a_member_gets_no_more_than_a_watcher(self, tables):
        masters = {self.walk.gm, self.club["Dep"]}
        for person in set(self.club.people.values()) - masters:
            new, self.read[person] = person.mails[self.read[person] :], len(person.mails)
            for mail in new:
                text = mail.text + b"".join(mail.files.values()).decode()
                for secret, readers in self.walk.secrets.items():
                    allowed = self.players[readers] if isinstance(readers, str) else readers
                    assert person in allowed or secret not in text, (person.name, secret)
                is_sample = "To start a game" in text
                public = {person.address, JUDGE, *(one.address for one in masters)}
                assert {*ADDRESS.findall(text.replace("\\n", " "))} <= public or is_sample, mail
                if table := tables.get(mail.head["X-Adjudicator-Game"]):
                    self.check_hands(person, table, mail)

    def check_hands(self, person, table, mail):
        is_invited = person is self.club["Sue"] or person.name.startswith("New")
        assert table.options.listed or is_invited or person in self.players[table.name], mail
        if table.row.kind == "acquire" and table.name not in self.shown:
            hands = {tile for one in table.position.state.players for tile in one.hand}
            known = self.known[table.name, None] | self.known[table.name, person]
            assert not hands.intersection(TILE.findall(mail.text)) - known, mail


def page(walk, path):
    html = (walk.club.folder / "archive" / path).read_text()
    return " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())


def check_that_all_name_the_same_winners(walk):
    season = json.loads(walk.shell("league", "show", LEAGUE, "--json"))
    assert season["stage"] == "over"
    walk.shell("archive")
    final, champions = season["tables"][-1], season["champions"]
    verdict = f"{listed(champions)} {'share the title' if champions[1:] else 'wins it'}"
    told = [mail for mail in walk.gm.mails if f"The league {LEAGUE} is over." in mail]
    assert verdict in told[-1] and verdict in walk.gm.write(f"standings {LEAGUE}")
    assert verdict in page(walk, f"leagues/{LEAGUE}/index.html")
    firsts = {name for name, at in zip(final["players"], final["places"], strict=True) if at == 1}
    assert {*champions} <= firsts or any("bot" in name.lower() for name in firsts)
    for name, position, people in walk.tables(Stage.OVER):
        shown = walk.shell("game", "show", name).partition("FINAL SCORES")[2].split("\n\n")[0]
        first = re.findall(r"(?m)^ +1  (\w+)", shown)
        places = zip(position.setup.players, position.scores, strict=True)
        assert first == [nick for nick, score in places if score.place == 1]
        with walk.club.judge.database.reading() as session:
            stints = results.stints(session, games.named(session, name).id)
        if any(one.has_resigned for one in stints):
            first = results.winners(stints, position)
        winners = listed(first)
        wins = re.compile(f"{winners} (?:wins|won|share)|Won by {winners}")
        assert name == "friday" or wins.search(page(walk, f"games/{name}/index.html"))
        for person in filter(None, people):
            last = [one for one in person.mails if f"{name}.json" in one.files][-1]
            assert wins.search(last.status), last


@pytest.mark.slow
@pytest.mark.settings('defaults.format = "text"')
@pytest.mark.parametrize("seed", range(int(FIRST or 0), int(LAST)))
def test_a_season_with_every_kind_of_trouble(club, seed, monkeypatch):
    chance = random.Random(f"deals {seed}")
    monkeypatch.setattr("secrets.token_hex", lambda size: chance.randbytes(size).hex())
    walk = Walk(club, seed, "1630" if seed % 2 else "acquire")
    walk.begin()
    walk.is_skipping = True
    (checker := Checker(walk))()
    walk.is_skipping, walk.after_each = False, checker
    try:
        walk.run(steps=40)
        check_that_all_name_the_same_winners(walk)
    finally:
        print(*walk.story, sep="\n")
