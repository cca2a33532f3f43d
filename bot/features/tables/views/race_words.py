"""IT'S TEA TIME in words: teapots, hands and scores."""

from bot.chat.message import Bold, Text, say
from bot.chat.wording import count, joined
from bot.tables.kit import Seating
from games.tea_time import cards, scoring
from games.tea_time.cards import COMPONENTS, POOPERS, SALVAGES, STEPS, TEAPOTS
from games.tea_time.view import Tally, View

_ENDINGS = {
    "out": "A player went out.",
    "claimed": "Every teapot was claimed.",
    "idle": "Nobody moved for 2 minutes, so it is scored as it stood.",
}

HOW_TO_PLAY = say(
    (Bold("IT'S TEA TIME"), ", by P. Kellach Waddle. There are no turns: play as fast as you can."),
    f"Each teapot takes its own cards in order, from 1 ({COMPONENTS[0]}) to 8 ({COMPONENTS[-1]}). "
    "Whoever plays the 8 claims it.",
    "In “My cards”, a teapot's button plays all that you can on it. Stuck? Draw, as often as "
    "you like.",
    (
        Bold("Poopers"),
        " halt a teapot until someone plays the matching ",
        Bold("Salvage"),
        ": " + ", ".join(f"{p} needs {s}" for p, s in zip(POOPERS, SALVAGES, strict=True)) + ".",
    ),
    "The round ends when every teapot is claimed, or someone has no cards.",
    (Bold("Points:"), " 50 a teapot, less 5 for each Pooper and Salvage pair in it."),
    "The bonuses go to whoever goes out, or else claims most: 15, plus 3 for each component "
    "and 5 for each Pooper or Salvage in the others' hands. A hand first sheds any full set of a "
    "claimed teapot.",
    "Our rulings: moves count in the order they arrive, and being beaten to one costs nothing.",
)


def _state(view: View, seating: Seating, number: int) -> Text:
    pot = view.teapots[number]
    if pot.claimed_by is not None:
        return "claimed by ", seating.who(pot.claimed_by)
    if pot.halted is not None:
        return f"at {pot.step}, ⛔ {POOPERS[pot.halted]}, needs {SALVAGES[pot.halted]}"
    return f"needs {pot.step + 1}"


def teapot(view: View, seating: Seating, number: int) -> Text:
    pot = view.teapots[number]
    next_up = f" ({COMPONENTS[pot.step]})" if pot.is_open else None
    return (
        "●" * pot.step + "○" * (STEPS - pot.step),
        " ",
        Bold(TEAPOTS[number]),
        " ",
        _state(view, seating, number),
        next_up,
    )


def teapot_and_hand(view: View, seating: Seating, number: int) -> Text:
    held = [
        str(step)
        for step in range(1, STEPS + 1)
        for _ in range(view.hand[cards.component(number, step)])
    ]
    return (
        Bold(TEAPOTS[number]),
        " ",
        _state(view, seating, number),
        f" | yours: {' '.join(held) or 'none'}",
    )


def troubles(view: View) -> Text:
    held = zip((*POOPERS, *SALVAGES), view.hand[cards.FIRST_POOPER :], strict=True)
    return "You also hold: " + (", ".join(f"{name} ×{n}" for name, n in held if n) or "nothing")


def hand_sizes(view: View, seating: Seating) -> Text:
    sizes = (
        ("you" if s == view.seat else seating.who(s), f" {n}")
        for s, n in enumerate(view.hand_sizes)
    )
    return "Cards: ", joined(sizes), f" · pile {view.pile}"


def drew(view: View) -> Text:
    if not view.drew:
        return "Your hand. A lit button plays on its teapot."
    teapot, step = divmod(last := view.drew[-1], STEPS)
    name = (
        f"{TEAPOTS[teapot]} {step + 1}"
        if last < cards.FIRST_POOPER
        else (*POOPERS, *SALVAGES)[last - cards.FIRST_POOPER]
    )
    return (
        f"You drew {name}."
        if len(view.drew) == 1
        else f"You drew {len(view.drew)}, ending with {name}."
    )


def standing(view: View, seating: Seating, seat: int) -> Text:
    points = scoring.claimed_points(view.teapots, seat) + sum(
        each.scores[seat] for each in view.tallies
    )
    return seating.billing(
        seat
    ), f": {count(view.hand_sizes[seat], 'card')}, {count(points, 'point')}"


def tally(view: View, seating: Seating, round: int) -> list[Text]:
    scored = view.tallies[round]
    heading = (
        Bold(f"Round {round + 1}. ") if view.options.rounds > 1 else None,
        _ENDINGS[scored.ended_by],
    )
    ranked = sorted(range(len(scored.scores)), key=lambda seat: -scored.scores[seat])
    return [
        heading,
        *(
            (seating.who(seat), " ", Bold(str(scored.scores[seat])), ": ", _sums(scored, seat))
            for seat in ranked
        ),
        *(
            ("Late to the tea party: ", seating.who(seat), f" shed {TEAPOTS[teapot]} 1–8.")
            for seat, teapot in scored.late_sets
        ),
    ]


def _sums(scored: Tally, seat: int) -> str:
    parts = [
        f"{TEAPOTS[number]} {scoring.worth(pot)}"
        + (f" ({count(pot.pairs, 'pair')})" if pot.pairs else "")
        for number, pot in enumerate(scored.teapots)
        if pot.claimed_by == seat
    ]
    if scored.bonus_to == seat:
        parts += [
            f"{scoring.BONUS} for {'going out' if scored.ended_by == 'out' else 'most teapots'}",
            f"{scored.components * scoring.PER_COMPONENT} for "
            f"{count(scored.components, 'component')}",
            f"{scored.troubles * scoring.PER_TROUBLE} for {scored.troubles} Poopers and "
            "Salvages in other hands",
        ]
    return " + ".join(parts) or "no teapots"
