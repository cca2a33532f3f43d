"""Holds the host's settings, and checks each as it is used. .env.example describes them."""

import io
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bot.reading.words import quoted
from bot.reading.zones import read_zone_unasked
from games.queens_party.deck import Deck, read_deck
from games.refusal import BadInput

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
_TOKEN_SHAPES = (
    # Slack's tokens and Discord's, wherever they are in a value.
    r"^x(?:ox[a-z]|app)-|x(?:ox[a-z]|app)-\d+-[\w-]{10}",
    r"[\w-]{23}\.[\w-]{6}\.[\w-]{27}",
    # A line that was added to a file whose last line had no end.
    r"(?-i:_TOKEN|_SECRET)=",
    # Slack's secrets, and a token's tail. A path or an address may well have such a run.
    r"^(?!.*[/\\]).*[a-z\d]{24}",
)


class ConfigError(Exception):
    """Says in one line which setting is wrong, and how to mend it. It quotes only paths."""


@dataclass(frozen=True, repr=False)
class Config:
    data: Path
    values: Mapping[str, str] = field(default_factory=dict)
    # Names in .env that look like slips.
    strays: tuple[str, ...] = ()

    def get(self, name: str, default: str = "") -> str:
        return self.values.get(name) or default

    def one_of(self, name: str, *choices: str) -> str:
        if (value := self.get(name, choices[0]).lower()) not in choices:
            raise ConfigError(f"{name} can be {', '.join(choices)}.")
        return value

    def number(self, name: str, least: int, most: int) -> int | None:
        if not (text := self.get(name)):
            return None
        if not re.fullmatch(r"\d{1,9}", text) or not least <= int(text) <= most:
            raise ConfigError(f"{name} should be a whole number from {least} to {most}.")
        return int(text)

    def address(self, prefix: str) -> tuple[str, int | None]:
        """Returns where to listen, from the settings that end in _HOST and _PORT."""
        try:
            (host := self.get(f"{prefix}_HOST", "127.0.0.1")).encode("idna")
        except UnicodeError:
            raise ConfigError(f"{prefix}_HOST should be an address, like 127.0.0.1.") from None
        return host, self.number(f"{prefix}_PORT", 0, 65535)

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
        try:
            return read_zone_unasked(text) if (text := self.get("TEABOT_ZONE")) else "UTC"
        except BadInput as error:
            raise ConfigError(f"TEABOT_ZONE: {str(error).replace(quoted(text), '“…”')}") from None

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


def looks_secret(text: str) -> bool:
    return any(re.search(shape, text, re.IGNORECASE) for shape in _TOKEN_SHAPES)


def refuse_a_secret(setting: str, value: str, secrets: Iterable[str] = ()) -> None:
    """Stops a token on the wrong line before it is shown, looked up, or made a folder's name."""
    if looks_secret(value) or any(len(each) > 7 and each in value for each in secrets):
        raise ConfigError(f"{setting} seems to hold a token or a secret. Is it on the wrong line?")


def cannot_listen(prefix: str, error: OSError) -> ConfigError:
    return ConfigError(f"cannot listen on {prefix}_HOST and {prefix}_PORT: {error.strerror}.")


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
