"""A chore's draw, and what follows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import ChannelName, Control, Message, Text, say
from bot.features.chores.actions import (
    ASK_TO_SWAP,
    CANT_TODAY,
    DETAILS,
    DONE,
    DRAW_ANOTHER,
    REPLACE,
)
from bot.features.chores.views.chore import page_button, which
from bot.features.rounds.actions import MORE
from bot.features.rounds.views import account, live, picture
from bot.features.rounds.views.replies import fair_button
from bot.language import _
from bot.language.formats import all_of
from bot.language.wording import link, names, paged, spell_card, who
from games.tea_game.draws import Turned
from games.tea_game.fan import Entrant

if TYPE_CHECKING:
    from storage.chores import Chore
    from storage.clubs import Club
    from storage.outbox import OutboxEntry
    from storage.rounds import Round
    from storage.turns import Draw
    from storage.votes import Vote


DRAWN = _("It's drawn.")
THANKS = _("Thank you.")
NOBODY_HERE = _("Everyone who could do it is away or at home.")
CREW_HAS_LEFT = _("Its whole crew has left. Add people on its page.")
NOBODY_ELSE = _("Nobody else is in this draw, so there's no one to pass it to.")
NOT_YOURS = _("That button is for whoever got the chore, or a server admin.")
NOT_YOURS_TO_SWAP = _("Only whoever has the chore can ask to swap it.")
DRAWN_SINCE = _("That draw is no longer the latest.")
DONE_ALREADY = _("That is done already.")
SAY_WHO = _("More than one person has it. “Replace someone”, under More, asks which.")
NO_WAIT = _("With a crew, or people named, it is drawn at once. Leave out the wait.")
_PRESS_DONE = _("press Done there")


class Report(NamedTuple):
    chore: Chore
    draw: Draw
    entrants: Sequence[Entrant]
    turned: Sequence[Turned]
    # No later day's draw has overtaken it.
    stands: bool


def _headline(report: Report, *, ping: bool = False) -> Text:
    (round, turns), chore = report.draw, report.chore.name
    # Whoever keeps their place from a draw that this one replaces has been told already.
    told = {each.player for each in report.entrants if ping}
    people = all_of(who(e.player, ping=e.player == e.drawn and e.player in told) for e in turns)
    if turns[1:]:
        return _("🃏 {names} get the chore “{chore}”.", names=people, chore=chore)
    if turns and turns[0].player != turns[0].drawn:
        return _in_place_of(chore, people, who(turns[0].drawn))
    if round.decided_by == "volunteer":
        return _("🃏 {loser} gets the chore “{chore}”, as a volunteer.", loser=people, chore=chore)
    cards = [spell_card(each.card) for each in report.turned if each.player == round.loser]
    if cards:
        return _(
            "🃏 {loser} gets the chore “{chore}”, with the {card}.",
            loser=people,
            chore=chore,
            card=cards[-1],
        )
    if report.entrants[1:]:
        return _("🃏 {loser} gets the chore “{chore}”, as next in line.", loser=people, chore=chore)
    return _("🃏 {loser} gets the chore “{chore}”, as the only one.", loser=people, chore=chore)


def _in_place_of(chore: str, name: Text, other: Text) -> Text:
    return _(
        "🃏 {name} has the chore “{chore}”, in place of {other}.",
        name=name,
        chore=chore,
        other=other,
    )


def _notes(report: Report) -> list[Text]:
    chore, draw = report.chore, report.draw
    kept = sorted({each.drawn for each in draw.turns} - {each.player for each in report.entrants})
    is_short = report.stands and not draw.round.ready_at and len(draw.turns) < chore.needs
    return [
        _("✅ It's done.") if draw.round.ready_at else None,
        _("It takes {n} people, but nobody else can today.", n=chore.needs) if is_short else None,
        _("Still theirs, from the draw before: {names}", names=names(kept)) if kept else None,
        None if draw.counts else _("It's a one-off, so it doesn't count as a turn."),
    ]


def result(report: Report) -> Message:
    round, drawn = report.draw.round, [each.drawn for each in report.draw.turns]
    to_do = report.stands and not round.ready_at
    return say(
        *_notes(report),
        headline=_headline(report, ping=True),
        title=report.chore.name,
        small=[_("Drawn by {name}.", name=who(round.raiser)) if round.raiser else None],
        # Translators: a tag in a picture, on whoever gets the chore.
        picture=picture.of_cards(report.turned, drawn, _("does it")),
        rows=[[*(own_buttons(round)[:2] if to_do else ()), live.more_button(round)]],
    )


def own_buttons(round: Round) -> list[Control]:
    """Lists what whoever has it can do."""
    return [
        DONE.button(_("Done"), round.id, primary=True),
        CANT_TODAY.button(_("Can't today"), round.id),
        ASK_TO_SWAP.form(round.id),
    ]


def panel(report: Report, me: str) -> Message:
    round = report.draw.round
    is_mine = report.stands and not round.ready_at and me in report.draw.players
    safe = [each.player for each in report.entrants if each.dealt]
    return say(
        _headline(report),
        *_notes(report),
        *account.cards(report.turned)[:3],
        _("Safe, as others were due first: {names}", names=names(safe)) if safe else None,
        rows=[
            [
                *(own_buttons(round) if is_mine else ()),
                REPLACE.form(round.id) if report.stands else None,
            ],
            [
                page_button(report.chore),
                DETAILS.button(_("Details"), round.id, 1),
                fair_button(round),
            ],
        ],
        page=MORE(round.id),
    )


def details(report: Report, page: int) -> Message:
    round = report.draw.round
    lines = [
        *account.cards(report.turned, positions=True),
        live.hash_line(round),
        *live.proof(round),
    ]
    return paged(_headline(report), lines, page, DETAILS.begun(round.id), [fair_button(round)])


def drawn(absent: Sequence[str], replaced: Sequence[str] = (), *, early: bool = False) -> Message:
    if not (absent or replaced or early):
        return say(DRAWN, quiet=True)
    return say(
        _(
            "That replaces the earlier draw, which earns nothing for {names}. "
            "For another turn, press Done first.",
            names=all_of(map(who, replaced)),
        )
        if replaced
        else None,
        _("That stands for today's scheduled draw.") if early else None,
        _("Left out, being away, at home or out of the club: {names}.", names=names(absent))
        if absent
        else None,
    )


def cannot_pick(round: Round) -> Message:
    return say(
        _(
            "It's yours, so you can't choose who has it instead. "
            "Ask them, or leave it to the cards."
        ),
        rows=[own_buttons(round)[1:]],
    )


def has_it(chore: Chore, draw: Draw, *, has_a_say: bool) -> Message:
    another = DRAW_ANOTHER.button(_("Draw another turn"), *which(chore)) if has_a_say else None
    return say(
        _(
            "“{chore}” has been drawn already, and is with {names}.",
            chore=chore.name,
            names=all_of(map(who, draw.players)),
        ),
        rows=[[another]],
    )


def nobody_can(chore: Chore, crew: Sequence[str]) -> Message:
    return live.chore_abandoned(chore.name, NOBODY_HERE if crew else CREW_HAS_LEFT)


def passed_on(chore: Chore, player: str) -> Message:
    return say(
        _(
            "🃏 {name} can't do “{chore}” today, so it's drawn again.",
            name=who(player),
            chore=chore.name,
        )
    )


def drawn_again(chore: Chore, by: str) -> Message:
    return say(
        _(
            "🃏 {name} drew “{chore}” again, so this draw doesn't count.",
            name=who(by),
            chore=chore.name,
        )
    )


def swapping(club: Club, vote: Vote) -> Text:
    return _(
        "{name} asks {other} to take “{chore}” this time. It would count as their turn.",
        name=who(vote.proposer),
        other=who(vote.subject or "", ping=True),
        chore=vote.value,
    )


def swapped(chore: Chore, player: str, to: str) -> Text:
    return _in_place_of(chore.name, who(to), who(player, ping=True))


def replaced(chore: Chore, admin: str, player: str, to: str, *, ping: bool) -> Message:
    return say(
        _in_place_of(chore.name, who(to, ping=ping), who(player)),
        small=[_("By order of {admin}.", admin=who(admin))],
    )


def has_it_now(player: str) -> Message:
    return say(_("{name} has it now.", name=who(player)))


def reminder(chore: Chore, round: Round, result: OutboxEntry | None) -> Message:
    return say(
        _(
            "🧽 “{chore}” in {channel} is still yours. If it's done, you can {say_so}.",
            chore=chore.name,
            channel=ChannelName(round.channel),
            say_so=link(result, _PRESS_DONE),
        )
    )
