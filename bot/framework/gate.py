"""The gate: who may do a thing, where, and under which switch."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any, TypeVar

from bot.chat.message import ChannelName
from bot.chat.request import ProfileNeeded
from bot.framework.context import Context, Reply
from bot.language import _
from bot.language.formats import listed
from games.refusal import NotAllowed, Refusal
from storage import members, people

Handler = TypeVar("Handler", bound=Callable[..., Reply])
# A command's options or a press's arguments, by name.
Given = Mapping[str, Any]


# By name, what each is called.
PARTS: dict[str, str] = {}


def part(name: str, label: str) -> str:
    """Declares a part of the bot that an admin can switch off. Its name is stored."""
    PARTS[name] = label
    return name


class Role(Enum):
    EVEN_THE_BARRED = auto()
    ANYONE = auto()
    # An official player or an admin.
    OFFICIAL = auto()
    # The same, unless the settings are for admins only.
    SETTER = auto()
    # No bar or list of channels holds one back from an admin's job, or a server could be stuck.
    ADMIN = auto()
    # The same, or else the club's treasurer.
    TREASURER = auto()


@dataclass(frozen=True)
class Gate:
    """Decorates a handler, so that its command and its buttons meet the same checks."""

    part: str | None
    role: Role = Role.ANYONE
    _keywords: KW_ONLY
    # It works with its part off, because what is under way can still end.
    finishes: bool = False
    # Who may use it outside the channels that the bot is kept to.
    anywhere: Role | None = None
    # Finds a further switch or role, where that depends on what is asked for.
    then: "Callable[[Context, Given], Gate | None] | None" = None
    # Whose official players count, if not those of the channel's club.
    club: int | None = None

    def __call__(self, run: Handler) -> Handler:
        vars(run)["gate"] = self
        return run

    def enter(self, ctx: Context, given: Given) -> None:
        """Raises a refusal that names the cause, unless the person may pass."""
        self._check(ctx, given)
        if (person := ctx.get_person(ctx.user)).gone:
            person.gone = False
            people.PEOPLE.save(ctx.db, person)

    def admits(self, ctx: Context, given: Given) -> bool:
        """Says whether the person could pass, for deciding what to show them."""
        try:
            self._check(ctx, given)
        except Refusal:
            return False
        except ProfileNeeded:
            ctx.learn_profile()
            return False
        return True

    def _check(self, ctx: Context, given: Given) -> None:
        if self._bars(ctx):
            raise NotAllowed(why_shut_out(ctx.get_person(ctx.user)))
        if not (
            self.role is Role.ADMIN
            or ctx.policy.allows(ctx.place.channel)
            or (self.role is Role.TREASURER and (not is_treasurer(ctx) or ctx.is_admin))
            or (self.anywhere and has_role(ctx, self.anywhere))
        ):
            where = listed(map(ChannelName, ctx.policy.channels))
            raise NotAllowed("On this server I only work in {channels}.", channels=where)
        self._check_switch_and_role(ctx)
        if self.then and (further := self.then(ctx, given)):
            further._check_switch_and_role(ctx)

    def is_shut(self, ctx: Context) -> bool:
        """Says whether a bar or its own switch would refuse the person, whatever they ask."""
        return self._bars(ctx) or self._is_off(ctx)

    def _bars(self, ctx: Context) -> bool:
        open_to_them = self.role in (Role.EVEN_THE_BARRED, Role.ADMIN, Role.TREASURER)
        return ctx.get_person(ctx.user).is_shut_out and not open_to_them

    def _is_off(self, ctx: Context) -> bool:
        return not (self.finishes or is_on(ctx, self.part))

    def _check_switch_and_role(self, ctx: Context) -> None:
        if self._is_off(ctx):
            raise NotAllowed(
                "That is switched off here. An admin can switch it on: `/tea settings {part} on`",
                part=self.part,
            )
        if has_role(ctx, self.role, self.club):
            return
        if self.role is Role.TREASURER:
            raise NotAllowed("Only a server admin or the treasurer can do that.")
        if _is_for_admins(ctx, self.role):
            raise NotAllowed("Only a server admin can do that.")
        raise NotAllowed(
            "Only an official player or a server admin can do that. "
            "`/tea players` shows who they are."
        )


def why_shut_out(person: people.Person) -> str:
    if person.barred:
        return _("An admin has barred you from teabot on this server.")
    return _("An admin has marked you as having left. They can undo that under Club, then Players.")


def gate_of(run: Callable[..., Reply]) -> Gate:
    if not isinstance(gate := vars(run).get("gate"), Gate):
        raise TypeError(f"{run.__name__} has no @Gate")
    return gate


def is_on(ctx: Context, part: str | None) -> bool:
    return part not in ctx.policy.off


def has_role(ctx: Context, role: Role, club: int | None = None) -> bool:
    if role in (Role.EVEN_THE_BARRED, Role.ANYONE):
        return True
    if role is Role.TREASURER:
        return is_treasurer(ctx) or ctx.is_admin
    if _is_for_admins(ctx, role):
        return ctx.is_admin
    player = ctx.asker_in(club or ctx.found_club().id)
    return player.standing == "official" or ctx.is_admin


def is_treasurer(ctx: Context) -> bool:
    return members.get(ctx.db, ctx.found_club().id, ctx.user).is_treasurer


def _is_for_admins(ctx: Context, role: Role) -> bool:
    return role is Role.ADMIN or (role is Role.SETTER and ctx.policy.admins_only)
