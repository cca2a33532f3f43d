from bot.framework.actions import Action, Key, TimerKind

# The game that the daily game is of.
PARTY = "party"

GAMES_PAGE = Action[()]("games")
RACE = Action[()]("race")
DAILY = Action[()]("daily")
# How many steps of a lesson are done.
LEARN = Action[int]("learn")
LEARN_RACE = Action[int]("learn-race")
# The rest take a table's id first.
SHARE_DAILY = Action[int]("share-daily")
SIT = Action[int]("sit")
UNSIT = Action[int]("unsit")
STAND = Action[int]("stand")
ADD_HOUSE = Action[int]("house")
OPTION = Action[int, str]("option")
START = Action[int]("start")
START_WITH_HOUSE = Action[int]("start-house")
END = Action[int]("end")
AGAIN = Action[int]("again")
HOW = Action[int]("how")
MORE = Action[int]("seat")
MOVE = Action[int, str]("move")
# The second number only keeps apart the ids of a panel's menus.
CHOOSE = Action[int, int, str]("choose")

LOBBY_EXPIRES = TimerKind("lobby")
TICK = TimerKind("table")
DAY_ENDS = TimerKind("daily")
TABLE = Key("table")

DROP_HOUSE = "house=fewer"
# Followed by the checksum of a player.
REMOVE = "remove="
