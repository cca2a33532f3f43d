from bot.framework.actions import Action, FormAction, Key, MotionKind, TimerKind
from bot.language import _

# A chore's id, and the checksum of its name, since an id can be used again.
OFF_THE_CREW = Action[int, int]("uncrew")
REMOVE = Action[int, int]("unchore")
DRAW_NOW = Action[int, int]("chore-draw")
DRAW_ANOTHER = Action[int, int]("chore-again")
ASK_TO_REMOVE = Action[int, int]("chore-remove")
NEEDS_THE_OFFICE = Action[int, int]("chore-office")
CHANGE_CREW = FormAction[int, int]("crew", _("Change the crew"))
CHANGE_SCHEDULE = FormAction[int, int]("chore-when", _("Change the schedule"))
CHANGE_OPTIONS = FormAction[int, int]("chore-options", _("Options"))
# The same two, with a hyphen between, as a menu's choice is one argument.
CHORE_PAGE = Action[str]("chore")
BRING_BACK = Action[str]("rechore")
# A chore's id, and which change to it.
UNDO = Action[int, int]("chore-undo")
# The same, and whether those who were not named stay.
SET_CREW = Action[int, int, int]("set-crew")
START = FormAction[()]("new-chore", _("Start a chore"))
CHORES_PAGE = Action[int]("chores")
# A round's id.
DONE = Action[int]("chore-done")
CANT_TODAY = Action[int]("cant")
ASK_TO_SWAP = FormAction[int]("swap", _("Ask to swap"))
REPLACE = FormAction[int]("stand-in", _("Replace someone"))
# A round's id, and a page.
DETAILS = Action[int, int]("chore-cards")

SCHEDULE = TimerKind("chore")
FORGET = TimerKind("chore-removed")
# Its subject is a round.
REMIND = TimerKind("chore-reminder")

SKIPPED = Key("skipped")

# Its target is a round.
SWAP = MotionKind("swap", "everyone")
