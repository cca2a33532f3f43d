"""Writes docs/commands.md from the command table. A test fails when the page is out of date."""

from collections.abc import Iterator
from pathlib import Path

from bot.features import FEATURES
from bot.features.governance.known_settings import SETTINGS
from bot.framework.gate import Role
from bot.framework.registry import COMMANDS, SHORTHANDS, Command

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
WHO = {
    **dict.fromkeys((Role.OFFICIAL, Role.SETTER), " For official players and admins."),
    Role.ADMIN: " For admins.",
    Role.TREASURER: " For admins and the treasurer.",
}
INTRODUCTION = """\
<!-- Written from the command table by: .venv/bin/python scripts/reference.py -->

# Commands

These are shortcuts for [the home](home.md). `<This>` is needed and `[this]` is optional.

On Slack and in the console, options go in any order and any letter case, and the other spellings
work too. Discord has only the full names, with a field for each option.
[Typing](typing.md) covers dates, times, zones and amounts."""
JOBS = {
    "rounds": "A round of tea",
    "reports": "Who is safe, and what has happened",
    "people": "You and your colleagues",
    "fund": "Biscuits and the fund",
    "chores": "Other chores",
    "tables": "Card games",
    "governance": "Running the club",
    "votes": "Running the club",
    "help": "Help",
}
COLUMNS = "| `/tea …` | what it does | other spellings |\n| --- | --- | --- |"
SETTINGS_INTRODUCTION = """
## Settings

An official player or an admin changes one with `/tea settings NAME VALUE`, and the change is
announced. Those for admins hold for the whole server.

| name | what it is | examples |
| --- | --- | --- |"""


def row(command: Command) -> str:
    about = command.help + WHO.get(command.gate.role, "")
    if command.options:
        about += f"<br><sub>{' '.join(each.help for each in command.options)}</sub>"
    others = [word for word, meaning in SHORTHANDS.items() if meaning == command.name and word]
    return f"| `{command.usage()}` | {about} | {', '.join(others)} |"


def lines() -> Iterator[str]:
    yield INTRODUCTION
    for job in dict.fromkeys(JOBS.values()):
        yield f"\n## {job}\n\n{COLUMNS}"
        home = tuple(f"bot.features.{each}." for each in FEATURES if JOBS[each] == job)
        names = [name for name, each in COMMANDS.items() if each.run.__module__.startswith(home)]
        yield from (row(COMMANDS[name]) for name in sorted(names, key=lambda n: (n != "draw", n)))
    yield SETTINGS_INTRODUCTION
    for name, setting in SETTINGS.items():
        examples = ", ".join(f"`{each}`" for each in setting.examples)
        yield f"| `{name}` | {setting.about}{' (for admins)' * setting.admins_only} | {examples} |"


def page() -> str:
    return "\n".join([*lines(), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
