"""Release 1's choices, which scripts still make though no menu on show has them."""

from bot.chat.message import Menu

# By the verb of the menu's action.
_CHOICES = {"cup": (("My usual", "usual"),)}


def choices_of(menu: Menu) -> tuple[tuple[str, str], ...]:
    return (*menu.choices, *_CHOICES.get(menu.action.partition(":")[0], ()))
