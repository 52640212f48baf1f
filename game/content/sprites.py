"""The shipped sprites by name. It loads no rules, since the window needs it first of all."""

from functools import cache

from game.resources import sprite_sheet


@cache
def sprite_grids() -> dict[str, list[str]]:
    groups = (sprites for group, sprites in sprite_sheet().items() if group not in ("palette", "slots", "idle"))
    return {name: grid.split() for sprites in groups for name, grid in sprites.items()}
