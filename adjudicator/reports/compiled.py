"""Keeps compiled templates between runs, since compiling those of one mail takes half a second."""

from contextlib import suppress
from functools import cache
from importlib.metadata import version

from jinja2.bccache import Bucket, BytecodeCache, FileSystemBytecodeCache


class _Cache(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # a full disk, or a folder that was cleaned away, stops no mail
            super().dump_bytecode(bucket)


@cache
def bytecode_cache() -> BytecodeCache | None:
    """Return Jinja's cache, or None if it finds no temporary folder that is this user's alone.

    Jinja sees that a template has changed, but not that it or our filters have been upgraded.
    """
    try:
        return _Cache(pattern=f"adjudicator-{version('adjudicator')}-{version('jinja2')}-%s")
    except (OSError, RuntimeError):
        return None
