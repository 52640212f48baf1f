"""A boss's next deed on the floor: its path, its reach, the walls that it will hit, and where weapons can hurt it."""

import pygame

from game.rules.components import NOBODY, KnownWalls
from game.rules.events import Hurt, Reshaped
from game.rules.strength import boss_bodies
from game.rules.traits.bosses.minotaur import Gores
from game.rules.traits.bosses.openings import open_to_weapons
from game.ui.battle import deeds, words
from game.ui.battle.board import bands, paths
from game.ui.battle.board.brush import Brush, Stamp, tag
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import NO_LIGHT, River, Step
from game.ui.kit import theme
from game.ui.kit.camera import ART
from game.ui.kit.memory import screen_cache
from game.ui.kit.sprites import enlarge, sprite

RED = bands.Dye(theme.DANGER, theme.DANGER_DARK)
_JAWS = bands.Dye(theme.BONE, theme.INK)
_CLEAR = 6  # pixels of art, left for the label of an explorer on the tile below


def on_floor(brush: Brush, outlook: Outlook, dye: bands.Dye = RED, frame: int = 0) -> list[Stamp]:
    """In a preview, only what would differ."""
    if brush.is_distant:
        return []
    real = outlook.real if dye != RED else None
    state, known = outlook.planned, deeds.ways(real) if real else {}
    struck, bitten = (tiles(outlook) - (tiles(real) if real else set()) for tiles in (deeds.marked, deeds.reached))
    stamps = paths.blast_zones(brush, struck, dye)
    stamps += [brush.centred(_jaws(dye if real else _JAWS, brush.zoom), tile) for tile in bitten if brush.sees(tile)]
    for head, path in deeds.ways(outlook).items():
        if path != known.get(head) and path[-1] - path[-2] in state.board.steps:
            traps = {tile for tile in path if state.fixture_at[tile] >= 0} if real else set()
            stamps += bands.band(brush, River(NO_LIGHT, 1, paths={head: path}), dye, frame, set(), traps)
            stamps.append(bands.head_stamp(brush, Step(path[-2], path[-1]), 0, dye))
            if brush.sees(path[-1]):
                stamps.append(brush.centred(sprite(state.key(head), brush.zoom, look="dim"), path[-1]))
    return stamps


@screen_cache(4)
def _jaws(dye: bands.Dye, zoom: float) -> pygame.Surface:
    """Two rows of teeth: creatures are to be led here, so it must not look like a blast."""
    image = pygame.Surface((ART, ART), pygame.SRCALPHA)
    image.fill((*dye.dark, 110))
    for x in range(3, ART - 5, 6):
        for gum, tip in (1, 5), (ART - 2, ART - 6):
            pygame.draw.polygon(image, (*dye.main, 170), [(x, gum), (x + 4, gum), (x + 2, tip)])
    return enlarge(image, zoom)


def over_figures(brush: Brush, outlook: Outlook, *, is_preview: bool = False) -> list[Stamp]:
    state, stamps = outlook.planned, list[Stamp]()
    if brush.is_distant or not (heads := deeds.heads(state)):
        return stamps
    fill, edge = (theme.BLUEPRINT, theme.BLUEPRINT_LINE) if is_preview else (theme.EMBER, theme.WHITE)
    zoom, ink = max(brush.zoom, 1.5), theme.WHITE if is_preview else theme.INK
    for tile in filter(brush.sees, _crashes(outlook) - (_crashes(outlook.real) if is_preview else set())):
        stamps.append(brush.centred(tag("Crash", zoom, fill, edge, ink, size=13), tile))
    for part in boss_bodies(state):
        if part in outlook.deaths and part not in heads and outlook.deaths[part].cause == "crash":
            stamps.append(brush.centred(tag("", zoom * 0.75, fill, edge, icon="skull"), state.entities.tile[part]))
    loss, tile = deeds.next_deed(outlook).loss, state.entities.tile[heads[0]]
    if brush.sees(tile) and loss != (deeds.next_deed(outlook.real).loss if is_preview else 0):
        label = tag(words.signed(-loss), zoom * 0.8, fill, edge, ink, "heart")
        stamps.append((label, label.get_rect(midbottom=brush.square(tile, _CLEAR).midbottom)))
        return stamps
    for body in [] if is_preview else open_to_weapons(state):
        if brush.sees(tile := state.entities.tile[body]):
            label = tag("Strike!", zoom, theme.EMBER, theme.WHITE, theme.INK, size=13)
            stamps.append((label, label.get_rect(midbottom=brush.square(tile, _CLEAR).midbottom)))
    return stamps


def _crashes(outlook: Outlook) -> set[int]:
    """The walls that a boss will crash into."""
    state, after, tiles = outlook.planned, outlook.forecast.after, set[int]()
    for head in deeds.heads(state) if deeds.next_deed(outlook).loss > 0 else ():
        if state.entities.get(head, KnownWalls):
            causes = (hurt.source for hurt in outlook.coming(Hurt) if hurt.entity == head and hurt.source != NOBODY)
            tiles |= {state.entities.tile[cause] for cause in causes if after.kind(cause).side == "fixture"}
        elif any(isinstance(trait, Gores) for trait in state.kind(head).traits):
            path = deeds.ways(outlook).get(head, [state.entities.tile[head]])
            tiles |= {*path, path[-1] + after.entities.facing[head]} & {wall.tile for wall in outlook.coming(Reshaped)}
    return tiles
