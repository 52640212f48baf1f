"""The entity store. It is built to be copied: the forecast and the bots do so thousands of times a second."""

from typing import Any, Self, TypeVar

import numpy as np

from game.kernels import Ints

Component = TypeVar("Component")
_NONE: dict[int, Any] = {}


class Store:
    """Entities are ids, counted from 0 and never reused.

    What every entity has is a column of `table`, which kernels read whole. What few have is a frozen value, found by
    its type. Both iterate in id order.
    """

    __slots__ = ("_rare", "count", "table")

    def __init__(self, columns: int) -> None:
        self.count = 0
        self.table: Ints = np.zeros((columns, 48), np.int32)
        self._rare: dict[type, dict[int, Any]] = {}
        self._name_columns()

    def _name_columns(self) -> None:
        """For a subclass to keep views of the columns; called whenever `table` is replaced."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.count, twin.table = self.count, self.table.copy()
        twin._rare = {kind: values.copy() for kind, values in self._rare.items()}
        twin._name_columns()
        return twin

    def create(self, row: Ints, count: int = 1) -> int:
        """Add `count` entities with these column values; returns the first id."""
        first = self.count
        self.count += count
        if self.count > self.table.shape[1]:
            self.table = np.pad(self.table[:, :first], ((0, 0), (0, count + self.count // 2)))
            self._name_columns()
        self.table[:, first : self.count].T[:] = row
        return first

    def get(self, entity: int, kind: type[Component]) -> Component | None:
        return self._rare.get(kind, _NONE).get(entity)

    def all(self, kind: type[Component]) -> list[tuple[int, Component]]:
        """A list, so that a system may add and remove as it goes."""
        return sorted(values.items()) if (values := self._rare.get(kind)) else []

    def set(self, entity: int, component: object) -> None:
        self._rare.setdefault(type(component), {})[entity] = component

    def discard(self, entity: int, kind: type) -> None:
        self._rare.get(kind, _NONE).pop(entity, None)

    def clear(self, kind: type) -> None:
        """Take one type of component from every entity."""
        self._rare.pop(kind, None)

    def strip(self, entity: int) -> None:
        """Take every rare component from one entity."""
        for values in self._rare.values():
            values.pop(entity, None)

    def components(self) -> list[tuple[int, Any]]:
        """Every rare component, in an order that does not depend on how they came to be there."""
        kinds = sorted(self._rare, key=lambda kind: kind.__name__)
        return [pair for kind in kinds for pair in sorted(self._rare[kind].items())]
