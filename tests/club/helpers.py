"""What the tests of the club share."""

import json

from adjudicator.demo import client
from adjudicator.engine.game import bot_move
from adjudicator.store import games
from adjudicator.store.tables import Stage
from tests.rig.club import JUDGE, shell

NAMES = "Ann Bob Cy Di Ed Flo Gus Hal Ida Jo Kit Lou Max Ned".split()  # noqa: SIM905


def master(club, text, name="GM"):
    """Send a command in a new mail, and say yes to whatever is asked. Return the last answer."""
    answer = club[name].write(text)
    return club[name].reply("yes", to=answer) if answer.result == "held" else answer


def attach(person, files, text=""):
    """Send the files in a new mail, and return the answer."""
    mail = client.new_mail(person.sender, JUDGE, "Our club", text)
    for name, content in files.items():
        mail.add_attachment(content, maintype="application", subtype="octet-stream", filename=name)
    return person.send(mail)


def running(club):
    with club.judge.database.reading() as session:
        return [row.name for row in games.in_stage(session, Stage.RUNNING)]


def finish(club, *names, steps=None):
    """Make the bot's moves for the players, without the mails in between."""
    for name in names or running(club):
        with club.judge.transaction() as tx:
            match = tx.table_named(name).match
            while not match.position.over and len(match.position.steps) != steps:
                seat = match.position.awaited[0]
                match.step(seat, bot_move(match.position.game, match.position.view(seat)), "player")
    club.run()


def about(person, game):
    """Return the person's latest mail about that game."""
    return next(m for m in reversed(person.mails) if m.head["X-Adjudicator-Game"] == game)


def create_league(club, count, *more):
    players = (word for name in NAMES[:count] for word in ("--player", club[name].sender))
    return shell("league", "create", "spring", "acquire", *players, *more, cwd=club.folder)


def shown(club):
    return json.loads(shell("league", "show", "spring", "--json", cwd=club.folder).stdout)
