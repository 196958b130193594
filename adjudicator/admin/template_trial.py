"""Tries a club's own templates, on a judge of its own whose mail goes nowhere.

A sample game of each kind runs the templates in their usual cases. For the branches that it does
not reach, each name in them is looked for among those that templates are given.
"""

import logging
import traceback
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from jinja2 import meta, nodes
from jinja2.runtime import Context

from adjudicator.engine.game import AnyGame, bot_move, spell
from adjudicator.engine.registry import all_games
from adjudicator.judge.tables import lobby
from adjudicator.record.format import LogEntry, Record
from adjudicator.record.position import Position
from adjudicator.reports.render import BUILT_IN
from adjudicator.settings.sections import DefaultSettings, MaildirSettings, PublishSettings
from adjudicator.settings.settings_file import Settings
from adjudicator.store import mails, reviews
from adjudicator.worker.loop import Worker

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
MOST_STEPS = 5000
# What Ann, who is also the master, sends at the first table of each kind.
MAILS = (
    "help\nrules\nlist\nstatus\nhistory\nstandings\nratings",
    "help plans\nhelp master\nhelp club\nmails Bob\nsay: Good luck.",
    "This is no order.",
)


def _address(nick: str) -> str:
    return f"{nick.lower()}@example.invalid"


class Trial:
    """`faults` are by the files that they lie in."""

    def __init__(self, settings: Settings, overrides: Path, folder: Path) -> None:
        self.overrides, self.faults, self._given = overrides, dict[Path, str](), set[str]()
        self._now, self._mails = datetime.now(UTC), 0
        self.settings = Settings.model_construct(
            address=_address("judge"),
            masters=[_address(NAMES[0])],
            database=f"sqlite:///{folder}/judge.db",
            archive=folder / "archive",
            archive_url=settings.archive_url,
            templates=overrides,
            data=settings.data,
            dkim=False,
            defaults=DefaultSettings(),
            maildir=MaildirSettings(outbox=folder / "out"),
            publish=PublishSettings(list=_address("list")),
        )
        self.templates = self.settings.renderer.templates
        self._listen()
        self.judge = self.settings.judge(lambda: self._now)
        self.worker = Worker(self.judge, self.settings)

    def _listen(self) -> None:
        """Note errors as they leave Jinja, since the worker survives a faulty template."""
        rethrow, given = self.templates.handle_exception, self._given

        def handle_exception(source: str | None = None) -> NoReturn:
            try:
                rethrow(source)
            except Exception as error:
                self._note(error)
                raise

        class Listening(Context):
            def __init__(self, environment: Any, parent: Any, *more: Any, **named: Any) -> None:
                given.update(parent)
                super().__init__(environment, parent, *more, **named)

        vars(self.templates).update(handle_exception=handle_exception, context_class=Listening)

    def _note(self, error: Exception) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(self.overrides)]
        file = Path(own[-1].filename) if own else self.overrides
        line = f"line {own[-1].lineno}: " if own else "a built-in template fails with these: "
        self.faults.setdefault(file, f"{line}{error}")

    async def play(self, game: AnyGame) -> None:
        """Open a table at the first decision of each kind, and play the last one to its end."""
        names = NAMES[: sorted(game.info.seats)[len(game.info.seats) > 2]]
        setup = game.info.setup(names, {}, "trial")
        position, starts = Position.start(game, setup), dict[str, int]()
        while not position.over and len(position.steps) < MOST_STEPS:
            prompt = next(one for one in position.prompts if one.awaited)
            starts.setdefault(prompt.decision, len(position.steps))
            position = position.after(
                prompt.seat, spell(bot_move(game, position.view(prompt.seat)))
            )
        log = [LogEntry(player=names[step.seat], order=step.order) for step in position.steps]
        record = Record(
            game=game.info.name,
            rules_version=setup.rules_version,
            options=setup.options,
            players=[*names],
            seed=setup.seed,
            data=setup.data,
            log=log,
        )
        people = [lobby.Person(nick, _address(nick)) for nick in names]
        for start in dict.fromkeys([*starts.values(), len(log) - 1]):
            options = {"listed": str(start in (0, len(log) - 1))}
            with self.judge.transaction() as tx:
                lobby.import_game(tx, f"{game.info.name}-{start}", record, people, options, start)
                tx.member(_address(names[1])).format = "text"
            await self.worker.send_all()
            for text in MAILS if start == 0 else ():
                await self._reply(names[0], text)
            await self._reply(log[start].player, log[start].order)

    async def _reply(self, nick: str, text: str) -> None:
        with self.judge.database.reading() as session:
            keys = [row.key for row in mails.latest_to(session, _address(nick), 1)]
        mail, self._mails = EmailMessage(), self._mails + 1
        mail["From"], mail["Message-ID"] = _address(nick), f"<{self._mails}@example.invalid>"
        mail["In-Reply-To"] = f"<{''.join(keys)}@example.invalid>"
        mail.set_content(text)
        self.judge.receive(mail.as_bytes())
        await self.worker.judge_all()
        await self.worker.send_all()

    async def finish(self) -> None:
        """Let the deadlines come, and have the archive and the public reports written."""
        self._now += timedelta(days=30)
        with self.judge.database.transaction() as session:
            while game := reviews.next_wanted(session):
                game.needs_review = False  # each would take half a minute
        with suppress(Exception):  # a template's error is noted, and any other is not their fault
            await self.worker.once()

    def check_names(self) -> None:
        known = self._given | set(self.templates.globals)
        for file in _built_in():
            known |= meta.find_undeclared_variables(self.templates.parse(file.read_text("utf-8")))
        trees = {
            file: self.templates.parse(file.read_text("utf-8-sig"))
            for file in self.overrides.rglob("*.j2")
        }
        for tree in trees.values():  # an included template sees what another has set
            known |= {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
        for file, tree in trees.items():
            unknown = meta.find_undeclared_variables(tree) - known - _guarded(tree)
            if file.name == "words.j2":  # it also sees the macros that it does not replace
                unknown -= set(dir(self._words(file)))
            for name in tree.find_all(nodes.Name):
                if name.name in unknown:
                    self.faults.setdefault(file, f"line {name.lineno}: '{name.name}' is undefined")

    def _words(self, file: Path) -> object:
        with suppress(Exception):
            return self.templates.get_template(file.relative_to(self.overrides).as_posix()).module
        return None


def _built_in() -> Iterator[Path]:
    for folder in (BUILT_IN, *(game.info.templates for game in all_games().values())):
        yield from Path(str(folder)).rglob("*.j2") if folder else ()


def _guarded(tree: nodes.Template) -> set[str]:
    """Return the names that a template is ready to do without."""
    uses: list[Any] = [*tree.find_all((nodes.Test, nodes.Filter))]
    guarded = (use.node for use in uses if use.name in ("defined", "undefined", "default", "d"))
    return {node.name for node in guarded if isinstance(node, nodes.Name)}


def unused(overrides: Path) -> Iterator[Path]:
    """Yield the files that replace no template, and that no other of the club's names."""
    files = sorted(one for one in overrides.rglob("*") if one.is_file())
    text = "".join(file.read_text("utf-8-sig") for file in files if file.suffix == ".j2")
    for file in files:
        name = file.relative_to(overrides)
        game = all_games().get(name.parts[0])
        homes = [BUILT_IN / name]
        if game:
            folders = (BUILT_IN / "any-game", game.info.templates)
            homes += [Path(str(folder), *name.parts[1:]) for folder in folders if folder]
        is_hidden = any(part.startswith(".") for part in name.parts)
        if not (any(map(Path.is_file, homes)) or name.as_posix() in text or is_hidden):
            yield file


async def faults(settings: Settings, overrides: Path) -> dict[Path, str]:
    logging.disable()
    try:
        with TemporaryDirectory() as folder:
            trial = Trial(settings, overrides, Path(folder))
            with closing(trial.judge.database):
                for game in all_games().values():
                    await trial.play(game)
                await trial.finish()
            trial.check_names()
    finally:
        logging.disable(logging.NOTSET)
    return trial.faults
