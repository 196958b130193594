"""The settings file, and the environment on top of it."""

import os
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict
from pydantic_settings import SettingsError as EnvironmentUnreadable

from adjudicator.games import find_game
from adjudicator.games.protocol import Json, Refusal
from adjudicator.games.words import closest
from adjudicator.judge.desk import House
from adjudicator.judge.door import Clock, Judge, wall_clock
from adjudicator.mail.addresses import is_address
from adjudicator.mail.transport import Server
from adjudicator.reports.render import Renderer
from adjudicator.store.database import Database

PORTS = {
    "imap": {"tls": 993, "starttls": 143, "none": 143},
    "smtp": {"tls": 465, "starttls": 587, "none": 25},
}


def _address(text: str) -> str:
    if not is_address(text := text.strip().lower()):
        raise ValueError(f"'{text}' is not a mail address")
    return text


Address = Annotated[str, AfterValidator(_address)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)


class ServerSettings(Section):
    host: str
    port: int | None = Field(default=None, ge=1, le=65535)
    security: Literal["tls", "starttls", "none"] = "tls"
    username: str | None = None
    password: SecretStr | None = None
    ca_file: Path | None = None
    timeout_seconds: float = Field(default=60, gt=0)


class MaildirSettings(Section):
    inbox: Path | None = None
    outbox: Path | None = None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ADJUDICATOR_", env_nested_delimiter="__", str_strip_whitespace=True
    )

    address: Address
    masters: list[Address] = []
    database: str = "sqlite:///judge.db"
    archive: Path = Path("archive")
    templates: Path | None = None
    data: dict[str, Path] = {}
    poll_seconds: float = Field(default=60, gt=0)
    plus_address: bool = True
    imap: ServerSettings | None = None
    smtp: ServerSettings | None = None
    maildir: MaildirSettings = Field(default_factory=MaildirSettings)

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
        if self.imap and not self.imap.password:
            raise ValueError("imap.password is missing; ADJUDICATOR_IMAP__PASSWORD can give it")
        return self

    def judge(self, clock: Clock = wall_clock) -> Judge:
        """Opens the database, creating or migrating it."""
        house = House(self.address, self.masters, self.plus_address, Renderer(self.templates))
        house = replace(house, data={name: _game_data(name, at) for name, at in self.data.items()})
        return Judge(Database(self.database), house, clock)

    def server(self, protocol: Literal["imap", "smtp"]) -> Server | None:
        given: ServerSettings | None = getattr(self, protocol)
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
        )


def load(path: Path) -> Settings:
    """Raises `Refusal`, naming the key at fault. Relative paths start at the file."""
    try:
        settings = Settings(**_read(path))
    except ValidationError as error:
        faults = sorted(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise Refusal(f"{path}: {_explain(faults[0])}") from None
    except EnvironmentUnreadable as error:
        raise Refusal(f"An ADJUDICATOR_ variable that holds a list must be JSON: {error}") from None
    folder = path.resolve().parent
    for section in (settings, settings.imap, settings.smtp, settings.maildir):
        for key, value in section or ():
            if isinstance(value, Path):
                setattr(section, key, value := folder / value.expanduser())
                if key in ("ca_file", "templates") and not value.exists():
                    raise Refusal(f"{path}: {key} is {value}, which does not exist.")
    settings.data = {name.lower(): folder / at.expanduser() for name, at in settings.data.items()}
    scheme, slashes, file = settings.database.partition(":///")
    if scheme.startswith("sqlite") and slashes and file != ":memory:":
        settings.database = f"{scheme}:///{folder / Path(file).expanduser()}"
    return settings


def _game_data(name: str, file: Path) -> Json | None:
    try:
        return find_game(name).data(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        why = "It is not UTF-8 text. Save it as UTF-8."
    except OSError as error:
        why = f"{error.strerror}."
    except Refusal as refusal:
        why = refusal.why
    raise Refusal(f"data.{name} is {file}: {why}")


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        if "ADJUDICATOR_ADDRESS" in os.environ:
            return {}
        raise Refusal(f"There is no settings file {path}. Name another with --config.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}. Text needs straight quotes.") from None


def _explain(fault: Any) -> str:
    """Never with the value, which may be a password."""
    key = ".".join(str(part) for part in fault["loc"])
    if fault["type"] == "missing":
        return f"{key} is missing."
    if fault["type"] != "extra_forbidden":
        return f"{key + ': ' if key else ''}{fault['msg'].removeprefix('Value error, ')}."
    section, name = fault["loc"][0], str(fault["loc"][-1])
    if section != name and name in Settings.model_fields:
        return f"{name} belongs above the first [section], not in [{section}]."
    model = Settings if section == name else MaildirSettings if section == "maildir" else None
    guess = closest(name.lower(), (model or ServerSettings).model_fields, 0.6)
    return f"there is no setting {key}." + (f" Did you mean {guess}?" if guess else "")
