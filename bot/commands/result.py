"""Telling how a round came out."""

from dataclasses import dataclass, field
from datetime import date
from typing import Self

from bot.chat.message import Bold, Button, Code, Message, Text, When, say
from bot.chat.wording import count, in_lines, joined, names, pages, who
from bot.commands.open_round import MOST_LISTED, TEA
from bot.framework.context import Context
from bot.reading.packs import spell_card
from games.tea_game.cards import JOKER, rank
from games.tea_game.draws import Turned, by_draw
from games.tea_game.fan import Entrant
from games.tea_game.records import MARKS_TO_BEAT
from games.tea_game.whiteboard import Exemption
from storage import duties, exemptions, rounds
from storage.duties import Duty
from storage.rounds import Round

PEN = "✍"
EXCUSES = {
    "silent h": "thanks to a silent “h”",
    "norway": "it being Norwegian Independence Day",
    "whiteboard off": "the whiteboard being off",
}
_QUEENS = {"QH": "Queen of Hearts", "QD": "Queen of Diamonds"}
_MOST_NOTES = 8
_ROOM_FOR_CARDS = 2600
_ROOM_FOR_ORDER = 1700


@dataclass
class Story:
    round: Round
    entrants: list[Entrant]
    turned: list[Turned]
    voided: list[str] = field(default_factory=list)
    duties: list[Duty] = field(default_factory=list)
    # The loser's, if they hold one.
    exemption: Exemption | None = None
    jokers_today: int = 0

    @classmethod
    def of(cls, ctx: Context, round: Round) -> Self:
        db, club, day = ctx.db, ctx.enter(round.club), round.day or ""
        return cls(
            round,
            rounds.fan(db, round).entrants,
            rounds.turned(db, round.id),
            [
                each.player
                for each in exemptions.voided_on(db, club.id, day)
                if each.round == round.id
            ],
            duties.from_round(db, round.id),
            exemptions.whiteboard(db, club, None).exemptions.get(round.loser or ""),
            exemptions.joker_day(db, club.id, day).drawn.total(),
        )


def key(round: Round) -> str:
    return f"result:{round.id}"


def day_played(round: Round) -> date:
    return date.fromisoformat(round.day or "")


def refresh(ctx: Context, round: Round | None) -> None:
    if round and round.status == "played":
        ctx.amend(key(round), message(Story.of(ctx, round)))


def message(story: Story) -> Message:
    round, held = story.round, story.exemption
    to_sign = (
        held and held.round == round.id and not held.signed and held.excuse != "whiteboard off"
    )
    card_pages, order_pages = (
        pages(cards(story), _ROOM_FOR_CARDS),
        pages(order(story), _ROOM_FOR_ORDER),
    )
    cut = len(card_pages) > 1 or len(order_pages) > 1
    unbought = any(each.bought_at is None for each in story.duties)
    return say(
        *verdict(story, ping=True),
        *card_pages[0],
        *_dealers(story),
        *action_cards(story),
        *_biscuits(story),
        *_fanfare(story),
        *order_pages[0],
        "That's all that fits here. Details has every card and the whole order." if cut else None,
        _whiteboard(story),
        (f"Round {round.number}, secret ", Code(round.secret)),
        rows=[
            [
                Button("Sign the whiteboard", f"sign:{round.id}", primary=True)
                if to_sign
                else None,
                Button("Volunteer", f"stalemate:{round.id}", primary=True)
                if not round.loser
                else None,
                Button("Bought them", f"bought-for:{round.id}") if unbought else None,
                Button("Details", f"details:{round.id}") if cut else None,
            ]
        ],
        reactions={PEN: (f"sign:{round.id}", None)} if to_sign else None,
    )


def verdict(story: Story, *, ping: bool = False) -> list[Text]:
    round = story.round
    if round.loser is None:
        return [
            (f"{TEA} ", Bold("Stalemate: nobody makes the tea.")),
            "Nobody could lose. The first player to volunteer makes it, and deals next time.",
        ]
    if round.decided_by == "cards":
        why = _why(by_draw(story.turned), round.loser)
    elif round.decided_by == "forfeit":
        why = "It was owed as a forfeit, so no cards were turned."
    else:
        why = "They volunteered" + (
            " after a stalemate." if story.turned else ", so no cards were turned."
        )
    return [(f"{TEA} ", who(round.loser, ping=ping), " ", Bold("makes the tea.")), why]


