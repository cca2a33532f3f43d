"""What one player is told about a round."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from bot.chat.message import Button, Control, Menu, Message, Text, When, say
from bot.features.rounds.actions import (
    CUP,
    FAIR,
    JOIN,
    JUST_ONCE,
    LEAVE,
    LIVE,
    ORDER,
    ORDER_ELSE,
    PRACTICE,
    REVEAL,
    SIGN,
    VOLUNTEER,
)
from bot.features.rounds.views.live import DRINKS, drink_name
from bot.language import _, formats
from bot.language.wording import link, names
from bot.reading.words import quoted
from games.tea_game.fan import Entrant, Fan, order_for
from games.tea_game.whiteboard import Claim, Whiteboard

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.outbox import OutboxEntry
    from storage.rounds import Round

ROUND_OVER = _("That round is over. `/tea draw` raises a new one.")
JUST_CLOSED = _("That round is over.")
NO_ROUND = _("No round is open. `/tea draw` raises a new one.")
ALREADY_IN = _("You're in this round already.")
LEFT = _("You've left the round.")
VOLUNTEERED = _("That's good of you. The round stays open until its time.")
VOLUNTEERED_SECOND = _("Noted, but someone is ahead of you: you make it only if they drop out.")
NO_STALEMATE = _("That round isn't waiting for a volunteer.")
REVEALED = _("The cards are turned.")
NOT_ON_THE_MENU = _("That's not on the menu: it's tea or coffee.")
RAISER_SETS_THE_WAIT = _("Only the raiser sets the wait, so that stays as it is.")
WAIT_HAS_PASSED = _("The round has been open longer than that. `/tea reveal` closes it now.")
NOT_THE_LOSER = _("That's the loser's button. Nobody signs for anyone else.")
NOTHING_TO_SIGN = _("That round left no exemption to sign for.")
SIGNED = _("Signed. You deal the next round you join.")
SIGNED_LATE = _("Signed, but a round was raised first. It counts only if that one is abandoned.")
CHANGED = _("Changed for this round.")
REMEMBERED = _("I'll remember that as your usual.")
ONLY_THIS_ROUND = _("Just this once, then.")
NO_USUAL = _("You have no standing order.")
OFF_THE_MENU = _("That has gone from the menu. “Something else” takes your own words.")


def receipt(
    round: Round,
    fan: Fan,
    board: Whiteboard,
    me: Entrant,
    usual: str | None,
    notes: Sequence[Text],
    more: Sequence[Control] = (),
) -> Message:
    claim, alone = board.claim(me.player), len(fan.entrants) == 1
    may_sign, unsigned = claim is Claim.MAY_SIGN, claim in (Claim.MAY_SIGN, Claim.LATE)
    standing = _("You're in. Your card stays face down until they all turn.")
    if me.forfeit is not None:
        standing = _("You're in, and you make this round: you owe one as a forfeit.")
    elif board.sits_out(me.player):
        standing = _("You're in as dealer: you get a cup, and can't lose.")
    elif may_sign:
        standing = _("You're in. Sign the whiteboard before the cards turn, and you can't lose.")
    elif claim is Claim.LATE:
        standing = _("You're in, and can lose: you hadn't signed the whiteboard in time.")
    drinks = (*DRINKS, (_("My usual"), "usual")) if usual else DRINKS
    cup = order_for(me.drink, usual)
    return say(
        *notes,
        standing,
        _("Your order: {drink}", drink=drink_name(cup)) if cup else _("What will you have?"),
        _("Nobody else is in yet. A practice round shows how it goes.") if alone else None,
        small=[_("Your card is number {n} in the fan.", n=me.position) if me.position else None],
        panel=LIVE(round.id),
        quiet=bool(cup) and not (any(notes) or alone or unsigned or me.forfeit is not None),
        rows=[
            [
                SIGN.button(_("Sign the whiteboard"), 0, primary=True) if may_sign else None,
                PRACTICE.button(_("Practice round")) if alone else None,
                *more,
                Menu(_("Drink"), CUP.begun(round.id), drinks) if cup else None,
            ],
            _a_players_buttons(round, me),
        ],
    )


def _a_players_buttons(round: Round, me: Entrant) -> list[Button | None]:
    free = me.forfeit is None
    return [
        LEAVE.button(_("Leave"), round.id) if free else None,
        VOLUNTEER.button(_("Volunteer"), round.id) if free and not me.volunteered else None,
        None if me.agreed else REVEAL.button(_("Reveal"), round.id),
        fair_button(round),
    ]


def fair_button(round: Round) -> Button:
    return FAIR.button(_("Is it fair?"), round.id)


def not_in(round: Round) -> Message:
    return say(
        _("You're not in this round. Pick a card first."),
        rows=[[JOIN.button(_("Pick a card"), round.id, primary=True), fair_button(round)]],
        panel=LIVE(round.id),
    )


def about_the_order(
    round: Round, menu: Mapping[int, str] | None, *, just_kept: bool
) -> list[Control]:
    if menu is None:
        return [JUST_ONCE.button(_("Just this once"), round.id)] * just_kept
    choices = tuple((drink, str(checksum)) for checksum, drink in menu.items())
    return [
        ORDER_ELSE.form(round.id),
        Menu(_("Your usual"), ORDER.begun(round.id), choices),
    ]


def late_order(round: Round, drink: str | None, note: Text, controls: Sequence[Control]) -> Message:
    order = _("Your order: {drink}", drink=drink_name(drink)) if drink else _("What will you have?")
    return say(note, order, rows=[controls], panel=LIVE(round.id))


def in_for_a_chore(round: Round, me: Entrant, notes: Sequence[Text]) -> Message:
    standing = _("You're in. Your card stays face down until they all turn.")
    rows = [_a_players_buttons(round, me)]
    return say(*notes, standing, rows=rows, panel=LIVE(round.id), quiet=not any(notes))


def drink_or_slip(typed: str) -> str:
    return _("Is {typed} part of your drink? A wait looks like 5m, and a card like 7.", typed=typed)


def club_of_its_own(*, by_zone: bool) -> Text:
    if by_zone:
        return _(
            "This club's days run on a time far from yours. `/tea club split`, in your office's "
            "channel, gives it a club of its own."
        )
    return _(
        "This channel shares its dealers and kitty with another. If it has its own kettle, "
        "`/tea club split` gives it a club of its own."
    )


def noted(round: Round, words: Text, *, quiet: bool = True) -> Message:
    """Makes a short reply that takes the place of the person's panel."""
    return say(words, panel=LIVE(round.id), quiet=quiet)


