"""IT'S TEA TIME in words: teapots, hands and scores."""

from collections.abc import Callable, Sequence
from functools import cache

from bot.chat.message import Bold, Text, say
from bot.features.tables.views.presenter import Seating
from bot.language import _, ngettext
from bot.language.formats import listed, run_on
from bot.language.wording import joined
from games.table import Move
from games.tea_time import cards, scoring
from games.tea_time.cards import STEPS
from games.tea_time.view import Tally, View

# In the order of games.tea_time.cards, whose names are only English.
TEAPOTS = (
    _("Oolong"),
    _("Camomile"),
    _("English Breakfast"),
    _("Earl Grey"),
    _("Black"),
    _("Green"),
    _("Mint"),
    _("Peach"),
)
POOPERS = (_("Spillage"), _("Rain"), _("Hoodlums"))
SALVAGES = (_("Clean Up"), _("Good Weather"), _("Police"))

_ENDINGS = {
    "out": _("A player went out."),
    "claimed": _("Every teapot was claimed."),
    "idle": _("Play came to a stop, so it is scored as it stood."),
}
_STOPS = {
    "playable": _("It stopped because that one can be played."),
    "limit": _("It stops at ten, playable or not."),
    "empty": _("It stopped because the pile ran out."),
}
_NEARLY_OUT = 5
AIM_OF_IT = _("Count each teapot up to 8.")
# So that the board does not wrap.
_LONGEST_NAME = 15

HOW_TO_PLAY = say(
    _("*IT'S TEA TIME*, by P. Kellach Waddle. There are no turns: play as fast as you can."),
    _(
        "Each teapot takes its own cards in order, from 1 (Tea) to 8 (Guests). Whoever plays "
        "the 8 claims it."
    ),
    _(
        "In “My cards”, a teapot's button plays all that you can on it. Stuck? Draw, as often "
        "as you like."
    ),
    _(
        "*Poopers* halt a teapot until someone plays the matching *Salvage*: Spillage needs Clean "
        "Up, Rain needs Good Weather, Hoodlums needs Police."
    ),
    _("The round ends when every teapot is claimed, or someone has no cards."),
    _("*Points:* 50 a teapot, less 5 for each Pooper and Salvage pair in it."),
    _(
        "The bonuses go to whoever goes out, or else claims most: 15, plus 3 for each component "
        "and 5 for each Pooper or Salvage in the others' hands. A hand first sheds any full set of "
        "a claimed teapot."
    ),
    _("Our rulings: moves count in the order they arrive, and being beaten to one costs nothing."),
)


def teapot(view: View, number: int) -> Text:
    pot, name = view.teapots[number], TEAPOTS[number]
    if pot.claimed_by is not None:
        return _("✅ *{teapot}* is claimed", teapot=name)
    if pot.halted is not None:
        return _("⛔ *{teapot}* needs {salvage}", teapot=name, salvage=SALVAGES[pot.halted])
    return _("*{teapot}*: {n} is next", teapot=name, n=pot.step + 1)


@cache
def label(move: Move) -> str:
    match move.verb, move.args[1:]:
        case "run", (pot, first, last):
            return run_on(TEAPOTS[pot], f" {first}", f"–{last}" * (last > first))
        case verb, (pot, trouble):
            card = (POOPERS if verb == "pooper" else SALVAGES)[trouble]
            return _("{pooper} on {teapot}", pooper=card, teapot=TEAPOTS[pot])
    return _("Draw until playable") if move.verb == "dig" else _("Draw one")


def hand(view: View, seating: Seating) -> list[Text]:
    teapots = (_teapot_and_hand(view, number) for number in range(len(view.teapots)))
    return [*teapots, *_troubles(view), _hand_sizes(view, seating)]


def _teapot_and_hand(view: View, number: int) -> Text:
    steps = range(1, STEPS + 1)
    held = [each for n in steps for each in [str(n)] * view.hand[cards.component(number, n)]]
    yours = (" ", _("Your cards: {cards}.", cards=", ".join(held))) if held else None
    return teapot(view, number), ".", yours


