"""What people type before they have read the help."""

from collections.abc import Sequence

from bot.language import _
from bot.reading.words import Meaning

# These are sure enough to act on.
SYNONYMS = {
    **dict.fromkeys(("brew", "round", "kettle", "cuppa", "tea", "new"), "draw"),
    **dict.fromkeys(("in", "yes please", "me too", "add me", "i'm in", "i’m in", "+1"), "draw"),
    **dict.fromkeys(("coffee", ":coffee", "☕"), "draw coffee"),
    **dict.fromkeys(("order", "usual", "my usual"), "drink"),
    **dict.fromkeys(("who", "whose turn", "who's safe", "safe", "dealers"), "exemptions"),
    **dict.fromkeys(("last", "log", "results"), "history"),
    **dict.fromkeys(("balance", "kitty", "money", "owe", "debts", "tin"), "fund"),
    **dict.fromkeys(("scores", "ranking"), "stats"),
    **dict.fromkeys(("commands", "how"), "help"),
    "paid": "fund pay",
    "back": "me away back",
    "daily": "party daily",
    "learn": "party learn",
    "holidays": "settings holidays",
}

_TEA = Meaning(_("A round of tea"), "draw", True)
_GAMES: list[Meaning] = []
_STARTS = [_TEA]
_ANNUL = Meaning(_("Annul the last round"), "club annul", True)
_AWAY = (
    Meaning(_("I'm away today"), "me away today", True),
    Meaning(_("I'm away next week"), "me away next week", True),
    Meaning(_("The office's holidays"), "settings holidays", True),
)
# These are offered.
OFFERS: dict[str, Sequence[Meaning]] = {
    **dict.fromkeys(("start", "go", "begin"), _STARTS),
    **dict.fromkeys(("play", "game", "games", "cards", "solo"), _GAMES),
    **dict.fromkeys(("holiday", "vacation", "ooo", "sick"), _AWAY),
    **dict.fromkeys(("extend", "longer", "wait"), (Meaning(_("Wait 5 minutes"), "draw 5m", True),)),
    **dict.fromkeys(
        ("dispute", "cheat", "unfair"), (Meaning(_("Past rounds"), "history", True), _ANNUL)
    ),
    "undo": (
        Meaning(_("Leave the round"), "leave", True),
        Meaning(_("Undo my last payment"), "fund undo", True),
        _ANNUL,
    ),
}
# Never suggested for a word that only looks like one of them.
DESTRUCTIVE = {
    "cancel",
    "end",
    "annul",
    "erase",
    "bar",
    "remove",
    "merge",
    "split",
    "undo",
    "reverse",
}


def add_game(name: str, title: str, *, house: int) -> None:
    """Offers a game to whoever types `play`, and seats `house` players for `NAME solo`."""
    SYNONYMS[f"{name} solo"] = f"{name} house {house}"
    for offers in (_GAMES, _STARTS):
        offers.append(Meaning(title, name, True))
