"""Writes the systemd unit for an installation, and finds the data of the one that is installed.

`systemd-analyze security --offline` rates the unit 1.6, on a scale where 10 is fully exposed.
"""

import os
import re
import shlex
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from bot.config import Config, ConfigError, path_in
from bot.hosting import platforms
from bot.hosting.backups import files_in
from bot.hosting.settings import read_env
from storage import disk
from storage.folder import make_private

UNIT = Path("/etc/systemd/system/teabot.service")
# The layout of a service that has a user of its own.
USER, DATA, SETTINGS = "teabot", Path("/var/lib/teabot"), Path("/etc/teabot.env")


class Layout(NamedTuple):
    data: Path
    # teabot reads a .env itself. systemd reads any other file for it.
    settings: Path
    user: str = USER


def installed() -> Layout | None:
    if not UNIT.exists():
        return Layout(DATA, SETTINGS) if DATA.exists() else None
    # A later line outranks an earlier one, as does a drop-in.
    parts = [UNIT, *sorted(UNIT.with_suffix(".service.d").glob("*.conf"))]
    text = "\n".join(each.read_text("utf-8") for each in parts).replace("%%", "%")
    lines = re.findall(r"(?m)^(\w+)=-?(.*)", text)
    said = dict(lines)
    settings = Path(said.get("EnvironmentFile") or Path(said.get("WorkingDirectory", "/"), ".env"))
    variables = (
        word for name, each in lines if name == "Environment" for word in shlex.split(each)
    )
    data = dict(each.partition("=")[::2] for each in variables).get("TEABOT_DATA", DATA)
    with suppress(ConfigError):
        data = read_env(settings).get("TEABOT_DATA", data)
    if "--data" in (words := shlex.split(said.get("ExecStart", "")))[:-1]:
        data = words[words.index("--data") + 1]
    return Layout(Path(data), settings, said.get("User", USER))


def layout_for(config: Config, env_file: Path, *, named: bool) -> Layout:
    """Keeps a user's data and settings where they are. Root's get a user of their own."""
    data = config.data.absolute()
    if not disk.is_root():
        return Layout(data, env_file.absolute(), disk.user_name(os.geteuid()))
    if named or config.get("TEABOT_DATA") or files_in(data, quietly=True):
        return Layout(data, SETTINGS)
    if "SUDO_USER" in os.environ:
        raise ConfigError("run this without sudo, so that the service keeps your data folder.")
    return Layout(DATA, SETTINGS)


def what_it_reads(config: Config) -> list[Path]:
    """Lists the interpreter, the code and the deck, any of which may be in a hidden home folder."""
    base, deck = Path(sys.base_prefix), config.get("TEABOT_DECK")
    needed = [Path(sys.prefix), base, base.resolve(), Path(str(files("bot"))).parent]
    needed += [path_in("TEABOT_DECK", deck).absolute()] * bool(deck)
    return sorted({path for path in needed if not any(each in path.parents for each in needed)})


def unit(layout: Layout, program: Path, reads: list[Path]) -> str:
    data, settings, user = layout
    lines = [f"User={user}"]
    if data == DATA:
        lines += [f"ExecStart={_quoted(program)} run", f"Environment=TEABOT_DATA={data}"]
        lines += [f"StateDirectory={data.name}", "StateDirectoryMode=0700"]
    else:
        lines += [f"ExecStart={_quoted(program)} run --data {_quoted(data)}"]
        lines += [f"BindPaths={_quoted(data)}", f"ReadWritePaths={_quoted(data)}"]
    if settings.name == ".env":
        lines += [f"WorkingDirectory={_plain(settings.parent)}"]
        lines += [f"BindReadOnlyPaths={_quoted(settings)}"]
    else:
        lines += [f"WorkingDirectory={_plain(data)}", f"EnvironmentFile={_plain(settings)}"]
    lines += [f"BindReadOnlyPaths={_quoted(each)}" for each in reads]
    template = (files("bot.hosting") / "teabot.service").read_text("utf-8")
    return template.replace("{layout}", "\n".join(lines))


def write(config: Config, env_file: Path, *, named: bool) -> Iterator[str]:
    """Writes the unit in this folder, and yields the commands that start it."""
    if sys.platform != "linux":
        raise ConfigError("systemd is only on Linux. Elsewhere, use compose.yaml.")
    known, target, reads = installed(), Path(UNIT.name), what_it_reads(config)
    is_new = not (known and known.data == config.data)
    layout = known if known and not is_new else layout_for(config, env_file, named=named)
    program = Path(sysconfig.get_path("scripts"), "teabot")
    if target.exists() and not target.read_bytes().startswith(b"# `teabot service`"):
        raise ConfigError(f"{target} is here already, and teabot did not write it. Move it first.")
    for closed in (each for each in reads if layout.user == USER and not each.stat().st_mode & 4):
        raise ConfigError(f"the user {USER} could not read {closed}. Run: chmod o+rX {closed}")
    target.write_text(unit(layout, program, reads), "utf-8")
    if is_new and layout.settings == SETTINGS and platforms.wanted(config):
        yield f"sudo mv {_write_settings(config)} {SETTINGS}"
    elif is_new and not (
        env_file.exists() and read_env(env_file).keys() & platforms.secret_names()
    ):
        yield from (shlex.join([str(program), each]) for each in ("setup", "service"))
        return
    if layout.user == USER:
        yield f"id {USER} || sudo useradd --system {USER}"
    if is_new and layout.data != DATA:
        folder = shlex.quote(str(layout.data))
        yield f"mkdir -p -m 700 {folder}" + f" && sudo chown -R {USER}: {folder}" * disk.is_root()
    yield f"sudo cp {target} {UNIT}"
    yield "sudo systemctl daemon-reload && sudo systemctl enable teabot"
    yield "sudo systemctl restart teabot"


def _write_settings(config: Config) -> Path:
    """Writes the settings as plainly as systemd needs them."""
    values = {name: value for name, value in config.values.items() if name != "TEABOT_DATA"}
    if deck := config.get("TEABOT_DECK"):
        values["TEABOT_DECK"] = str(path_in("TEABOT_DECK", deck).absolute())
    (path := Path(SETTINGS.name)).unlink(missing_ok=True)
    make_private(path)
    lines = (f"{name}={shlex.quote(value)}\n" for name, value in values.items() if value)
    path.write_text("".join(lines), "utf-8")
    return path


def _plain(path: Path) -> str:
    if re.search(r"""["'\\$:\x00-\x1f]""", str(path)):
        raise ConfigError(
            f"{path} has a quote, backslash, colon or $ in it, which systemd misreads."
        )
    return str(path).replace("%", "%%")


def _quoted(path: Path) -> str:
    return f'"{_plain(path)}"' if " " in str(path) else _plain(path)
