"""Today at a glance: `/tea exemptions`, and Slack's App Home."""

from bot.chat.message import Bold, Button, Message, Text, When, say
from bot.chat.wording import cmd, in_lines, paged, pages, who
from bot.commands import book
from bot.commands.duties import buttons, describe
from bot.commands.fund import describe_debt
from bot.commands.me import standing
from bot.commands.result import EXCUSES
from bot.framework.context import Context
from bot.framework.registry import command, press
from bot.reading.calendar import spell_date
from games.tea_game.whiteboard import Claim, Whiteboard
from storage import clubs, duties, exemptions, ledger, rounds
from storage.duties import Duty

_MOST_DEBTS = 10


@command(
    "exemptions",
    "Today at a glance: dealers, Jokers and biscuit duties.",
    aliases=("today", "", "exemption", "status"),
)
@press("today")
def show(ctx: Context, page: int = 1) -> Message:
    owed = duties.outstanding(ctx.db, ctx.club.id)
    controls = [Button("Share", "share"), *buttons(ctx, owed, ctx.user)]
    if ctx.club.first_round_at is None:
        controls.append(Button("How it works", "rules"))
    return paged(_heading(ctx), _glance(ctx, owed), page, "today", controls)


@press("share")
def share(ctx: Context) -> Message:
    first, *more = pages(_glance(ctx, duties.outstanding(ctx.db, ctx.club.id)))
    rest = ("There's more: ", cmd("exemptions")) if more else None
    ctx.announce(say((_heading(ctx), ", shared by ", who(ctx.user)), *first, rest))
    return say("Shared.")


def home(ctx: Context, user: str) -> Message:
    if (club := clubs.last_played_in(ctx.db, user)) is None:
        return say(
            Bold("Welcome to teabot"), ("Type ", cmd("draw"), " in a channel to raise a round.")
        )
    ctx.enter(club.id)
    debts = [each for each in ledger.debts(ctx.db, club.id) if user in (each.debtor, each.creditor)]
    return say(
        Bold("You"),
        *standing(ctx, user),
        "",
        _heading(ctx),
        *_glance(ctx, duties.outstanding(ctx.db, club.id)),
        "",
        Bold(book.balance(ctx)),
        *(describe_debt(ctx, debt) for debt in debts[:_MOST_DEBTS]),
    )


def _heading(ctx: Context) -> Text:
    return Bold(f"Exemptions for {spell_date(ctx.today)}"), f" ({ctx.club.zone})"


def _dealer(board: Whiteboard, player: str) -> Text:
    held, claim = board.exemptions[player], board.claim(player)
    if claim is Claim.LATE:
        state = "not signed in time: void if the open round is played"
    elif claim is Claim.MAY_SIGN:
        state = "not signed yet"
    else:
        state = (
            "signed"
            if held.signed
            else f"need not sign, {EXCUSES[held.excuse or 'whiteboard off']}"
        )
    return who(player), f" ({state})"


def _glance(ctx: Context, owed: list[Duty]) -> list[Text]:
    db, club, day = ctx.db, ctx.club, ctx.today.isoformat()
    round = rounds.open_in(db, club.id)
    board, jokers = exemptions.whiteboard(db, club, round), exemptions.joker_day(db, club.id, day)
    voided = [
        (
            who(void.player),
            " (didn't sign the whiteboard in time)" if void.round else " (a forfeit)",
        )
        for void in exemptions.voided_on(db, club.id, day)
    ]
    voided += [
        (who(player), " (drew another Joker)")
        for player, drawn in jokers.drawn.items()
        if drawn > 1
    ]
    safe = [who(player) for player in jokers.drawn if jokers.protects(player)]
    owing = [who(each.player) for each in duties.rounds_owed(db, club.id)]
    biscuits: list[Text] = [("Biscuits: ", describe(ctx, duty)) for duty in owed]
    return [
        *(
            in_lines("Dealers: ", [_dealer(board, player) for player in board.exemptions])
            or ["Dealers: none"]
        ),
        *(in_lines("Jokers, safe all day: ", safe) or ["Jokers: none today"]),
        *in_lines("Voided today: ", voided),
        *in_lines("Owing a round as a forfeit: ", owing),
        *(biscuits or ["Biscuits: none owed"]),
        ("A round is open, and closes ", When(round.closes_at, "soon"), ".")
        if round
        else (cmd("draw"), " raises a round."),
    ]
