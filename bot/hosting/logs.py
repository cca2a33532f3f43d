"""Writes structured logs, with no secret in them."""

import json
import logging
import re
import sys
from datetime import UTC, datetime

from bot.config import Config
from bot.hosting.platforms import secret_values

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "taskName"}
# Slack's tokens, reply and socket addresses, and Discord's bot and interaction tokens.
_SECRET_SHAPES = (
    r"\bx(?:ox[a-z]|app)-[\w.-]+",
    r"(?:https?://hooks\.|wss?://)[^\s\"']+",
    r"\b[\w-]{23,}\.[\w-]{6}\.[\w-]{27,}",
    r"(?<=\d/)[\w-]{100,}",
)


class Formatter(logging.Formatter):
    def __init__(self, config: Config, *, as_json: bool) -> None:
        super().__init__()
        known = [re.escape(each) for each in secret_values(config) if len(each) > 7]
        self._secret, self._as_json = re.compile("|".join([*known, *_SECRET_SHAPES])), as_json

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        fields |= {
            name: str(value) for name, value in vars(record).items() if name not in _STANDARD
        }
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        fields = {name: self._secret.sub("[secret]", value) for name, value in fields.items()}
        if self._as_json:
            return json.dumps(fields)
        time, level, _, message = (
            fields.pop(name) for name in ("time", "level", "logger", "message")
        )
        trace = fields.pop("traceback", "")
        pairs = "".join(
            f" {name}={json.dumps(value, ensure_ascii=False)}" for name, value in fields.items()
        )
        return f"{time[11:19]} {level}: {' '.join(message.split())}{pairs}\n{trace}".rstrip()


def set_up(config: Config) -> None:
    level = config.one_of("TEABOT_LOG_LEVEL", "info", "debug", "warning", "error")
    style = config.one_of("TEABOT_LOG_FORMAT", "auto", "json", "text")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        Formatter(config, as_json=style == "json" or (style == "auto" and not sys.stderr.isatty()))
    )
    # The libraries' own debug logs hold whole payloads, hands of cards included.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("teabot").setLevel(level.upper())
    # It warns that voice support is not installed.
    logging.getLogger("discord.client").setLevel(logging.ERROR)
