"""`teabot setup`: from nothing to a working .env."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

import typer

from bot.chat.platform import SendFailure
from bot.config import Config, ConfigError
from bot.hosting.live_check import try_out
from bot.hosting.platforms import PLATFORMS
from bot.hosting.settings import save_to_env, tidy
from bot.pictures.drawing import ICON
from bot.platform_entry import Check


def walk_through(config: Config, env_file: Path) -> bool:
    """Returns whether anything was set up."""

    def ask(name: str, check: Check) -> Config:
        nonlocal config
        config = _ask_for(config, name, check, env_file)
        return config

    any_set_up = False
    for entry in PLATFORMS.values():
        likely = not (any_set_up or entry.is_wanted(config))
        if typer.confirm(f"Connect {entry.title}?", default=likely):
            entry.startup().walk_through(ask)
            any_set_up = True
    if any_set_up:
        print(
            f"\nSaved in {env_file}. Start the bot with `teabot`, then type /tea draw in a channel."
        )
        print(f"For the app's icon, upload this file in its settings:\n   {ICON}")
        _offer_live_check(config)
    return any_set_up


def _offer_live_check(config: Config) -> None:
    print("\nLast, I can try a channel with you: a button, a picture and a ping.")
    # The tokens are saved, so input that ends here is no failure.
    with suppress(typer.Abort):
        while channel := typer.prompt(
            "A channel's link or id, or Enter to finish", "", show_default=False
        ):
            try_out(config, channel, {})


def _ask_for(config: Config, name: str, check: Check, env_file: Path) -> Config:
    while True:
        value = tidy(typer.prompt(name, hide_input=sys.stdin.isatty())).removeprefix(f"{name}=")
        tried = Config(config.data, {**config.values, name: value})
        try:
            print(f"Good: {asyncio.run(check(tried))}.")
        except ConfigError as error:
            print(error)
            continue
        except SendFailure as error:
            if not typer.confirm(f"{error}, so it is unchecked. Save it anyway?"):
                continue
        save_to_env(env_file, name, value)
        return tried
