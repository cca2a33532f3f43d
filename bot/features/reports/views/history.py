"""Past rounds, the proof of each, and the records."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from bot.chat.message import Button, Menu, Message, Text, When, say
from bot.features.reports.actions import DETAILS, HISTORY
from bot.features.rounds.views import account, result
from bot.features.rounds.views.live import hash_line, proof
from bot.features.rounds.views.replies import fair_button
from bot.features.rounds.views.report import RoundReport
from bot.language import _, formats, ngettext
from bot.language.formats import listed
from bot.language.wording import paged, spell_card, who
from games.tea_game.draws import Turned, by_draw
from games.tea_game.records import Record, RecordKind

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.rounds import Round

A_PAGE = 10
NONE_PLAYED = _("No round has been played yet. `/tea draw` raises one.")
NOT_PLAYED = _("That round wasn't played, so it has no cards to show.")
_HOW = {"volunteer": _(" (volunteered)"), "forfeit": _(" (a forfeit)")}


def no_such_round(club: Club, number: int) -> str:
    return _(
        "There is no round {n}: the club has played {played}.", n=number, played=club.last_number
    )


def listing(club: Club, newest: int, cups: Sequence[tuple[Round, int]]) -> Message:
    choices = tuple((_("Round {n}", n=each[0].number), str(each[0].id)) for each in cups)
    return say(
        _("*Past rounds*"),
        *(_summary(*each) for each in cups),
        rows=[
            [
                HISTORY.button(_("Newer"), newest + A_PAGE) if newest < club.last_number else None,
                HISTORY.button(_("Older"), newest - A_PAGE) if newest > A_PAGE else None,
                Menu(_("Show a round"), DETAILS.begun(), choices),
            ]
        ],
        replaces=True,
    )


def details(report: RoundReport, page: int) -> Message:
    round, when = report.round, When(report.round.turned_at or 0)
    heading = (
        _("*Round {n} (annulled)*, {when}", n=round.number, when=when)
        if round.status == "annulled"
        else _("*Round {n}*, {when}", n=round.number, when=when)
    )
    lines = [
        *account.verdict(report),
        *account.cards(report.turned, positions=True),
        *account.dealers(report),
        *result.order(report),
        hash_line(round),
        *proof(round),
    ]
    return paged(heading, lines, page, DETAILS.begun(round.id), [fair_button(round)])


def records(held: Mapping[RecordKind, Text]) -> Message:
    return say(
        _("🏆 *The club's records*"),
        _("Highest losing card: {record}", record=held.get("card", _("none yet"))),
        _("Most Jokers in a day: {record}", record=held.get("jokers", _("none yet"))),
        _("*The marks to beat*"),
        _(
            "Set on 4 September 2007, by the office that invented the game: the Queen of Spades "
            "lost to three Aces and a Joker, and five Jokers were drawn."
        ),
    )


def record(record: Record, round: Round, turned: Sequence[Turned]) -> Text:
    day = formats.day(round.day_played)
    if record.kind == "jokers":
        return _("{n}, on {day}", n=record.value, day=day)
    deciding = by_draw(turned)[-1]
    lost = next(each for each in deciding if each.player == round.loser)
    return _(
        "{card}, drawn by {name} on {day} (round {n}), against {others}",
        card=spell_card(lost.card),
        name=who(lost.player),
        day=day,
        n=round.number,
        others=listed((spell_card(each.card) for each in deciding if each is not lost), 12),
    )


def _summary(round: Round, cups: int) -> Text:
    outcome: Text = _("a stalemate")
    if round.status == "annulled":
        outcome = _("annulled")
    elif round.loser:
        made = ngettext(
            "{name} made {n} cup", "{name} made {n} cups", cups, name=who(round.maker or "")
        )
        outcome = made, _HOW.get(round.decided_by or "")
    return _(
        "Round {n}, {when}: {outcome}",
        n=round.number,
        when=When(round.turned_at or 0),
        outcome=outcome,
    )


@result.RESULT_BUTTONS.listen
def on_a_result(report: RoundReport, reader: str) -> Button:
    return DETAILS.button(_("Details"), report.round.id, 1)
