"""A post whose answer was lost may be on show all the same. A press on it is how we find out."""

from msgspec.structs import replace

from bot.chat.request import Copy, Place
from bot.core import picture_records
from bot.framework.context import Context
from storage import outbox, uploads


def found(ctx: Context, place: Place, copy: Copy) -> None:
    """A second copy is removed. The only one becomes the message, and is not posted again."""
    if outbox.at(ctx.db, place.thread or place.channel, copy.ref):
        return
    entry = outbox.marked(ctx.db, place.channel, copy.mark)
    if entry is None and not outbox.is_stray(ctx.db, place.channel, copy.mark):
        return
    ctx.posted = True
    if entry is None or entry.ref:
        outbox.take_down_copy(ctx.db, *place, copy.ref, ctx.now)
        return
    entry.ref, entry.thread, entry.pending = copy.ref, place.thread, True
    entry.posts = replace(entry.posts, unanswered=False, not_before=0.0, given_up=False)
    outbox.save(ctx.db, entry)
    # Only a first post has a picture.
    if entry.posts.count == 1 and (upload := uploads.sent_with(ctx.db, entry.id)):
        picture_records.settle(ctx, entry, upload.digest, upload.ref)
