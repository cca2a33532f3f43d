"""The `teabot` command. Each subcommand imports what it needs, so that the others start quickly."""

import asyncio
import io
import json
import os
import stat
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.config import Config, ConfigError
from bot.hosting import logs, platforms, settings
from bot.version import release
from games.refusal import Refusal
from storage.errors import StorageTrouble, diagnose

ENV_FILE = Path(".env")

# A traceback's local variables could hold a token.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", readable=False, help="The data folder. Or set TEABOT_DATA."),
]


def _config(ctx: typer.Context, data: Path | None = None, env_file: Path = ENV_FILE) -> Config:
    from bot.hosting import upkeep

    config = settings.load(os.environ, env_file, data or ctx.obj)
    logs.set_up(config)
    upkeep.delete_uninstalled(config.data, time.time())
    return config


def _where(ctx: typer.Context, data: Path | None) -> tuple[Path | None, Path]:
    """Finds the data folder and settings file to look after. A service's, unless one is named."""
    from bot.hosting import systemd

    named = data or ctx.obj or settings.load(os.environ, ENV_FILE).get("TEABOT_DATA")
    if named or not (service := systemd.installed()):
        return data, ENV_FILE
    if not os.access(service.settings, os.R_OK):
        print(f"The service's settings in {service.settings} cannot be read.", file=sys.stderr)
        return service.data, Path(os.devnull)
    return service.data, service.settings


def _how_to_connect() -> str:
    entries = platforms.PLATFORMS.values()
    titles = " or ".join(each.title for each in entries)
    tokens = ", or ".join(" and ".join(each.tokens) for each in entries)
    return (
        f"No {titles} token is set. To connect one, run `teabot setup`, or set\n{tokens}, in .env."
    )


def _is_piped() -> bool:
    return bool(sys.stdin) and not stat.S_ISCHR(os.fstat(sys.stdin.fileno()).st_mode)


