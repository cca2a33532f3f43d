"""`/tea forfeit`: penalties for underhand play."""

import re
from collections.abc import Mapping

from bot.chat.message import Control, Message, Text
from bot.chat.request import Place
from bot.features.fund.duties import assign_duty
from bot.features.governance.actions import FORFEIT, OVERDUE, OVERDUE_BISCUITS, PROPOSE_FORFEIT
from bot.features.governance.views import players as views
from bot.features.rounds.actions import TEA
from bot.features.rounds.open_round import refresh_open_round
from bot.features.votes import voting
from bot.features.votes.views import PROPOSAL_FORMS
from bot.framework import fields, forms, options
from bot.framework.context import Context
from bot.framework.fields import Field
from bot.framework.gate import Gate, Given, Role
from bot.framework.registry import command, form, press
from bot.language import _
from bot.language.formats import capitalised
from bot.reading.words import fold, quoted, tagged
from games.refusal import Ambiguous, NothingToDo
from games.tea_game import forfeits
from games.tea_game.forfeits import BISCUITS, EXEMPTION, PENALTIES, ROUND
from storage import duties, exemptions, people, rounds
from storage.clubs import Club
from storage.duties import Forfeit
from storage.votes import Vote

LONGEST = 200

# "round of applause" is one penalty, and so is "biscuits for a week".
_CARRIES_ON = re.compile(
    r"(?i)(?:of|and|with|on|to|in|from|for (?:\w+ ){1,2}(?:day|week|month|year)s?)\b"
)
# Only a deed is surely a reason: "for peeking" is one, and "for the team" may not be.
_FOR_A_DEED = re.compile(r"(?i)(.+) for ((?:not )?(?!morning|evening|\w*thing)\w+ing\b.*)")
_SPELLINGS = {
    **dict.fromkeys((ROUND, "tea", "make the tea", "make a round", "make the next round"), ROUND),
    **dict.fromkeys((BISCUITS, "buy biscuits", "buy the biscuits", "biscuit"), BISCUITS),
    **dict.fromkeys((EXEMPTION, "lose exemption", "lose an exemption"), EXEMPTION),
}


@PROPOSAL_FORMS.listen
def form_for_a_forfeit() -> list[Control]:
    return [PROPOSE_FORFEIT.form()]


def _instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    penalty, accused = typed.get("penalty", ""), "".join(tagged(typed.get("player", ""), "@")[:1])
    known = _SPELLINGS.get(fold(penalty))
    words = {"penalty": known} if known else {"own": penalty}
    return PROPOSE_FORFEIT.form(
        draft={"player": accused, "reason": typed.get("reason", ""), **words}
    )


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
        "reason", _("The reason comes after “for”."), LONGEST, after=("because", "reason")
    ),
    instead=_instead,
)
@Gate(TEA, Role.OFFICIAL)
def typed_forfeit(
    ctx: Context, club: Club, *, player: str, penalty: str, reason: str = ""
) -> Message:
    words, reason = (penalty, reason) if reason else _told_apart(penalty)
    if "@" in words or (not reason and " for " in fold(words)):
        raise Ambiguous(
            "I can't tell the penalty from the reason in {typed}, so nothing has changed.",
            typed=quoted(penalty),
        )
    return forfeit(ctx, club, player=player, own=words, reason=reason)


def _told_apart(text: str) -> tuple[str, str]:
    first, _gap, rest = text.partition(" ")
    if fold(first) in PENALTIES and not _CARRIES_ON.match(rest):
        return first, re.sub("(?i)^for ", "", rest)
    return (found[1], found[2]) if (found := _FOR_A_DEED.fullmatch(text)) else (text, "")


def _forfeit(ctx: Context, club: Club) -> list[Field]:
    penalties = {name: capitalised(words) for name, words in views.PENALTIES.items()}
    return [
        fields.person("player", _("Who?")),
        fields.text("reason", _("What did they do?"), most=LONGEST, optional=True),
        fields.choice("penalty", _("What should they do?"), penalties, optional=True),
        fields.text("own", _("Or, in your own words"), most=LONGEST, optional=True),
    ]


@form(PROPOSE_FORFEIT, _forfeit)
@Gate(TEA, Role.OFFICIAL)
def forfeit(
    ctx: Context, club: Club, *, player: str, penalty: str = "", own: str = "", reason: str = ""
) -> Message:
    if bool(penalty) == bool(own):
        raise forms.fault("own", _("Choose a penalty or write one, and not both."))
    penalty = penalty or _SPELLINGS.get(fold(own), own)
    if not reason and penalty in PENALTIES:
        raise forms.fault("reason", views.NEEDS_A_REASON)
    board = exemptions.whiteboard(ctx.db, club, None)
    forfeits.accuse(people.player(ctx.db, club.id, player), penalty, board)
    return _put(ctx, club, player, penalty, reason)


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
