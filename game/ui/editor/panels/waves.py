"""The Waves tab: what comes out of which nest, and when."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.content.files.problems import MAX_WAVES
from game.content.level import Level, catalog_of
from game.nav import Point
from game.rules.state import Wave
from game.session.editor import edits
from game.session.editor.palette import Swatch, groups
from game.session.editor.workbench import Workbench
from game.ui.editor.panels.palette import ACROSS, draw_shelf, shelf_height
from game.ui.editor.panels.settings import MAX_COUNT
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.pager import Pager, cell
from game.ui.kit.widgets import button, columns, number_field

_ROW = 38
_RECRUITS_SHOWN = 3 * ACROSS


def nest_name(nest: Point, nests: list[Point]) -> str:
    """A, B, C in reading order, and numbers once the letters run out."""
    if nest not in nests:
        return "?"
    place = nests.index(nest)
    return chr(ord("A") + place) if place < 26 else str(place + 1)


def _recruits(level: Level) -> list[Swatch]:
    return [swatch for swatch in groups(level)["Creatures"] if not catalog_of(level).kinds[swatch.kind].boss]


class WavePanel:
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.pager, self.recruits_pager = Pager("Waves"), Pager("Recruits")
        self._chosen = 0

    @property
    def index(self) -> int:
        return max(0, min(self._chosen, len(self.bench.level.waves) - 1))

    @property
    def wave(self) -> Wave | None:
        return self.bench.level.waves[self.index] if self.bench.level.waves else None

    def choose(self, index: int) -> None:
        self._chosen = self.pager.first = index

    def add(self, nest: Point) -> None:
        """A round after the last, with the same creatures as the chosen one."""
        level = self.bench.level
        creatures = self.wave.creatures if self.wave else (_recruits(level)[0].kind,)
        wave = Wave(max((wave.round for wave in level.waves), default=0) + 1, nest, creatures)
        self.bench.change(edits.with_wave(level, len(level.waves), wave))
        self.choose(len(level.waves))

    def use_nest(self, nest: Point) -> None:
        if self.wave:
            self.alter("nest", nest)
        else:
            self.add(nest)

    def remove(self) -> None:
        self.bench.change(edits.with_wave(self.bench.level, self.index, None))

    def alter(self, key: str, value: object) -> None:
        if self.wave:
            self.bench.change(edits.with_wave(self.bench.level, self.index, replace(self.wave, **{key: value})))

    def draw(self, canvas: Canvas, room: Rect, nests: list[Point], place_nest: Callable[[], None]) -> None:
        waves, wave = self.bench.level.waves, self.wave
        if not nests and not waves:
            canvas.paragraph("Waves come out of nests, and this map has none yet.", room, colour=theme.MUTED)
            button(canvas, Rect(room.x, room.y + 54, room.w, 42), "Place a nest", place_nest, icon="nest")
            return
        add = partial(self.add, wave.nest if wave else nests[0]) if len(waves) < MAX_WAVES else None
        button(canvas, Rect(room.x, room.y - 2, 96, 26), "Add wave", add, style=theme.SMALL_STRONG)
        remove = self.remove if wave else None
        button(canvas, Rect(room.x + 100, room.y - 2, 84, 26), "Remove", remove, style=theme.SMALL_STRONG)
        if wave is None:
            text = "No waves yet. Each one comes out of a nest as its round ends."
            canvas.paragraph(text, room.move(0, 36), colour=theme.MUTED)
            return
        form_height = 104 + shelf_height(min(_RECRUITS_SHOWN, len(_recruits(self.bench.level))), room.w)
        listing = Rect(room.x, room.y + 28, room.w, room.h - 28 - form_height)
        for index, row in self.pager.rows(canvas, listing, len(waves), _ROW):
            cell(canvas, row, f"Wave {index + 1}", partial(self.choose, index), selected=index == self.index)
            canvas.text(f"Round {waves[index].round}", (row.x + 8, row.centery), theme.SMALL_STRONG, width=72)
            canvas.text(
                nest_name(waves[index].nest, nests), (row.x + 90, row.centery), theme.STRONG, theme.GREEN, "center"
            )
            self._draw_pack(canvas, Rect(row.x + 104, row.y, row.w - 106, row.h), waves[index], removable=False)
        self._draw_form(canvas, Rect(room.x, listing.bottom + 4, room.w, form_height), wave, nests)

    def _draw_form(self, canvas: Canvas, room: Rect, wave: Wave, nests: list[Point]) -> None:
        when, where = columns(Rect(room.x, room.y, room.w, 29), 2, 14)
        canvas.text("Round", when.midleft)
        field = Rect(when.x + 52, when.y, when.w - 44, when.h)
        number_field(canvas, field, "Round", wave.round, partial(self.alter, "round"), (1, MAX_COUNT))
        others = [nest for nest in nests if nest[::-1] > wave.nest[::-1]] + [
            nest for nest in nests if nest != wave.nest
        ]
        turn = partial(self.alter, "nest", others[0]) if others else None
        tip = "Switch to the next nest. Or click one on the map."
        button(
            canvas,
            where,
            f"From nest {nest_name(wave.nest, nests)}",
            turn,
            tip=tip,
            name="From nest",
            style=theme.SMALL_STRONG,
        )
        self._draw_pack(canvas, Rect(room.x, room.y + 35, room.w, _ROW), wave, removable=True)
        if len(set(wave.creatures)) < 3:
            hint = "Click one to take it out" if wave.creatures else "Nothing comes out yet"
            canvas.text(hint, (room.right, room.y + 35 + _ROW // 2), theme.SMALL, theme.MUTED, "midright")
        canvas.text("Click to add", (room.x, room.y + 88), theme.LABEL, theme.MUTED)

        def recruit(swatch: Swatch) -> None:
            self.alter("creatures", (*wave.creatures, swatch.kind))

        recruits, shelf = _recruits(self.bench.level), room.move_to(top=room.y + 100)
        shown = self.recruits_pager.page(len(recruits), _RECRUITS_SHOWN, shelf)
        self.recruits_pager.draw(canvas, Rect(room.x, shelf.y - 24, room.w - 2, 22))
        draw_shelf(canvas, shelf, recruits[shown.start : shown.stop], recruit)

    def _draw_pack(self, canvas: Canvas, room: Rect, wave: Wave, *, removable: bool) -> None:
        known, counts = catalog_of(self.bench.level).kinds, Counter(wave.creatures)
        pitch = min(46, room.w // max(1, len(counts)))
        for place, (key, count) in enumerate(counts.items()):
            rect = Rect(room.x + place * pitch, room.y, pitch - 2, room.h)
            if removable:
                last = len(wave.creatures) - 1 - wave.creatures[::-1].index(key)
                fewer = partial(self.alter, "creatures", wave.creatures[:last] + wave.creatures[last + 1 :])
                cell(canvas, rect, f"One {key} fewer", fewer, tip=f"Take out one {key}")
            if key in known:
                canvas.sprite(key, rect.center, min(2, pitch / 18))
            else:
                canvas.text("?", rect.center, theme.NUMBER, theme.DANGER, "center")
            if count > 1:
                corner = rect.right - 1, rect.bottom - 9
                canvas.text(f"×{count}", corner, theme.SMALL_STRONG, theme.WHITE, "midright", outlined=True)
