"""The error that a person reads."""

from collections.abc import Iterable, Sequence


class Refusal(Exception):
    """Something that a person asked for cannot be done. `reason` is written for that person.

    `fix` is what could stand in place of the faulty orders: empty to strike them, None if nothing
    can be suggested. `lines` are their places among the orders of the mail. `detail` is a further
    sentence that only the seat's own player may read, such as one that lists a hand.
    """

    def __init__(
        self,
        reason: str,
        fix: Iterable[object] | None = None,
        lines: Sequence[int] = (),
        detail: str = "",
    ) -> None:
        self.reason, self.lines, self.detail = reason, lines, detail
        self.fix = None if fix is None else [str(order) for order in fix]
        super().__init__(self.why)

    @property
    def why(self) -> str:
        """The reason with its detail."""
        return f"{self.reason} {self.detail}".rstrip()

    def about(self, lines: Sequence[int], fix: Iterable[object] | None = None) -> "Refusal":
        """Return the same refusal for those lines. Without a `fix`, it keeps its own."""
        return Refusal(self.reason, self.fix if fix is None else fix, lines, self.detail)
