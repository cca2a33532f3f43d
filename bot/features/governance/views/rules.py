"""Proposed rules, switches and packs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from bot.chat.message import Text
from bot.features.governance.switches import SWITCHES
from bot.language import _
from bot.language.wording import who
from bot.reading.packs import spell_pack
from games.tea_game.cards import Pack

if TYPE_CHECKING:
    from storage.clubs import Club, HouseRule
    from storage.votes import Vote

PACK_IN_USE = _("That's the pack in use.")


def adding(club: Club, vote: Vote) -> Text:
    return _("{name} proposes to add the rule “{rule}”.", name=who(vote.proposer), rule=vote.value)


def added(rule: HouseRule) -> Text:
    return _("📜 Rule {n} is in force: “{rule}”", n=rule.id, rule=rule.text)


def repealing(club: Club, vote: Vote) -> Text:
    return _(
        "{name} proposes to repeal the rule “{rule}”.", name=who(vote.proposer), rule=vote.value
    )


def repealed(rule: HouseRule) -> Text:
    return _("📜 Rule {n} is repealed.", n=rule.id)


def switching(club: Club, vote: Vote) -> Text:
    return _("{name} proposes to rule that {rule}.", name=who(vote.proposer), rule=_meaning(vote))


def switched(vote: Vote) -> Text:
    return _("📜 From now on, {rule}.", rule=_meaning(vote))


def changing_pack(club: Club, vote: Vote) -> Text:
    pack = spell_pack(vote.pack or Pack())
    return _("{name} proposes to change the pack to: {pack}.", name=who(vote.proposer), pack=pack)


def changed_pack(pack: Pack) -> Text:
    return _(
        "📜 From the next round, the pack is: {pack} ({n} cards).",
        pack=spell_pack(pack),
        n=pack.size,
    )


def _meaning(vote: Vote) -> str:
    name, setting = vote.value.split(" ", 1)
    return SWITCHES[name].meanings[setting]
