"""The list of chores, a chore's page, and its line on the home."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import MENU_CHOICES, Menu, Message, Text, say
from bot.features.chores.actions import (
    ASK_TO_REMOVE,
    BRING_BACK,
    CHANGE_CREW,
    CHANGE_OPTIONS,
    CHANGE_SCHEDULE,
    CHORE_PAGE,
    CHORES_PAGE,
    DONE,
    DRAW_NOW,
    OFF_THE_CREW,
    REPLACE,
    START,
)
from bot.features.chores.views import schedule
from bot.features.chores.views.chore import key, options, page_button, which
from bot.features.chores.views.draw import own_buttons
from bot.framework.events import Waiting
from bot.framework.pages import way_back
from bot.language import _, formats
from bot.language.formats import all_of
from bot.language.wording import in_lines, joined, names, paged, who

if TYPE_CHECKING:
    from storage.chores import Chore
    from storage.rounds import Round
    from storage.turns import Draw


class Record(NamedTuple):
    """How a chore's rota stands."""

    to_go: Sequence[str]
    never_in: Sequence[str]
    counts: Mapping[str, int]
    # Both have the newest first.
    last_draws: Sequence[Draw]
    standing: Sequence[Draw]
    next_draws: str


def listing(
    chores: Sequence[tuple[Chore, Draw | None]], removed: Sequence[Chore], page: int
) -> Message:
    lines: list[Text] = [("• ", joined(filter(None, _about(*each)), " · ")) for each in chores]
    none = _(
        "There are none yet. Start one for the bins or the minutes, and the cards choose who "
        "does it."
    )
    controls = [
        START.form(primary=not chores),
        way_back(),
        _menu(_("Open a chore"), CHORE_PAGE.begun(), [each for each, latest in chores]),
        _menu(_("Bring one back"), BRING_BACK.begun(), removed),
    ]
    return paged(
        _("*Chores*"), lines or [none], page, CHORES_PAGE.begun(), controls, is_a_page=True
    )


def _menu(label: str, action: str, chores: Sequence[Chore]) -> Menu | None:
    choices = tuple((each.name, key(each)) for each in chores[:MENU_CHOICES])
    return Menu(label, action, choices) if choices else None


def _about(chore: Chore, latest: Draw | None) -> list[Text]:
    return [
        _("*{chore}*", chore=chore.name),
        _who_had_it(latest) if latest else _("not drawn yet"),
        schedule.spell(chore.schedule) if chore.schedule else None,
    ]


def _who_had_it(draw: Draw) -> Text:
    return (
        formats.weekday_and_date(draw.round.day_played),
        ": ",
        all_of(map(who, draw.players)),
        _(" (done)") if draw.round.ready_at else None,
        None if draw.counts else _(" (a one-off)"),
    )


def page(chore: Chore, record: Record, me: str, *, has_a_say: bool) -> Message:
    it = which(chore)
    undone = [each for each in record.standing if not each.round.ready_at]
    mine = next((each.round for each in undone if me in each.players), None)
    most_first = sorted(record.counts.items(), key=lambda each: -each[1])
    turns = [
        *(own_buttons(mine) if mine else [DRAW_NOW.button(_("Draw now"), *it, primary=not undone)]),
        REPLACE.form(max(record.standing, key=lambda each: each.counts).round.id)
        if record.standing
        else None,
    ]
    settings = [each.form(*it) for each in (CHANGE_CREW, CHANGE_SCHEDULE, CHANGE_OPTIONS)]
    return say(
        _("*{chore}*", chore=chore.name),
        _("🧽 “{chore}” is still yours.", chore=chore.name) if mine else None,
        _("Still to go: {names}", names=names(record.to_go)) if record.to_go else None,
        _("Never in on its days: {names}", names=names(record.never_in))
        if record.never_in
        else None,
        None if chore.crew else _("It has no crew, so people join each draw."),
        *in_lines(_("Turns so far: "), [(who(player), f" {n}") for player, n in most_first]),
        _("Last draws:") if record.last_draws else None,
        *(("• ", _who_had_it(each)) for each in record.last_draws),
        _("Schedule: {schedule}", schedule=schedule.spell(chore.schedule))
        if chore.schedule
        else _("It is drawn only by hand."),
        record.next_draws or None,
        options(chore),
        rows=[
            turns,
            settings if has_a_say else [],
            [
                OFF_THE_CREW.button(_("Take me off"), *it) if me in chore.crew else None,
                ASK_TO_REMOVE.button(_("Remove…"), *it) if has_a_say else None,
                way_back(CHORES_PAGE(1)),
            ],
        ],
        page=CHORE_PAGE(key(chore)),
    )


def still_has(chore: Chore, round: Round) -> Message:
    words = _("🧽 “{chore}” is still yours.", chore=chore.name)
    return say(words, rows=[own_buttons(round)[:2]], replaces=True)


def yours(mine: Sequence[tuple[Chore, Draw]], today: date) -> list[Waiting]:
    def line(chore: Chore, round: Round) -> Waiting:
        done = _("Done: {chore}", chore=chore.name) if mine[1:] else _("Done")
        return Waiting(
            _("🧽 “{chore}” is yours today.", chore=chore.name)
            if round.day_played == today
            else _("🧽 “{chore}” is still yours.", chore=chore.name),
            [DONE.button(done, round.id), page_button(chore)],
        )

    return [line(chore, draw.round) for chore, draw in mine]
