"""Rewrites the manual's tables of commands and settings: `python -m tests.docs.tables`.

Each stands under a line `<!-- generated: NAME -->`, and has the docstrings of the code.
"""

import ast
import inspect
import re
from collections import defaultdict
from itertools import pairwise
from typing import get_args, get_origin

import typer

from adjudicator.cli import app
from adjudicator.engine import Options
from adjudicator.judge.commands import COMMANDS
from adjudicator.settings import sections, settings_file
from adjudicator.settings.table_options import TableOptions, split_options
from tests.outside import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("orders/*.md"))]
WITH_TABLES = {"servers": sections.ServerSettings, "oauth": sections.OAuthSettings}
OF_PLAYERS = {"account": "preferences", "absence": "preferences", "press": "talk"}
GENERATED = re.compile(r"(?m)^(<!-- generated: (.+) -->\n)\n*(?:\|.*\n)*\n*")


def table(head, rows):
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in (head, *rows)]
    first, *others = (f"| {line} |\n".replace("|  |", "| |") for line in lines)
    return "".join([first, "|---" * len(head) + "|\n", *others])


def prose(docstring):
    """Return it on one line, with its 'quoted commands' as code."""
    return re.sub(r"(?<!\w)'(\S.*?)'(?!\w)", r"`\1`", " ".join(docstring.split()))


# Commands by mail


def home_of(command):
    """Return the name of the table that has the command."""
    if not command.who and command.module != "roster":
        usual = "club" if command.is_of_club else "playing"
        return OF_PLAYERS.get(command.module, usual)
    if command.module == "roster":
        return command.word
    if command.module in ("corrections", "disputes", "members", "sheets"):
        return command.module
    if command.who == "club":
        return "holidays" if command.module in ("calendar", "absence") else "season"
    return "running a game"


def mail_commands():
    rows = defaultdict(list)
    for command in COMMANDS:
        does = prose(command.help)
        if command.confirms and "confirm" not in does and command.module != "corrections":
            does += " It needs a yes."
        rows[home_of(command)].append((f"`{command.usage}`", does))
    return {name: table(("command", "does"), own) for name, own in rows.items()}


# Commands in the shell


def shell_commands(group=None, words=()):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from shell_commands(command, (*words, name))
        elif not command.hidden:
            yield " ".join((*words, name)), command


def usage_of(parameter):
    text, value = parameter.opts[0], parameter.metavar or parameter.name.upper()
    if not text.startswith("-"):
        text = value
    elif parameter.secondary_opts:
        text = f"{text}|{parameter.secondary_opts[0]}"
    elif not parameter.is_flag:
        text += f" {parameter.metavar or ('N' if isinstance(parameter.default, int) else value)}"
    return (text if parameter.required else f"[{text}]") + ("..." if parameter.multiple else "")


def shell_table():
    rows = [
        (f"`{' '.join([name, *map(usage_of, command.params)])}`", prose(command.help))
        for name, command in shell_commands()
    ]
    return table(("command", "does"), rows)


# Settings


def meanings(model):
    """Return the docstring under each field of the class."""
    (tree,) = ast.parse(inspect.getsource(model)).body
    return {
        field.target.id: prose(below.value.value)
        for field, below in pairwise(tree.body)
        if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr)
    }


def meaning(model, name):
    found = meanings(next(one for one in model.__mro__ if name in inspect.get_annotations(one)))
    assert name in found, f"Give {model.__name__}.{name} a docstring, which the manual will show."
    return found[name]


def spelt(default):
    if default in (None, [], {}):
        return ""
    return f"`{str(default).lower() if isinstance(default, bool) else default}`"


def setting_rows(model, section=""):
    """Yield a row for each key. A section with a docstring has that in place of its keys."""
    for name, field in model.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        inner = next((one for one in kinds if sections.Section in _bases(one)), None)
        if inner is None:
            default = "needed" if field.is_required() else spelt(field.default)
            key = f"[{name}]" if get_origin(field.annotation) is dict else section + name
            yield f"`{key}`", default, meaning(model, name)
        elif name in meanings(model):
            keys = ", ".join(f"`{key}`" for key in inner.model_fields)
            has_table = issubclass(inner, tuple(WITH_TABLES.values()))
            more = "" if has_table else f" Its keys are {keys}."
            yield f"`[{section}{name}]`", "", meaning(model, name) + more
        else:
            yield from setting_rows(inner, f"{section}{name}.")


def _bases(kind):
    return getattr(kind, "__mro__", ())


def table_option_rows():
    usual = TableOptions()
    defaults = usual.model_dump() | usual.spelt | {"zone": None}
    defaults["hours"] = split_options({"deadline": "daily 20:00"}, Options)[0].spelt["deadline"]
    for key, name in zip(TableOptions.names(), TableOptions.model_fields, strict=True):
        yield f"`{key}`", spelt(defaults[name]), meaning(TableOptions, name)


def tables():
    head = ("key", "default", "meaning")
    return mail_commands() | {
        "shell": shell_table(),
        "settings": table(head, setting_rows(settings_file.Settings)),
        **{name: table(head, setting_rows(model)) for name, model in WITH_TABLES.items()},
        "table options": table(("option of a new table", *head[1:]), table_option_rows()),
    }


def stale_pages():
    """Return the fresh text of each page that differs from it."""
    fresh, texts = tables(), {page: page.read_text() for page in PAGES}
    placed = [name for text in texts.values() for _, name in GENERATED.findall(text)]
    assert sorted(placed) == sorted(fresh), "Each generated table has one place in the manual."
    wanted = {
        page: GENERATED.sub(lambda found: f"{found[1]}\n{fresh[found[2]]}\n", text)
        for page, text in texts.items()
    }
    return {page: text for page, text in wanted.items() if text != texts[page]}


if __name__ == "__main__":
    for page, text in stale_pages().items():
        page.write_text(text)
        print(f"Rewrote {page.relative_to(ROOT)}")
