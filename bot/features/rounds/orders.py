"""What each person will have: for this round, and from now on."""

import re
from collections import Counter
from zlib import crc32

from bot.chat.message import Message, Text
from bot.features.rounds import results
from bot.features.rounds.actions import JUST_ONCE, LONGEST_DRINK, ORDER, ORDER_ELSE, TEA
from bot.features.rounds.kitchen import drink_field, keep_usual
from bot.features.rounds.open_round import OpenRound
from bot.features.rounds.views import replies
from bot.framework.context import Context
from bot.framework.gate import Gate
from bot.framework.options import Option
from bot.framework.registry import form, press
from bot.language import _
from bot.reading.durations import speaks_of_time
from bot.reading.words import Meaning, Unclear, fold, free_text, nearest, quoted, runs_on
from games.refusal import BadInput, NothingToDo
from games.tea_game.fan import Entrant
from games.tea_game.trip import Gesture
from storage import chores, people, rounds
from storage.clubs import Club
from storage.rounds import Round

_ON_THE_MENU = 8
_PLAIN = {
    "tea": "tea",
    ":tea": "tea",
    "🍵": "tea",
    "coffee": "coffee",
    ":coffee": "coffee",
    "☕": "coffee",
}
# A word that is nearly one of these is more likely a slip than a drink.
_NOT_DRINKS = (
    "wait", "card", "position", "invite", "minutes", "seconds", "coffee", "reveal", "leave",
    "cancel", "volunteer", "help", "now",
)  # fmt: skip
_COUNTED = re.compile(r"\d (?:sugar|shot|lump|spoon|teaspoon|sweetener|bag|milk|cup|mug)s?")


# A number before one of these is more likely how many than which card.
_CUPS = re.compile(r"\d (?:[^\W\d]+s|x|kaffee|tee)")


def read_order(text: str) -> str:
    """Reads a drink, and asks about a likely slip. Whatever is in quotes is a drink."""
    if plain := _PLAIN.get(fold(text)):
        return plain
    order = free_text(text, _("The order"), LONGEST_DRINK)
    words = [fold(each) for each in text.split()] if order == text.strip() else []
    if words and (runs_on(text) or speaks_of_time(text)):
        # The rest of the line may depend on it, as in "without @bo", so none of that is kept.
        meanings = [
            Meaning(_("Just join"), "draw", True),
            Meaning(_("Wait 5 minutes"), "draw 5m", True),
        ]
        own = [Meaning(_("That's my drink"), f'"{order}"')] * (len(words) > 1)
        raise Unclear(replies.drink_or_slip(quoted(text)), [*meanings, *own])
    slip = next((each for each in words if re.match(r"[-#\d]+[^\d%]|-|\w+[=:]\w|\d+$", each)), None)
    near = nearest(words[0], _NOT_DRINKS, 0.75) if len(words) == 1 else None
    if not near and (
        slip is None or _COUNTED.search(fold(text)) or re.match(r"\d+(?:ml|oz)", slip)
    ):
        return order
    meanings = [Meaning(_("That's my drink"), f'"{order}"')]
    if near in ("reveal", "leave", "volunteer", "help"):
        meanings.append(Meaning(f"/tea {near}", near, whole=True))
    meanings.append(Meaning(_("Coffee"), near) if near == "coffee" else Meaning(_("Just join"), ""))
    raise Unclear(replies.drink_or_slip(quoted(slip or text)), meanings)


def must_not_be_a_chore(ctx: Context, club: Club, drink: str) -> None:
    if any(fold(each.name) == fold(drink) for each in chores.of(ctx.db, club.id)):
        meanings = [
            Meaning(drink, f"chore draw {drink}", True),
            Meaning(_("That's my drink"), drink),
        ]
        raise Unclear(_("Is {typed} your drink, or the chore?", typed=quoted(drink)), meanings)


