"""OAuth 2 for XOAUTH2: a first refresh token (RFC 8252 and 7636), and access tokens from it."""

import asyncio
import json
import secrets
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from hashlib import sha256
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, NamedTuple, Protocol
from urllib.parse import parse_qsl, urlencode, urlsplit

from adjudicator.mail.transport.base import TransportError

TIMEOUT = 30  # seconds
MARGIN = 120  # seconds before its end at which a token is replaced
LOG_IN = "run 'adjudicator login'"


class Endpoints(NamedTuple):
    """`loopback` is the host that the provider lets a desktop application be sent back to."""

    auth_url: str
    token_url: str
    scope: str
    loopback: str = "127.0.0.1"


ENDPOINTS = {
    "google": Endpoints(
        "https://accounts.google.com/o/oauth2/v2/auth",
        "https://oauth2.googleapis.com/token",
        "https://mail.google.com/",
    ),
    "microsoft": Endpoints(
        "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
        "https://login.microsoftonline.com/common/oauth2/v2.0/token",
        "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send "
        "offline_access",
        "localhost",
    ),
}


@dataclass(frozen=True)
class Client:
    endpoints: Endpoints
    client_id: str
    client_secret: str | None = field(default=None, repr=False)

    def ask(self, **grant: str) -> dict[str, Any]:
        """Ask for a token. Without `urllib`, which would follow a redirect to anywhere."""
        address = self.endpoints.token_url
        url, own = urlsplit(address), {"client_id": self.client_id, "scope": self.endpoints.scope}
        fields = grant | own | {"client_secret": self.client_secret or ""}
        form = urlencode({name: value for name, value in fields.items() if value})
        connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        try:
            with closing(connect(url.netloc, timeout=TIMEOUT)) as server:
                headers = {"Content-Type": "application/x-www-form-urlencoded"}
                server.request("POST", address.partition(url.netloc)[2], form, headers)
                response = server.getresponse()
                text = response.read(1_000_000)
        except (OSError, HTTPException) as error:
            raise TransportError(f"Token server {url.netloc}: {error}") from error
        try:
            answer = dict(json.loads(text))
        except (TypeError, ValueError):
            answer = {}
        token = answer.get("access_token")
        if isinstance(token, str) and token and token.isascii():
            return answer
        code, given = str(answer.get("error")), "code" if "code" in grant else "refresh_token"
        why = {
            "invalid_grant": f"the {given} has expired or been revoked; {LOG_IN}",
            "invalid_client": "check oauth.client_id and oauth.client_secret",
            "invalid_request": "check oauth.client_secret, which Google needs",
        }.get(code, f"it gave no token (HTTP {response.status})")
        detail = f" ({code})" if "error" in answer and code.isidentifier() else ""
        raise TransportError(f"Token server {url.netloc}: {why}{detail}")


class Login:
    """One try at a first refresh token. The browser will be sent back to `port` on loopback."""

    def __init__(self, client: Client, port: int) -> None:
        self.client, self._redirect = client, f"http://{client.endpoints.loopback}:{port}"
        self._state, self._verifier = secrets.token_urlsafe(16), secrets.token_urlsafe(48)

    def address(self, account: str) -> str:
        """Return the page on which the account's owner gives their consent."""
        challenge = urlsafe_b64encode(sha256(self._verifier.encode()).digest()).rstrip(b"=")
        query = {
            "response_type": "code",
            "client_id": self.client.client_id,
            "redirect_uri": self._redirect,
            "scope": self.client.endpoints.scope,
            "state": self._state,
            "code_challenge": challenge.decode(),
            "code_challenge_method": "S256",
            "login_hint": account,
            # Without these two, Google may give a refresh token only at the first login.
            "access_type": "offline",
            "prompt": "consent",
        }
        page = self.client.endpoints.auth_url
        return page + "?&"["?" in page] + urlencode({k: v for k, v in query.items() if v})

    def is_answer(self, address: str) -> bool:
        """Return whether the browser was sent to that address by this very login."""
        return _query(address).get("state") == self._state

    def refresh_token(self, address: str) -> str:
        query = _query(address)
        if "code" not in query:
            why = query.get("error_description") or query.get("error") or "no reason was given"
            raise TransportError(f"The provider refused the login: {why}")
        answer = self.client.ask(
            grant_type="authorization_code",
            code=query["code"],
            redirect_uri=self._redirect,
            code_verifier=self._verifier,
        )
        if not answer.get("refresh_token"):
            raise TransportError("The provider gave no refresh token. Allow offline access.")
        return str(answer["refresh_token"])


def _query(address: str) -> dict[str, str]:
    return dict(parse_qsl(address.strip(" \r\n<>'\"").partition("?")[2].partition("#")[0]))


class RefreshToken(Protocol):
    """Where the newest one is kept, for all the workers of a judge."""

    def load(self) -> str | None: ...

    def save(self, token: str) -> None: ...


class OAuthTokens:
    """Microsoft replaces the refresh token at each use, and lets the old one lapse."""

    def __init__(
        self, client: Client, kept: RefreshToken, clock: Callable[[], float] = time.time
    ) -> None:
        self.client, self._kept, self._clock = client, kept, clock
        self._token, self._good_until = "", 0.0
        self._unsaved: str | None = None
        self._one_at_a_time = asyncio.Lock()

    async def __call__(self) -> str:
        """Return a token, or raise a `TransportError` that shows no secret."""
        async with self._one_at_a_time:
            if self._clock() >= self._good_until:
                if not (old := self._unsaved or self._kept.load()):
                    raise TransportError(f"There is no OAuth token yet; {LOG_IN}")
                answer = await asyncio.to_thread(
                    self.client.ask, grant_type="refresh_token", refresh_token=old
                )
                self._token, seconds = answer["access_token"], str(answer.get("expires_in"))
                if answer.get("refresh_token") not in (None, "", old):
                    self._unsaved = str(answer["refresh_token"])
                lifetime = int(seconds) if seconds.isdecimal() else 0
                self._good_until = self._clock() + lifetime - MARGIN
            if self._unsaved:
                self._kept.save(self._unsaved)
                self._unsaved = None
            return self._token

    def forget(self) -> None:
        self._good_until = 0.0
