"""One person's own panels, once the cards have turned."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.chat.message import Button, Message, Text, When, say
from bot.features.rounds.actions import LIVE, MORE, SIGN
from bot.features.rounds.views import account, result, trip
from bot.features.rounds.views.live import more_button
from bot.features.rounds.views.replies import fair_button
from bot.features.rounds.views.report import RoundReport
from bot.features.rounds.views.result import PEN, RESULT_BUTTONS
from bot.framework.pages import tied
from bot.language import _
from bot.language.wording import pages, who

if TYPE_CHECKING:
    from storage.rounds import Round

_ROOM = 1800


def for_the_kitchen(report: RoundReport) -> Message:
    (heading, *lines), me = result.order(report), report.round.maker or ""
    ticked = _first_page([("☐ ", each) for each in lines])
    return _panel(report, me, [heading, *ticked], [more_button(report.round)])


def more(report: RoundReport, me: str, note: Text) -> Message:
    round = report.round
    due = [each.due_at for each in report.duties if each.holder == me and not each.bought_at]
    lines = [
        _("*Round {n}*", n=round.number),
        result.headline(report),
        *_first_page(account.cards(report.turned)),
        *account.action_cards(report),
        *account.dealers(report),
        *result.fanfare(report),
        *_first_page(result.order(report)),
        _("🍪 You buy the biscuits, by {when}.", when=When(due[0])) if due else None,
    ]
    buttons = [*RESULT_BUTTONS.send(report, me), fair_button(round)]
    return _panel(report, me, [note, *lines], buttons)


def _panel(
    report: RoundReport, me: str, lines: list[Text], buttons: list[Button | None]
) -> Message:
    id, rows = report.round.id, [[*_own_steps(report, me), *buttons]]
    # The maker is sent theirs unasked, so it cannot wait to be tied as a reply is.
    return tied(say(*lines, _to_sign(report, me), rows=rows, panel=LIVE(id), page=MORE(id)))


def _first_page(lines: list[Text]) -> list[Text]:
    first, *others = pages(lines, _ROOM)
    return [*first, _("That's all that fits here. Details has the rest.") if others else None]


def _to_sign(report: RoundReport, me: str) -> Text:
    mine = report.to_sign and report.round.loser == me
    return ("✍️ ", _("Sign the whiteboard, and you're safe next round.")) if mine else None


def _own_steps(report: RoundReport, me: str) -> list[Button]:
    """Lists what this person can do, with the first highlighted."""
    played = any(each.player == me for each in report.entrants)
    mine = (report.wants_a_volunteer and played) or _to_sign(report, me)
    steps = [result.next_step(report) if mine else None]
    steps += trip.own_buttons(report.round, report.trip, me, report.now) if report.trip else []
    return [
        replace(each, primary=each.primary and not place)
        for place, each in enumerate(filter(None, steps))
    ]


def reminder(round: Round) -> Message:
    loser = who(round.loser or "", ping=True)
    return say(
        _(
            "{name}, the whiteboard is still blank. Sign it, and you're safe next round.",
            name=loser,
        ),
        rows=[[result.sign_button(round)]],
        reactions={PEN: (SIGN(round.id), None)},
    )
