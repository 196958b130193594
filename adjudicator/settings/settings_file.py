"""The settings file, and the environment on top of it."""

import logging
import os
import re
import tomllib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    PositiveInt,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict
from pydantic_settings import SettingsError as EnvironmentUnreadable

from adjudicator.engine.game import Json, Refusal
from adjudicator.engine.registry import find_game
from adjudicator.engine.words import closest
from adjudicator.judge.config import Caps, Config
from adjudicator.judge.service import Clock, Judge, wall_clock
from adjudicator.mail.parse.signatures import Signatures
from adjudicator.mail.transport.base import Server, Tokens
from adjudicator.mail.transport.news import NewsGroup
from adjudicator.reports.render import Renderer
from adjudicator.settings import rule_sets
from adjudicator.settings.sections import (
    Address,
    CapSettings,
    DefaultSettings,
    Listed,
    Lower,
    MaildirSettings,
    OAuthSettings,
    PublishSettings,
    Section,
    ServerSettings,
    address_or_domain,
    web_address,
)
from adjudicator.store.database import Database

log = logging.getLogger(__name__)

DEFAULT_FILE = Path("adjudicator.toml")
PREFIX = "ADJUDICATOR_"
PORTS = {
    "imap": {"tls": 993, "starttls": 143, "none": 143},
    "smtp": {"tls": 465, "starttls": 587, "none": 25},
    "news": {"tls": 563, "starttls": 119, "none": 119},
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_nested_delimiter="__", str_strip_whitespace=True
    )

    address: Address
    """The judge's own address."""
    masters: Annotated[list[Address], Listed] = []
    """Who may put any game right. They are named in each game's first mail."""
    database: str = "sqlite:///judge.db"
    """Or 'postgresql://...'. Any command that needs it creates and migrates it."""
    archive: Path = Path("archive")
    """The folder for the archive."""
    archive_url: Annotated[str, AfterValidator(web_address)] | None = None
    """Where the archive is published. Reports then link to it."""
    templates: Path | None = None
    """A folder whose files replace the built-in templates of the same name. A 'words.j2' replaces
    only the macros that it has.
    """
    data: dict[str, Path] = {}
    """A corrected data file for a game that has one, as in '1630 = "my-1630.toml"'."""
    poll_seconds: float = Field(default=60, gt=0)
    """How often to look for mail. Where IMAP offers IDLE, mail is seen at once."""
    plus_address: bool = True
    """Set it to 'false' if your host does not deliver 'judge+anything@' to 'judge@'."""
    allow: Annotated[list[Annotated[str, AfterValidator(address_or_domain)]] | None, Listed] = None
    """Addresses and '@domains'. With it the judge is private."""
    dkim: bool = True
    """Whether to check the signatures of mail without a key, which needs DNS."""
    authserv_id: Annotated[str | None, Lower] = None
    """Your mail server's name in 'Authentication-Results', to believe its check."""
    keep_mail_days: PositiveInt | None = None
    """When the text of old mail is deleted. Without it, mail is kept for ever."""
    daily_budget: PositiveInt | None = None
    """The most mails to send in any 24 hours."""
    caps: CapSettings = Field(default_factory=CapSettings)
    """Limits on strangers."""
    defaults: DefaultSettings = Field(default_factory=DefaultSettings)
    """Values for new tables and new members. A change does not touch those that exist."""
    rules: dict[str, dict[str, Any]] = {}
    """Named sets of options."""
    imap: ServerSettings | None = None
    """The server that mail comes from."""
    smtp: ServerSettings | None = None
    """The server that mail goes to."""
    oauth: OAuthSettings | None = None
    """Logging in to both without a password."""
    maildir: MaildirSettings = Field(default_factory=MaildirSettings)
    publish: PublishSettings = Field(default_factory=PublishSettings)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @model_validator(mode="after")
    def _one_way_each(self) -> Self:
        if self.imap and self.maildir.inbox:
            raise ValueError("mail comes in by [imap] or by a [maildir] inbox, not by both")
        if self.smtp and self.maildir.outbox:
            raise ValueError("mail goes out by [smtp] or by a [maildir] outbox, not by both")
        if self.maildir.inbox and self.maildir.inbox == self.maildir.outbox:
            raise ValueError("maildir.inbox and maildir.outbox must be two folders")
        if self.publish.list == self.address:
            raise ValueError("publish.list is the judge's own address, and must be a list's")
        if self.imap and not (self.imap.password or self.oauth):
            raise ValueError("imap.password is missing; ADJUDICATOR_IMAP__PASSWORD can give it")
        return self

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(self.templates)

    @cached_property
    def rule_sets(self) -> rule_sets.RuleSets:
        named = {}
        for name, section in self.rules.items():
            try:
                named[name.lower()] = rule_sets.read(name.lower(), section)
            except Refusal as refusal:
                raise Refusal(f"[rules.{name}] in the settings: {refusal.why}") from None
        return named

    @property
    def news_group(self) -> NewsGroup | None:
        server, news = self.server("news"), self.publish.news
        return NewsGroup(server, news.group) if server and news else None

    def judge(self, clock: Clock = wall_clock) -> Judge:
        """Open the database, creating or migrating it."""
        config = Config(
            address=self.address,
            narrate=self.renderer.tell,
            templates=self.renderer.folders,
            masters=self.masters,
            in_settings=self.masters,
            plus_address=self.plus_address,
            archive_url=self.archive_url,
            data={name: _game_data(name, at) for name, at in self.data.items()},
            allow=self.allow,
            daily_budget=self.daily_budget,
            table_defaults=self.defaults.of(for_tables=True),
            member_defaults=self.defaults.of(for_tables=False),
            rule_sets=self.rule_sets,
            publishes=bool(self.publish.list or self.publish.news),
            public_list=self.publish.list,
            caps=Caps(**self.caps.model_dump()),
            signatures=Signatures(self.dkim, self.authserv_id),
        )
        return Judge(Database(self.database), config, clock)

    def server(
        self, protocol: Literal["imap", "smtp", "news"], tokens: Tokens | None = None
    ) -> Server | None:
        """Return how to reach a server, if one is set. `tokens` serve where no password is."""
        given: ServerSettings | None = getattr(
            self.publish if protocol == "news" else self, protocol
        )
        if given is None:
            return None
        return Server(
            host=given.host,
            port=given.port or PORTS[protocol][given.security],
            security=given.security,
            username=given.username or self.address,
            password=given.password.get_secret_value() if given.password else None,
            ca_file=given.ca_file,
            timeout=given.timeout_seconds,
            tokens=None if given.password else tokens,
        )


