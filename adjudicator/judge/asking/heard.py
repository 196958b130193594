"""What has come of a mail's everyday words."""

from dataclasses import dataclass, field

from adjudicator.notices import Notice
from adjudicator.notices.asking import Response


@dataclass
class Heard:
    """`taken` are the sentences that are dealt with, and `lines` the commands that they ask for."""

    taken: set[str] = field(default_factory=set)
    lines: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unmatched: list[str] | None = None
    """What a club could add examples for. It is None if the reader's own account holds."""
    for_master: str = ""
    """The command that passes on a mail which was not understood. Its refusal proposes that."""
    table: str | None = None
    """The table that the sentences name."""
    is_amendment: bool = False
    """Whether the lines are those of the last mail, with a part changed or added."""

    @property
    def has_response(self) -> bool:
        return any(isinstance(one, Response) for one in self.notices)
