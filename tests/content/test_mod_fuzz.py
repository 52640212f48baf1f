"""Whatever passes the check on mods must play: entries are drawn at random from every trait, effect and charm."""

import copy
import os
import random
import tomllib
from datetime import date

import pytest
from msgspec import inspect

from game.content.assets import shipped_tables
from game.content.level import Level, own_tables, start_battle
from game.content.mods import Mod, modded
from game.content.shapes import Fault, shaped
from game.rules.commands import EndTurn, legal_acts, legal_moves, perform
from game.rules.components import NOBODY
from game.rules.hooks import Effect, RelicEffect, Trait
from game.rules.snapshot import digest, restore, snapshot
from tests.content.test_mods import EXAMPLE

SEEDS = range(int(os.environ.get("WATERSHED_MOD_SEEDS", "6")))
MAP = "Q.Z.%.hQ.\n.@X,0.#.r\n.@.QZ^X.Z\nQ@%.O/[]>\n.ZXb.N.XQ\n"
SHIPPED = shipped_tables()


def value_for(kind, lot):
    match kind:
        case inspect.IntType():
            return lot.choice([-99, -1, 0, 1, 1, 2, 3, 8, 20, 99])
        case inspect.BoolType():
            return lot.random() < 0.5
        case inspect.LiteralType():
            return lot.choice(kind.values)
        case inspect.VarTupleType():
            return [value_for(kind.item_type, lot) for _ in range(lot.randrange(3))]
    return lot.choice([*SHIPPED.kinds, *["beast", "thing", "other"] * 9])


def hook(base, lot):
    shape = inspect.type_info(lot.choice(base.__subclasses__()))
    return {"type": shape.tag} | {field.name: value_for(field.type, lot) for field in shape.fields}


def change(entry, base, lot):
    """One key of an entry, with a value that may well be refused."""
    if lot.random() < 0.75:
        hooks = [hook(base, lot) for _ in range(lot.choice([1, 1, 1, 2]))]
        return {Trait: ("traits", hooks), Effect: ("effects", hooks), RelicEffect: ("charm", hooks[0])}[base]
    skipped = "name", "text", "glyph", "icon", "abilities", "traits", "effects", "charm", "upgrades"
    field = lot.choice([field for field in inspect.type_info(type(entry)).fields if field.name not in skipped])
    return field.name, value_for(field.type, lot)


def modded_level(lot):
    creatures = [key for key, kind in SHIPPED.kinds.items() if kind.is_creature]
    objects = [key for key, kind in SHIPPED.kinds.items() if not kind.is_creature and not kind.abilities]
    sections = {
        "creatures": {"beast": {"like": lot.choice(creatures), "glyph": "Q"}},
        "objects": {key: {"like": lot.choice(objects)} for key in ("thing", "other")},
        "abilities": {
            key: {} for key in (*SHIPPED.kinds["warden"].abilities[:2], *SHIPPED.kinds["sapper"].abilities[:2])
        },
        "relics": {key: {} for key in lot.sample(list(SHIPPED.relics), 3)},
    }
    objective = lot.choice(["escape", "clear", "collapse"])
    level = Level(map=MAP, legend={"X": "other", "Z": "thing"}, objective=objective, flood=4, **sections)
    for _ in range(120):
        section = lot.choice(list(sections))
        key = lot.choice(list(sections[section]))
        table, base = {"abilities": ("abilities", Effect), "relics": ("relics", RelicEffect)}.get(
            section, ("kinds", Trait)
        )
        entry, before = sections[section][key], dict(sections[section][key])
        field, value = change(next(iter(getattr(SHIPPED, table).values())), base, lot)
        entry[field] = entry.get(field, []) + value if isinstance(value, list) and lot.random() < 0.7 else value
        if own_tables(level)[1]:
            sections[section][key] = before
    return level


@pytest.mark.parametrize("seed", SEEDS)
def test_any_value_anywhere_is_taken_or_named_as_a_fault(seed):
    lot, example = random.Random(seed), tomllib.loads(EXAMPLE)
    junk = [0, -(10**30), 1.5, float("nan"), True, "", "x'`", "a\nb", [], [[]], [{}], {}, {"type": 3}, date(2000, 1, 1)]
    for _ in range(60):
        holder = data = copy.deepcopy(example)
        while True:
            key = lot.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or lot.random() < 0.15:
                break
            holder = holder[key]
        renamed = isinstance(holder, dict) and lot.random() < 0.3
        holder[lot.choice(["like", "sprite", "type", "a.b", "", "[0]"]) if renamed else key] = lot.choice(junk)
        data.pop("map")
        mod = shaped(data, Mod)
        faults = [mod] if isinstance(mod, Fault) else modded(SHIPPED, mod, SHIPPED)[1]
        if not faults:
            assert start_battle(Level(map="@h\n", **mod.changes)).explorers() == [0]


@pytest.mark.parametrize("seed", SEEDS)
def test_what_passes_the_check_plays_and_keeps_the_board_whole(seed):
    lot = random.Random(seed)
    state = start_battle(modded_level(lot))
    for _ in range(60):
        if state.outcome:
            break
        choices = [legal(state, explorer) for explorer in state.explorers() for legal in (legal_moves, legal_acts)]
        choices = [commands for commands in choices if commands]
        perform(state, lot.choice(lot.choice(choices)) if choices and lot.random() < 0.85 else EndTurn())
        on_board = [entity for entity in range(state.entities.count) if state.entities.tile[entity]]
        assert sorted(state.occupants[state.occupants != NOBODY].tolist()) == on_board
        assert all(state.entities.hp[entity] > 0 for entity in on_board)
    assert digest(restore(snapshot(state), state.catalog)) == digest(state)
