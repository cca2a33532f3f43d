"""Sending whispers, which skip the outbox."""

from bot.core.send_context import SendContext
from bot.framework.context import Whisper


class Whispers:
    def __init__(self, out: SendContext) -> None:
        self._out = out
        # By person, when they can next be written to.
        self._free_at: dict[str, float] = {}

    def start(self, whisper: Whisper) -> None:
        clock, tasks = self._out.clock, self._out.tasks
        now = clock.now()
        if whisper.direct and (at := self._take_turn(whisper.user, now)) > now:
            clock.call_at(at, lambda: tasks.start_unless_stopping(self._send(whisper)))
        else:
            tasks.start(self._send(whisper))

    def _take_turn(self, user: str, now: float) -> float:
        """Spaces out one person's direct messages, which a platform limits as a channel's."""
        self._free_at = {each: at for each, at in self._free_at.items() if at > now}
        at = self._free_at.get(user, now)
        self._free_at[user] = at + self._out.platform.pace.post
        return at

    async def _send(self, whisper: Whisper) -> None:
        place, user, message, otherwise, direct = whisper
        platform = self._out.platform
        worth_trying = direct or platform.whispers_arrive or not otherwise
        tell = platform.write_to if direct else platform.whisper
        told = worth_trying and await tell(self._out.server.id, place, user, message)
        if otherwise and not told:
            await self._out.transact(otherwise)
