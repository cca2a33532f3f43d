from bot.chat.message import Question
from bot.framework.actions import Action, FormAction, TimerKind
from bot.language import _

LONGEST_DRINK = 200

# A setting, and its value.
SET_MINE = Action[str, str]("me")
SET_USUAL = FormAction[str](
    "usual", Question(_("Your usual"), _("Like: tea, milk, no sugar"), LONGEST_DRINK)
)
SET_LANGUAGE = Action[str]("language")
BOARD_PAGE = Action[int]("board")
AWAY_PAGE = Action[int]("away")
# Whose time away, which change to it, and the ordinal of one day to put in its place, or 0.
UNDO_AWAY = Action[str, int, int]("unaway")
ERASE = Action[str]("erase")

UNINSTALLED = TimerKind("uninstalled")
