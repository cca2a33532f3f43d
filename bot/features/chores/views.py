"""Chores and their crews. A chore's round is told as the tea's is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING
from zlib import crc32

from bot.chat.message import MENU_CHOICES, Button, Menu, Message, Text, When, say
from bot.features.chores.actions import (
    ASK_TO_REMOVE,
    CANT_TODAY,
    CHANGE,
    CHORE_PAGE,
    CHORES_PAGE,
    DRAW_NOW,
    OFF_THE_CREW,
    REMOVE,
    START,
    UNDO,
)
from bot.features.rounds.views.replies import next_round
from bot.features.rounds.views.report import RoundReport
from bot.features.rounds.views.result import RESULT_BUTTONS
from bot.framework.events import Waiting
from bot.framework.pages import way_back
from bot.language import _
from bot.language.wording import joined, names, paged, who
from bot.reading.calendar import spell_schedule
from bot.reading.words import quoted

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.rounds import Round

DONE = _("Done.")
GONE = _("That chore has been removed.")
NOT_ON_THE_CREW = _("You aren't on that crew.")
NOBODY_HERE = _("Everyone who could do it is away.")
NOBODY_ELSE = _("Nobody else is in this draw, so there's no one to pass it to.")
NOT_YOURS = _("That button is for whoever got the chore, or a server admin.")
DRAWN_SINCE = _("That draw is no longer the latest.")
ONLY_ITS_OWN = _("Only its crew, an official player or a server admin can change that chore.")
OPEN_ALREADY = _("A round is open for that chore. Let it close first.")
NO_WAIT = _("With a crew, or people named, it is drawn at once. Leave out the wait.")
SAY_WHEN = _("Say when, or off.")
DAYS_AND_A_TIME = _("A schedule needs both its days and a time.")
UNDONE = _("Undone.")


def checksum(chore: Club) -> int:
    return crc32((chore.chore or "").encode())


def left_out(absent: Sequence[str]) -> Text:
    return _("Left out of the draw, being away or barred: {names}.", names=names(absent))


def no_such_chore(typed: str) -> str:
    return _("There's no chore called {typed}. `/tea chore` lists them.", typed=quoted(typed))


def new_or_misspelt(typed: str, near: str) -> str:
    return _("Is {typed} a new chore, or {chore}?", typed=quoted(typed), chore=quoted(near))


def too_many(chores: int, crew: int) -> str:
    return _(
        "A club has up to {chores} chores, and each up to {crew} people.", chores=chores, crew=crew
    )


def not_people(words: Sequence[str]) -> str:
    return _(
        "I can't tell who {typed} is. Type @ and pick them from the list.",
        typed=quoted(" ".join(words)),
    )


def crew(chore: Club, by: str | None) -> Message:
    people = names(chore.crew, len(chore.crew), ping=bool(by)) if chore.crew else _("nobody yet")
    return say(
        _("🃏 The crew for “{chore}”: {names}", chore=chore.chore, names=people),
        small=[_("Named by {name}.", name=who(by)) if by else None],
        rows=[[OFF_THE_CREW.button(_("Take me off"), chore.id, checksum(chore))]],
    )


def taken_off(chore: Club, player: str) -> Message:
    return say(_("🃏 {name} is off the crew for “{chore}”.", name=who(player), chore=chore.chore))


def scheduled(chore: Club, by: str, next_at: float | None) -> Message:
    if chore.schedule is None or next_at is None:
        return say(_("🃏 {name} took “{chore}” off the schedule.", name=who(by), chore=chore.chore))
    return say(
        _(
            "🃏 {name} scheduled “{chore}” for {schedule}.",
            name=who(by),
            chore=chore.chore,
            schedule=spell_schedule(chore.schedule),
        ),
        next_round(chore, next_at),
    )


def remove_first(chore: Club) -> Message:
    return say(
        _("Remove “{chore}”, with its crew, dealers and past draws?", chore=chore.chore),
        rows=[[REMOVE.button(_("Remove it"), chore.id, checksum(chore))]],
    )


def removed(chore: Club, by: str) -> Message:
    return say(_("🃏 {name} removed the chore “{chore}”.", name=who(by), chore=chore.chore))


def passed_on(chore: Club, player: str) -> Message:
    return say(
        _(
            "🃏 {name} can't do “{chore}” today, so it's drawn again.",
            name=who(player),
            chore=chore.chore,
        )
    )


def listing(chores: Sequence[tuple[Club, Round | None]], page: int) -> Message:
    lines: list[Text] = [("• ", joined(filter(None, _about(*each)), " · ")) for each in chores]
    none = _(
        "There are none yet. Start one for the bins or the minutes, and the cards choose who "
        "does it."
    )
    choices = tuple((each.chore or "", _key(each)) for each, latest in chores)
    menu = Menu(_("Open a chore"), CHORE_PAGE.begun(), choices[:MENU_CHOICES]) if chores else None
    controls = [START.form(primary=not chores), way_back(), menu]
    return paged(
        _("*Chores*"), lines or [none], page, CHORES_PAGE.begun(), controls, is_a_page=True
    )


def page(
    chore: Club, latest: Round | None, mine: Round | None, me: str, *, has_a_say: bool
) -> Message:
    which = chore.id, checksum(chore)
    controls = [
        DRAW_NOW.button(_("Draw now"), *which, primary=not mine),
        CANT_TODAY.button(_("Can't today"), mine.id) if mine else None,
        CHANGE.form(*which) if has_a_say else None,
        OFF_THE_CREW.button(_("Take me off"), *which) if me in chore.crew else None,
        ASK_TO_REMOVE.button(_("Remove…"), *which) if has_a_say else None,
        way_back(CHORES_PAGE(1)),
    ]
    return say(*_about(chore, latest), rows=[controls], page=CHORE_PAGE(_key(chore)))


def page_button(chore: Club) -> Button:
    return CHORE_PAGE.button(chore.chore or "", _key(chore))


def yours(chore: Club) -> Waiting:
    return Waiting(_("🧽 “{chore}” is yours today.", chore=chore.chore), [page_button(chore)])


def said_back(chore: Club, change: int | None) -> Message:
    when = chore.schedule and _("It is drawn {schedule}.", schedule=spell_schedule(chore.schedule))
    return say(
        *crew(chore, None).lines,
        when or _("It is drawn only by hand."),
        rows=[[None if change is None else UNDO.button(_("Undo"), chore.id, change)]],
        replaces=True,
    )


def undone(chore: Club, by: str) -> Message:
    return say(_("🃏 {name} undid their change to “{chore}”.", name=who(by), chore=chore.chore))


def _key(chore: Club) -> str:
    return f"{chore.id}-{checksum(chore)}"


def _about(chore: Club, latest: Round | None) -> list[Text]:
    return [
        _("*{chore}*", chore=chore.chore),
        _(
            "last done by {name}, {when}",
            name=who(latest.loser or ""),
            when=When(latest.turned_at or 0),
        )
        if latest
        else _("not drawn yet"),
        names(chore.crew, 8) if chore.crew else None,
        spell_schedule(chore.schedule) if chore.schedule else None,
    ]


@RESULT_BUTTONS.listen
def on_a_result(report: RoundReport, reader: str | None) -> Button | None:
    theirs = reader in (None, report.round.loser)
    passable = report.chore and report.is_latest and report.entrants[1:]
    return CANT_TODAY.button(_("Can't today"), report.round.id) if theirs and passable else None
