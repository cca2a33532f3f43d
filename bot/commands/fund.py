"""`/tea fund`: the balance, paying in, settling debts and undoing mistakes."""

from bot.chat.message import Bold, Button, Message, Text, When, say
from bot.chat.wording import cmd, is_person, paged, pages, who
from bot.commands import book, result, voting
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command, press
from games.refusal import Ambiguous, NotAllowed, NothingToDo
from games.tea_game import fund
from storage import duties, ledger, rounds
from storage.ledger import Debt
from storage.votes import Vote

_RECENT = 8


@command(
    "fund show",
    "The biscuit fund: its balance, who owes whom, and recent entries.",
    aliases=("fund",),
)
@press("fund")
def show(ctx: Context, page: int = 1) -> Message:
    debts, entries = ledger.debts(ctx.db, ctx.club.id), ledger.recent(ctx.db, ctx.club.id, _RECENT)
    debts.sort(key=lambda debt: ctx.user not in (debt.debtor, debt.creditor))
    owed = _owed_to_user(ctx)
    lines: list[Text] = [("• ", describe_debt(ctx, debt)) for debt in debts] or [
        "Nobody owes anybody."
    ]
    if owed:
        lines.append(("When someone has paid you: ", cmd("fund settle @name")))
    if entries:
        lines += [
            Bold("Recent entries"),
            *(("• ", book.describe(ctx, e), " ", When(e.made_at)) for e in entries),
        ]
    lines.append(
        ("Pay in with ", cmd("fund pay 5"), ". Undo a mistake with ", cmd("fund undo"), ".")
    )
    heading = ("🍪 ", Bold(f"{book.balance(ctx)}."))
    newest = entries[0].id if entries else 0
    all_paid = Button("They've all paid me", f"all-paid:{newest}") if owed else None
    return paged(heading, lines, page, "fund", [all_paid])


def describe_debt(ctx: Context, debt: Debt) -> Text:
    return who(debt.debtor), " owes ", who(debt.creditor), f" {book.money(ctx, debt.amount)}"


@command(
    "fund pay",
    "Note that you have put money in the tin.",
    options.words("amount", "The amount is like 5, 3,50 or £3.50.", takes="loose", required=True),
    aliases=("pay",),
)
def pay(ctx: Context, *, amount: str) -> Message:
    paid = book.read(ctx, amount.removeprefix("in "))
    return book.enter_or_ask(ctx, voting.motion_by(ctx, "payment", amount=paid))


@command(
    "fund settle",
    "Mark what someone owed you as paid.",
    options.person("player", "Name who has paid you.", required=False),
    aliases=("settle", "fund settled"),
)
def settle(ctx: Context, *, player: str | None = None) -> Message:
    owed = _owed_to_user(ctx)
    if player is None and len(owed) > 1:
        # Nobody can mention a player whose data is erased.
        owed = [debt for debt in owed if not is_person(debt.debtor)]
        if not owed:
            raise Ambiguous(
                "More than one person owes you. Say who has paid: `/tea fund settle @name`"
            )
    if not (owed := [debt for debt in owed if player in (None, debt.debtor)]):
        raise NothingToDo("No such debt is owed to you. Only whoever is owed can mark it settled.")
    return _settle(ctx, owed)


@press("all-paid")
def all_paid(ctx: Context, newest_entry: int) -> Message:
    if [entry.id for entry in ledger.recent(ctx.db, ctx.club.id, 1)] != [newest_entry]:
        raise NothingToDo("The book has changed since that list. Have another look: `/tea fund`")
    if not (owed := _owed_to_user(ctx)):
        raise NothingToDo("Nobody owes you anything.")
    return _settle(ctx, owed)


@command(
    "fund undo",
    "Reverse a mistaken entry: your own, or anyone's if you are an admin.",
    options.number("entry", "The entry is its number; by default, your latest.", 1, 10**9),
    aliases=("fund reverse",),
)
def undo(ctx: Context, *, entry: int | None = None) -> Message:
    db, club = ctx.db, ctx.club.id
    if entry is None:
        mine = (each for each in ledger.recent(db, club, 50) if each.author == ctx.user)
        entry = next((each.id for each in mine), 0)
    wrong = ledger.get(db, entry)
    if wrong is None or wrong.club != club:
        raise NothingToDo("There's no such entry to undo. `/tea fund` lists the recent ones.")
    if wrong.author != ctx.user and not ctx.is_admin:
        raise NotAllowed("Only an entry's author or a server admin can undo it.")
    if wrong.kind == "reversed":
        raise NothingToDo(f"Entry {wrong.id} is itself an undoing. Make the entry afresh instead.")
    if ledger.reversal_of(db, wrong.id):
        raise NothingToDo(f"Entry {wrong.id} has been undone already.")
    if wrong.currency != ctx.club.currency:
        raise NotAllowed(f"Entry {wrong.id} is in {wrong.currency}, which the fund no longer uses.")
    postings = fund.reverse(ledger.postings(db, wrong.id), ledger.balances(db, club))
    if any(each.owed_to and not is_person(each.owed_to) and each.amount < 0 for each in postings):
        raise NotAllowed("That would leave money owed to someone who is no longer here.")
    reopened = None
    if (duty := duties.get(db, wrong.duty or 0)) and is_person(duty.holder):
        duty.bought_at = duty.amount = None
        duties.DUTIES.save(db, duty)
        result.refresh(ctx, rounds.get(db, duty.round or 0))
        reopened = " The biscuit duty is open again."
    ctx.announce(
        say(
            book.enter(
                ctx, ctx.user, "reversed", wrong.amount, postings, reopened, reverses=wrong.id
            )
        )
    )
    return say(f"Entry {wrong.id} is undone.")


def _owed_to_user(ctx: Context) -> list[Debt]:
    return [debt for debt in ledger.debts(ctx.db, ctx.club.id) if debt.creditor == ctx.user]


def _settle(ctx: Context, debts: list[Debt]) -> Message:
    news = [
        book.enter(ctx, ctx.user, "settled", debt.amount, fund.settle(*debt), subject=debt.debtor)
        for debt in debts
    ]
    for page in pages(news):
        ctx.announce(say(*page))
    return say("Marked as settled.")


def _enter_payment(ctx: Context, vote: Vote) -> Text:
    amount = vote.amount or 0
    return book.enter(ctx, vote.proposer, "paid in", amount, fund.pay_in(vote.proposer, amount))


voting.MOTIONS["payment"] = voting.Motion(
    "anyone",
    lambda ctx, vote: (
        f"enter a payment of {book.money(ctx, vote.amount or 0)}, which is over the limit"
    ),
    _enter_payment,
)
