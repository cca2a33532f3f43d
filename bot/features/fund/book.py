"""Writing in the kitty's book. Every entry is announced, and a large one needs a nod first."""

from collections.abc import Sequence

from bot.chat.message import Message, Text, say
from bot.chat.request import Invoked, Typed
from bot.features.fund.views import book as views
from bot.features.votes import voting
from bot.framework.context import Context
from bot.language.wording import is_person
from games.refusal import NotAllowed
from games.tea_game import fund, purchases
from games.tea_game.fund import COMMON, TIN, Book, Posting
from storage import ledger, members, people
from storage.clubs import Club
from storage.ledger import Entry
from storage.votes import Vote


def limit(club: Club) -> int:
    return club.nod_above or fund.usual_limit(club.decimals)


def entry(
    ctx: Context,
    club: Club,
    author: str,
    kind: ledger.Kind,
    amount: int,
    subject: str | None = None,
    note: str = "",
) -> Entry:
    subject = None if subject == author else subject
    return Entry(0, club.id, ctx.now, author, kind, amount, *club.money, subject, note=note)


def enter(ctx: Context, entry: Entry, postings: Sequence[Posting], *, brief: bool = False) -> Text:
    """Appends an entry, and returns its announcement. A `brief` one leads into the next entry's."""
    entry, club = ledger.append(ctx.db, entry, postings), ctx.get_club(entry.club)
    if entry.reverses:
        members.take_back(ctx.db, entry.reverses)
    if brief:
        return views.describe(club, entry), " "
    now, holder = ledger.book(ctx.db, club.id), members.treasurer(ctx.db, club.id)
    news = views.announcement(club, entry, postings, now.tin, holder.player if holder else None)
    if _makes_a_member(ctx, entry, postings, now) and members.enrol(
        ctx.db, club.id, entry.person, entry.id
    ):
        return news, " ", views.now_a_member(entry.person)
    return news


def enter_transfer(ctx: Context, entry: Entry) -> Text:
    """Appends an entry whose kind says from whom its amount goes, and to whom."""
    payer, payee = {
        "paid in": (entry.person, TIN),
        "paid out": (TIN, entry.person),
        "settled": (entry.person, entry.author),
        "carried over": (entry.person, COMMON),
        "written off": (entry.person, COMMON),
        "given up": (COMMON, entry.person),
    }[entry.kind]
    return enter(ctx, entry, fund.transfer(payer, payee, entry.amount))


def _makes_a_member(ctx: Context, entry: Entry, postings: Sequence[Posting], after: Book) -> bool:
    """A guest who pays only what they owe, or buys for a few, has not asked to share more."""
    if not is_person(entry.person):
        return False
    if entry.kind == "spent":
        return {*members.of(ctx.db, entry.club), entry.person} <= {*purchases.read(postings).shares}
    return entry.kind == "carried over" or (entry.kind == "paid in" and after.of(entry.person) > 0)


def tell(ctx: Context, club: Club, news: Text) -> Message:
    """Announces the newest entry, and says it back."""
    ctx.announce(say(news))
    return said_back(ctx, club)


def said_back(ctx: Context, club: Club) -> Message:
    """Says what the newest entry is, with the way to undo it."""
    (newest,) = ledger.recent(ctx.db, club.id, 1)
    # A press comes from a page, which gives their balance itself.
    typed = isinstance(ctx.request.act, (Typed, Invoked))
    balance = ledger.balance(ctx.db, club.id, ctx.user) if typed else None
    return views.entered(club, newest, ledger.postings(ctx.db, newest.id), balance)


def enter_or_ask(ctx: Context, vote: Vote, *, nodded: int = 0) -> Message:
    club = ctx.get_club(vote.club)
    if (vote.amount or 0) <= max(limit(club), nodded):
        return tell(ctx, club, voting.MOTIONS[vote.kind].carry_out(ctx, club, vote))
    played = [each.id for each in people.played_since(ctx.db, club.id, 0)]
    others = {*played, *members.of(ctx.db, club.id)} - {ctx.user}
    if not (nodders := voting.not_barred(ctx, list(others))):
        raise NotAllowed(
            "Anything over {amount} needs a second person's nod, and nobody else has played or "
            "joined the kitty. An admin can raise it: `/tea settings limit 100`",
            amount=views.money(club, limit(club)),
        )
    return voting.put(ctx, vote, nodders)
