from bot.framework.actions import Action, FormAction, TimerKind
from bot.language import _

# A chore's id, and the checksum of its name, since an id can be used again.
OFF_THE_CREW = Action[int, int]("uncrew")
REMOVE = Action[int, int]("unchore")
DRAW_NOW = Action[int, int]("chore-draw")
ASK_TO_REMOVE = Action[int, int]("chore-remove")
CHANGE = FormAction[int, int]("rechore", _("Crew and schedule"))
# The same two, with a hyphen between, as a menu's choice is one argument.
CHORE_PAGE = Action[str]("chore")
# A chore's id, and which change to it.
UNDO = Action[int, int]("chore-undo")
START = FormAction[()]("new-chore", _("Start a chore"))
CHORES_PAGE = Action[int]("chores")
# A round's id.
CANT_TODAY = Action[int]("cant")

SCHEDULE = TimerKind("chore")
