"""What a run meets besides its floors, as `assets/run/` gives it: scenes, dares and starting kits."""

from functools import cache
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from game.resources import ASSETS

Draw = Literal["common", "rare", "upgrade", "third"]
Table = TypeVar("Table")


class Reward(Struct, frozen=True, omit_defaults=True):
    """An ability for one explorer or, with no explorer, a relic."""

    key: str
    explorer: int | None = None


class Deal(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the party gives and gets: a choice in a scene, a ware at the forge, or a kit."""

    label: str = ""
    after: str = ""  # what happens, told once it is chosen
    embers: int = 0
    candles: int = 0
    health: int = 0  # for each explorer
    vigour: int = 0  # each explorer's most health
    swell: int = 0  # creatures added to each wave of the next floor
    double: bool = False  # the next floor pays twice
    draws: tuple[Draw, ...] = ()  # these become `gains` when the deal is offered
    pawns: bool = False  # and this becomes `loses`
    gains: tuple[Reward, ...] = ()
    loses: str = ""  # a relic


class Scene(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    sprite: str
    text: str
    deals: tuple[Deal, ...]
    act: str = ""  # by name
    is_entrance: bool = False  # the party has its say


class Dare(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    text: str
    deed: str
    pay: int
    least: int = 0
    most: int | None = None
    needs: tuple[str, ...] = ()
    crowd: int = 0  # the fewest creatures that the floor's waves must bring

    def is_met(self, count: int) -> bool:
        return count >= self.least and not self.is_broken(count)

    def is_broken(self, count: int) -> bool:
        return self.most is not None and count > self.most


class Kit(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    icon: str
    feat: str
    deed: str
    least: int
    deal: Deal


def _read(name: str, kind: type[Table]) -> Table:
    return msgspec.toml.decode((ASSETS / "run" / f"{name}.toml").read_bytes(), type=kind)


@cache
def scenes() -> dict[str, Scene]:
    return _read("scenes", dict[str, Scene])


@cache
def dares() -> dict[str, Dare]:
    return _read("dares", dict[str, Dare])


@cache
def kits() -> dict[str, Kit]:
    return _read("kits", dict[str, Kit])
