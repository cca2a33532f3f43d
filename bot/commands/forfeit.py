"""`/tea forfeit`: penalties for underhand play."""

from bot.chat.message import Message, Text, When
from bot.chat.wording import who
from bot.commands import voting
from bot.commands.duties import assign_duty
from bot.commands.open_round import refresh_open_round
from bot.framework import options
from bot.framework.context import Context
from bot.framework.dispatch import must_be_official
from bot.framework.registry import command, press
from bot.reading.words import fold
from games.refusal import BadInput, NothingToDo
from storage import duties, exemptions, people, rounds
from storage.duties import Forfeit
from storage.votes import Vote

LONGEST = 200
_PENALTIES = {
    "round": "make the next round they join",
    "biscuits": "buy biscuits",
    "exemption": "lose their exemption",
}
_ALSO = {
    **dict.fromkeys(("tea", "make the tea", "make a round", "make the next round"), "round"),
    **dict.fromkeys(("buy biscuits", "buy the biscuits", "biscuit"), "biscuits"),
    **dict.fromkeys(("lose exemption", "lose an exemption"), "exemption"),
}


@command(
    "forfeit",
    "Propose a forfeit for underhand play. It needs a majority.",
    options.person("player", "Name the accused."),
    options.words(
        "penalty",
        "The penalty is round, biscuits, exemption, or your own words.",
        LONGEST,
        takes="loose",
        required=True,
        suggest=lambda typed, _: [each for each in _PENALTIES if fold(typed) in each],
    ),
    options.words(
        "reason", "The reason comes after “for”.", LONGEST, after=("for", "because", "reason")
    ),
    permission="official",
)
def forfeit(ctx: Context, *, player: str, penalty: str, reason: str = "") -> Message:
    first, _, rest = penalty.partition(" ")
    if not reason and fold(first) in _PENALTIES:
        penalty, reason = first, rest
    if not reason:
        raise BadInput(
            "A forfeit needs a reason: `/tea forfeit @bo biscuits for peeking at the fan`"
        )
    if people.player(ctx.db, ctx.club.id, player).last_played_at is None:
        raise BadInput("They haven't played here, so they can't have played foul.")
    penalty = fold(penalty) if fold(penalty) in _PENALTIES else _ALSO.get(fold(penalty), penalty)
    if (
        penalty == "exemption"
        and player not in exemptions.whiteboard(ctx.db, ctx.club, None).exemptions
    ):
        raise NothingToDo("They hold no dealer's exemption to lose.")
    return _put(ctx, player, penalty, reason)


@press("overdue")
def for_overdue_biscuits(ctx: Context, duty_id: int) -> Message:
    duty = duties.get(ctx.db, duty_id)
    if duty is None or duty.bought_at is not None or duty.due_at > ctx.now:
        raise NothingToDo("Those biscuits aren't overdue.")
    ctx.enter(duty.club)
    must_be_official(ctx, "propose a forfeit")
    return _put(ctx, duty.holder, "round", "overdue biscuits")


def _put(ctx: Context, accused: str, penalty: str, reason: str) -> Message:
    vote = voting.motion_by(ctx, "forfeit", subject=accused, value=penalty, reason=reason)
    return voting.put(ctx, vote, [voter for voter in voting.electorate(ctx) if voter != accused])


def _sentence(vote: Vote) -> str:
    return _PENALTIES.get(vote.value) or f"“{vote.value}”"


def _describe(ctx: Context, vote: Vote) -> Text:
    accused = who(vote.subject or "", ping=True)
    return "give ", accused, f" a forfeit for “{vote.reason}”: {_sentence(vote)}"


def _impose(ctx: Context, vote: Vote) -> Text:
    accused, db = vote.subject or "", ctx.db
    by: Text = None
    if vote.value == "exemption":
        _take_exemption(ctx, accused)
    elif vote.value == "biscuits":
        by = ", by ", When(assign_duty(ctx, accused, None, vote.channel).due_at)
    owed = vote.value == "round"
    duties.FORFEITS.add(db, Forfeit(0, vote.club, accused, vote.value, vote.reason, ctx.now, owed))
    return "⚖️ A forfeit for ", who(accused, ping=True), f": {_sentence(vote)}", by, "."


def _take_exemption(ctx: Context, player: str) -> None:
    db, club = ctx.db, ctx.club
    board = exemptions.whiteboard(db, club, None)
    if board.exemptions.pop(player, None) is None:
        raise NothingToDo("They no longer hold an exemption.")
    exemptions.save_whiteboard(db, club.id, board)
    exemptions.VOIDS.add(db, exemptions.Void(club.id, ctx.today.isoformat(), player, None))
    # Annulling the latest round must not hand it back.
    if before := rounds.before_latest(db, club.id):
        before.exemptions = [each for each in before.exemptions if each.player != player]
        rounds.BEFORE.save(db, before)
    refresh_open_round(ctx)


voting.MOTIONS["forfeit"] = voting.Motion("forfeit", _describe, _impose)
