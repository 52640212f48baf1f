"""Version 1 of saves and replays, which held no tables, and whose digests covered the state as it was then laid out."""

import hashlib
from typing import Any

import msgspec

from game.content.assets import released_tables
from game.files import Document
from game.rules.snapshot import snapshot
from game.rules.state import State
from game.session.run.header import decoded

OLD_DIGEST = "1:"  # marks each one, since a floor that was saved in version 1 ends with rounds of today's
_TABLES = "version-1"
_STEPS_BEFORE, _STEPS_AFTER = (0, 2, 4), (1, 3, 6)  # of today's map, for each floor of an act

# Never change these: they are what version 1 digested, in its order.
_SETUP = "objective", "goal", "entrance", "flood_round", "flood_speed", "last_round", "max_alive"
_MEMBER = "kind", "name", "hp", "max_hp", "abilities"
_WAVE = "round", "nest", "creatures"
_ENTITY = "kind", "point", "hp", "speed", "course", "facing"
_ENDING = "round", "progress", "failed", "escaped", "outcome"
_COMPONENTS = {
    "Active": (),
    "Carrying": ("kind",),
    "Cooldowns": ("ready",),
    "Dazed": (),
    "Follows": ("leader",),
    "Guard": ("amount",),
    "Halved": (),
    "KnownWalls": ("tiles",),
    "Lifetime": ("last_round",),
    "Light": ("slot", "offset"),
    "Spent": ("move", "action"),
    "Voice": ("offset",),
}


def _fields(record: object, names: tuple[str, ...]) -> dict[str, object]:
    return {name: getattr(record, name) for name in names}


def old_digest(state: State) -> str:
    saved, setup = snapshot(state), state.setup
    layout = {
        "setup": {
            "party": [_fields(member, _MEMBER) for member in setup.party],
            **_fields(setup, _SETUP),
            "waves": [_fields(wave, _WAVE) for wave in setup.waves],
            "relics": setup.relics,
        },
        "ground": saved.ground,
        "water": saved.water,
        "entities": [list(_fields(record, _ENTITY).values()) for record in saved.entities],
        "components": [
            (entity, {"type": name} | _fields(component, _COMPONENTS[name]))
            for entity, component in saved.components
            if (name := type(component).__name__) in _COMPONENTS
        ],
        "courses": [(course.gait, course.quarry) for course in saved.courses],
        **_fields(saved, _ENDING),
    }
    return OLD_DIGEST + hashlib.sha256(msgspec.json.encode(layout)).hexdigest()[:16]


def _put_on_the_map(run: dict[str, Any]) -> None:
    """An act was two floors and a boss, and each paid one of three rewards. A choice that is owed is still given."""
    run["act"], floor = divmod(run["depth"], 3)
    steps = _STEPS_BEFORE[floor] if run["doors"] else _STEPS_AFTER[floor]
    run["trail"] = [1] * steps
    for number, visit in enumerate(run["visits"]):
        visit["cleared"] = "boss" if number % 3 == 2 else "held"
    if run["entered"]:
        run["entered"]["kind"] = "boss" if floor == 2 else "held"
    if run["offers"]:
        deals = [{"label": "Take it", "gains": [offer]} for offer in run["offers"]]
        run["scene"] = {"title": "The Spoils", "sprite": "chest", "text": "There is room for one.", "deals": deals}


def migrated(document: Document) -> Document:
    """A version 1 replay, or the game in a version 1 save, as version 2 has it."""
    file = decoded(document, dict[str, Any])
    try:
        if run := file.get("run"):
            run["under"] = _TABLES
            _put_on_the_map(run)
        holder, floors = (run, run["visits"]) if run else (file, file["floors"])
        holder["tables"] = {_TABLES: released_tables()}
        for floor in floors:
            floor["tables"] = _TABLES
        for floor in filter(None, [*floors, file.get("battle")]):
            for played in floor["rounds"]:
                played["digest"] = OLD_DIGEST + played["digest"]
    except (LookupError, TypeError):
        raise document.error("this is not what Watershed writes: its floors are not whole") from None
    return Document(document.path, msgspec.json.encode(file))
