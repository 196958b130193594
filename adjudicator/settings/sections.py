"""The sections of the settings file, and the kinds of value in them."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PositiveInt,
    SecretStr,
    model_validator,
)

from adjudicator.engine.game import Refusal
from adjudicator.engine.options import Options
from adjudicator.judge.config import Caps
from adjudicator.mail.addresses import is_address, normal
from adjudicator.mail.transport import oauth
from adjudicator.settings.table_options import TableOptions, split_options
from adjudicator.store.database import Database
from adjudicator.store.tokens import StoredToken
from adjudicator.times import zone_named


def _address(text: str) -> str:
    if not is_address(text := normal(text.strip())):
        raise ValueError(f"'{text}' is not a mail address")
    return text


def address_or_domain(text: str) -> str:
    text = text.strip().lower()
    return _address(f"x{text}")[1:] if text.startswith("@") else _address(text)


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _listed(value: object) -> object:
    """Let one value stand for a list of one."""
    return [value] if isinstance(value, str) else value


def web_address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", text):
        raise ValueError("it must be the archive's web address, such as https://example.org/games")
    return text.removesuffix("/index.html").rstrip("/")


def _host(text: str) -> str:
    if "/" in text or text.count(":") == 1:
        raise ValueError("it is only a name, such as mail.example.org; a port goes in 'port'")
    return text


def _group(text: str) -> str:
    if not re.fullmatch(r"[\w+-]+(?:\.[\w+-]+)*", text, re.ASCII):
        raise ValueError("it is the name of one newsgroup, such as rec.games.pbm")
    return text


Address = Annotated[str, AfterValidator(_address)]
Lower, Listed = BeforeValidator(_lower), BeforeValidator(_listed)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)


class ServerSettings(Section):
    host: Annotated[str, AfterValidator(_host)] = Field(min_length=1)
    """The server's name."""
    port: int | None = Field(default=None, ge=1, le=65535)
    """By default, in the order of 'security': IMAP 993, 143, 143; SMTP 465, 587, 25; news 563, 119,
    119.
    """
    security: Annotated[Literal["tls", "starttls", "none"], Lower] = "tls"
    """'tls', 'starttls' or 'none'. Certificates are always checked."""
    username: str | None = None
    """By default the judge's address."""
    password: SecretStr | None = None
    """Without one, '[oauth]' is used. Without either, SMTP does not log in."""
    ca_file: Path | None = None
    """Certificates to trust, in place of the system's."""
    timeout_seconds: float = Field(default=60, gt=0)
    """For each network call. SMTP waits ten times as long for the answer to a whole mail."""


class NewsSettings(ServerSettings):
    group: Annotated[str, AfterValidator(_group)]


class PublishSettings(Section):
    list: Address | None = None
    """The address of a mailing list for public reports."""
    news: NewsSettings | None = None
    """A newsgroup for them: its name in 'group', and the keys of a server."""


class OAuthSettings(Section):
    provider: Annotated[Literal["google", "microsoft"] | None, Lower] = None
    """'google' or 'microsoft'."""
    token_url: str | None = None
    """In place of the provider's, as for a single Microsoft tenant."""
    auth_url: str | None = None
    """Likewise. By default it is 'authorize' beside your 'token_url'."""
    scope: str | None = None
    """Likewise."""
    client_id: str
    """The application's id."""
    client_secret: SecretStr | None = None
    """The application's secret. Microsoft's has none."""
    refresh_token: SecretStr | None = None
    """One that you have got elsewhere, in place of 'login'."""

    @model_validator(mode="after")
    def _has_safe_urls(self) -> Self:
        if not urlsplit(self.client.endpoints.token_url).hostname:
            raise ValueError("it needs a provider or a token_url")
        for name in ("token_url", "auth_url"):
            url = urlsplit(getattr(self.client.endpoints, name))
            if url.scheme != "https" and url.hostname not in ("127.0.0.1", "::1", "localhost"):
                raise ValueError(f"{name} must start with https://")
        return self

    @property
    def client(self) -> oauth.Client:
        known = oauth.ENDPOINTS.get(self.provider or "", oauth.Endpoints("", "", ""))
        if self.token_url:
            beside = f"{self.token_url.rpartition('/')[0]}/authorize"
            known = known._replace(token_url=self.token_url, auth_url=beside)
        return oauth.Client(
            known._replace(
                auth_url=self.auth_url or known.auth_url, scope=self.scope or known.scope
            ),
            self.client_id,
            self.client_secret.get_secret_value() if self.client_secret else None,
        )

    def stored_token(self, database: Database, address: str) -> StoredToken:
        given = self.refresh_token.get_secret_value() if self.refresh_token else None
        return StoredToken(database, given, f"{self.client_id} {address}")


class CapSettings(Section):
    answers: PositiveInt = Caps.answers
    strangers: PositiveInt = Caps.strangers
    invitations: PositiveInt = Caps.invitations
    games: PositiveInt = Caps.games
    megabytes: PositiveInt = Caps.megabytes


class DefaultSettings(Section):
    """The table options, as they are typed, and then a new member's preferences."""

    deadline: str | None = None
    grace: str | None = None
    cooling: str | None = None
    press: str | None = None
    overdue: str | None = None
    away_days: int | None = None
    listed: bool | None = None
    notice: str | None = None
    weekends: str | None = None
    zone: str | None = None
    leeway: str | None = None
    bot: str | None = None
    reports: Annotated[Literal["all", "mine", "daily"] | None, Lower] = None
    format: Annotated[Literal["text", "html"] | None, Lower] = None
    timezone: str | None = None

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        try:
            split_options(self.of(for_tables=True), Options)
            self.timezone = self.timezone and zone_named(self.timezone)
        except Refusal as refusal:
            raise ValueError(refusal.why.rstrip(".")) from None
        return self

    def of(self, for_tables: bool) -> dict[str, str]:
        given = self.model_dump(exclude_none=True).items()
        return {
            key: str(value) for key, value in given if (key in TableOptions.names()) == for_tables
        }


class MaildirSettings(Section):
    inbox: Path | None = None
    """A Maildir in place of '[imap]'."""
    outbox: Path | None = None
    """A Maildir in place of '[smtp]'."""
