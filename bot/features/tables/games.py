"""The table games. Each is one presenter, and one line here."""

from pkgutil import resolve_name
from typing import Any

from bot.features.tables.views.presenter import GamePresenter
from storage.tables import Table

_DECLARED = [
    "bot.features.tables.views.party:PartyPresenter",
    "bot.features.tables.views.race:RacePresenter",
]
# By the name that each is stored and exported under.
PRESENTERS: dict[str, GamePresenter[Any]] = {
    game.name: game for game in (resolve_name(each)() for each in _DECLARED)
}


def game_of(table: Table) -> GamePresenter[Any]:
    return PRESENTERS[table.game]
