"""The player's preferences."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

Share = Annotated[float, Meta(ge=0, le=1)]
INTERFACE_SCALES = 0.7, 0.8, 0.9, 1, 1.25, 1.5, 2


class Settings(Struct, frozen=True, kw_only=True):
    version: int = 1
    effects_volume: Share = 0.6
    drone_volume: Share = 0.4
    music_volume: Share = 0.4
    animation_speed: Annotated[float, Meta(ge=0.25, le=8)] = 1
    shake: bool = True
    flashes: bool = True
    fullscreen: bool = False
    interface_scale: Annotated[float, Meta(ge=0.5, le=2)] = 1  # of the largest that fits the window whole
    keys: tuple[tuple[str, str], ...] = ()  # (usual key, key pressed instead), both by position

    def with_key(self, usual: str, pressed: str) -> tuple[tuple[str, str], ...]:
        """`keys` after a rebinding. Whatever had that key gets the one that is freed, so nothing is left unbound."""
        keys = dict(self.keys)
        holder = next((other for other, key in keys.items() if key == pressed), pressed)
        keys[holder], keys[usual] = keys.get(usual, usual), pressed
        return tuple((name, key) for name, key in keys.items() if name != key)

    def changed_like(self, before: "Settings", after: "Settings") -> "Settings":
        """These settings with the same change made to them, and the rest as it is."""
        was = asdict(before)
        changed = replace(self, **{name: value for name, value in asdict(after).items() if value != was[name]})
        changed, old_keys, new_keys = replace(changed, keys=self.keys), dict(before.keys), dict(after.keys)
        for usual in old_keys | new_keys:
            if (pressed := new_keys.get(usual, usual)) != old_keys.get(usual, usual):
                changed = replace(changed, keys=changed.with_key(usual, pressed))
        return changed
