"""Keeping a game's thread up to date: its board, its notices and its players' panels."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from bot.chat.message import Message
from bot.features.tables import lobby_message
from bot.features.tables.views import table as table_views
from bot.features.tables.views.presenter import Seating, is_present

if TYPE_CHECKING:
    from bot.features.tables.running_game import RunningGame

# The board moves to the foot of its thread after this many notices, or this long.
_NOTICES_BETWEEN_BOARDS = 8
_BOARD_GOES_STALE = 900
# An old notice does no harm, so a busy server does not keep a backlog of them to delete.
_NOTICE_TIDIED_WITHIN = 60


def publish(running: RunningGame) -> None:
    ctx, timers = running.ctx, running.timers
    view, seating = running.game.view(None), running.seating
    show(running, "board", table_views.board(running.presenter.board(view, seating), seating))

    _show_the_wish_to_end(running, seating)
    notice, tidy_by = running.presenter.notice(view, seating), ctx.now + _NOTICE_TIDIED_WITHIN
    _refresh_panels(
        running, seating, deal=bool(notice and notice.deals and notice.cue != timers.notice)
    )
    if notice and notice.cue != timers.notice and ctx.now < timers.waiting_since + notice.after:
        running.wake_by(timers.waiting_since + notice.after)
        notice = None
    if notice is None:
        if timers.notice:
            ctx.remove(lobby_message.key(running.table, "notice"), tidy_by=tidy_by)
        timers.notice = ""
        return
    if notice.cue != timers.notice:
        timers.notice = notice.cue
        _keep_board_in_reach(running)
        ctx.repost(lobby_message.key(running.table, "notice"), tidy_by=tidy_by)
    show(running, "notice", notice.message)


def _show_the_wish_to_end(running: RunningGame, seating: Seating) -> None:
    timers = running.timers
    if timers.ending and running.ctx.now < timers.ending_until:
        show(
            running, "ending", table_views.wish_to_end(seating, timers.ending, timers.ending_until)
        )
        running.wake_by(timers.ending_until)
    elif timers.ending:
        timers.ending, timers.ending_until = [], 0.0
        running.ctx.remove(lobby_message.key(running.table, "ending"))


def _keep_board_in_reach(running: RunningGame) -> None:
    ctx, timers = running.ctx, running.timers
    timers.notices_since_board += 1
    stale = ctx.now - timers.board_posted_at > _BOARD_GOES_STALE
    if stale or timers.notices_since_board > _NOTICES_BETWEEN_BOARDS:
        timers.notices_since_board, timers.board_posted_at = 0, ctx.now
        ctx.repost(lobby_message.key(running.table, "board"))


def _refresh_panels(running: RunningGame, seating: Seating, *, deal: bool) -> None:
    ctx, told, turns = running.ctx, running.timers.openings, running.presenter.takes_turns
    stops = ["held up"] * seating.held_up + ["paused"] * seating.paused
    for seat in filter(is_present, running.seats):
        before = set(told.get(seat.number, ()))
        told[seat.number] = [*running.presenter.openings(running.game.view(seat.number)), *stops]
        news, gone = set(told[seat.number]) - before, before - set(told[seat.number])
        if deal or news or (gone and turns):
            # In a race a second panel would get in the way, so it only replaces the first.
            quiet = not (deal or (news and turns) or "held up" in news)
            lobby_message.hand(ctx, running.table, seat, partial(running.panel, seat), quiet=quiet)


def show(running: RunningGame, part: str, message: Message, *, live: bool = True) -> None:
    table = running.table
    under = lobby_message.key(table)
    running.ctx.show(
        lobby_message.key(table, part),
        message,
        lobby_message.place_of(table),
        under=under,
        live=live,
        brisk=True,
    )
