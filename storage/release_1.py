"""Release 1's names that have moved or changed, resolved when they are imported.

It is in the lowest package that has any, so that importing either `storage` or `bot` installs it.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_COVERS = "bot.release_1_covers"
# By old module, then by new: `old`, `old=new`, or `Class.member`. Where a function used to find
# its club in the context, + marks one that now takes it as well, and ~ one that takes it instead.
MOVED: dict[str, dict[str, str]] = {
    "bot.commands": {},
    "bot.tables": {},
    "bot.chat.chart": {_COVERS: "FILE_NAME picture"},
    "bot.chat.fitting": {"bot.chat.limits": "length clip fit"},
    "bot.chat.wording": {
        "bot.language.wording": (
            "HOUSE HOUSE_NAMES is_person who joined names cmd shorten weight pages in_lines paged"
        ),
        _COVERS: "count",
    },
    "bot.commands.biscuits": {
        "bot.features.fund.biscuits": "+list_duties +bought bought_this bought_for_round +hand"
    },
    "bot.commands.book": {
        "bot.features.fund.book": "~read ~limit +enter enter_or_ask",
        "bot.features.fund.views.book": "~money ~describe",
        _COVERS: "balance",
    },
    "bot.commands.closing": {
        "bot.features.rounds.closing": "close_on_time abandon_unseen abandon close break_stalemate"
    },
    "bot.commands.club": {
        "bot.features.governance.annulling": "+annul cancel",
        "bot.features.governance.clubs": "+split",
    },
    "bot.commands.draw": {
        "bot.features.rounds.joining": "+draw join leave +volunteer reveal choose_drink"
    },
    "bot.commands.duties": {
        "bot.features.fund.duties": "+assign_duty drop_duty take_down_reminders remind",
        _COVERS: "describe=describe_duty buttons=duty_buttons",
    },
    "bot.commands.erase": {
        "bot.features.people.erasing": "erase_for_another erase",
        _COVERS: "ask_first",
    },
    "bot.commands.forfeit": {"bot.features.governance.forfeits": "+forfeit for_overdue_biscuits"},
    "bot.commands.fund": {
        "bot.features.fund.money": "+show +pay +settle +all_paid +undo",
        "bot.features.fund.views.book": "~describe_debt",
    },
    "bot.commands.help": {"bot.features.help.handlers": "families help +rules"},
    "bot.commands.history": {"bot.features.reports.history": "+history +listing details"},
    "bot.commands.kitchen": {"bot.features.people.kitchen": "+drink +put_on_board +board"},
    "bot.commands.lifecycle": {"bot.features.people.lifecycle": "adopt_zone uninstalled"},
    "bot.commands.me": {"bot.features.people.me": "+me +toggle", _COVERS: "standing"},
    "bot.commands.open_round": {
        "bot.features.rounds.open_round": "place_of OpenRound live_message +refresh_open_round",
        "bot.features.rounds.views.live": "hash_line zone_note",
        _COVERS: "live_key link_to",
    },
    "bot.commands.players": {
        "bot.features.governance.players": (
            "+list_players +hold_at_the_door +object_to +admit +add +remove bar unbar"
        ),
        "bot.features.rounds.open_round": "+take_out_of_round",
    },
    "bot.commands.practice": {"bot.features.rounds.practice": "+practice"},
    "bot.commands.propose": {
        "bot.features.governance.switches": "SWITCHES Switch",
        "bot.features.governance.proposals": (
            "+propose_rule +propose_switch +propose_pack +propose_repeal"
        ),
    },
    "bot.commands.raising": {
        "bot.features.rounds.raising": "+raise_round call +check_cooldown +invite"
    },
    "bot.commands.records": {"bot.features.reports.history": "+records"},
    "bot.commands.result": {
        "bot.features.rounds.views.result": "Story=RoundReport",
        "bot.features.rounds.results": "refresh",
        _COVERS: (
            "key=result_key day_played Story.of=report_of message=result_message verdict cards"
            " action_cards order"
        ),
    },
    "bot.commands.schedule": {
        "bot.features.rounds.schedule": "+change +set_next raise_on_schedule",
        _COVERS: "describe=describe_schedule",
    },
    "bot.commands.settings": {
        "bot.features.governance.settings": "SETTINGS Setting +must_be_able_to_set +settings"
    },
    "bot.commands.stats": {"bot.features.reports.stats": "+show"},
    "bot.commands.tables": {
        "bot.features.tables.commands": "tea_time end",
        "bot.features.rounds.joining": "+round_of_tea=draw",
        _COVERS: "open_party open_race",
    },
    "bot.commands.today": {"bot.features.reports.today": "+show +share home"},
    "bot.commands.voting": {
        "bot.features.governance.voting": (
            "MOTIONS Motion +motion_by not_barred +present +electorate put +still_to_vote cast "
            "take_back withdraw lapse withdraw_unseen end strike_off"
        ),
    },
    "bot.commands.whiteboard": {"bot.features.rounds.whiteboard": "+sign remind"},
    "bot.core.chores": {"bot.core.tasks": "Chores=BackgroundTasks"},
    "bot.core.desk": {"bot.core.server_runtime": "Works=SharedServices Desk=ServerRuntime"},
    "bot.core.sender": {"bot.core.delivery": "Transact"},
    "bot.framework.context": {
        "bot.framework.context": "Host=ProcessSettings Explained=RichRefusal Study=LongRead",
        _COVERS: (
            "Context.club Context.enter Context.save_club Context.zone Context.today "
            "Context.is_official"
        ),
    },
    "bot.core.bot": {_COVERS: "Bot.chores"},
    "bot.framework.dispatch": {_COVERS: "must_be_official"},
    "bot.reading.calendar": {"bot.reading.dates": "read_date spell_date"},
    "bot.slack.api": {"bot.core.pacing": "Allowance"},
    "bot.tables.decks": {"bot.features.tables.decks": "standard_deck"},
    "bot.tables.kit": {
        "bot.features.tables.views.presenter": (
            "AIM CARDS Seating is_present Notice Panel Kit=GamePresenter"
        ),
    },
    "bot.tables.lobby": {
        "bot.features.tables.lobby": (
            "+open_table sit add_house set_option start stand_up take_back_reaction end_game "
            "+play_again how_to_play expire abandon_unseen stand_up_everywhere unfinished_table"
        ),
    },
    "bot.tables.party": {"bot.features.tables.views.party": "PartyKit=PartyPresenter"},
    "bot.tables.party_words": {
        "bot.features.tables.views.party_words": (
            "letter card worth label own_cards table reveal how_to_play"
        ),
    },
    "bot.tables.play": {"bot.features.tables.play": "move choose tick"},
    "bot.tables.poster": {
        "bot.features.tables.lobby_message": "key place_of lobby_time show abandon close",
        "bot.features.tables.views.lobby": "winners scores",
    },
    "bot.tables.race": {"bot.features.tables.views.race": "RaceKit=RacePresenter"},
    "bot.tables.race_words": {
        "bot.features.tables.views.race_words": (
            "teapot teapot_and_hand troubles hand_sizes drew standing tally"
        ),
    },
    "bot.tables.sitting": {
        "bot.features.tables.running_game": "Sitting=RunningGame",
        _COVERS: "Sitting.kit",
    },
    "storage.connection": {_COVERS: "connect on_its_thread"},
    "storage.outbox": {"storage.outbox": "Letter=OutboxEntry"},
    "storage.pool": {_COVERS: "Pool.study"},
    "bot.tables.kits": {"bot.features.tables.games": "KITS=PRESENTERS"},
    "storage.tables": {"storage.tables": "Clockwork=TableTimers"},
}


class _Member:
    """Stands on a class for a member that is now a cover."""

    def __init__(self, home: str, name: str) -> None:
        self._home, self._name = home, name

    def __get__(self, instance: object, owner: type) -> Any:
        return getattr(import_module(self._home), self._name).__get__(instance, owner)


def _entries(old_module: str) -> dict[str, tuple[str, str, str]]:
    """By old name: the new module, the new name, and any mark."""
    entries = {}
    for home, names in MOVED[old_module].items():
        for entry in names.split():
            old, _, new = entry.lstrip("+~").partition("=")
            entries[old] = home, new or old.rpartition(".")[2], entry[0] if entry[0] in "+~" else ""
    return entries


def _resolve(old_module: str, name: str) -> Any:
    if (entry := _entries(old_module).get(name)) is None:
        raise AttributeError(f"module {old_module!r} has no attribute {name!r}")
    home, new, mark = entry
    found = getattr(import_module(home), new)
    return import_module(_COVERS).given_its_club(found, keep_ctx=mark == "+") if mark else found


class _Finder(Loader):
    def __init__(self, real: Loader | None = None) -> None:
        self._real = real

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None, is_package=True)
        spec.loader = _Finder(spec.loader)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if self._real:
            self._real.exec_module(module)
        elif name.startswith(("bot.commands", "bot.tables")):
            # Importing these filled the command table.
            import_module("bot.features")
        vars(module)["__getattr__"] = partial(_resolve, name)
        for old, (home, new, _) in _entries(name).items():
            owner, _, member = old.partition(".")
            if member:
                setattr(getattr(module, owner), member, _Member(home, new))


def install() -> None:
    sys.meta_path.insert(0, _Finder())
