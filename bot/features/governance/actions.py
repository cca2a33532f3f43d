from bot.features.rounds.actions import ADMIT
from bot.framework.actions import Action, FormAction, MotionKind
from bot.language import _

SETTINGS_PAGE = Action[()]("settings")
SET_UP = FormAction[()]("set-up", _("Set up the club"))
SET_HOURS = FormAction[()]("set-hours", _("Rounds and hours"))
SET_MONEY = FormAction[()]("set-money", _("Money settings"))
SET_POLICY = FormAction[()]("set-policy", _("For admins"))
HOLIDAYS_PAGE = Action[()]("holidays")
SET_REGION = Action[str]("region")
CHOOSE_HOLIDAYS = FormAction[()]("days-off", _("Choose the days"))
PROPOSE_RULE = FormAction[()]("new-rule", _("Propose a rule"))
CHANGE_RULE = FormAction[()]("other-rule", _("Change a rule"))
PROPOSE_FORFEIT = FormAction[()]("forfeit", _("Propose a forfeit"))
CHANGE_PLAYER = FormAction[()]("player", _("Change a player"))
WHO_HAS_LEFT = FormAction[()]("who-left", _("Has left, or is back"))
# Each takes a person.
ASK_IF_LEFT = Action[str]("ask-left")
HAS_LEFT = Action[str]("has-left")
IS_BACK = Action[str]("is-back")
PLAYERS_PAGE = Action[int]("players")
OVERDUE = Action[int]("overdue")
# Each confirms what an admin or an official player has been asked about. Two take a round's id.
ANNUL_ROUND = Action[int]("annul")
CANCEL_ROUND = Action[int]("cancel")
SPLIT = Action[()]("split")
MERGE = Action[()]("merge")
SET_LANGUAGE = Action[str]("language")
# It names the change.
UNDO_SETTING = Action[int]("unset")


PROMOTE = MotionKind("promote", "majority")
RULE = MotionKind("rule", "everyone")
REPEAL = MotionKind("repeal", "everyone")
SWITCH = MotionKind("switch", "everyone")
PACK = MotionKind("pack", "everyone")
FORFEIT = MotionKind("forfeit", "forfeit")
ANNUL = MotionKind("annul", "seconded")

# A forfeit's reason, where the bot supplies it.
OVERDUE_BISCUITS = "overdue biscuits"

# Those in which a vote comes with being an official player.
OF_THE_OFFICIALS = (ADMIT, PROMOTE, RULE, REPEAL, SWITCH, PACK, FORFEIT)
