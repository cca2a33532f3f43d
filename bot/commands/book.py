"""Writing in the fund's book. Every entry is announced, and a large one needs a nod first."""

from collections.abc import Sequence

from bot.chat.message import Message, Text, say
from bot.chat.wording import who
from bot.commands import voting
from bot.framework.context import Context
from bot.reading.money import decimals, read_amount, spell_money
from games.refusal import NotAllowed
from games.tea_game.fund import Posting
from storage import ledger, people
from storage.ledger import Entry
from storage.votes import Vote

_USUAL_LIMIT = 50


def read(ctx: Context, text: str) -> int:
    return read_amount(text, ctx.club.currency, ctx.club.locale)


def money(ctx: Context, amount: int) -> str:
    return spell_money(amount, ctx.club.currency, ctx.club.locale)


def balance(ctx: Context) -> str:
    return f"The fund holds {money(ctx, ledger.in_fund(ctx.db, ctx.club.id))}"


def limit(ctx: Context) -> int:
    # A currency without decimals counts in hundreds where others count in ones.
    return ctx.club.nod_above or _USUAL_LIMIT * int(10 ** (decimals(ctx.club.currency) or 2))


def describe(ctx: Context, entry: Entry) -> Text:
    amount = spell_money(entry.amount, entry.currency, ctx.club.locale)
    debtor = who(entry.subject) if entry.subject else None
    deeds: dict[ledger.Kind, Text] = {
        "paid in": f" paid in {amount}",
        "bought": f" bought biscuits for {amount}",
        "settled": (f" was paid {amount} by ", debtor),
        "written off": (f" wrote off {amount} owed by ", debtor),
        "reversed": f" undid entry {entry.reverses}, of {amount}",
    }
    return f"Entry {entry.id}: ", who(entry.author), deeds[entry.kind], "."


def enter(
    ctx: Context,
    author: str,
    kind: ledger.Kind,
    amount: int,
    postings: Sequence[Posting],
    details: Text = None,
    *,
    subject: str | None = None,
    duty: int | None = None,
    reverses: int | None = None,
) -> Text:
    """Returns the announcement."""
    club = ctx.club
    entry = Entry(0, club.id, ctx.now, author, kind, amount, club.currency, subject, duty, reverses)
    entry = ledger.append(ctx.db, entry, postings)
    return "🍪 ", describe(ctx, entry), details, f" {balance(ctx)}."


def enter_or_ask(ctx: Context, vote: Vote) -> Message:
    if (vote.amount or 0) <= limit(ctx):
        ctx.announce(say(voting.MOTIONS[vote.kind].carry_out(ctx, vote)))
        return say("It's in the book. I move no money: that part is up to you.")
    known = people.everyone_in(ctx.db, ctx.club.id)
    others = [each.id for each in known if each.id != ctx.user and each.last_played_at is not None]
    if not (others := voting.not_barred(ctx, others)):
        raise NotAllowed(
            f"Anything over {money(ctx, limit(ctx))} needs a second player's nod, "
            "and nobody else has played yet. An admin can raise it: `/tea settings limit 100`"
        )
    return voting.put(ctx, vote, others)
