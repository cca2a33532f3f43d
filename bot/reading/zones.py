"""Time zones, by their full name or their city."""

import re
from functools import cache
from importlib.resources import files

from bot.reading.words import fold, nearest, quoted
from games.refusal import BadInput

_OFFSET = re.compile(r"(?:utc|gmt)?_?([+-])0?(\d{1,2})(?::?00)?")


@cache
def _zones() -> dict[str, str]:
    names = sorted((files("tzdata") / "zones").read_text("utf-8").split(), reverse=True)
    names.remove("Factory")
    # Where cities share a name, the old country-named aliases give way.
    names.sort(
        key=lambda name: name.startswith(("Africa", "America", "Asia", "Australia", "Europe"))
    )
    cities = {name.rpartition("/")[2].casefold(): name for name in names if "Etc/" not in name}
    return cities | {name.casefold(): name for name in names}


def read_zone(text: str) -> str:
    key = fold(text).replace(" / ", "/").replace(" ", "_")
    if offset := _OFFSET.fullmatch(key):
        # The Etc zones have their signs the other way round.
        key = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"
    if zone := _zones().get(key):
        return zone
    near = nearest(key, _zones())
    raise BadInput(
        f"I don't know the time zone {quoted(text)}. "
        + (f"Did you mean {_zones()[near]}? " if near else "")
        + "A zone is a name like Europe/London or America/New_York, its city, or UTC."
    )


def zones_like(text: str) -> list[str]:
    key = fold(text).replace(" ", "_")
    return sorted({zone for name, zone in _zones().items() if key in name})