def load(path: Path) -> Settings:
    """Read the settings, or raise a `Refusal` that names the key. Paths start at the file."""
    given = _read(path)
    source = str(path) if path.exists() else "the environment"
    if odd := next((key for key in given if key.startswith("_")), None):
        raise Refusal(f"{path}: there is no setting {odd}.")
    try:
        settings = Settings(**given)
    except ValidationError as error:
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        variable = PREFIX + "__".join(map(str, faults[0]["loc"])).upper()
        source = variable if variable in os.environ else source
        raise Refusal(f"{source}: {_explain(faults[0])}") from None
    except EnvironmentUnreadable as error:
        name = re.search(r'field "(\w+)"', str(error))
        variable = PREFIX + (name[1].upper() if name else "...")
        raise Refusal(f'{variable} must be JSON. A list is ["one", "another"].') from None
    for doubt in _doubts(path):
        log.warning("%s", doubt)
    folder = path.resolve().parent
    for section in (
        settings,
        settings.imap,
        settings.smtp,
        settings.maildir,
        settings.publish.news,
    ):
        for key, value in section or ():
            if isinstance(value, Path):
                setattr(section, key, value := folder / value.expanduser())
                if key in ("ca_file", "templates") and not value.exists():
                    raise Refusal(f"{source}: {key} is {value}, which does not exist.")
    settings.data = {name.lower(): folder / at.expanduser() for name, at in settings.data.items()}
    scheme, slashes, file = settings.database.partition(":///")
    if scheme.startswith("sqlite") and slashes and file != ":memory:":
        settings.database = f"{scheme}:///{folder / Path(file).expanduser()}"
    return settings


