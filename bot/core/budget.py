"""A message's budget of posts, which bounds the harm of any answer from a platform.

A post is charged before it leaves, and refunded only if it certainly did not show. A message gets
two, and only the first pings anyone.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.chat.platform import Pace
from bot.core.pacing import PROMPT_BACKOFF
from storage.outbox import Posts

MOST_POSTS = 2
# A crash is a fault of its own, so it earns another post. A crash loop must still end.
MOST_WITH_CRASHES = 5
WAIT_IN_DOUBT = 60.0


def has_one_left(posts: Posts) -> bool:
    return posts.count < (MOST_WITH_CRASHES if posts.unanswered else MOST_POSTS)


def may_ping(posts: Posts, wanted: Sequence[str], now: float, pace: Pace) -> tuple[str, ...]:
    """Of the people that a message wants to ping, those that its next post may."""
    if _repeat_is_ignored(posts, now, pace):
        return posts.pinged
    return () if posts.count else tuple(wanted)


def charge(posts: Posts, pings: Sequence[str], now: float, pace: Pace) -> Posts | None:
    """Charges for one more post. Returns None if the budget is spent."""
    if _repeat_is_ignored(posts, now, pace):
        return replace(posts, unanswered=True)
    if not has_one_left(posts):
        return None
    return Posts(posts.count + 1, now, may_ping(posts, pings, now, pace), unanswered=True)


def refund(charged: Posts, before: Posts) -> Posts:
    # Not those of `before`, which may name someone who has been erased since.
    return replace(before, pinged=charged.pinged if before.count else ())


def in_doubt(charged: Posts, now: float, pace: Pace) -> Posts:
    """Keeps the charge, and puts off the repeat in case the platform is only slow."""
    prompt = _repeat_is_ignored(charged, now + PROMPT_BACKOFF, pace)
    return replace(charged, unanswered=False, not_before=0.0 if prompt else now + WAIT_IN_DOUBT)


def _repeat_is_ignored(posts: Posts, at: float, pace: Pace) -> bool:
    return posts.left_at is not None and 0 <= at - posts.left_at < pace.repeats_ignored_for
