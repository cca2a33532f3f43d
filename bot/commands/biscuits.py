"""`/tea biscuits`: listing duties, buying, and handing one on."""

from bot.chat.message import Bold, Message, Text, When, say
from bot.chat.wording import cmd, is_person, names, paged, who
from bot.commands import book, result, voting
from bot.commands.duties import buttons, describe, take_down_reminders
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command, press
from games.refusal import BadInput, NotAllowed, NothingToDo
from games.tea_game import fund
from games.tea_game.play import BISCUIT_TIME
from storage import duties, ledger, people, rounds
from storage.duties import Duty
from storage.votes import Vote


@command("biscuits list", "Who owes biscuits, and by when.", aliases=("biscuits", "biscuit"))
@press("biscuits")
def list_duties(ctx: Context, page: int = 1) -> Message:
    if not (owed := duties.outstanding(ctx.db, ctx.club.id)):
        return say("🍪 Nobody owes biscuits. The Queen of Hearts will see to that.")
    lines: list[Text] = [("• ", describe(ctx, duty)) for duty in owed]
    lines.append(("To settle yours: ", cmd("biscuits bought 3.20"), ". The amount is optional."))
    return paged(
        ("🍪 ", Bold("Biscuit duties")), lines, page, "biscuits", buttons(ctx, owed, ctx.user)
    )


@command(
    "biscuits bought",
    "Settle your oldest biscuit duty.",
    options.words("amount", "The amount is what they cost, like 3.20.", takes="loose"),
    options.choice(
        "source",
        "The source is the fund (any shortfall is collected), or collect from the round's players.",
        ("fund", "collect"),
        {"collecting": "collect", "collected": "collect", "players": "collect"},
    ),
    aliases=("bought", "biscuits buy"),
)
def bought(ctx: Context, *, amount: str | None = None, source: str = "fund") -> Message:
    cost = book.read(ctx, amount) if amount else None
    mine = _mine(ctx, duties.outstanding(ctx.db, ctx.club.id))
    if cost and not mine:
        # They pressed "Bought them" first, and have found the receipt since.
        lately = _mine(ctx, duties.bought_since(ctx.db, ctx.club.id, ctx.now - BISCUIT_TIME))
        mine = [each for each in reversed(lately) if each.amount is None]
    if not mine:
        raise NothingToDo("You have no biscuit duty to settle. `/tea biscuits` lists who has.")
    if cost is None:
        return _bought_without_a_receipt(ctx, mine[0])
    vote = voting.motion_by(ctx, "purchase", target=mine[0].id, amount=cost, value=source)
    return book.enter_or_ask(ctx, vote)


@press("bought")
def bought_this(ctx: Context, duty_id: int) -> Message:
    duty = duties.get(ctx.db, duty_id)
    return _bought_one_of(ctx, [duty] if duty else [])


@press("bought-for")
def bought_for_round(ctx: Context, round_id: int) -> Message:
    return _bought_one_of(ctx, duties.from_round(ctx.db, round_id))


@command(
    "biscuits hand",
    "Ask a colleague to take over your oldest biscuit duty.",
    options.person("to", "Name who is to take it on."),
    aliases=("biscuits give", "biscuits pass"),
)
def hand(ctx: Context, *, to: str) -> Message:
    if not (mine := _mine(ctx, duties.outstanding(ctx.db, ctx.club.id))):
        raise NothingToDo("You have no biscuit duty to hand on.")
    if to == ctx.user:
        raise BadInput("It's yours already. Name a colleague.")
    return voting.put(ctx, voting.motion_by(ctx, "handover", subject=to, target=mine[0].id), [to])


def _mine(ctx: Context, among: list[Duty]) -> list[Duty]:
    return [duty for duty in among if duty.holder == ctx.user]


def _bought_one_of(ctx: Context, among: list[Duty]) -> Message:
    if not (owed := [duty for duty in among if duty.bought_at is None]):
        raise NothingToDo("Those biscuits are no longer owed.")
    if not (mine := _mine(ctx, owed)):
        raise NotAllowed("That button is for whoever owes the biscuits.")
    ctx.enter(mine[0].club)
    return _bought_without_a_receipt(ctx, mine[0])


def _bought_without_a_receipt(ctx: Context, duty: Duty) -> Message:
    _settle(ctx, duty, None)
    ctx.announce(say(("🍪 ", who(duty.holder), " has bought the biscuits.")))
    return say(("Thank you. To be paid back, give the cost: ", cmd("biscuits bought 3.20")))


def _settle(ctx: Context, duty: Duty, cost: int | None) -> None:
    duty.bought_at, duty.amount = ctx.now, cost
    duties.DUTIES.save(ctx.db, duty)
    take_down_reminders(ctx, duty)
    result.refresh(ctx, rounds.get(ctx.db, duty.round or 0))


def _enter_purchase(ctx: Context, vote: Vote) -> Text:
    duty, cost, buyer = duties.get(ctx.db, vote.target or 0), vote.amount or 0, vote.proposer
    if duty is None or duty.holder != buyer or duty.amount is not None:
        raise NothingToDo("That duty has been settled or has changed hands.")
    # Biscuits that are a forfeit have no round to share them, and no claim on the fund.
    round = rounds.get(ctx.db, duty.round or 0)
    ids = [each.player for each in rounds.fan(ctx.db, round).entrants] if round else []
    sharers = people.players(ctx.db, duty.club, [id for id in ids if is_person(id)] or [buyer])
    in_fund = ledger.in_fund(ctx.db, duty.club) if round and vote.value == "fund" else 0
    postings = fund.buy(buyer, cost, in_fund, sharers)
    people.PLAYERS.save_all(ctx.db, sharers, duty.club)
    _settle(ctx, duty, cost)

    owing: dict[int, list[str]] = {}
    for posting in postings:
        if posting.account == "owes":
            owing.setdefault(-posting.amount, []).append(posting.player)
    details: list[Text] = (
        [f" {book.money(ctx, min(cost, in_fund))} comes from the fund."] if in_fund else []
    )
    if round is None:
        details.append(" They were a forfeit, so nobody else pays.")
    for share, debtors in owing.items():
        details.append(
            (" To pay ", who(buyer), f" {book.money(ctx, share)}: ", names(debtors), ".")
        )
    return book.enter(ctx, buyer, "bought", cost, postings, details, duty=duty.id)


def _hand_over(ctx: Context, vote: Vote) -> Text:
    duty = duties.get(ctx.db, vote.target or 0)
    if (
        duty is None
        or duty.bought_at is not None
        or duty.holder != vote.proposer
        or not vote.subject
    ):
        raise NothingToDo("That duty has been settled or has changed hands.")
    duty.holder = vote.subject
    duties.DUTIES.save(ctx.db, duty)
    take_down_reminders(ctx, duty)
    result.refresh(ctx, rounds.get(ctx.db, duty.round or 0))
    return "🍪 ", who(duty.holder), " takes on the biscuits, due ", When(duty.due_at), "."


voting.MOTIONS["purchase"] = voting.Motion(
    "anyone",
    lambda ctx, vote: (
        f"enter biscuits at {book.money(ctx, vote.amount or 0)}, which is over the limit"
    ),
    _enter_purchase,
)
voting.MOTIONS["handover"] = voting.Motion(
    "everyone",
    lambda ctx, vote: ("hand their biscuit duty to ", who(vote.subject or "", ping=True)),
    _hand_over,
)
