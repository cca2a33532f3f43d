"""The games' words, for `/tea help dealer`."""

from bot.language import _

_ENTRIES = {
    "dealer deal exempt exemption loomis": _(
        "*Dealer:* whoever made the last tea. They deal the next round they join, and can't lose "
        "it. That is their exemption, and it keeps until they use it."
    ),
    "joker": _(
        "*Joker:* it keeps you safe for the rest of the day. A second one that day loses outright."
    ),
    "whiteboard": _(
        "*Whiteboard:* the loser signs it before the next round is raised, or loses their "
        "exemption."
    ),
    "face-off faceoff tie": _("*Face-off:* those who tie for the lowest card draw again."),
    "stalemate": _("*Stalemate:* nobody could lose. The first player to volunteer makes the tea."),
    "fan card position": _(
        "*Fan:* the face-down cards that you pick from. A place says nothing of a card's rank."
    ),
    "queen biscuit": _("*The Queen of Hearts:* whoever draws her buys biscuits within 48 hours."),
    "official guest": _(
        "*Official players* vote on rules. Whoever plays in a club's first 14 days is one, and a "
        "guest becomes one on their third day of play."
    ),
    "silent norway": _(
        "*A silent “h”* in your middle name, or losing on Norwegian Independence Day, excuses you "
        "from signing the whiteboard."
    ),
    "seal hash secret proof fair": _(
        "*Seal:* the fingerprint of a round's shuffle, shown before anyone picks. It proves that "
        "the pack never changed."
    ),
    "house": _("*House players:* my own, to fill a table. They see only what a person would."),
    "match": _(
        "*Match:* in Queen's Tea Party, throwing away a card with the top discard's circled "
        "number. A wrong guess costs a turn."
    ),
    "firework": _("*Firework:* discarding one costs a turn, and the third ends the party."),
    "pooper salvage": _(
        "*Pooper:* in IT'S TEA TIME, it halts a teapot until someone plays its Salvage."
    ),
    "teapot": _("*Teapot:* it takes its own cards in order. Whoever plays the 8 claims it."),
}
GLOSSARY = {word: meaning for words, meaning in _ENTRIES.items() for word in words.split()}
