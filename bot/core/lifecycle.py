"""What the platform says has gone: a person, or the bot itself."""

from bot.framework import roll_call
from bot.framework.actions import TimerKind
from bot.framework.context import Context
from storage import people, timers, uninstalls

UNINSTALLED = TimerKind(uninstalls.UNINSTALLED)
GRACE_DAYS = 30


def uninstalled(ctx: Context, just_now: bool) -> None:
    """Starts the grace period. At its end the core asks the platform again before it deletes."""
    if just_now or timers.find(ctx.db, UNINSTALLED, 0) is None:
        ctx.set_timer(UNINSTALLED, 0, ctx.now + GRACE_DAYS * 86400)


def departed(ctx: Context, player: str) -> None:
    if people.is_known(ctx.db, player):
        roll_call.mark_gone(ctx, player)
