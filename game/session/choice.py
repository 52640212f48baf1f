"""One thing that a player can choose from a menu."""

from collections.abc import Callable
from typing import NamedTuple


class Choice(NamedTuple):
    label: str
    action: Callable[[], object] | None = None  # None only closes the menu
    key: str | None = None
