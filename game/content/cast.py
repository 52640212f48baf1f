"""The tables in words: a line for each thing, under the key that levels, mods and commands know it by."""

from game.rules.catalog import Ability, Catalog, Kind, Relic
from game.rules.hooks import Effect, RelicEffect, Trait


def entries(known: Catalog) -> dict[str, list[str]]:
    kinds, abilities = known.kinds.items(), known.abilities.items()
    return {
        "Classes": [_kind(key, kind) for key, kind in kinds if kind.abilities],
        "Abilities": [_ability(key, one) for key, one in abilities if not one.upgrades],
        "Upgrades": [_ability(key, one) for key, one in abilities if one.upgrades],
        "Creatures": [_kind(key, kind) for key, kind in kinds if kind.is_creature],
        "Objects": [_kind(key, kind) for key, kind in kinds if not (kind.is_creature or kind.abilities)],
        "Objectives": [_line(key, one.name, one.text) for key, one in known.objectives.items()],
        "Relics": [_relic(key, relic) for key, relic in known.relics.items()],
    }


def _line(key: str, name: str, text: str, *facts: str) -> str:
    listed = ", ".join(filter(None, facts))
    return f"{key}: {name} ({listed}). {text}" if listed else f"{key}: {name}. {text}"


def _kind(key: str, kind: Kind[Trait]) -> str:
    facts = [kind.glyph and f"drawn as {kind.glyph}"]
    if kind.is_creature or kind.abilities:
        facts += [f"{kind.hp} health", f"speed {kind.speed}", *kind.abilities]
    if kind.is_creature:
        facts += [f"bite {kind.bite}", f"{kind.side} boss" if kind.boss else kind.side]
    return _line(key, kind.name, kind.text, *facts)


def _ability(key: str, ability: Ability[Effect]) -> str:
    wait = f"every {ability.cooldown} rounds" if ability.cooldown > 1 else ""
    return _line(key, ability.name, ability.text, ability.upgrades and f"replaces {ability.upgrades}", wait)


def _relic(key: str, relic: Relic[RelicEffect]) -> str:
    source = f"wakes with {relic.wakes_at}" if relic.wakes_at else "from a boss" if relic.prize else relic.rarity
    return _line(key, relic.name, relic.text, f"build {relic.build}", source)
