"""Who is asking, and what their words can be about."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache
from pathlib import Path

from adjudicator.engine.language.dictionary import Language, language_of
from adjudicator.engine.registry import all_games
from adjudicator.judge.asking.matcher import matcher_for
from adjudicator.judge.asking.pieces import Finder, Word, games_named
from adjudicator.judge.commands.registry import Command
from adjudicator.notices import Letter
from adjudicator.record.position import Position, at_a_new_table


@dataclass(frozen=True)
class Asker:
    """The writer of a mail. What needs the database is a function, since few mails need it."""

    folders: tuple[Path, ...]
    """The folders of templates, which have the examples."""
    now: datetime
    """In their own time zone."""
    table: str | None = None
    game: str | None = None
    position: Position | None = None
    seat: int | None = None
    """Their place in that position, or at a table that has yet to start."""
    person: int | None = None
    name: str | None = None
    has_master: bool = False
    """Whether there is a master other than themselves, to whom their words can be passed."""
    waiting: Sequence[str] = ()
    """The lines that the mail which they answer has asked a yes for."""
    may_use: Callable[[Command], bool] = lambda command: not command.who
    names_in: Callable[[str], Mapping[str, Word]] = lambda text: {}
    """Gives the members, tables and leagues that a text may name, by their lower case."""
    only: Callable[[str], str | None] = lambda slot: None
    """Gives the one LEAGUE, or PLACE to join, that they can mean; or a free NAME for a table."""
    answered: Callable[[], Letter | None] = field(default=lambda: None)
    """Gives the letter that they reply to."""

    @property
    def today(self) -> date:
        return self.now.date()

    def finder(self, text: str) -> Finder:
        """Return the finder for the games that the text names, or the table's, or else for all."""
        kinds = games_named(text) or ([self.game] if self.game else list(all_games()))
        languages = [self.language_for(kind) for kind in kinds]
        matcher = matcher_for(self.folders, tuple(kinds))
        return Finder(matcher, self.names_in(text), languages, self.today)

    def language_for(self, kind: str) -> Language:
        if self.position and kind == self.game:
            return language_of(self.position.game, self.position.view(self.seat))
        return _at_a_new_table(kind)


@cache
def _at_a_new_table(kind: str) -> Language:
    position = at_a_new_table(kind)
    return language_of(position.game, position.view(None))
