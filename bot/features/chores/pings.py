"""How many pings about chores one person may cause in a day. Scheduled draws are nobody's."""

from bot.features.chores import known
from bot.framework.context import Context
from games.refusal import NotAllowed
from storage import people
from storage.chores import Chore

# Naming a crew stops pinging first, as it works without.
MOST_FOR_CREWS, MOST = 50, 100


def may_send(ctx: Context, chore: Chore, pings: int, most: int = MOST_FOR_CREWS) -> bool:
    """Counts them, if they are within the limit. An admin has none."""
    person, today = ctx.get_person(ctx.user), known.today(ctx, chore)
    day, sent = person.chore_pings or (today, 0)
    if (sent := sent * (day == today) + pings) > most:
        return ctx.is_admin
    person.chore_pings = today, sent
    people.PEOPLE.save(ctx.db, person)
    return True


def spend(ctx: Context, chore: Chore, pings: int = 1) -> None:
    ctx.must_be_able_to_post()
    if not may_send(ctx, chore, pings, MOST):
        raise NotAllowed(
            "You can cause up to {n} pings about chores in a day. Try again tomorrow.", n=MOST
        )
