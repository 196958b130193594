"""A power's name as a sentence needs it."""

from dataclasses import dataclass

PLURAL_ENDINGS = ("lands", "States", "Provinces")
ENDINGS_WITH_THE = (*PLURAL_ENDINGS, "Empire", "Republic")
_THIRD_PERSON = {"have": "has", "are": "is"}


@dataclass(frozen=True)
class Title:
    """`str` gives it for the middle of a sentence, as in "the Netherlands"."""

    name: str

    @property
    def is_plural(self) -> bool:
        return self.name.endswith(PLURAL_ENDINGS)

    def __str__(self) -> str:
        return f"the {self.name}" if self.name.endswith(ENDINGS_WITH_THE) else self.name

    @property
    def first(self) -> str:
        """Return the name as it begins a sentence."""
        return f"The {self.name}" if self.name.endswith(ENDINGS_WITH_THE) else self.name

    def does(self, verb: str) -> str:
        """Return a verb in the form that agrees with the name."""
        return verb if self.is_plural else _THIRD_PERSON.get(verb, f"{verb}s")