def _why(draws: list[list[Turned]], loser: str) -> str:
    card = next(each.card for each in draws[-1] if each.player == loser)
    after = f", after {count(len(draws) - 1, 'face-off')}" if len(draws) > 1 else ""
    if card == JOKER:
        return f"Another Joker on the same day loses outright{after}."
    if sum(each.could_lose for each in draws[-1]) == 1:
        return f"{spell_card(card)} was the only card that could lose."
    sheltered = any(rank(each.card) <= rank(card) for each in draws[-1] if not each.could_lose)
    return (
        f"{spell_card(card)} was the lowest card{' that could lose' if sheltered else ''}{after}."
    )


def cards(story: Story, *, positions: bool = False) -> list[Text]:
    lines: list[Text] = []
    for number, draw in enumerate(by_draw(story.turned)):
        shown = [
            (
                who(each.player),
                f" {spell_card(each.card)}",
                f" (card {each.position})" if positions else None,
                " (Joker day)" if not each.could_lose and each.card != JOKER else None,
            )
            for each in draw
        ]
        lines += in_lines(f"Face-off {number}: " if number else "Cards: ", shown, " · ")
    return lines


def action_cards(story: Story) -> list[Text]:
    further = {each.player for each in story.turned if each.action == "further joker"}
    first = [each.player for each in story.turned if each.action == "first joker"]
    safe = [player for player in first if player not in further]
    return [
        ("🃏 Joker, and safe for the rest of the day: ", names(safe), ".") if safe else None,
        ("🃏 One Joker too many, and safe no longer: ", names(sorted(further)), ".")
        if further
        else None,
    ]


def order(story: Story) -> list[Text]:
    """Grouped by drink, the most wanted first."""
    groups: dict[str, list[Entrant]] = {}
    for entrant in story.entrants:
        groups.setdefault((entrant.drink or "").casefold(), []).append(entrant)
    lines: list[Text] = [Bold(f"The order: {count(len(story.entrants), 'cup')}")]
    for _, group in sorted(groups.items(), key=lambda each: (not each[0], -len(each[1]), each[0])):
        label = f"• {len(group)} × {group[0].drink or 'no order given, so ask'}: "
        lines += in_lines(label, [who(each.player) for each in group])
    return lines


def _dealers(story: Story) -> list[Text]:
    dealers = [each.player for each in story.entrants if each.dealt]
    spent = bool(story.turned) and any(each.could_lose for each in story.turned)
    if len(dealers) == len(story.entrants) and story.round.decided_by == "stalemate":
        spent = True
    fate = "spent" if spent else "kept"
    void = ("Exemption void, for not signing the whiteboard in time: ", names(story.voided), ".")
    return [
        ("Dealt by ", names(dealers, MOST_LISTED // 2), f" (exemption {fate}).")
        if dealers
        else None,
        void if story.voided else None,
    ]


def _biscuits(story: Story) -> list[Text]:
    queens = [
        (who(each.player), f" drew the {_QUEENS[each.card]}")
        for each in story.turned
        if each.action == "biscuits"
    ]
    if not queens:
        return []
    due = [each for each in story.duties if each.bought_at is None]
    state: Text = "The biscuits are bought."
    if due:
        holders = names(dict.fromkeys(each.holder for each in due), _MOST_NOTES, ping=True)
        state = ("Biscuits are on ", holders, ", by ", When(due[0].due_at), ".")
    return [("🍪 ", joined(queens, most=_MOST_NOTES), ". ", state)]


def _fanfare(story: Story) -> list[Text]:
    lines: list[Text] = []
    for kind in story.round.broke:
        if kind == "card":
            card = next(
                each.card for each in reversed(story.turned) if each.player == story.round.loser
            )
            value, words = rank(card), f"{spell_card(card)} is the highest card ever to lose here"
        else:
            value, words = (
                story.jokers_today,
                f"{story.jokers_today} Jokers is the most in a day here",
            )
        beats = " It beats the 2007 mark, too." if value > MARKS_TO_BEAT[kind] else ""
        lines.append(("🏆 ", Bold("A new club record!"), f" {words}.{beats}"))
    return lines


def _whiteboard(story: Story) -> Text:
    if (held := story.exemption) is None:
        return None
    loser = (f"{PEN}\ufe0f ", who(held.player))
    if held.round != story.round.id:
        return loser, " keeps the exemption they already had."
    if held.signed:
        return loser, " has signed the whiteboard, and deals next time."
    if held.excuse:
        return loser, f" deals next time, and need not sign, {EXCUSES[held.excuse]}."
    return (
        loser,
        ", sign the whiteboard before the next round is raised, and you're exempt from it.",
    )
