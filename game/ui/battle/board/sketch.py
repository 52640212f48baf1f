"""A command that is only being considered, drawn in blueprint over the real board, which it leaves as it is."""

from typing import NamedTuple

from game.rules.components import NOBODY
from game.rules.events import Walked
from game.ui.battle.board import badges, bands, blueprint, omens, paths
from game.ui.battle.board.brush import Brush, Stamp
from game.ui.battle.board.signs import Signs
from game.ui.battle.outlook import Outlook
from game.ui.battle.rivers import River, rivers_of
from game.ui.kit.theme import BLUEPRINT, BLUEPRINT_LINE


class Sketch(NamedTuple):
    under_figures: list[Stamp]
    over_figures: list[Stamp]


def sketch(brush: Brush, preview: Outlook, signs: Signs | None, *, with_rivers: bool) -> Sketch:
    under, over = list[Stamp](), blueprint.figures(brush, preview)
    if with_rivers and not brush.is_distant:
        real = preview.real
        changed = [river for river in rivers_of(preview) if not any(map(river.runs_like, rivers_of(real)))]
        blasted = {
            tile for tile in paths.blasted(preview) - paths.blasted(real) if real.state.fixture_at[tile] == NOBODY
        }
        under += blueprint.ridges(brush, preview) + paths.blast_zones(brush, blasted, bands.BLUE)
        under += _bands(brush, preview, changed)
        under += paths.heads(brush, preview, changed, bands.BLUE, beside=rivers_of(real))
        laid = paths.laid(preview).items() - paths.laid(real).items()
        under += [bands.shade(brush, tile, kind, bands.BLUE) for tile, kind in laid if brush.sees(tile)]
        under += omens.on_floor(brush, preview, bands.BLUE)
        over += omens.over_figures(brush, preview, is_preview=True)
        over += badges.supposed(brush, preview, changed)
        if signs:
            supposed = signs.supposing(preview)
            under += supposed.leaders
            over += supposed.stamps
    for path in *(event.path for event in preview.events if isinstance(event, Walked)), *preview.slides.values():
        under += paths.dots(brush, path, BLUEPRINT_LINE, BLUEPRINT)
    return Sketch(under, over)


def _bands(brush: Brush, preview: Outlook, changed: list[River]) -> list[Stamp]:
    """Round a real river there is only a rim, and over a trap nothing."""
    wet, stamps = {tile for river in rivers_of(preview.real) for tile in river.tiles}, list[Stamp]()
    for river in changed:
        traps = {tile for tile in river.tiles if preview.state.fixture_at[tile] != NOBODY}
        stamps += bands.band(brush, river, bands.BLUE, 0, wet, traps)
    return stamps + paths.shades(brush, preview, changed, bands.BLUE)
