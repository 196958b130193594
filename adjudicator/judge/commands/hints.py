"""Requests that no command meets as they stand, with what to do about each.

A sentence that is found here is never guessed at, since the guess would leave a part of it out.
"""

import re

from adjudicator.judge.commands.grammar import Names

LONGEST = 300  # characters that are looked at

_AWAY = r"(?:away|on holiday|on vacation|offline|abroad)"
_DAY = r"(?:the )?(?:\d|tomorrow|next\b|\w+day\b|[a-z]{3,9} \d)"

_OF_ANYONE = {
    rf"\b{_AWAY} (?:for \w+ \w+,? )?(?:from|between|starting) {_DAY}": (
        "An absence is booked with its days, as in 'away from 3 April until 10 April'."
    ),
}
_WITHOUT_ORDERS = {
    rf"(?P<member>[\w-]+)(?: is| will be|'s)(?: going)? {_AWAY}\b|^away (?P<named>[\w-]+) ": (
        "A master of the club books another's absence, as in 'away for Bob until 10 April'."
    ),
    rf"^pause\b.* (?:from|between|on|starting) {_DAY}": (
        "A pause begins at once. For later days, a master of the club can name a 'holiday'."
    ),
    r"^(?:pause|resume) (?:the |this )?league(?:$| (?:until|till|for|on) )": (
        "Name the league, as in 'pause league spring until 1 April' or 'resume league spring'."
    ),
    r"^extend (?:all|every\w*|(?:the )?league)\b": (
        "'extend' is for one table. 'pause all until' a day, or a 'holiday', gives all more time."
    ),
    r"^(?:always|never) (?:vote|abstain)|^stance\b": (
        "A standing vote is written like 'stance FRA yes' for wars that France begins, or 'stance "
        "all SPA no' for wars against Spain."
    ),
    r"^always (?:sell|trade|keep)|^if .* (?:takes|taken) over\b": (
        "A standing order is for one chain or for any, and is written like 'if any chain is taken "
        "over: trade all, sell rest' or 'if Tower is taken over by Luxor: sell all'."
    ),
    r"^set address \S+ for\b": (
        "'set address' moves your own games. A master moves a member with 'move NAME to ADDRESS'."
    ),
    r"^(?:announce to (?:all|everyone)$|tell (?:everyone|everybody|all|the club)\b)": (
        "'say:' tells your table what follows it. A master tells the club with 'announce to all:'."
    ),
    r"^(?:undo|take back) \S+ (?:last )?(?:move|turn|orders?)\b": (
        "A move is final, but a master can take it back with 'rollback' or change it with 'amend'."
    ),
}


def hint(text: str, names: Names, beside_orders: bool = False) -> str | None:
    for pattern, why in (_OF_ANYONE if beside_orders else _OF_ANYONE | _WITHOUT_ORDERS).items():
        found = re.search(pattern, text[:LONGEST].lower())
        if found and all(map(names.is_member, filter(None, found.groupdict().values()))):
            return why
    return None