def _troubles(view: View) -> list[Text]:
    def held(names: Sequence[str], card: Callable[[int], int]) -> Text:
        counts = ((name, view.hand[card(kind)]) for kind, name in enumerate(names))
        return listed((name, f" ×{n}") for name, n in counts if n) or _("none")

    return [
        _("Poopers, to block: {cards}", cards=held(POOPERS, cards.pooper)),
        _("Salvages, to unblock: {cards}", cards=held(SALVAGES, cards.salvage)),
    ]


def _hand_sizes(view: View, seating: Seating) -> Text:
    sizes = (
        (_("you") if s == view.seat else seating.short(s), f" {n}")
        for s, n in enumerate(view.hand_sizes)
    )
    return _("Cards in hand: {sizes}. In the pile: {n}.", sizes=listed(sizes), n=view.pile)


def drew(view: View) -> Text:
    if not view.drew:
        return AIM_OF_IT
    teapot, step = divmod(last := view.drew[-1], STEPS)
    name: Text = (
        (TEAPOTS[teapot], f" {step + 1}")
        if last < cards.FIRST_POOPER
        else (*POOPERS, *SALVAGES)[last - cards.FIRST_POOPER]
    )
    drawn = ngettext(
        "You drew {card}.", "You drew {n}, ending with {card}.", len(view.drew), card=name
    )
    return drawn, (" ", _STOPS[view.stopped]) if view.stopped else None


def nearly_out(view: View, seating: Seating) -> Text:
    close = [s for s, n in enumerate(view.hand_sizes) if n <= _NEARLY_OUT and s != view.seat]
    return (
        _("🏃 Close to going out: {names}.", names=listed(map(seating.who, close)))
        if close
        else None
    )


def at_stake(view: View, seating: Seating) -> Text:
    points = scoring.given_away(view.hand, view.teapots)
    close = nearly_out(view, seating)
    return _("A rival who finishes first scores {n} for your hand.", n=points), (
        " ",
        close,
    ) if close else None


def standing(view: View, seating: Seating, seat: int) -> list[Text]:
    """Each line is short, so that the board does not wrap on a phone."""
    name, n = seating.short(seat, _LONGEST_NAME), view.hand_sizes[seat]
    points = scoring.claimed_points(view.teapots, seat) + sum(
        each.scores[seat] for each in view.tallies
    )
    held = ngettext("{n} card", "{n} cards", n)
    return [
        (name, ": ", listed([held, ngettext("{n} point", "{n} points", points)])),
        _("🏠 The house plays for {name}", name=name) if seating.seats[seat].away else None,
        _("⏳ {name} has yet to shout", name=name) if seat in view.to_shout else None,
        _("🏃 {name} is nearly out", name=name) if n <= _NEARLY_OUT else None,
    ]


def tally(view: View, seating: Seating, round: int) -> list[Text]:
    scored = view.tallies[round]
    ranked = sorted(range(len(scored.scores)), key=lambda seat: -scored.scores[seat])
    return [
        (
            _("*Round {n}.* ", n=round + 1) if view.options.rounds > 1 else None,
            _ENDINGS[scored.ended_by],
        ),
        *(
            (seating.who(seat), " ", Bold(str(scored.scores[seat])), ": ", _sums(scored, seat))
            for seat in ranked
        ),
        *(
            _(
                "Late to the tea party: {name} shed {teapot} 1–8.",
                name=seating.who(seat),
                teapot=TEAPOTS[teapot],
            )
            for seat, teapot in scored.late_sets
        ),
    ]


def _sums(scored: Tally, seat: int) -> Text:
    parts: list[Text] = [
        (
            TEAPOTS[number],
            f" {scoring.worth(pot)}",
            ngettext(" ({n} pair)", " ({n} pairs)", pot.pairs) if pot.pairs else None,
        )
        for number, pot in enumerate(scored.teapots)
        if pot.claimed_by == seat
    ]
    if scored.bonus_to == seat:
        parts += [
            _("{points} for going out", points=scoring.BONUS)
            if scored.ended_by == "out"
            else _("{points} for most teapots", points=scoring.BONUS),
            ngettext(
                "{points} for {n} component",
                "{points} for {n} components",
                scored.components,
                points=scored.components * scoring.PER_COMPONENT,
            ),
            _(
                "{points} for {n} Poopers and Salvages in other hands",
                points=scored.troubles * scoring.PER_TROUBLE,
                n=scored.troubles,
            ),
        ]
    return joined(parts, " + ") or _("no teapots")