DRINK = Option(
    "drink",
    _("The drink is for this round, like coffee or green tea."),
    read_order,
    claims=lambda text: bool(_COUNTED.fullmatch(fold(text)) or _CUPS.fullmatch(fold(text))),
    takes="loose",
    suggest=lambda typed, given: [
        each for each in ("tea", "coffee") if each.startswith(fold(typed))
    ],
)


def menu(ctx: Context, club: int) -> dict[int, str]:
    """Lists the club's commonest drinks, by checksum."""
    usuals = people.drinks_in(ctx.db, club)
    spelt = {each.casefold(): each for each in (*usuals, _("Tea"), _("Coffee"))}
    wanted = Counter(each.casefold() for each in usuals)
    common = dict.fromkeys(
        [*(each for each, n in wanted.most_common(_ON_THE_MENU)), "tea", "coffee"]
    )
    return {crc32(each.encode()): spelt[each] for each in common}


def receipt(open: OpenRound, entrant: Entrant, *notes: Text, just_kept: bool = False) -> Message:
    ctx = open.ctx
    if open.club.chore:
        return replies.in_for_a_chore(open.round, entrant, notes)
    usual = ctx.get_person(entrant.player).drink
    asked = menu(ctx, open.round.club) if not (usual or entrant.drink) else None
    controls = replies.about_the_order(open.round, asked, just_kept=just_kept)
    return replies.receipt(open.round, open.fan, open.board, entrant, usual, notes, controls)


def late_cup(
    ctx: Context, round: Round, drink: str | None, note: Text, *, just_kept: bool = False
) -> Message:
    asked = None if drink else menu(ctx, round.club)
    return replies.late_order(
        round, drink, note, replies.about_the_order(round, asked, just_kept=just_kept)
    )


@press(ORDER)
@Gate(TEA, finishes=True)
def choose(ctx: Context, round_id: int, checksum: int) -> Message:
    if (drink := menu(ctx, _round(ctx, round_id).club).get(checksum)) is None:
        raise BadInput(replies.OFF_THE_MENU)
    return keep(ctx, round_id, drink=str(drink))


@form(ORDER_ELSE, lambda ctx, club, round_id: [drink_field("drink")])
@Gate(TEA, finishes=True)
def keep(ctx: Context, round_id: int, *, drink: str) -> Message:
    return _order(ctx, _round(ctx, round_id), drink, keep=True)


@press(JUST_ONCE)
@Gate(TEA, finishes=True)
def just_this_once(ctx: Context, round_id: int) -> Message:
    if (drink := ctx.get_person(ctx.user).drink) is None:
        raise NothingToDo(replies.NO_USUAL)
    return _order(ctx, _round(ctx, round_id), drink, keep=False)


def _round(ctx: Context, round_id: int) -> Round:
    if (round := rounds.get(ctx.db, round_id)) is None or ctx.get_club(round.club).chore:
        raise NothingToDo(replies.ROUND_OVER)
    return round


def _order(ctx: Context, round: Round, drink: str, *, keep: bool) -> Message:
    """Takes an order. One that comes after the cards have turned counts until the tea is ready."""
    db, note = ctx.db, replies.REMEMBERED if keep else replies.ONLY_THIS_ROUND
    keep_usual(ctx, ctx.get_club(round.club), ctx.get_person(ctx.user), drink if keep else None)
    entrant = rounds.fan(db, round).find(ctx.user)
    if entrant and round.status == "open":
        entrant.drink = None if keep else drink
        (open := OpenRound.of(ctx, round)).save(entrant)
        return receipt(open, entrant, note, just_kept=keep)
    if round.status == "played" and round.ready_at is None:
        if entrant:
            entrant.drink = drink
            rounds.ENTRANTS.save(db, entrant, round.id)
        for cup in rounds.GESTURES.all(
            db, "round = ? AND kind = 'cup' AND player = ?", round.id, ctx.user
        ):
            rounds.GESTURES.save(db, Gesture("cup", cup.player, cup.made_at, drink), round.id)
        results.refresh(ctx, round)
        results.hand_the_maker_the_order(ctx, round)
    return late_cup(ctx, round, drink, note, just_kept=keep)
