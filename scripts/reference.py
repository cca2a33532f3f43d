"""Writes docs/commands.md from the code. A test fails when the page is out of date."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from prometheus_client.metrics import Counter, MetricWrapperBase
from typer.main import get_group

from bot.cli import app
from bot.core import metrics
from bot.discord.gateway import PERMISSIONS
from bot.features import FEATURES
from bot.features.governance.known_settings import SETTINGS
from bot.framework.gate import Role
from bot.framework.registry import COMMANDS, SHORTHANDS, Command
from bot.slack.manifest import OPTIONAL_SCOPES, SCOPES
from scripts.limits import LIMITS

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
WHO = {
    **dict.fromkeys((Role.OFFICIAL, Role.SETTER), " For official players and admins."),
    Role.ADMIN: " For admins.",
    Role.TREASURER: " For admins and the treasurer.",
}
INTRODUCTION = """\
<!-- Written from the code by: .venv/bin/python -m scripts.reference -->

# Reference

These commands are shortcuts for [the buttons](playing.md).
`<This>` is needed and `[this]` is optional.

On Slack and in the console, options go in any order and any letter case, and the other spellings
work too. Discord has only the full names, with a field for each option.
[Typing](playing.md#typing) covers dates, times, zones and amounts."""
JOBS = {
    "rounds": "A round of tea",
    "reports": "Who is safe, and what has happened",
    "people": "You and your colleagues",
    "fund": "Biscuits and the kitty",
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
PAST_A_LIMIT = "Past any of these, a person gets a private word and nothing changes.\n"


def row(command: Command) -> str:
    about = command.help + WHO.get(command.gate.role, "")
    if command.options:
        about += f"<br><sub>{' '.join(each.help for each in command.options)}</sub>"
    others = [
        word if meaning == command.name else f"{word} (for {meaning})"
        for word, meaning in SHORTHANDS.items()
        if word and meaning.split()[: len(command.name.split())] == command.name.split()
    ]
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
    yield from table("Limits", ("what", "limit"), LIMITS.items(), PAST_A_LIMIT)
    yield from table("For hosts", ("`teabot …`", "what it does"), hosts_commands())
    scopes = SCOPES | {name: f"{why} (optional)" for name, why in OPTIONAL_SCOPES.items()}
    yield from table("Slack scopes", ("scope", "for"), ((f"`{k}`", v) for k, v in scopes.items()))
    asked = (name.replace("_", " ").title() for name, wanted in PERMISSIONS if wanted)
    # discord.py still lists View Channel by its old name.
    permissions = ", ".join(asked).replace("Read Messages", "View Channel")
    yield f"\n## Discord permissions\n\n{permissions}."
    yield from table("Metrics", ("name", "what it measures"), measured())


def table(
    title: str, heads: tuple[str, str], rows: Iterable[tuple[str, str]], about: str = ""
) -> Iterator[str]:
    yield f"\n## {title}\n"
    if about:
        yield about
    yield from (f"| {left} | {right} |" for left, right in (heads, ("---", "---"), *rows))


def hosts_commands() -> Iterator[tuple[str, str]]:
    for name, command in get_group(app).commands.items():
        parts = (
            (each.opts[0], each.help) if each.opts[0][0] == "-" else (each.name.upper(), each.help)
            for each in command.params
        )
        details = " ".join(f"`{part}`: {about}" for part, about in parts if part != "--data")
        yield f"`{name}`", f"{command.help}{f'<br><sub>{details}</sub>' * bool(details)}"


def measured() -> Iterator[tuple[str, str]]:
    for metric in vars(metrics).values():
        if isinstance(metric, MetricWrapperBase):
            (family,) = metric.describe()
            yield f"`{family.name}{'_total' * isinstance(metric, Counter)}`", family.documentation


def page() -> str:
    return "\n".join([*lines(), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
