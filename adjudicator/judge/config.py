"""What the operator has decided for the whole judge."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlmodel import Session

from adjudicator.engine.game import AnyGame, Event, Json, View
from adjudicator.mail.parse.signatures import Signatures
from adjudicator.settings.rule_sets import RuleSets
from adjudicator.store import people
from adjudicator.store.tables import Role


@dataclass(frozen=True)
class Caps:
    """All but `megabytes` are for any 24 hours. docs/security.md says what they count."""

    answers: int = 40
    strangers: int = 100
    invitations: int = 30
    games: int = 20
    megabytes: int = 50


@dataclass(frozen=True)
class Config:
    address: str
    narrate: Callable[[AnyGame, View, Sequence[Event]], str]
    """Tells events as sentences, for the summary of a correction that the game's record keeps."""
    templates: tuple[Path, ...] = ()
    """The folders of templates, of which the judge reads only the example sentences."""
    masters: Sequence[str] = ()
    """Those who are named to players, and who get the alerts."""
    in_settings: Sequence[str] = ()
    """The masters of the settings file, who keep their power even if they have stepped back."""
    plus_address: bool = True
    archive_url: str | None = None
    data: Mapping[str, Json | None] = field(default_factory=dict)
    """The operator's own numbers for new tables, by the game's name."""
    allow: Sequence[str] | None = None
    """Addresses and `@domains`. If it is None, the judge is open to all."""
    daily_budget: int | None = None
    table_defaults: Mapping[str, str] = field(default_factory=dict)
    """Table options as they would be typed, for a new table that does not set them."""
    rule_sets: RuleSets = field(default_factory=dict)
    member_defaults: Mapping[str, str] = field(default_factory=dict)
    """A new member's preferences."""
    publishes: bool = False
    """Whether public reports are posted anywhere."""
    public_list: str | None = None
    caps: Caps = Caps()
    signatures: Signatures = field(default_factory=Signatures)

    def is_master(self, address: str | None) -> bool:
        return address in self.masters or address in self.in_settings

    def current(self, session: Session) -> "Config":
        """Return it with the masters who have come or stepped back by mail."""
        roles = people.roles(session)
        acting = [one for one in self.in_settings if roles.get(one) != Role.RETIRED]
        acting += [one for one, role in roles.items() if role == Role.MASTER and one not in acting]
        return replace(self, masters=acting or self.in_settings)

    def allows(self, address: str) -> bool:
        domain = "@" + address.rpartition("@")[2]
        return self.allow is None or address in self.allow or domain in self.allow

    @property
    def most_strangers(self) -> int:
        """The cap, lowered so that forged mail leaves most of a budget to the games."""
        share = max(self.daily_budget // 5, 1) if self.daily_budget else self.caps.strangers
        return min(self.caps.strangers, share)