def invited(named: Sequence[str], reached: Sequence[str]) -> list[Text]:
    unknown, absent = getattr(named, "unknown", ()), [each for each in named if each not in reached]
    return [
        _("Invited: {names}.", names=names(reached)) if reached else None,
        _("Not called, being away or here already: {names}.", names=names(absent))
        if absent
        else None,
        _("I can't invite {typed}: pick people one by one.", typed=quoted(" ".join(unknown)))
        if unknown
        else None,
    ]


def too_many_invited(most: int) -> str:
    return _("You can invite up to {n} people at a time.", n=most)


def cooldown(until: float, *, inviting: bool) -> str:
    if inviting:
        return _(
            "There's a cool-down: you can invite people again {when}.", when=When(until, "soon")
        )
    return _("There's a cool-down: you can raise another round {when}.", when=When(until, "soon"))


def maker_left(round: Round) -> Message:
    return say(
        _(
            "Whoever was making this round has dropped out, so the cards will turn after all. "
            "You can leave until they do, {when}.",
            when=When(round.closes_at, "soon"),
        ),
        rows=[[LEAVE.button(_("Leave"), round.id)]],
    )


def exemption_gone(round: Round, *, void: bool) -> str:
    if void:
        return _("Your exemption from round {n} is void, so it's too late to sign.", n=round.number)
    return _(
        "You've used your exemption from round {n}, so there's nothing to sign.", n=round.number
    )


def agreed(round: Round, fan: Fan, *, raiser: bool, in_grace: bool) -> Message:
    waiting = names(each.player for each in fan.entrants if not each.agreed)
    why = (
        _("Fewer than two players could lose, so it takes everyone's agreement.")
        if raiser
        else _("Only the raiser can reveal this early, so it takes everyone's agreement.")
    )
    if in_grace:
        why = _("The others have a moment to leave, so it takes everyone's agreement.")
    return noted(
        round, (why, " ", _("You've given yours. Yet to: {names}.", names=waiting)), quiet=False
    )


def open_elsewhere(round: Round, live: OutboxEntry | None) -> str:
    return _(
        "It's one round at a time. {one_is_open}, and closes {when}.",
        one_is_open=_("One is open in a private channel")
        if round.private
        else link(live, _("One is open in another channel")),
        when=When(round.closes_at, "soon"),
    )


def next_round(club: Club, at: float) -> Text:
    when = datetime.fromtimestamp(at, club.tz)
    return _(
        "The next round is on {day} at {time}.",
        day=formats.day(when.date()),
        time=when.strftime("%H:%M"),
    )
