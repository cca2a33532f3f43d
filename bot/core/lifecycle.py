"""What the platform says has gone: a person, or the bot itself."""

from bot.framework.actions import TimerKind
from bot.framework.context import Context
from bot.framework.events import PERSON_LEFT
from storage import people, timers, uninstalls

UNINSTALLED = TimerKind(uninstalls.UNINSTALLED)
GRACE_DAYS = 30


def uninstalled(ctx: Context, just_now: bool) -> None:
    """Starts the grace period. At its end the core asks the platform again before it deletes."""
    if just_now or timers.find(ctx.db, UNINSTALLED, 0) is None:
        ctx.set_timer(UNINSTALLED, 0, ctx.now + GRACE_DAYS * 86400)


def mark_gone(ctx: Context, player: str) -> None:
    """Records that someone's account is deactivated, or that they have left the server."""
    if people.is_known(ctx.db, player) and not (person := ctx.get_person(player)).gone:
        person.gone = True
        people.PEOPLE.save(ctx.db, person)
        PERSON_LEFT.send(ctx, player)
