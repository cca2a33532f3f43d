"""Chooses between a benchmark's full size and the tiny one that only proves it still runs."""

import sys
from typing import TypeVar

T = TypeVar("T")
TINY = "--tiny" in sys.argv


def sized(full: T, tiny: T) -> T:
    return tiny if TINY else full
