"""The cards, as small numbers: a teapot's components, then Poopers, then Salvages."""

TEAPOTS = (
    "Oolong",
    "Camomile",
    "English Breakfast",
    "Earl Grey",
    "Black",
    "Green",
    "Mint",
    "Peach",
)
COMPONENTS = (
    "Tea", "Hot Water", "Sugar", "Lemon", "Cream", "Finger Sandwiches", "Crumpets", "Guests",
)  # fmt: skip
POOPERS = ("Spillage", "Rain", "Hoodlums")
SALVAGES = ("Clean Up", "Good Weather", "Police")

STEPS = len(COMPONENTS)
COPIES = 2
TROUBLES = range(len(POOPERS))
FIRST_POOPER = len(TEAPOTS) * STEPS
FIRST_SALVAGE = FIRST_POOPER + len(POOPERS)
KINDS = FIRST_SALVAGE + len(SALVAGES)
QUICK_TEAPOTS = 3


def component(teapot: int, step: int) -> int:
    """Steps count from 1, as printed."""
    return teapot * STEPS + step - 1


def pooper(trouble: int) -> int:
    return FIRST_POOPER + trouble


def salvage(trouble: int) -> int:
    return FIRST_SALVAGE + trouble


def pack(*, quick: bool) -> list[int]:
    """Every card but the teapots, which lie on the table."""
    teapots, troubles = (QUICK_TEAPOTS, 8) if quick else (len(TEAPOTS), 20)
    return list(range(teapots * STEPS)) * COPIES + list(range(FIRST_POOPER, KINDS)) * troubles
