"""The command table as Discord's command tree."""

from collections.abc import Awaitable, Callable, Mapping
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.chat.limits import clip, length
from bot.chat.request import Invoked
from bot.discord.hints import HOME_COMMAND
from bot.framework.options import Option, Preview
from bot.framework.registry import COMMANDS, Command
from bot.language import _, words_in
from bot.language.catalogues import ENGLISH
from bot.reading.languages import reported

Answer = Callable[[discord.Interaction, Invoked], Awaitable[None]]

Explain = Callable[[discord.Interaction, Preview, str, Mapping[str, str]], Awaitable[str]]

_TYPES = {"text": str, "people": str, "number": int, "person": discord.User, "flag": bool}
_DESCRIPTION = 100
_MEANS = " ‹→ "
_COMPARED = ("type", "name", "description", "required", "autocomplete", "value")
_COMPARED_AS_SETS = ("contexts", "integration_types")
_TRANSLATIONS = ("name_localizations", "description_localizations")


_IN_SERVERS: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(guild=True),
    "allowed_installs": app_commands.AppInstallationType(guild=True),
}


class Descriptions(app_commands.Translator):
    """Command words stay English, so only what `_described` has marked is translated."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = reported(locale.value) if "phrase" in string.extras else None
        if language in (None, ENGLISH):
            return None
        return clip(words_in(str(language), string.extras["phrase"]), _DESCRIPTION)


def _described(words: str) -> app_commands.locale_str:
    return app_commands.locale_str(clip(str(words), _DESCRIPTION), phrase=words)


def tea_group(answer: Answer, explain: Explain) -> app_commands.Group:
    tea = app_commands.Group(
        name="tea",
        description=_described(_("Settle who makes the tea")),
        **_IN_SERVERS,
    )
    groups: dict[str, app_commands.Group] = {}
    for command in COMMANDS.values():
        family, _gap, name = command.name.rpartition(" ")
        if family and family not in groups:
            groups[family] = app_commands.Group(
                name=family, description=f"/tea {family} …", parent=tea
            )
        groups.get(family, tea).add_command(_command(name, command, answer, explain))
    return tea


def home_command(answer: Answer) -> app_commands.Command[Any, ..., None]:
    """A command that has subcommands cannot be sent bare, so the home has one of its own."""

    async def callback(interaction: discord.Interaction) -> None:
        await answer(interaction, Invoked("", {}))

    return app_commands.Command(
        name=HOME_COMMAND,
        description=_described(_("Everything that I do, with buttons")),
        callback=callback,
        **_IN_SERVERS,
    )


async def sync_if_changed(tree: app_commands.CommandTree[Any]) -> None:
    """Discord limits how often commands may be created."""
    client = tree.client
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    theirs = await client.http.request(route, params={"with_localizations": "true"})
    translator = tree.translator or Descriptions()
    # Discord lists them in any order.
    if not theirs or {each["name"]: _outline(each) for each in theirs} != {
        each.name: _outline(await each.get_translated_payload(tree, translator))
        for each in tree.get_commands()
    }:
        await tree.sync()


def _outline(node: dict[str, Any]) -> list[Any]:
    below = [*(node.get("options") or ()), *(node.get("choices") or ())]
    return [
        *(node.get(field) or None for field in (*_COMPARED, *_TRANSLATIONS)),
        *(set(node.get(field) or ()) for field in _COMPARED_AS_SETS),
        *map(_outline, below),
    ]


def _as_text(value: object) -> str:
    return (
        f"<@{value.id}>"
        if isinstance(value, (discord.User, discord.Member))
        else _unlabelled(str(value))
    )


def _label(typed: str, meaning: str) -> str:
    """A client can send a choice's name in place of its value, so it must read back."""
    room = _DESCRIPTION - length(f"{typed}{_MEANS}›")
    return f"{typed}{_MEANS}{clip(meaning, room)}›" if room > 1 else typed


def _unlabelled(text: str) -> str:
    return text.partition(_MEANS)[0] if text.rstrip().endswith("›") else text


def _command(
    name: str, command: Command, answer: Answer, explain: Explain
) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **given: object) -> None:
        options = {key: _as_text(value) for key, value in given.items() if value is not None}
        await answer(interaction, Invoked(command.name, options))

    # discord.py reads a command's options from its callback's signature.
    first = Parameter(
        "interaction", Parameter.POSITIONAL_OR_KEYWORD, annotation=discord.Interaction
    )
    vars(callback)["__signature__"] = Signature([first, *map(_parameter, command.options)])
    app_commands.describe(**{each.name: _described(each.help) for each in command.options})(
        callback
    )
    for option in command.options:
        if option.choices:
            choices = [app_commands.Choice(name=each, value=each) for each in option.choices]
            app_commands.choices(**{option.name: choices})(callback)
        elif option.suggest or option.preview:
            app_commands.autocomplete(**{option.name: _completer(option, explain)})(callback)
    return app_commands.Command(name=name, description=_described(command.help), callback=callback)


def _parameter(option: Option) -> Parameter:
    default = Parameter.empty if option.required else None
    return Parameter(
        option.name, Parameter.KEYWORD_ONLY, default=default, annotation=_TYPES[option.shape]
    )


def _completer(option: Option, explain: Explain) -> Callable[..., Any]:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        given = {name: _unlabelled(str(value)) for name, value in interaction.namespace}
        typed = _unlabelled(typed)
        # By value, the label. Picking what the typed words will mean leaves them as they are.
        offered = {each: each for each in option.suggest(typed, given)} if option.suggest else {}
        if option.preview and typed.strip() and length(typed) <= _DESCRIPTION:
            meaning = await explain(interaction, option.preview, typed, given)
            if meaning and (not offered or typed in offered):
                offered.pop(typed, None)
                offered = {typed: _label(typed, meaning)} | offered
        return [app_commands.Choice(name=offered[each], value=each) for each in list(offered)[:25]]

    return complete
