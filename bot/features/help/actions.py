from bot.framework.actions import Action

RULES_PAGE = Action[int]("rules")
HELP_PAGE = Action[()]("help")
COMMANDS_PAGE = Action[int]("commands")
PRIVACY = Action[()]("privacy")
# Which game's.
POST_PICTURE = Action[str]("picture")
