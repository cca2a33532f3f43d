"""What a command has to work with during its one transaction."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from math import inf
from pathlib import Path
from random import Random
from secrets import token_hex
from typing import NamedTuple, TypeVar

from bot.chat.message import Mention, Message, encode, say, with_spans
from bot.chat.request import Place, ProfileNeeded, Request
from bot.framework.asking import Answers, MustAsk
from bot.language import _
from bot.language.translating import translated
from bot.reading.languages import read_in
from games.queens_party.deck import Deck
from games.refusal import NotAllowed, Refusal
from games.tea_game.players import Player
from games.tea_game.week import day_of
from storage import arrivals, clubs, outbox, people, timers
from storage.arrivals import Arrival
from storage.clubs import Club, Policy
from storage.connection import Db
from storage.errors import diagnose
from storage.folder import Server
from storage.irreversible import Deed
from storage.people import Person

log = logging.getLogger("teabot")
T = TypeVar("T")

MOST_UNPOSTED = 30
# Both platforms limit how fast a bot may write to people.
DIRECT_A_MINUTE = 20
_NOTICES = say(
    _("📌 *Club notices* are in this thread: the kitty's entries, and changes to the club."),
    title=_("Club notices"),
)


class ProcessSettings(NamedTuple):
    """The settings that hold for the whole process."""

    zone: str
    # None for the one that ships with the party.
    deck: Deck | None
    rng: Random
    started_at: float
    privacy_url: str = ""


class Whisper(NamedTuple):
    place: Place
    user: str
    message: Message
    # What to do if the platform has no sure way to tell them privately just now.
    otherwise: "Callable[[Context], None] | None" = None
    # It goes as a direct message, since its reader may be nowhere near the channel.
    direct: bool = False


class RichRefusal(Refusal):
    """A refusal that needs more than plain text: a mention, a link or a button."""

    def __init__(self, message: Message) -> None:
        super().__init__()
        self.message = message


@dataclass
class Context:
    db: Db
    now: float
    host: ProcessSettings
    # None for a timer.
    asked: Request | None = None

    answers: Answers = field(default_factory=Answers)
    # For the core to act on once the transaction has committed.
    wake_at: float = inf
    posted: bool = False
    edited: bool = False
    whispers: list[Whisper] = field(default_factory=list)
    founded: int | None = None
    erased: bool = False
    # These go on disk just before the commit.
    irreversible: list[Deed] = field(default_factory=list)
    pictures_owed: list[outbox.OutboxEntry] = field(default_factory=list)

    # So that a transaction reads each once, and has one copy of it.
    loaded_clubs: dict[int, Club] = field(default_factory=dict)
    _people: dict[str, Person] = field(default_factory=dict)
    _club_ids: dict[str, int] = field(default_factory=dict)
    _policy: Policy | None = None
    _arrival: Arrival | None = None

    @property
    def request(self) -> Request:
        assert self.asked is not None
        return self.asked

    @property
    def user(self) -> str:
        return self.request.user

    @property
    def place(self) -> Place:
        return self.request.place

    @property
    def rng(self) -> Random:
        return self.host.rng

    @property
    def is_admin(self) -> bool:
        if self.request.admin is None:
            raise ProfileNeeded
        return self.request.admin

    def learn_profile(self) -> None:
        """Has the adapter find the person's role, zone and locale, if the platform will say."""
        if self.request.admin is None and not self.request.no_profile:
            raise ProfileNeeded

    def arrive(self) -> bool:
        """Reads at once what every request needs. Returns False for a repeated delivery."""
        asked = self.request
        self._arrival = found = arrivals.read(
            self.db, asked.user, asked.place.channel, asked.delivery, asked.stamp
        )
        self._policy, self._people[asked.user] = found.policy, found.person
        if found.club:
            self._keep(found.club, asked.place.channel)
        return not found.repeated

    def forget_what_was_read(self) -> None:
        """Follows a change that went round the copies, such as a merge or a rollback."""
        self.loaded_clubs, self._people, self._club_ids = {}, {}, {}
        self._policy = self._arrival = None

    @property
    def policy(self) -> Policy:
        if self._policy is None:
            self._policy = clubs.policy(self.db)
        return self._policy

    def set_policy(self, policy: Policy) -> None:
        clubs.save_policy(self.db, policy)
        self._policy = policy

    def get_person(self, id: str) -> Person:
        if id not in self._people:
            self._people[id] = people.person(self.db, id)
        return self._people[id]

    def asker_in(self, club: int) -> Player:
        """Returns the asker's standing, for a check that is made before anything changes it."""
        if (found := self._arrival) and found.club and found.club.id == club:
            return found.player
        return people.player(self.db, club, self.user)

    def get_club(self, id: int) -> Club:
        if id not in self.loaded_clubs:
            self.loaded_clubs[id] = clubs.get(self.db, id)
        return self.loaded_clubs[id]

    def club_of(self, channel: str) -> Club | None:
        if channel in self._club_ids:
            return self.get_club(self._club_ids[channel])
        club = clubs.of_channel(self.db, channel)
        return club and self._keep(club, channel)

    def found_club(self) -> Club:
        """Returns the channel's club. If the server has none yet, this founds it."""
        if (club := self.club_of(self.place.channel)) is None:
            club = clubs.CLUBS.add(self.db, Club(0, None, self.now, self.host.zone))
            self.founded = self._keep(club, self.place.channel).id
        return club

    def _keep(self, club: Club, channel: str) -> Club:
        self._club_ids[channel] = club.id
        return self.loaded_clubs.setdefault(club.id, club)

    def is_from_the_future(self, instant: float) -> bool:
        """Says whether something was recorded by a clock that was ahead."""
        return instant > self.now + timers.CLOCK_SLACK

    def day_in(self, club: Club) -> date:
        return day_of(self.now, club.tz)

    def language_in(self, channel: str, reader: str = "") -> str | None:
        """Returns the reader's own language, if they have chosen one, or else the channel's."""
        if reader and (own := self.get_person(reader).language):
            return own
        return club.language if (club := self.club_of(channel)) else None

    def in_language(self, message: Message, channel: str, reader: str = "") -> Message:
        return translated(message, self.language_in(channel, reader))

    def read(self, club: Club, reader: Callable[[str], T], text: str) -> T:
        """Reads days and dates that are typed in the club's language, or in the person's own."""
        return read_in((self.get_person(self.user).language, club.language), reader, text)

    def show(
        self,
        key: str,
        message: Message,
        place: Place,
        *,
        under: str | None = None,
        live: bool = False,
        brisk: bool = False,
        urgent: bool = False,
        expires_at: float | None = None,
    ) -> None:
        """Makes the shared message called `key` read like this, posting it if it is new."""
        asker = self.asked.user if self.asked else None
        body = encode(self.in_language(message, place.channel))
        entry = outbox.OutboxEntry(0, key, *place, under, body, self.now, asker, live, brisk)
        entry.urgent, entry.expires_at = urgent, expires_at
        self.edited = True
        self.posted |= outbox.put(self.db, entry)

    def touch(self, key: str) -> None:
        """Marks a live message for its `@redraw`, so that many taps cost one drawing."""
        self.edited = True
        outbox.touch(self.db, key, self.now)

    def must_be_able_to_post(self) -> None:
        if self.request.cannot_post:
            raise NotAllowed(self.request.cannot_post)
        # A channel takes about one post a second, and a person can ask for ten.
        if not self.posted and outbox.unposted_for(self.db, self.user) >= MOST_UNPOSTED:
            raise NotAllowed(
                "Steady on: {n} of your messages are still waiting to be posted. "
                "Give them a moment and try again.",
                n=MOST_UNPOSTED,
            )

    def announce(self, message: Message, place: Place | None = None, about: str = "") -> None:
        """Posts lesser news, which never changes, in a thread of the asker's channel or `place`."""
        if place is None:
            self.must_be_able_to_post()
        self.show_aside(f"said:{token_hex(8)}", message, place or self.place, about)

    def show_aside(self, key: str, message: Message, place: Place, about: str = "") -> None:
        """Shows a message in the thread of the one that it is `about`, or else of the notices."""
        message = self.sparing_the_away(message, place)
        self.show(key, message, place, under=self.thread_in(place, about))

    def thread_in(self, place: Place, about: str = "") -> str | None:
        """Returns the key of a message to post under, unless the place is a thread or has none."""
        asked = self.asked if self.asked and self.place.channel == place.channel else None
        if place.thread or (asked and (asked.cannot_thread or not asked.has_threads)):
            return None
        if (parent := outbox.find(self.db, about)) and (parent.under or not parent.thread):
            return about
        # The outbox forgets it after a fortnight, and then the next notice starts a new one.
        key, body = f"notices:0:{place.channel}", encode(self.in_language(_NOTICES, place.channel))
        outbox.put(self.db, outbox.OutboxEntry(0, key, *place, None, body, self.now))
        return key

    def sparing_the_away(self, message: Message, place: Place) -> Message:
        """Names, and does not ping, whoever is away or has left."""
        if not (pinged := message.pings()) or not (club := self.club_of(place.channel)):
            return message
        present = {
            each.id for each in people.present(self.db, pinged, self.day_in(club).isoformat())
        }
        return with_spans(
            translated(message, club.language),
            lambda span: (
                Mention(span.person)
                if type(span) is Mention and span.person not in present
                else span
            ),
        )

    def amend(self, key: str, message: Message) -> None:
        self.edited = True
        body = encode(self.in_language(message, outbox.channel_of(self.db, key)))
        outbox.amend(self.db, key, body, self.now)

    def repost(self, key: str, *, tidy_by: float | None = None) -> None:
        """Posts a message afresh. If the old one cannot be deleted by `tidy_by`, it stays."""
        self.posted = True
        outbox.renew(self.db, key, self.now, tidy_by=tidy_by)

    def remove(self, key: str, *, tidy_by: float | None = None) -> None:
        self.posted = True
        outbox.remove(self.db, key, self.now, tidy_by=tidy_by)

    def whisper(
        self,
        place: Place,
        user: str,
        message: Message,
        otherwise: "Callable[[Context], None] | None" = None,
        *,
        direct: bool = False,
    ) -> None:
        message = self.in_language(message, place.channel, user)
        self.whispers.append(Whisper(place, user, message, otherwise, direct))

    def set_timer(self, kind: str, subject: int, due: float) -> None:
        timers.put(self.db, timers.Timer(kind, subject, due))
        self.wake_at = min(self.wake_at, due)

    def cancel_timer(self, kind: str, subject: int) -> None:
        timers.cancel(self.db, kind, subject)


@contextmanager
def contained(ctx: Context, failure: str, server: Server, key: str) -> Iterator[None]:
    """Logs and undoes a bug inside it, so that the bug cannot block the work behind it."""
    ctx.db.execute("SAVEPOINT part")
    whispered, done = len(ctx.whispers), len(ctx.irreversible)
    try:
        yield
    except MustAsk:
        raise
    except Exception as error:
        if isinstance(error, sqlite3.Error) and diagnose(Path(), error) is not error:
            raise
        log.exception(failure, extra={"server": str(server), "key": key})
        ctx.db.execute("ROLLBACK TO part")
        ctx.forget_what_was_read()
        del ctx.whispers[whispered:], ctx.irreversible[done:]


class LongRead(NamedTuple):
    """A reply that needs a long read. `read` runs off the server's turn, and returns what to do."""

    read: Callable[[Db], "Work"]

    def then(self, wrap: "Callable[[Work], Work]") -> "LongRead":
        return LongRead(lambda db: wrap(self.read(db)))


Reply = Message | LongRead | None
Work = Callable[[Context], Reply]
