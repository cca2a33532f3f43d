"""Programs written against release 1 keep working."""

import re
from functools import reduce
from importlib import import_module
from inspect import Parameter, getattr_static, signature
from pathlib import Path

import pytest

from bot.chat.message import say
from bot.framework import registry
from storage.release_1 import MOVED

ROOT = Path(__file__).parents[1]
# Each line is a module, a name, and its parameters, with = after those that had a default.
RECORDED = (ROOT / "tests/fixtures/release-1.names").read_text().splitlines()


def calls(parameters):
    """The least and the most that a caller could pass, by place and by name."""
    before, _, after = f"{parameters} ".partition("* ")
    before, after = (
        [each for each in part.split() if each[0] not in "*_"] for part in (before, after)
    )
    named = lambda names: {each.rstrip("="): 0 for each in names}  # noqa: E731
    yield [0] * len(before), named(after)
    yield [], named(before + after)
    yield [0] * sum("=" not in each for each in before), named(e for e in after if "=" not in e)


def test_every_name_imports_from_its_old_path_and_takes_the_same_calls():
    assert len(RECORDED) > 900
    for line in RECORDED:
        module, name, parameters = re.fullmatch(r"(\S+) (\S+)(?: \((.*)\))?", line).groups()
        found = reduce(getattr, name.split("."), import_module(module))
        if parameters is None:
            assert isinstance(found, property), line
        elif parameters and not parameters.startswith("*a"):
            now = signature(found)
            for args, kwargs in calls(parameters):
                try:
                    now.bind(*args, **kwargs)
                except TypeError as why:
                    pytest.fail(f"{line}: {why}")
            by_place = [
                n for n, p in now.parameters.items() if p.kind is Parameter.POSITIONAL_OR_KEYWORD
            ]
            then = re.findall(r"\b[a-z]\w*", parameters.partition("*")[0])
            assert by_place[: len(then)] == then, line


def test_the_project_itself_uses_none_of_the_old_modules():
    gone = [each for each in MOVED if not (ROOT / f"{each.replace('.', '/')}.py").exists()]
    pattern = re.compile(rf"(from|import) ({'|'.join(map(re.escape, gone))})\b")
    sources = [each for top in ("bot", "storage", "games") for each in (ROOT / top).rglob("*.py")]
    assert [each.name for each in sources if pattern.search(each.read_text("utf-8"))] == []


async def test_a_command_written_the_old_way_still_runs(console, monkeypatch):
    from bot.commands import book, result
    from bot.commands.fund import pay

    from storage import rounds

    monkeypatch.setattr(registry, "COMMANDS", added := {})

    @registry.command("tip", "Pay in a pound.")
    def tip(ctx):
        pay(ctx, amount="1")
        ctx.enter(ctx.club.id).window = 60
        ctx.save_club()
        story = result.Story.of(ctx, rounds.latest_played(ctx.db, ctx.club.id))
        return say(book.balance(ctx), book.money(ctx, 250), str(ctx.today), *result.verdict(story))

    monkeypatch.undo()
    monkeypatch.setitem(registry.COMMANDS, "tip", added["tip"])
    await console.play(ann="2C", bo="9C")
    said = await console.say("ann", "tip")
    assert said.startswith("The fund holds £1.00\n£2.50\n2027-03-02\n🍵 ann makes the tea")
    assert console.club["window"] == 60
    assert getattr_static(type(console.bot), "chores") and console.bot.chores is console.bot.tasks
