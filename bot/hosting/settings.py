"""Loads the host's settings from the environment and .env, and saves one to .env.

There is no settings library, because a fault must name its setting or line and never a secret, and
one platform's bad token must not stop another.
"""

import io
import re
from collections.abc import Mapping
from pathlib import Path

from dotenv.parser import Binding, parse_stream
from dotenv.variables import Variable, parse_variables
from platformdirs import user_data_path

from bot.config import (
    HOST_SETTINGS,
    Config,
    ConfigError,
    looks_secret,
    path_in,
    read_text,
    refuse_a_secret,
)
from bot.hosting import platforms
from bot.reading.words import nearest
from storage.folder import make_private

# What comes along with a pasted value. Docker's --env-file leaves plain quotes on too.
_WRAPPING = "\"'“”‘’ \t\u00a0\u200b\ufeff"


def names() -> list[str]:
    return [*platforms.setting_names(), *HOST_SETTINGS]


def load(environ: Mapping[str, str], env_file: Path, data: Path | None = None) -> Config:
    """Reads the settings. The environment outranks the file, and `data` outranks both."""
    in_file = read_env(env_file) if env_file.is_file() else {}
    variables = {name: value.strip() for name, value in environ.items() if value.strip()}
    for name, value in in_file.items():
        variables.setdefault(
            name, value if name in platforms.secret_names() else _expanded(value, variables)
        )
    if data:
        # An installed service's comes from its own settings.
        refuse_a_secret("TEABOT_DATA", str(data))
        variables.pop("TEABOT_DATA", None)
    values = {name: _setting(name, variables) for name in names()}
    folder = data.expanduser() if data else _data_folder(values["TEABOT_DATA"])
    strays = [
        _stray(name, env_file)
        for name in map(str.upper, in_file)
        if name.startswith(("TEA", *map(str.upper, platforms.PLATFORMS)))
    ]
    # Other programs share the environment, so only a near miss there is a slip.
    strays += [
        _stray(name, "The environment")
        for name in environ
        if name.startswith("TEABOT_") and nearest(name, names(), 0.85)
    ]
    return Config(folder, values, tuple(filter(None, strays)))


def _setting(name: str, variables: Mapping[str, str]) -> str:
    value = tidy(variables.get(name, ""))
    if name in platforms.secret_names():
        return value
    # Docker and systemd pass a file's values on as they are written.
    value = _expanded(value, variables)
    refuse_a_secret(
        name, value, (tidy(variables.get(each, "")) for each in platforms.secret_names())
    )
    if unset := [each.name for each in parse_variables(value) if isinstance(each, Variable)]:
        raise ConfigError(f"{name} uses ${{{unset[0]}}}, which is not set.")
    return value


def _expanded(value: str, variables: Mapping[str, str]) -> str:
    """Fills in each ${NAME}. One that is not set stays, where python-dotenv would drop it."""
    return "".join(
        f"${{{each.name}}}"
        if isinstance(each, Variable) and each.default is None and not variables.get(each.name)
        else each.resolve(variables)
        for each in parse_variables(value)
    )


def _data_folder(written: str) -> Path:
    if not written:
        return user_data_path("teabot", appauthor=False)
    if re.search(r"(^|[/\\])(\$|%\w+%)", written):
        raise ConfigError("TEABOT_DATA: write a variable with braces, like ${HOME}/tea.")
    return path_in("TEABOT_DATA", written)


def _stray(name: str, where: object) -> str:
    near = nearest(name, names(), 0.75)
    if name in names() or not (near or name.startswith("TEABOT")):
        return ""
    guess = f"Did you mean {near}?" if near else ".env.example lists them."
    shown = "what seems to be a token" if looks_secret(name) else name
    return f"{where} has {shown}, which is not a setting. {guess}"


def tidy(value: str) -> str:
    return value.strip(_WRAPPING)


def read_env(path: Path) -> dict[str, str]:
    """Returns the file's values that are not empty. A fault names its line, and never a value."""
    values: dict[str, str] = {}
    for key, value, (text, start), error in _statements(path):
        # A statement starts with the blank lines above it.
        line = start + text.removesuffix(text.lstrip()).count("\n")
        where = f"{path}, line {line}"
        if error or (key and (value is None or not re.fullmatch(r"[\w.-]+", key))):
            raise ConfigError(f"{where}: write each setting as NAME=value, with any quotes closed.")
        if not (key and value and value.strip()) or value.startswith("#"):
            continue
        if key.upper() in names():
            key = key.upper()
            if not _is_as_written(value, text):
                raise ConfigError(
                    f"{where}: {key} has a quote that is not closed, a tab, or a backslash inside "
                    "quotes. Write a Windows path with no quotes."
                )
            if values.get(key, value) != value:
                raise ConfigError(f"{where}: {key} is set twice, differently.")
        values[key] = value
    return values


def _is_as_written(value: str, statement: str) -> bool:
    """Catches what python-dotenv reads otherwise than a person means: escapes and curly quotes."""
    escaped = statement.partition(" #")[0].count("\\") > value.count("\\")
    cut_at_a_comment = value[0] in "“‘" and value[-1] not in "”’"
    return min(value) >= " " and not (escaped or cut_at_a_comment)


def save_to_env(path: Path, name: str, value: str) -> None:
    """Keeps the rest of the file, and never leaves it half written or open to others."""
    old = _statements(path) if path.exists() else []
    kept = "".join(each.original.string for each in old if (each.key or "").upper() != name)
    draft = path.with_name(path.name + ".new")
    draft.unlink(missing_ok=True)
    make_private(draft)
    draft.write_text(f"{kept.rstrip()}\n{name}={value}\n".lstrip(), "utf-8")
    draft.replace(path)


def _statements(path: Path) -> list[Binding]:
    return list(parse_stream(io.StringIO(read_text(path, "The settings file"))))
