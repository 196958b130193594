"""A seeded random walk through a club's life, from a league's start to the end of its final.

It only acts, and notes what people have said. `tests/judge/inbox/test_walk.py` has what must hold.
"""

import random
from dataclasses import dataclass, field
from datetime import timedelta
from email.utils import format_datetime
from unittest.mock import patch

from adjudicator.engine.game import spell
from adjudicator.store import games
from adjudicator.store.tables import Stage
from tests.club.helpers import running
from tests.rig.club import Mail, shell

PLAYERS = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
LEAGUE, CHAT = "spring", "Lovely weather in Leeds today."
FAILING = [
    "adjudicator.judge.tables.lobby.start",
    "adjudicator.judge.jobs.seasons.tell",
    "adjudicator.club.leagues.season",
]
"""Steps that follow the end of a league's game."""


@dataclass
class Word:
    """What one person last said of their tile at one table.

    `firm` are the tiles that they have ordered. `loose` is a later one that waits for a yes to
    `asked`, and `stands_in` if only chat has held it.
    """

    firm: set[str] = field(default_factory=set)
    loose: set[str] = field(default_factory=set)
    asked: Mail | None = None
    stands_in: bool = False
    written: int = 0


class Walk:
    """`after_each` is called after every mail and every wait."""

    def __init__(self, club, seed, kind):
        self.club, self.dice, self.kind = club, random.Random(seed), kind
        self.gm, self.outsider = club["GM"], club["Zoe"]
        self.words, self.secrets, self.gone = {}, {}, set()
        self.delayed, self.questions, self.story = [], [], []
        self.mails, self.has_backup, self.is_waiting, self.is_skipping = 0, False, False, False
        self.after_each = lambda: None

    def begin(self):
        dice, club = self.dice, self.club
        players = [word for name in PLAYERS for word in ("--player", club[name].sender)]
        options = ["--rounds", 1, "--seats", 3, "--final", "--option", "master=dep@example.org"]
        if dice.random() < 0.3:
            options += ["--option", "overdue=wait"]
        self.shell("league", "create", LEAGUE, self.kind, *players, *options)
        club.begin("two-chains", listed="false")
        self.confirmed(club["Sue"], "join waiting list")
        self.confirmed(self.outsider, f"watch {LEAGUE}-r1t1")
        self.waivers = [club[name] for name in dice.sample(PLAYERS, 2)]
        for person in self.waivers:
            person.reply("set chat ignore")

    def run(self, steps):
        """Take so many steps in the league's round, and half as many in its final."""
        actions = [self.move] * 5 + [self.change_mind] * 5 + [self.answer] * 3 + [self.wait] * 3
        actions += [self.deliver_late, self.correct, self.substitute, self.back_up_or_restore] * 2
        actions += [self.be_away, self.confide, self.pry, self.erase, self.skip_ahead]
        for count in (steps, steps // 2):
            for _ in range(count):
                if running(self.club):
                    self.dice.choice(actions)()
            self.finish(*(name for name in running(self.club) if name != "friday"))
        self.reopen()
        while names := [name for name in running(self.club) if name != "friday"]:
            self.finish(*names)

    # What the walk can see and do

    def shell(self, *words):
        done = shell(*words, cwd=self.club.folder)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def tables(self, *stages):
        """Return the name, the position and each seat's person of the tables in those stages."""
        with self.club.judge.transaction() as tx:
            tables = map(tx.read_table, games.in_stage(tx.session, *stages))
            return [
                (one.name, one.position, [self.club.people.get(s.address) for s in one.seats])
                for one in tables
            ]

    def someone(self, prefer=None):
        """Return a table's name and position, and the seat and person of one of its players."""
        found = [
            (name, position, seat, person)
            for name, position, people in self.tables(Stage.RUNNING)
            for seat, person in enumerate(people)
            if person and self.latest(person, name)
        ]
        preferred = [one for one in found if prefer and prefer(*one)]
        return self.dice.choice(preferred or found) if found else None

    def latest(self, person, name):
        mails = (one for one in reversed(person.mails) if one.head["X-Adjudicator-Game"] == name)
        return next(mails, None)

    def draft(self, person, text, to):
        self.mails += 1
        self.club.now += timedelta(seconds=2)
        mail = person.draft(text, to)
        mail.replace_header("Date", format_datetime(self.club.now))
        return mail

    def send(self, person, text, to):
        answer = person.send(self.draft(person, text, to))
        self.did(person.name, text, answer and answer.result)
        return answer

    def did(self, *what):
        self.story.append(what)
        self.after_each()

    def confirmed(self, person, text):
        """Send a command in a new mail, and say yes to it."""
        answer = person.write(text)
        self.did(person.name, text, answer and answer.result)
        return self.send(person, "yes", answer) if answer and answer.result == "held" else answer

    def word(self, person, name):
        return self.words.setdefault((person.address, name), Word())

    def say(self, person, name, text, tiles, is_late=False):
        """Send orders, or keep the mail back for `deliver_late`."""
        mail = self.draft(person, text, self.latest(person, name))
        said = (person, name, text, set(tiles), mail, self.mails)
        if is_late:
            self.delayed.append(said)
        else:
            self.deliver(*said)

    def deliver(self, person, name, text, tiles, mail, written):
        word, answer = self.word(person, name), person.send(mail)
        is_asked = answer and "reply with the word" in " ".join(answer.text.lower().split())
        is_waived = person in self.waivers and answer and answer.result == "accepted"
        is_exact = (CHAT not in text or is_waived) and "paly" not in text
        if answer and (is_asked or not is_exact):
            self.questions.append((person, name, answer, tiles))
        is_heard = answer and answer.result != "refused" and "own key" not in answer
        if is_heard and written > word.written:
            word.written, word.loose, word.asked = written, set(), None
            if is_exact:
                word.firm = tiles
            else:
                word.loose, word.asked, word.stands_in = tiles, answer, "paly" not in text
        self.did(person.name, name, text, answer and answer.result)

    # The steps

    def in_some_style(self, person, name, text, tiles):
        tag = str(self.mails).translate(str.maketrans("0123456789", "bcdfghjklm"))
        chat = f"{CHAT} Zorb{tag}."  # never the same twice, or a yes would make it a signature
        text = self.dice.choice([text, text, f"{text}\n{chat}", text.replace("play", "paly", 1)])
        self.say(person, name, text, tiles, is_late=self.dice.random() < 0.3)

    def move(self):
        found = self.someone(lambda _, position, seat, __: seat in position.awaited)
        if found and found[2] in found[1].awaited:
            name, position, seat, person = found
            order = spell(self.dice.choice(position.game.choices(position.view(seat))))
            self.in_some_style(person, name, order.replace("; ", "\n"), order.split()[1:2])

    def change_mind(self):
        """Send a turn of Acquire ahead, and then perhaps another, or take it back."""
        found = self.someone(
            lambda name, position, seat, _: name == "friday" and seat not in position.awaited
        )
        if not found or found[1].game.info.name != "acquire" or found[2] in found[1].awaited:
            return
        name, position, seat, person = found
        quiet = [one.tile for one in position.view(seat).prospects if one.kind in ("loose", "grow")]
        if len(quiet) < 2:
            return
        *tiles, other = self.dice.sample(quiet, min(len(quiet), self.dice.choice([2, 3])))
        plan = "\nelse\n".join(f"play {tile}\nbuy none" for tile in tiles)
        self.say(person, name, plan, tiles, is_late=self.dice.random() < 0.3)
        if (chance := self.dice.random()) < 0.15:
            self.say(person, name, "cancel", [])
        elif chance < 0.85:
            self.in_some_style(person, name, f"play {other}\nbuy none", [other])
        if self.dice.random() < 0.75:
            self.dice.choice([self.deliver_late, self.deliver_late, self.answer])()
            self.skip_ahead(name, until=seat)

    def deliver_late(self):
        while self.delayed:
            self.deliver(*self.delayed.pop())

    def answer(self):
        if not self.questions:
            return
        person, name, asked, tiles = self.questions.pop(self.dice.choice([-1, -1, 0]))
        word, text = self.word(person, name), self.dice.choice(["confirm", "no"])
        answer = person.send(self.draft(person, text, asked))
        if answer and answer.result != "refused" and "own key" not in answer:
            if text == "confirm":
                word.firm, word.written = tiles, self.mails
            if text == "confirm" or word.asked is asked:
                word.loose, word.asked = set(), None
        self.did(person.name, name, text, answer and answer.result)

    def wait(self):
        for hours in self.dice.choice([[1], [1], [21], [73, 25]]):
            self.is_waiting = True
            self.club.wait(hours=hours)
            self.did("wait", hours)
            self.is_waiting = False

    def reason(self, name):
        """Return a reason that only the table's players and its masters may read."""
        self.secrets[secret := f"Reason{self.mails}x"] = name
        return f"because {secret}"

    def correct(self):
        name, position, _ = self.dice.choice(self.tables(Stage.RUNNING))
        nick = self.dice.choice(position.setup.players)
        commands = [
            f"rollback {max(len(position.steps) - self.dice.randint(1, 4), 0)}",
            f"adjust {nick} {position.game.corrections.examples[0]}",
            f"override {position.setup.players[position.awaited[0]]}: default",
            *("undo", "pause", "resume"),
        ]
        self.confirmed(self.gm, f"game {name}\n{self.dice.choice(commands)} {self.reason(name)}")

    def substitute(self):
        if not (found := self.someone()):
            return
        name, position, seat, person = found
        nick, newcomer = position.setup.players[seat], self.club[f"New{self.mails}"]
        newcomer.sender = f"{person.name} Smith <{newcomer.address}>"
        whom = self.dice.choice(["bot", "next", newcomer.address, newcomer.address, None])
        if whom:
            self.confirmed(self.gm, f"game {name}\nreplace {nick} with {whom}")
        else:
            self.confirmed(person, f"game {name}\nresign")
        for one in (newcomer, self.club["Sue"]):
            if one.mails and "To take a seat" in one.last and self.dice.random() < 0.8:
                self.send(one, "yes", one.last)
                self.send(one, "export my data", one.last)

    def be_away(self):
        if found := self.someone():
            day = (self.club.now + timedelta(days=self.dice.randint(1, 6))).date()
            text = self.dice.choice([f"away until {day}", "back", "set away auto"])
            self.send(found[3], text, self.latest(found[3], found[0]))

    def confide(self):
        """Write a private note and private press."""
        if not (found := self.someone()):
            return
        name, position, seat, person = found
        people = next(people for one, _, people in self.tables(Stage.RUNNING) if one == name)
        other, note, press = (seat + 1) % len(people), f"Note{self.mails}x", f"Plot{self.mails}x"
        self.secrets |= {note: {person}, press: {person, people[other]}}
        text = f"note: {note}"
        if people[other]:
            text += f"\npress to {position.setup.players[other]}\n{press}\nendpress"
        self.send(person, text, self.latest(person, name))

    def pry(self):
        """Have a member ask about some table, whether or not they play there."""
        name = self.dice.choice(self.tables(Stage.RUNNING))[0]
        person = self.club[self.dice.choice([*PLAYERS, "Zoe", "Sue"])]
        text = self.dice.choice(
            [f"game {name}\nstatus\nhistory", f"game {name}\nlog", "export my data"]
        )
        if person not in self.gone:
            self.confirmed(person, text)

    def erase(self, person=None):
        if not person and len(self.gone) < 2:
            person = self.club[self.dice.choice([*PLAYERS, "Dep", "Dep"])]
        if person and person not in self.gone:
            self.gone.add(person)
            self.confirmed(person, "erase my data")

    def back_up_or_restore(self):
        self.shell("restore" if self.has_backup else "backup", "saved.db")
        self.has_backup = not self.has_backup
        self.club.run()
        self.did("backup" if self.has_backup else "restore")

    def skip_ahead(self, name=None, steps=12, until=None):
        """Make random moves for the players, without the mails, `until` a seat is awaited."""
        name = name or self.dice.choice(running(self.club))
        with self.club.judge.transaction() as tx:
            match = tx.table_named(name).match
            for _ in range(steps):
                if not match.position.over and until not in match.position.awaited:
                    view = match.position.view(seat := match.position.awaited[0])
                    match.step(seat, self.dice.choice(match.position.game.choices(view)), "player")
            match.play_on()
        self.is_skipping = True
        self.club.run()
        self.did("skip", name)
        self.is_skipping = False

    def finish(self, *names):
        """Play games to their end, where a later step may then fail once."""
        for name in names:
            if self.dice.random() < 0.6:
                with patch(self.dice.choice(FAILING), side_effect=RuntimeError("a fault")):
                    self.skip_ahead(name, 10_000)
                self.confirmed(self.gm, f"league start {LEAGUE}")
            else:
                self.skip_ahead(name, 10_000)

    def reopen(self):
        """Take a finished game back by a few steps, to the move of a player who has gone."""
        name, position, people = self.tables(Stage.OVER)[-1]
        by_people = [at for at, step in enumerate(position.steps) if people[step.seat]]
        at = self.dice.choice(by_people[-6:] or [0])
        self.erase(people[position.steps[at].seat])
        self.confirmed(self.gm, f"game {name}\nrollback {at}")
        self.move()
