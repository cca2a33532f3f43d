"""Drawing an outbox entry's picture with everyone's names, and uploading it."""

from collections.abc import Callable

from bot.chat.message import Mention, Message, Picture
from bot.chat.platform import Files, SendFailure
from bot.core import naming
from bot.core.name_lookup import NameLookup
from bot.core.picture_records import digest_of, picture_in
from bot.core.send_context import SendContext
from bot.framework.context import Context
from bot.pictures.drawing import draw
from storage import outbox, uploads
from storage.outbox import OutboxEntry
from storage.uploads import Upload


class PictureMaking:
    def __init__(self, out: SendContext, names: NameLookup) -> None:
        self._out, self._names = out, names

    async def draw(self, entry: OutboxEntry, picture: Picture) -> tuple[Picture, bytes]:
        """Also returns the picture with its names filled in."""
        everyone = _naming_everyone(picture)
        if self._out.platform.pace.lookups is None:
            named = naming.with_names(everyone, {each: each for each in naming.mentioned(everyone)})
        else:
            named = (await self._names.fill_in(entry, everyone, hurried=True))[0]
        return (picture := named.picture or picture), await draw(picture)

    async def stage(
        self,
        files: Files,
        entry: OutboxEntry,
        picture: Picture,
        png: bytes,
        claim: Callable[[Context, OutboxEntry, Upload], bool],
    ) -> str:
        """The file is written down before it exists, if `claim` finds that it is still wanted."""
        ref = await files.stage(self._out.server.id, png)
        people = tuple(naming.mentioned(_naming_everyone(picture)))
        upload = Upload(ref, entry.id, digest_of(picture), people)

        def note(ctx: Context) -> bool:
            now = outbox.numbered(ctx.db, entry.id)
            wanted = bool(
                now and digest_of(picture_in(now)) == upload.digest and claim(ctx, now, upload)
            )
            if wanted:
                uploads.UPLOADS.save(ctx.db, upload)
            return wanted

        if not await self._out.transact(note):
            raise SendFailure("the picture is no longer wanted")
        return ref

    async def delete_if_discarded(self, ref: str) -> None:
        """A deletion that came while the file was being completed may have found nothing."""

        def check(ctx: Context) -> None:
            if uploads.find(ctx.db, ref) is None:
                outbox.delete_file(ctx.db, ref, ctx.now)
                ctx.posted = True

        await self._out.transact(check)


def _naming_everyone(picture: Picture) -> Message:
    unpinged = tuple(Mention(each.person) for each in picture.spans() if isinstance(each, Mention))
    return Message((unpinged,), picture=picture)
