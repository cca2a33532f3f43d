"""Signals, by which a lower layer tells a higher one something, or asks it to add something."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Signal(Generic[P, T]):
    """Listeners run in the sender's transaction, in the features' order from the lowest."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, T]] = []

    def listen(self, listener: Callable[P, T]) -> Callable[P, T]:
        self._listeners.append(listener)
        return listener

    def send(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        """Returns what each listener adds."""
        return [listener(*args, **kwargs) for listener in self._listeners]
