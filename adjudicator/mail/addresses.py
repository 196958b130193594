"""Mail addresses. They are compared and stored in their `normal` spelling."""

import re
from contextlib import suppress
from email import utils

import idna

_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@(?a:[\w-]+(\.[\w-]+)*)")
# Newer Pythons' strict parser finds no address in 'a@x.net <a@x.net>' or 'Ann [club] <a@x.net>'.
_LENIENT = {"strict": False} if hasattr(utils, "supports_strict_parsing") else {}


def normal(address: str) -> str:
    """Return the address in lower case, with its domain in the ASCII that every server takes."""
    local, at, domain = address.lower().rpartition("@")
    if at and not domain.isascii() and len(domain) < 254:
        with suppress(UnicodeError):  # `is_address` refuses what is left
            domain = idna.encode(domain, uts46=True).decode()
    return local + at + domain


def is_address(text: str) -> bool:
    text = normal(text)
    return len(text) <= 254 and "=?" not in text and _ADDRESS.fullmatch(text) is not None


def split_address(text: str) -> tuple[str, str] | None:
    """Return the name and address in `Ann <ann@example.org>`, or None unless there is just one."""
    if len(text) > 1000 or text.count("(") + text.count(":") > 20:  # the parser recurses on these
        return None
    pairs = utils.getaddresses([text], **_LENIENT)
    found = {normal(address): name for name, address in pairs if "@" in address}
    if len(found) != 1 or not is_address(address := next(iter(found))):
        return None
    return found[address], address


def with_tag(address: str, tag: str) -> str:
    local, _, domain = address.rpartition("@")
    return f"{local}+{tag}@{domain}"


def without_tag(address: str) -> str:
    local, _, domain = address.rpartition("@")
    return f"{local.partition('+')[0]}@{domain}"
