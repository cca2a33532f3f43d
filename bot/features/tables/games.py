"""The table games, by the name that they are stored and exported under."""

from typing import Any

from bot.tables.kit import Kit
from bot.tables.party import PartyKit
from bot.tables.race import RaceKit

KITS: dict[str, Kit[Any]] = {"party": PartyKit(), "race": RaceKit()}
