"""`teabot setup`: from nothing to a working .env."""

import sys
from contextlib import suppress
from pathlib import Path

import typer

from bot.chat.platform import SendFailure
from bot.config import Config, ConfigError
from bot.discord.gateway import invite_link
from bot.hosting.doctor import check_token
from bot.hosting.live_check import try_out
from bot.hosting.settings import save_to_env, tidy
from bot.pictures.drawing import ICON
from bot.slack.manifest import creation_link

_SLACK = """
1. Open this link, which fills in a new app for you:

{link}

2. Pick your workspace, and choose Next and then Create.
3. Under Install App, install it to the workspace. That page then shows the Bot User OAuth Token."""
_SLACK_APP = """
4. Under Basic Information, App-Level Tokens, generate a token with the connections:write scope."""
_DISCORD = """
1. Open https://discord.com/developers/applications and choose New Application.
2. On its Bot page choose Reset Token, and copy the token. Leave the privileged intents off."""


def walk_through(config: Config, env_file: Path) -> bool:
    """Returns whether anything was set up."""
    if slack := typer.confirm("Connect Slack?", default=not config.wants_slack):
        print(_SLACK.format(link=creation_link()))
        config = _ask_for(config, "SLACK_BOT_TOKEN", env_file)
        print(_SLACK_APP)
        config = _ask_for(config, "SLACK_APP_TOKEN", env_file)
    if discord := typer.confirm("Connect Discord?", default=not (slack or config.wants_discord)):
        print(_DISCORD)
        link = invite_link(config := _ask_for(config, "DISCORD_TOKEN", env_file))
        print(f"\n3. Open this link, and add the bot to your server:\n   {link}")
    if slack or discord:
        print(
            f"\nSaved in {env_file}. Start the bot with `teabot`, then type /tea draw in a channel."
        )
        print(f"For the app's icon, upload this file in its settings:\n   {ICON}")
        _offer_live_check(config)
    return slack or discord


def _offer_live_check(config: Config) -> None:
    print("\nLast, I can try a channel with you: a button, a picture and a ping.")
    # The tokens are saved, so input that ends here is no failure.
    with suppress(typer.Abort):
        while channel := typer.prompt(
            "A channel's link or id, or Enter to finish", "", show_default=False
        ):
            try_out(config, channel, {})


def _ask_for(config: Config, name: str, env_file: Path) -> Config:
    while True:
        value = tidy(typer.prompt(name, hide_input=sys.stdin.isatty())).removeprefix(f"{name}=")
        tried = Config(config.data, {**config.values, name: value})
        try:
            print(f"Good: {check_token(tried, name)}.")
        except ConfigError as error:
            print(error)
            continue
        except SendFailure as error:
            if not typer.confirm(f"{error}, so it is unchecked. Save it anyway?"):
                continue
        save_to_env(env_file, name, value)
        return tried
