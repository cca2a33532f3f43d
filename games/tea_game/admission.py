"""Guests may play if the official players agree."""

from collections.abc import Container

from games.refusal import NotAllowed, NothingToDo
from games.tea_game.players import Player
from games.tea_game.rules import Rules


def must_ask_to_join(player: Player, rules: Rules, *, founding: bool) -> bool:
    if player.standing == "held out":
        raise NotAllowed(
            "You're held out until a majority admits you. "
            "An official player can call that vote with `/tea players admit`."
        )
    return rules.guests == "admitted" and player.needs_admitting(founding=founding)


def hold_out(player: Player) -> None:
    player.standing = "held out"


def object_to(guest: Player, objector: str, voters: Container[str]) -> None:
    if guest.standing == "official" or guest.id in voters or guest.id == objector:
        raise NotAllowed(
            "Objections are for guests. For an official player, there's `/tea forfeit`."
        )
    if guest.standing == "held out":
        raise NothingToDo("They are held out already.")
    guest.objected_to, guest.admitted = True, False
    hold_out(guest)


def check_admittable(guest: Player) -> None:
    if guest.standing != "held out" and (guest.admitted or guest.standing == "official"):
        raise NothingToDo("They can play already.")


def admit(guest: Player) -> None:
    guest.admitted = True
    if guest.standing != "official":
        guest.standing = "guest"


def check_promotable(player: Player) -> None:
    if player.standing == "official":
        raise NothingToDo("They are an official player already.")


def promote(player: Player) -> None:
    player.objected_to, player.standing = False, "official"


def remove(player: Player) -> None:
    if player.standing != "official":
        raise NothingToDo("They aren't an official player.")
    # Without an objection, their next round would make them official again.
    player.objected_to, player.standing = True, "guest"
