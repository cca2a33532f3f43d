"""Holds the host's settings, and checks each as it is used. .env.example describes them."""

import io
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from bot.reading.zones import read_zone_unasked
from games.queens_party.deck import Deck, read_deck
from games.refusal import BadInput

T = TypeVar("T")

# Each platform's entry names its own.
HOST_SETTINGS = (
    "TEABOT_DATA",
    "TEABOT_BACKUPS",
    "TEABOT_ZONE",
    "TEABOT_DECK",
    "TEABOT_PICTURES",
    "TEABOT_PRIVACY_URL",
    "TEABOT_HEALTH_HOST",
    "TEABOT_HEALTH_PORT",
    "TEABOT_LOG_LEVEL",
    "TEABOT_LOG_FORMAT",
)
_ON, _OFF = ("on", "yes", "true", "1"), ("off", "no", "false", "0")
_LARGEST_FILE = 1_000_000


class ConfigError(Exception):
    """Says in one line which setting is wrong, and how to mend it."""


@dataclass(frozen=True, repr=False)
class Config:
    data: Path
    values: Mapping[str, str] = field(default_factory=dict)
    # Names in .env that look like slips.
    strays: tuple[str, ...] = ()

    def get(self, name: str, default: str = "") -> str:
        return self.values.get(name) or default

    def read(self, name: str, reader: Callable[[str], T], default: T) -> T:
        try:
            return reader(self.values[name]) if self.get(name) else default
        except BadInput as error:
            raise ConfigError(f"{name}: {error}") from None

    def one_of(self, name: str, *choices: str) -> str:
        if (value := self.get(name, choices[0]).lower()) not in choices:
            raise ConfigError(f"{name} is “{value}”. It can be {', '.join(choices)}.")
        return value

    def number(self, name: str, least: int, most: int) -> int | None:
        if not (text := self.get(name)):
            return None
        if not re.fullmatch(r"\d{1,9}", text) or not least <= int(text) <= most:
            raise ConfigError(f"{name} is “{text}”. It is a whole number from {least} to {most}.")
        return int(text)

    def is_on(self, name: str) -> bool:
        if (said := self.get(name, "on").lower()) not in (*_ON, *_OFF):
            raise ConfigError(f"{name} can be on or off.")
        return said in _ON

    def token(self, name: str) -> str:
        """Returns a token. A refusal never echoes it."""
        if not (token := self.get(name)):
            raise ConfigError(f"{name} is missing. `teabot setup` shows where to find it.")
        if not re.fullmatch(r"[!-~]+", token):
            raise ConfigError(f"{name} has a space or a stray character in it. Copy it again.")
        return token

    @property
    def zone(self) -> str:
        return self.read("TEABOT_ZONE", read_zone_unasked, "UTC")

    @property
    def deck(self) -> Deck | None:
        if not (name := self.get("TEABOT_DECK")):
            return None
        try:
            return read_deck(read_text(path_in("TEABOT_DECK", name), "TEABOT_DECK"))
        except BadInput as error:
            raise ConfigError(f"TEABOT_DECK: {name}: {error}.") from None

    @property
    def pictures(self) -> bool:
        return self.is_on("TEABOT_PICTURES")

    @property
    def backups(self) -> bool:
        return self.is_on("TEABOT_BACKUPS")

    @property
    def privacy_url(self) -> str:
        if not re.fullmatch(
            r"(https?://[^\s<>|()]{1,500})?", url := self.get("TEABOT_PRIVACY_URL")
        ):
            raise ConfigError("TEABOT_PRIVACY_URL should be an address that starts with https://.")
        return url


def path_in(setting: str, written: str) -> Path:
    try:
        return Path(written).expanduser()
    except RuntimeError:
        raise ConfigError(f"{setting}: {Path(written).parts[0]} is nobody's home folder.") from None


def read_text(path: Path, what: str) -> str:
    """Reads a file of Unicode text, and refuses any other."""
    try:
        with path.open("rb") as file:
            if path.stat().st_size > _LARGEST_FILE:
                raise ConfigError(f"{what}: {path} is over 1 MB, so it is probably the wrong file.")
            text = as_unicode(file, "strict").read(_LARGEST_FILE)
        # PowerShell's >> adds UTF-16 to a UTF-8 file, and that decodes as NULs.
        if "\0" not in text:
            return text
    except OSError as error:
        raise ConfigError(f"{what}: cannot read {path}: {error.strerror}.") from None
    except UnicodeError:
        pass
    raise ConfigError(f"{what}: {path} is not Unicode text, so save it as UTF-8.")


def as_unicode(source: io.BufferedReader, errors: str) -> io.TextIOWrapper:
    """Decodes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    return io.TextIOWrapper(source, json.detect_encoding(source.peek(4)), errors)
