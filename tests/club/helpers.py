"""What the tests of the club share."""

from adjudicator.engine.game import bot_move
from adjudicator.store import games
from adjudicator.store.tables import Stage


def master(club, text, name="GM"):
    """Send a command in a new mail, and say yes to whatever is asked. Return the last answer."""
    answer = club[name].write(text)
    return club[name].reply("yes", to=answer) if answer.result == "held" else answer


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
