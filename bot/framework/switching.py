"""The parts of the bot that an admin can switch off. What is under way can still finish."""

from bot.framework.context import Context
from games.refusal import NotAllowed
from storage import clubs

# By part, the first words of its commands.
PARTS = {
    "tea": (
        "draw", "leave", "volunteer", "reveal", "sign", "drink", "board", "exemptions", "biscuits",
        "history", "records", "forfeit", "time",
    ),
    "fund": ("fund",),
    "chores": ("chore",),
    "party": ("party",),
    "race": ("race",),
}  # fmt: skip
PART_OF = {word: part for part, words in PARTS.items() for word in words}


def is_on(ctx: Context, part: str | None) -> bool:
    return part is None or part not in clubs.policy(ctx.db).off


def must_be_on(ctx: Context, part: str | None) -> None:
    if not is_on(ctx, part):
        raise NotAllowed(
            "That is switched off here. An admin can switch it on: `/tea settings {part} on`",
            part=part,
        )
