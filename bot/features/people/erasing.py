"""Erasing a player's data."""

from itertools import product

import msgspec
from msgspec.structs import replace

from bot.chat.message import Mention, Message, decode, encode, line, plain, say
from bot.features.fund import book
from bot.features.fund.duties import drop_duty
from bot.features.fund.leftovers import balances_of
from bot.features.governance.actions import FORFEIT, RULE
from bot.features.people import views
from bot.features.people.actions import ERASE
from bot.features.rounds import results
from bot.features.rounds.actions import RESULT
from bot.framework import options
from bot.framework.context import Context
from bot.framework.events import PERSON_LEFT
from bot.framework.gate import Gate, Role
from bot.framework.registry import command, heavy, press
from bot.language import _, spans_in
from bot.language.catalogues import ENGLISH, LANGUAGES
from bot.language.wording import who
from games.refusal import NotAllowed
from storage import clubs, duties, erasure, irreversible, outbox, rounds, uploads, votes
from storage.clubs import Club

# Of the bot's latest messages that name them, those with pictures are drawn again without them.
_MOST_REDRAWN = 30
# Seconds. Nobody is waiting for those, so they go after other edits.
_REDRAWS_CAN_WAIT = 900


@command(
    "players erase",
    _("Erase the data of someone who asks, or who has left."),
    options.person("player", _("Name whose data to erase.")),
)
@Gate(None, Role.ADMIN)
def erase_for_another(ctx: Context, *, player: str) -> Message:
    return views.erase_theirs(player, balances_of(ctx, player))


@press(ERASE)
@heavy
@Gate(None, Role.EVEN_THE_BARRED, anywhere=Role.ANYONE)
def erase(ctx: Context, player: str) -> Message:
    if player != ctx.user and not ctx.is_admin:
        raise NotAllowed(views.ONLY_ADMINS_ERASE)
    erase_everywhere(ctx, player)
    ctx.irreversible.append(irreversible.note_erasure(ctx.db, player, ctx.now))
    return say(views.ERASED, replaces=True)


def erase_everywhere(ctx: Context, player: str) -> None:
    for club in clubs.every(ctx.db):
        _wind_up(ctx, club, player)
    PERSON_LEFT.send(ctx, player)
    for club, balance in balances_of(ctx, player):
        if balance > 0:
            book.enter_transfer(ctx, book.entry(ctx, club, player, "given up", balance))
    _take_out_of_messages(ctx, player, erasure.erase(ctx.db, player))
    ctx.forget_what_was_read()
    uploads.discard_showing(ctx.db, player, ctx.now)
    ctx.erased = ctx.posted = True
    ctx.set_timer(erasure.SCRUB, 0, erasure.next_scrub(ctx.db, ctx.now))


def _wind_up(ctx: Context, club: Club, player: str) -> None:
    db = ctx.db
    for vote in votes.open_in(db, club.id):
        if vote.subject == player and not vote.amount:
            vote.reason = vote.value = "…"
            votes.VOTES.save(db, vote)
        elif vote.proposer == player:
            value = "…" if vote.kind in (RULE, FORFEIT) else vote.value
            votes.VOTES.save(db, replace(vote, value=value, reason=vote.reason and "…"))
    for duty in duties.outstanding(db, club.id):
        if duty.holder == player:
            drop_duty(ctx, duty)


def _take_out_of_messages(ctx: Context, player: str, former: str) -> None:
    db, named = ctx.db, f'"person":"{player}"'
    entries = outbox.containing(db, named)
    pictured = [each.id for each in entries if each.picture][-_MOST_REDRAWN:]
    for entry in reversed(entries):
        old = _without_actions_on(player, decode(entry.body or ""))
        outbox.redraw(db, entry.key, encode(old))
        kind, subject = entry.key.split(":")[:2]
        redrawn = entry.pending or entry.id in pictured
        if redrawn and kind == RESULT:
            results.refresh(ctx, rounds.get(db, int(subject)))
        elif redrawn:
            ctx.touch(entry.key)
        elif not entry.live:
            # Its words may hold their order. Its reactions must go on working for everyone else.
            bare = Message((("…",),), old.rows, old.reactions)
            outbox.redraw(db, entry.key, encode(bare))
        if redrawn and not (entry.pending or entry.live):
            outbox.put_off(db, entry.key, _REDRAWS_CAN_WAIT)
    for language, ping in product((*LANGUAGES[1:], None), (False, True)):
        words = plain(spans_in(language or ENGLISH, line(who(former))))
        mention, instead = map(msgspec.json.encode, (Mention(player, ping), words))
        outbox.forget_mentions(db, mention.decode(), instead.decode(), language)
    outbox.forget_mentions(db, named, f'"person":"{former}"')


def _without_actions_on(player: str, message: Message) -> Message:
    """Drops the controls and reactions that have the player's id as an argument."""

    def keep(*actions: str | None) -> bool:
        return not any(player in action.split(":")[1:] for action in actions if action)

    rows = (tuple(each for each in row if keep(each.action)) for row in message.rows)
    reactions = {emoji: both for emoji, both in message.reactions.items() if keep(*both)}
    return replace(message, rows=tuple(filter(None, rows)), reactions=reactions)
