"""The words of the two lessons. Each step says what to notice, over the game's own view."""

from collections.abc import Sequence

from bot.chat.message import Message, Text, say
from bot.features.tables.actions import DAILY, LEARN, LEARN_RACE
from bot.features.tables.views import party_controls, party_glance, party_words, race_words
from bot.features.tables.views.lobby import another
from bot.features.tables.views.presenter import Seating
from bot.framework.actions import Action
from bot.language import _
from games.queens_party.outlook import Outlook
from games.queens_party.view import View as PartyView
from games.tea_time import lesson as race_lesson
from games.tea_time.view import View as RaceView

_STORY = _(
    "A fey has muddled the gifts that you all brought to the Queen's tea party. She will forgive "
    "whoever ends up with the best four, and the rest join the feast, on the menu."
)
PARTY_STEPS = (
    _("Your four gifts, A to D, lie face down. You start by looking at two."),
    _("Each gift scores points. Its number is only for matching, later. Turns start with a draw."),
    _(
        "You may keep it in place of one of yours. Your A and B can both grow, as you'll see, and "
        "an unseen card is worth about 4. So replace C."
    ),
    _(
        "Mabel and Ernest each discarded a Dandelion wine. Every wine, Dandelion or Rose, scores "
        "2 for each Dandelion on the pile. So your B is now worth 4."
    ),
    _("This one is worth too little to keep. Discarding a card that you drew uses its effect."),
    _("The Chocolate's effect is a look at one of your own cards."),
    _(
        "Between turns you may match: throw away a card with the pile's number, like your D. That "
        "leaves a gap for good, so it seldom pays. But a Macaron scores 4 more for each gap."
    ),
    _(
        "You can also match a rival's card, and give them one of yours. If you guess at a match "
        "and are wrong, you lose a turn. Now draw."
    ),
    _(
        "Discarding a Firework lights it and costs you a turn, and the third ends the game. You "
        "could hide this one in place of a gift, but that would cost you more."
    ),
)
_RACE_STEPS = (
    _(
        "Race to finish teapots, and to empty your hand. There are no turns, though Mabel will "
        "wait for you today. Each teapot takes its own cards, called components, in order from 1 "
        "to 8. Play your first three."
    ),
    _(
        "Whoever plays the 8 claims the teapot, for 50 points. You lack only the Oolong 4, and "
        "may draw whenever you like."
    ),
    _(
        "You drew it, but Mabel has halted Oolong with a Spillage, which is a Pooper. Each Pooper "
        "has a Salvage that lifts it, and you drew that too."
    ),
    _("That pair stays in the teapot, and takes 5 from its worth. Now claim it."),
    _("Oolong is yours, for 45. Mabel is close to claiming Camomile, so halt it with your Rain."),
    _(
        "Mabel has drawn ten cards, and no Salvage. Now for the bonus, which is often over half "
        "of the points. Go out, by playing your last card, and you score 15, plus 3 for each "
        "component in the others' hands and 5 for each other card."
    ),
)


def party(done: int, view: PartyView, seating: Seating) -> Message:
    outlook = Outlook(view)
    if outlook.best is None:
        return say(
            *party_words.reveal(view, seating),
            _(
                "Ernest lit the last Firework. His fairycakes show the last rule: 1, 2, 3 or 4 "
                "flavours score 1, 4, 9 or 16. In a real game, the highlighted button is a hint."
            ),
            headline=_("🏁 The Queen forgives you."),
            rows=[[DAILY.button(_("Today's party"), primary=True), another("party")]],
            panel=LEARN.verb,
        )
    lines = party_glance.turn(
        view, seating, [None if done else _STORY, ("💡 ", PARTY_STEPS[done])], []
    )
    label = party_controls.label(outlook.best, view, seating)
    return _step(LEARN, done, len(PARTY_STEPS), lines, label)


def race(done: int, view: RaceView, seating: Seating) -> Message:
    if view.tallies:
        return say(
            *race_words.tally(view, seating, 0),
            _(
                "If every teapot is claimed first, the bonus goes to whoever claimed most. So "
                "drawing helps you to claim, but a big hand is a gift to a rival who beats you."
            ),
            _("A real race starts when everyone has pressed its shout, “IT'S TEA TIME!”"),
            headline=_("🏁 You win."),
            rows=[[another("race quick house 1", primary=True)]],
            panel=LEARN_RACE.verb,
        )
    lines = [("💡 ", _RACE_STEPS[done]), "", *race_words.hand(view, seating)]
    label = race_words.label(race_lesson.STEPS[done][0])
    return _step(LEARN_RACE, done, len(_RACE_STEPS), lines, label)


def _step(lesson: Action[int], done: int, steps: int, lines: Sequence[Text], label: str) -> Message:
    return say(
        *lines,
        small=[_("Step {n} of {all}", n=done + 1, all=steps)],
        rows=[[lesson.button(label, done + 1, primary=True)]],
        panel=lesson.verb,
    )
