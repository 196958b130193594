"""Tells a line that is nearly an order from chatter, where there is no position to read it by."""

from collections.abc import Callable, Mapping, Sequence

from adjudicator.engine.refusal import Refusal
from adjudicator.engine.words import listed, one_slip_from

MOST_WORDS = 20  # a longer line is judged by its beginning


def check(
    line: str,
    verbs: Sequence[str],
    examples: Mapping[str, Sequence[str]],
    parse: Callable[[str], Sequence[object]],
) -> None:
    """Raise `Refusal` if the line holds an order, misspells one, or begins like one."""
    words = line.replace("?", " ").split()[:MOST_WORDS]
    starts = [
        (at, verb)
        for at, word in enumerate(words)
        if (verb := word.lower() if word.lower() in verbs else not at and _misspelt(word, verbs))
    ]
    for at, verb in starts:
        for end in range(len(words), at + 1, -1):
            if orders := parse(" ".join([verb, *words[at + 1 : end]])):
                is_whole = (at, end) == (0, len(words))
                raise _refusal(verb, examples, orders if is_whole else None)
    if starts and not starts[0][0] and (len(words) == 1 or any(map(str.isdigit, line))):
        raise _refusal(starts[0][1], examples, None)


def _misspelt(word: str, verbs: Sequence[str]) -> str | None:
    return next(iter(one_slip_from(word.lower(), verbs)), None) if len(word) > 2 else None


def _refusal(
    verb: str, examples: Mapping[str, Sequence[str]], fix: Sequence[object] | None
) -> Refusal:
    known = [line for lines in examples.values() for line in lines]
    shown = [f"'{line}'" for line in [x for x in known if x.startswith(verb)] or known]
    usage = f" Write it like {listed(shown[:3], 'or')}." if shown else ""
    return Refusal(f"That is nearly an order, but I cannot read it.{usage}", fix)