def _doubts(path: Path) -> Iterator[str]:
    """Yield what may well be a mistake, but does no harm yet."""
    if path != DEFAULT_FILE and not path.exists():
        yield f"There is no file {path}, so the settings come from the environment alone."
    if os.geteuid() == 0 and path.exists() and path.stat().st_uid:
        yield (
            f"{path} belongs to another user than root. Run the command as that user, who cannot "
            "change the files that root makes."
        )
    known = [PREFIX + "__".join(path).upper() for path in _paths(Settings)]
    for name in os.environ:
        is_free = name.upper().startswith((f"{PREFIX}DATA__", f"{PREFIX}RULES__"))
        if name.upper().startswith(PREFIX) and name.upper() not in known and not is_free:
            guess = closest(name.upper(), known)
            yield f"{name} is no setting." + (f" Did you mean {guess}?" if guess else "")


def _game_data(name: str, file: Path) -> Json | None:
    try:
        return find_game(name).info.data(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        why = "It is not UTF-8 text. Save it as UTF-8."
    except OSError as error:
        why = f"{error.strerror}."
    except Refusal as refusal:
        why = refusal.why
    raise Refusal(f"data.{name} is {file}: {why}")


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text := path.read_text("utf-8-sig"))
    except FileNotFoundError:
        if "ADJUDICATOR_ADDRESS" in os.environ:
            return {}
        raise Refusal(
            f"There is no settings file {path}. 'adjudicator init' writes one, and --config names "
            "another."
        ) from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}. {_hint(text, str(error))}") from None


def _hint(text: str, error: str) -> str:
    """Say what is likely wrong on the faulty line, without showing it: it may hold a password."""
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
    if line.startswith("```"):
        return "Take out the lines with ```."
    if "overwrite" in error or "twice" in error:
        return "A key or [section] may be given only once."
    if "\\" in line:
        return "Text with a backslash needs 'single quotes'."
    if re.search("[\u00a0\u200b\ufeff]", line):
        return "That line has an invisible character or a no-break space. Type it again."
    if re.search(r"= *(True|False|TRUE|FALSE|yes|no)\b", line):
        return "Write true or false, in small letters."
    return 'A setting is written key = "text", with straight quotes.'


def _explain(fault: Any) -> str:
    """Never with the value, which may be a password."""
    key = ".".join(str(part) for part in fault["loc"])
    if fault["type"] == "missing":
        return f"{key} is missing."
    if fault["type"] != "extra_forbidden":
        return f"{key + ': ' if key else ''}{fault['msg'].removeprefix('Value error, ')}."
    *within, name = map(str, fault["loc"])
    paths = list(_paths(Settings))
    if within and (name,) in paths:
        return f"{name} belongs above the first [section], not in [{'.'.join(within)}]."
    homes = [f"[{'.'.join(path[:-1])}]" for path in paths if path[-1] == name]
    if homes and (not within or any(home.startswith(f"[{within[0]}") for home in homes)):
        return f"{name} belongs under {' or '.join(homes)}."
    guess = closest(name.lower(), (path[-1] for path in paths if [*path[:-1]] == within), 0.6)
    return f"there is no setting {key}." + (f" Did you mean {guess}?" if guess else "")


def _paths(model: type[BaseModel]) -> Iterator[tuple[str, ...]]:
    """Yield each key, after the names of the sections that it stands in."""
    for name, field in model.model_fields.items():
        yield (name,)
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, Section):
                yield from ((name, *path) for path in _paths(kind))
