"""`python -m tests.support.aimed URL` is `teabot run`, with discord.py aimed at a stand-in."""

import sys

from bot.cli import main
from tests.support.discord_stand_in import aim_at

if __name__ == "__main__":
    aim_at(sys.argv.pop())
    main()
