"""`teabot verify`: a round's shuffles, from its secret alone."""

from bot.reading.packs import spell_pack
from bot.reading.words import fold
from games.tea_game.shuffle import hash_of, pack_of, shuffled


def report(secret: str, expected: str | None, face_offs: int) -> tuple[bool, list[str]]:
    """Returns whether the hash is the expected one, and the lines to print."""
    secret = fold(secret)
    pack, actual = pack_of(secret), hash_of(secret)
    if expected is not None and fold(expected).removeprefix("sha256:") != actual:
        return False, [f"The hash does NOT match. This secret's hash is {actual}."]
    lines = [
        "The hash matches: the pack was fixed before anyone picked a card."
        if expected
        else f"Hash: {actual}",
        f"Pack: {spell_pack(pack)} ({pack.size} cards)",
    ]
    for draw in range(face_offs + 1):
        cards = [f"{place:>3} {card:<5}" for place, card in enumerate(shuffled(secret, draw), 1)]
        lines += [
            "",
            f"Face-off {draw}, dealt from the top in the order of joining:" if draw else "The fan:",
        ]
        lines += [" ".join(cards[start : start + 9]).rstrip() for start in range(0, len(cards), 9)]
    return True, lines
