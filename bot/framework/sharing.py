"""Posting in the channel what someone asks to share, and never the same thing twice."""

from hashlib import blake2b

from bot.chat.message import Message, say
from bot.framework.context import Context
from bot.language import _
from bot.language.wording import link
from storage import outbox


def share(ctx: Context, message: Message, gist: object) -> Message:
    """Returns the reply. Two messages are the same thing if their gists print the same."""
    ctx.must_be_able_to_post()
    what = repr((ctx.place, ctx.language_in(ctx.place.channel), gist))
    key = f"shared:{blake2b(what.encode(), digest_size=8).hexdigest()}"
    if (earlier := outbox.find(ctx.db, key)) and not earlier.posts.given_up:
        return say(link(earlier, _("That is in the channel already.")))
    ctx.remove(key)
    ctx.show(key, message, ctx.place)
    return say(_("It's in the channel."), quiet=True)
