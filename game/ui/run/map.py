"""An act's map, seen whole: passages from the entrance to the boss, with the party's light on those still open."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from pygame import Rect, Vector2

from game.content import campaign
from game.content.campaign import Stop
from game.nav import Point
from game.session.run.visit import Floor
from game.ui.board.basins import Lamp
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer
from game.ui.kit.keys import ARROWS
from game.ui.kit.widgets import button, keycap
from game.ui.run import deal_words, pieces
from game.ui.run.between_floors import BetweenFloorsScreen
from game.ui.run.controller import RunController
from game.ui.run.stage import Room, Stage
from game.ui.run.stop_card import draw_stop_card, look_of

_LANE_ROWS = 2, 5, 8
_MEDALLION = 30  # its radius
_FIRST_WORDS = (
    "Pick a way to the boss. Floors pay embers, a flag is a dare that pays more, and the forge takes them all."
)
_PICK_FIRST = "Pick a way first: point at it, or use the arrows."
_CHEVRONS = 3  # to a tile


def _point(stop: Stop | None) -> Point:
    if not stop:
        return 1, _LANE_ROWS[1]
    return 3 + 2 * stop.step + (stop.kind == "boss"), _LANE_ROWS[stop.lane]


def _passage(start: Stop | None, end: Stop) -> list[Point]:
    (x, y), (last_x, last_y) = _point(start), _point(end)
    way = 1 if last_y > y else -1
    turn = [(x + 1, row) for row in range(y, last_y + way, way)]
    return [(x, y), *turn, *((column, last_y) for column in range(x + 2, last_x + 1))]


def _id(stop: Stop) -> str:
    return f"stop {stop.step + 1} {stop.lane + 1}"


class MapScreen(BetweenFloorsScreen):
    def __init__(self, controller: RunController) -> None:
        super().__init__(controller)
        chart = self.run.chart
        self.stops = {_id(stop): stop for step in chart.steps for stop in step}
        self.ahead = chart.beyond(self.run.here)
        self.behind = [chart.at(step, lane) for step, lane in enumerate(self.run.trail)]
        self.floors = {stop: self.run.floor_at(stop) for stop in self.ahead if stop.kind in campaign.FIGHTS}
        self.shown = self.run.ways[0]  # the stop whose card is up
        self._has_picked = False  # until then no key sets off, since the one that led here may be pressed once more
        self._was_hasty = False
        self._room = self._dig()

    def _passages(self, starts: list[Stop | None]) -> Iterator[Point]:
        return (tile for start in starts for end in self.run.chart.after(start) for tile in _passage(start, end))

    def _dig(self) -> Room:
        (x, y), here = _point(self.run.chart.steps[-1][0]), self.run.here
        grid = [["#"] * (x + 3) for _ in range(_LANE_ROWS[-1] + 3)]
        lair = [(x + across, y + down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
        for mark, tiles in (
            (",", self._passages([None, *self.stops.values()])),
            ("0", self._passages([here, *self.ahead])),
        ):
            for column, row in (*tiles, *lair):
                grid[row][column] = mark
        return Room(tuple(map("".join, grid)), self.act.scenery, (Lamp(_point(here), 0),))

    def go(self, stop: Stop) -> None:
        if stop not in self.run.ways:
            self.shown = stop
            self.app.speaker.play("refuse")
            return
        self.controller.active.go(stop)
        self.app.speaker.play("stone")
        self.controller.go_on()

    def on_key(self, key: str) -> bool:
        if self._has_picked:
            return False
        if key in ("Space", "Enter"):
            self._was_hasty = True
        elif key in ("Tab", *ARROWS):
            self.controls.focus = _id(self.run.ways[:2][-1 if key == "Down" else 0])
        return key in ("Space", "Enter", "Tab", *ARROWS)

    def on_pointer(self, event: Pointer) -> None:
        if event.kind == "move" and (control := self.controls.under_pointer()) and control.name in self.stops:
            self.controls.focus = control.name

    def draw(self, canvas: Canvas) -> None:
        self.shown = self.stops.get(self.controls.focus or "", self.shown)
        self._has_picked |= self.controls.focus in self.stops
        room = self.room_on(canvas)
        side = Rect(room.right - theme.COLUMN - 2 * theme.GAP, room.y, theme.COLUMN + 2 * theme.GAP + 1, room.h)
        board = Rect(room.topleft, (side.x, room.h))
        stage = Stage(canvas, board, self._room)
        self._draw_ways(stage)
        for stop in self.stops.values():
            self._draw_stop(stage, stop)
        self._draw_party(stage)
        self._draw_notice(canvas, board)
        canvas.fill(side, theme.INK)
        draw_stop_card(canvas, side.inflate(-2 * theme.GAP, -2 * theme.GAP), self.run, self.shown)
        main, is_next = self.draw_frame(canvas, self.act.name), self.shown in self.run.ways
        label = "Go here" if is_next else "Further on" if self.shown in self.ahead else "Out of reach"
        go = partial(self.go, self.shown) if is_next else None
        button(
            canvas,
            main,
            label,
            go,
            key="Space" if self._has_picked else None,
            selected=is_next,
            style=theme.TITLE,
            name="go",
        )

    def _route_to(self, goal: Stop) -> list[Point]:
        chart, stop, tiles = self.run.chart, self.run.here, [_point(self.run.here)]
        while stop != goal:
            ways = [way for way in chart.after(stop) if way == goal or goal in chart.beyond(way)]
            way = min(ways, key=lambda way: abs(way.lane - goal.lane))
            tiles, stop = tiles + _passage(stop, way)[1:], way
        return tiles

    def _draw_ways(self, stage: Stage) -> None:
        """Footprints behind the party, and a river from it to the stop that is shown."""
        canvas = stage.canvas
        for start, end in pairwise([None, *self.behind]):
            for tile in _passage(start, end) if end else ():
                canvas.circle(stage.at(tile), 6, theme.INK)
                canvas.circle(stage.at(tile), 4, theme.BONE_MID)
        if self.shown not in self.ahead:
            return
        legs = list(pairwise(Vector2(stage.at(tile)) for tile in self._route_to(self.shown)))
        for width, colour in (34, theme.INK), (30, theme.AMBER), (24, theme.mix(theme.SLOTS[0].dark, theme.INK, 0.5)):
            for first, last in legs:
                leg = Rect(min(first.x, last.x), min(first.y, last.y), abs(last.x - first.x), abs(last.y - first.y))
                canvas.fill(leg.inflate(width, width), colour)
        for first, last in legs:
            ahead = (last - first).normalize() * 4
            aside = ahead.rotate(90) * 1.8
            for chevron in range(_CHEVRONS):
                middle = first.lerp(last, (chevron + int(canvas.now * 8) % 4 / 4) / _CHEVRONS)
                corners = middle - ahead + aside, middle + ahead, middle - ahead - aside
                canvas.line([(corner.x, corner.y) for corner in corners], theme.AMBER, 3)

    def _draw_stop(self, stage: Stage, stop: Stop) -> None:
        canvas, centre, look = stage.canvas, stage.at(_point(stop)), look_of(self.run, stop)
        is_open, ways = stop in self.ahead, self.run.ways
        radius = _MEDALLION + (22 if stop.kind == "boss" else 0)
        rect = Rect(0, 0, 2 * radius, 2 * radius).move_to(center=centre)
        key = str(ways.index(stop) + 1) if stop in ways else None
        canvas.controls.shown.append(Control(_id(stop), rect, partial(self.go, stop), key, label=look.label))
        if stop == self.run.here:
            return
        if stop in ways or (is_open and stop.kind in ("boss", "hard")):
            stage.glow(_point(stop), look.colour, radius)
        rim = theme.WHITE if stop == self.shown else look.colour if is_open else theme.STONE3
        fill = theme.mix(theme.INK, look.colour, 0.22 if is_open else 0)
        for inset, colour in (-2, theme.INK), (0, rim), (4 if stop == self.shown else 3, fill):
            canvas.circle(centre, radius - inset + 2 * (stop == self.shown), colour)
        pieces.icon(
            canvas, look.icon, centre, round(radius * (1.9 if stop.kind == "boss" else 1.35)), 4, dim=not is_open
        )
        plaque = Rect(0, 0, canvas.measure(look.label, theme.SMALL_STRONG) + 16, 22)
        plaque.midtop = rect.centerx, rect.bottom + 3
        canvas.box(plaque, theme.INK, rim if is_open else theme.STONE2)
        canvas.text(look.label, plaque.center, theme.SMALL_STRONG, theme.BONE if is_open else theme.STONE4, "center")
        if key:
            keycap(canvas, key, (rect.left + 10, rect.top + 4), theme.WHITE)
        if stop in self.floors:
            self._draw_stakes(canvas, rect, self.floors[stop])

    def _draw_stakes(self, canvas: Canvas, medallion: Rect, floor: Floor) -> None:
        if floor.dare:
            tag = Rect(0, 0, 22 + canvas.measure(f"+{floor.dare.pay}", theme.KEYCAP), 18)
            tag.midbottom = medallion.centerx + 16, medallion.top + 5
            canvas.box(tag, theme.INK, theme.SLOTS[0].dark, 1)
            canvas.sprite("dare", (tag.x + 10, tag.centery), 1)
            canvas.text(f"+{floor.dare.pay}", (tag.right - 4, tag.centery), theme.KEYCAP, theme.AMBER, "midright")
        if floor.prize:
            corner = medallion.right - 2, medallion.bottom - 14
            canvas.circle(corner, 17, theme.VIOLET)
            canvas.circle(corner, 15, theme.INK)
            pieces.icon(canvas, deal_words.described(floor.prize, self.run).icon, corner, 22)

    def _draw_party(self, stage: Stage) -> None:
        x, y = _point(self.run.here)
        for slot, (across, down) in (1, (-0.32, -0.26)), (2, (-0.3, 0.24)), (0, (0.16, 0)):
            stage.stand(self.run.party[slot].kind, (x + across, y + down), slot=slot)

    def _draw_notice(self, canvas: Canvas, board: Rect) -> None:
        omens = deal_words.listed(deal_words.alarm(self.run) + deal_words.omens(self.run.swell, double=self.run.double))
        spans = omens if self.run.visits else [_FIRST_WORDS]
        if self._was_hasty and not self._has_picked:
            spans = [_PICK_FIRST]
        if spans:
            rect = Rect(0, 0, 760 if len(spans) > 1 or not self.run.visits else 420, 28).move_to(
                midbottom=(board.centerx, board.bottom - 4)
            )
            canvas.box(rect, theme.INK, theme.STONE4)
            canvas.paragraph(spans, rect.inflate(-8, -10), theme.SMALL, centred=True)
