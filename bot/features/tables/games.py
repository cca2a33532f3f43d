"""The table games, by the name that they are stored and exported under."""

from typing import Any

from bot.features.tables.views.party import PartyPresenter
from bot.features.tables.views.presenter import GamePresenter
from bot.features.tables.views.race import RacePresenter

PRESENTERS: dict[str, GamePresenter[Any]] = {"party": PartyPresenter(), "race": RacePresenter()}
