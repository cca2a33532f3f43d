"""`/tea forfeit`: penalties for underhand play."""

import re

from bot.chat.message import Message, Text
from bot.chat.request import Place
from bot.features.fund.duties import assign_duty
from bot.features.governance.actions import FORFEIT, OVERDUE, OVERDUE_BISCUITS
from bot.features.governance.views import players as views
from bot.features.rounds.actions import TEA
from bot.features.rounds.open_round import refresh_open_round
from bot.features.votes import voting
from bot.framework import options
from bot.framework.context import Context
from bot.framework.gate import Gate, Given, Role
from bot.framework.registry import command, press
from bot.language import _
from bot.reading.words import fold
from games.refusal import BadInput, NothingToDo
from games.tea_game import forfeits
from games.tea_game.forfeits import BISCUITS, EXEMPTION, PENALTIES, ROUND
from storage import duties, exemptions, people, rounds
from storage.clubs import Club
from storage.duties import Forfeit
from storage.votes import Vote

LONGEST = 200

# "round of applause" is one penalty, and in "for a week for peeking" the first "for" is its own.
_CARRIES_ON = re.compile(r"(?i)(?:of|and|with|on|to|in|from)\b")
_LASTING = re.compile(
    r"(?i)((?:an?|one|two|three|\d+|the rest of the|the next|the) (?:\w+ )?"
    r"(?:hour|day|week|fortnight|month|year|round)s?)(?: (?:for|because) (.+))?"
)
_SPELLINGS = {
    **dict.fromkeys((ROUND, "tea", "make the tea", "make a round", "make the next round"), ROUND),
    **dict.fromkeys((BISCUITS, "buy biscuits", "buy the biscuits", "biscuit"), BISCUITS),
    **dict.fromkeys((EXEMPTION, "lose exemption", "lose an exemption"), EXEMPTION),
}


@command(
    "forfeit",
    _("Propose a forfeit for underhand play. It needs a majority."),
    options.person("player", _("Name the accused.")),
    options.words(
        "penalty",
        _("The penalty is round, biscuits, exemption, or your own words."),
        LONGEST,
        takes="loose",
        required=True,
        suggest=lambda typed, given: [each for each in PENALTIES if fold(typed) in each],
    ),
    options.words(
        "reason", _("The reason comes after “for”."), LONGEST, after=("for", "because", "reason")
    ),
)
@Gate(TEA, Role.OFFICIAL)
def forfeit(ctx: Context, club: Club, *, player: str, penalty: str, reason: str = "") -> Message:
    penalty, reason = _told_apart(penalty, reason)
    penalty = _SPELLINGS.get(fold(penalty), penalty)
    if not reason and penalty in PENALTIES:
        raise BadInput(views.NEEDS_A_REASON)
    board = exemptions.whiteboard(ctx.db, club, None)
    forfeits.accuse(people.player(ctx.db, club.id, player), penalty, board)
    return _put(ctx, club, player, penalty, reason)


def _told_apart(penalty: str, reason: str) -> tuple[str, str]:
    first, *rest = penalty.split(" ", 1)
    if not reason and fold(first) in PENALTIES and not _CARRIES_ON.match(reason := "".join(rest)):
        return first, reason
    if rest == [reason]:
        return penalty, ""
    if lasting := _LASTING.fullmatch(reason):
        return f"{penalty} for {lasting[1]}", lasting[2] or ""
    return penalty, reason


def _officials_of_the_duty(ctx: Context, given: Given) -> Gate:
    duty = duties.get(ctx.db, given["duty_id"])
    return Gate(None, Role.OFFICIAL, club=duty.club if duty else None)


@press(OVERDUE)
@Gate(TEA, then=_officials_of_the_duty)
def for_overdue_biscuits(ctx: Context, duty_id: int) -> Message:
    duty = duties.get(ctx.db, duty_id)
    if duty is None or duty.bought_at is not None or duty.due_at > ctx.now:
        raise NothingToDo(views.NOT_OVERDUE)
    return _put(ctx, ctx.get_club(duty.club), duty.holder, ROUND, OVERDUE_BISCUITS)


def _put(ctx: Context, club: Club, accused: str, penalty: str, reason: str) -> Message:
    vote = voting.motion_by(ctx, club, FORFEIT, subject=accused, value=penalty, reason=reason)
    return voting.put(ctx, vote, forfeits.jury(voting.electorate(ctx, club), accused))


@voting.motion(FORFEIT, views.accusing)
def _impose(ctx: Context, club: Club, vote: Vote) -> Text:
    accused, due_at = vote.subject or "", None
    if vote.value == EXEMPTION:
        _take_exemption(ctx, club, accused)
    elif vote.value == BISCUITS:
        due_at = assign_duty(ctx, club, accused, None, Place(vote.channel, vote.thread)).due_at
    owed = vote.value == ROUND
    duties.FORFEITS.add(
        ctx.db, Forfeit(0, club.id, accused, vote.value, vote.reason, ctx.now, owed)
    )
    return views.sentenced(vote, due_at)


def _take_exemption(ctx: Context, club: Club, player: str) -> None:
    db = ctx.db
    forfeits.take_exemption(player, board := exemptions.whiteboard(db, club, None))
    exemptions.save_whiteboard(db, club.id, board)
    exemptions.VOIDS.add(db, exemptions.Void(club.id, ctx.day_in(club).isoformat(), player, None))
    # Annulling the latest round must not hand it back.
    if before := rounds.before_latest(db, club.id):
        before.exemptions = [each for each in before.exemptions if each.player != player]
        rounds.BEFORE.save(db, before)
    refresh_open_round(ctx, club)