@app.callback(invoke_without_command=True)
def teabot(
    ctx: typer.Context,
    data: Data = None,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Settles who makes the tea, on Slack and Discord. With no command, it runs."""
    ctx.obj = data
    if show_version:
        print(release())
        raise typer.Exit
    if ctx.invoked_subcommand is None:
        run(ctx)


@app.command()
def run(ctx: typer.Context, data: Data = None) -> None:
    """Run on whichever platforms have tokens. With none, open the console at a terminal."""
    config = _config(ctx, data)
    for stray in config.strays:
        print(stray, file=sys.stderr)
    if not platforms.wanted(config):
        # A service that has lost its settings must not seem to have ended well.
        if not (sys.stdin and sys.stdin.isatty()) and not (ctx.parent is None and _is_piped()):
            raise ConfigError(f"{_how_to_connect()} To pipe lines in, use `teabot console`.")
        print("No token is set, so this is the console.", file=sys.stderr)
        print("To connect a chat, run: teabot setup", file=sys.stderr)
        console(ctx, data)
    from bot.hosting.service import serve

    raise typer.Exit(asyncio.run(serve(config)))


@app.command()
def console(
    ctx: typer.Context,
    data: Data = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Make the shuffles repeatable.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each message as a line of JSON.")
    ] = False,
) -> None:
    """Play in the terminal, or from piped lines."""
    from bot.hosting.console import run

    raise typer.Exit(asyncio.run(run(_config(ctx, data), seed, as_json=as_json)))


@app.command()
def export(
    ctx: typer.Context,
    server: Annotated[
        str, typer.Argument(help="A Slack team id, a Discord server id, or console.")
    ],
    data: Data = None,
    csv: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write rounds.csv and ledger.csv here instead."),
    ] = None,
) -> None:
    """Print all that is stored about a server, as JSON."""
    from bot.hosting import backups, progress, spreadsheets
    from storage.connection import reading_any_format
    from storage.export import as_json, lazily

    # The console never runs as a service.
    data, env_file = (data, ENV_FILE) if server == "console" else _where(ctx, data)
    folder = _config(ctx, data, env_file).data
    with reading_any_format(backups.known_server(folder, server).path(folder)) as db:
        document = lazily(db, lambda rounds: progress.tracked(rounds, "Exporting rounds"))
        if csv:
            print(*spreadsheets.write(document, csv), sep="\n")
        else:
            sys.stdout.writelines(as_json(document))
            print()


@app.command()
def verify(
    secret: Annotated[str, typer.Argument(help="From the result, or /tea history ROUND.")],
    hash: Annotated[
        str | None, typer.Argument(help="The hash that was shown while the round was open.")
    ] = None,
    face_offs: Annotated[int, typer.Option(min=0, max=100, help="How many face-offs to deal.")] = 3,
) -> None:
    """Rebuild a round's shuffles from its secret, and check its hash."""
    from bot.hosting.verify import report

    matches, lines = report(secret, hash, face_offs)
    print(*lines, sep="\n")
    raise typer.Exit(0 if matches else 1)


@app.command()
def manifest(
    ctx: typer.Context,
    url: Annotated[
        str | None, typer.Option(help="The bot's public address, for Slack over HTTP.")
    ] = None,
) -> None:
    """Print the Slack app's manifest."""
    from bot.slack.http_mode import is_wanted
    from bot.slack.manifest import manifest

    if not url and is_wanted(_config(ctx)):
        raise ConfigError(
            "your settings are for Slack over HTTP, so the manifest needs the bot's public address."
            " Add --url https://YOUR.HOST."
        )
    if url and not url.startswith("https://"):
        raise ConfigError("--url should start with https://, which Slack insists on.")
    print(json.dumps(manifest(url), indent=2))


@app.command()
def invite(
    ctx: typer.Context,
    application_id: Annotated[
        str | None, typer.Option(help="By default, from DISCORD_TOKEN.")
    ] = None,
) -> None:
    """Print the link that adds the bot to a Discord server."""
    from bot.discord.gateway import invite_link

    print(invite_link(_config(ctx), application_id))


@app.command()
def setup(ctx: typer.Context) -> None:
    """Create the Slack app or Discord bot step by step, and write .env."""
    from bot.hosting.setup import walk_through

    if not walk_through(_config(ctx), ENV_FILE):
        print("Nothing was changed.")


@app.command()
def doctor(
    ctx: typer.Context,
    data: Data = None,
    live: Annotated[
        str | None,
        typer.Option(
            metavar="CHANNEL",
            help="Also try a button, a picture and a ping in this channel: its id or its link.",
        ),
    ] = None,
) -> None:
    """Check the settings, the tokens and the data, and say how to mend them."""
    from bot.hosting.doctor import examine
    from bot.hosting.live_check import try_out

    data, env_file = _where(ctx, data)
    faults = examine(config := _config(ctx, data, env_file), env_file)
    well = not faults if live is None else try_out(config, live, faults)
    raise typer.Exit(0 if well else 1)


@app.command()
def service(ctx: typer.Context, data: Data = None) -> None:
    """Write a systemd unit for this installation, and say how to start it."""
    from bot.hosting import systemd

    config = _config(ctx, *_where(ctx, data))
    steps = systemd.write(config, ENV_FILE, named=bool(data or ctx.obj))
    print("Wrote teabot.service. To start it, now and at every boot:\n", *steps, sep="\n    ")


@app.command()
def backup(
    ctx: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(help="A new folder. By default, one named for the time.")
    ] = None,
    data: Data = None,
) -> None:
    """Copy every server's file. The bot can stay running."""
    from bot.hosting.backups import back_up

    folder = folder or Path(datetime.now(UTC).strftime("teabot-backup-%Y%m%dT%H%M%SZ"))
    copied, troubles = back_up(source := _config(ctx, *_where(ctx, data)).data, folder)
    print(f"Backed up {copied} file(s) from {source} to {folder}.")
    for trouble in troubles:
        print(f"Left out {trouble}.", file=sys.stderr)
    raise typer.Exit(1 if troubles else 0)


@app.command()
def restore(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(help="A folder that `teabot backup` made.")],
    server: Annotated[
        str | None, typer.Option(metavar="ID", help="Restore only this server.")
    ] = None,
    data: Data = None,
) -> None:
    """Put a backup's files back. Stop the bot first."""
    from bot.hosting.restoring import restore

    target = _config(ctx, *_where(ctx, data)).data
    files, erased, set_aside, remarks = restore(folder, target, server)
    print(
        f"Restored {files} file(s) to {target}."
        + (f" Those they replace are in {set_aside}." if set_aside else "")
    )
    if erased:
        print(f"Erased {erased} person(s) again, who had been erased since the backup.")
    if not set_aside:
        print("If this is a new data folder, erase again anyone who was erased since the backup.")
    for remark in remarks:
        print(f"In this backup, {remark}.", file=sys.stderr)
    raise typer.Exit(1 if remarks else 0)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except (ConfigError, StorageTrouble, Refusal, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            sys.exit(f"teabot: {diagnose(Path(error.filename), error)}")
        sys.exit(f"teabot: {error}")
