"""Up to four searches side by side on one clock, each followed by its character's walk."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.background import Check
from game.lab.characters import BY_HAND, Character
from game.lab.figures import distance, verdict
from game.lab.puzzle import Puzzle
from game.lab.race import PLACES, Walk, place_of
from game.lab.runs import route_length, solve, trace_search
from game.lab.solvers import SOLVERS
from game.nav import Point, shortest_path
from game.nav.searches.request import Options
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Control, Pointer
from game.ui.kit.keys import ARROWS
from game.ui.kit.transport import Transport
from game.ui.kit.widgets import columns, declare, panel
from game.ui.lab import markers, show
from game.ui.lab.board_view import BoardView
from game.ui.lab.editing import CURSOR_KEYS, stroke
from game.ui.lab.maze_view import LAB_SPEEDS

_PLATE = 134, 112  # its width beside a board, and its height above one
_CLOCK = 6
_TITLE, _FIGURE, _PLACE = theme.Style(17, 700), theme.Style(22, 700), theme.Style(30, 700)
_BORDER_SHOWN = 0.4  # of the tiles in an outer wall, which would take much of a small board's room
_SECONDS = 10  # that the first racer takes, at the speed that is chosen for a race
_STEPS_A_SECOND = 7.5  # on plain floor, when somebody walks by hand
_MOST_AHEAD = 8  # steps that may be typed before they are walked
_HELD_FROM = 0.2  # seconds; a key that is down for longer is no tap, and walks on
_WAYS = CURSOR_KEYS | ARROWS


class Lane(NamedTuple):
    character: Character
    walk: Walk
    board: BoardView
    optimum: float


def prepare(puzzle: Puzzle, racers: Sequence[Character], shared: Options, pace: int, check: Check) -> list[Lane]:
    """Diagonal steps only if all can take them, or it would be unfair."""
    can_slant = all(one.solver != BY_HAND and SOLVERS[one.solver].diagonal for one in racers)
    shared, lanes = replace(shared, diagonal=shared.diagonal and can_slant), []
    board = puzzle.board
    optimum = route_length(board, shortest_path(board, puzzle.start, puzzle.goal, shared.diagonal)) or 0
    for racer in racers:
        check()
        if racer.solver == BY_HAND:
            run, shown = None, show.still(puzzle.board, "")
        else:
            options = racer.options(shared)
            run = solve(puzzle, racer.solver, options, check, repeats=1)
            shown = show.search(puzzle, run, trace_search(puzzle, racer.solver, options, check), options, walked=False)
        view = BoardView(shown)
        if not (board.passable[[0, -1]].any() or board.passable[:, [0, -1]].any()):
            view.camera.bounds.inflate_ip([2 * (_BORDER_SHOWN - 1)] * 2)
        lanes.append(Lane(racer, Walk(puzzle, pace, run), view, optimum))
    return lanes


def _speed_near(wanted: float) -> float:
    return min(LAB_SPEEDS, key=lambda speed: abs(math.log(speed / wanted)))


class RaceView:
    def __init__(self, lanes: list[Lane], step: int | None = None) -> None:
        self.lanes, self.walks = lanes, [lane.walk for lane in lanes]
        self.own = next((lane for lane in lanes if lane.walk.run is None), None)
        self.optimum = lanes[0].optimum
        ends = [walk.last_tick for walk in self.walks if walk.run]
        self._others_end = math.ceil(max(ends, default=0))
        wanted = _STEPS_A_SECOND * self.own.walk.pace if self.own else max(min(ends) / _SECONDS, 8)
        self.transport = Transport(self._others_end, _speed_near(wanted), LAB_SPEEDS, playing=not self.own)
        if step is not None:
            self.transport.seek(step)
        self._key, self._key_seconds, self._dragging = "", 0.0, False
        self.update(0)

    def update(self, seconds: float) -> None:
        transport = self.transport
        if self.own:  # the clock runs on for as long as the walker is out there
            walk, soon = self.own.walk, transport.position + transport.playing * seconds * transport.speed + 1
            transport.length = math.ceil(max(self._others_end, walk.last_tick, soon if walk.finish is None else 0))
        before = transport.position
        transport.update(seconds)
        if any(before < walk.last_tick <= transport.position for walk in self.walks):
            self._hurry_stragglers()
        for _, walk, board, _ in self.lanes:
            done = transport.step >= walk.thinking
            board.seek(board.show.reveal if done else transport.step * board.show.replay.steps // walk.thinking)
        if self.own and transport.playing:
            self.own.board.camera.reveal(self.own.walk.points[self.own.walk.steps_by(transport.position)])

    def _hurry_stragglers(self) -> None:
        """One solver may take a thousand times as long as another, and a class will not wait for it."""
        transport = self.transport
        ahead = [walk.last_tick - transport.position for walk in self.walks if walk.last_tick > transport.position]
        by_hand = self.own and not self._place(self.own)
        if ahead and not by_hand and min(ahead) > 2 * _SECONDS * transport.speed:
            transport.speed = _speed_near(min(ahead) / _SECONDS)

    @property
    def arrivals(self) -> int:
        return sum(bool(place_of(walk, self.walks, self.transport.position)) for walk in self.walks)

    def take_key(self, key: str, *, arrows: bool) -> bool:
        """The arrows walk only while no control has the focus."""
        way = (_WAYS if arrows else CURSOR_KEYS).get(key)
        if self.own is None or way is None:
            return any([lane.board.camera.take_key(key) for lane in self.lanes])  # noqa: C419  (all must take it)
        if key == self._key and self._key_seconds > _HELD_FROM:  # the keyboard's own repeat, which `hold` outdoes
            return True
        walk, tick = self.own.walk, self.transport.position
        self._key, self._key_seconds = key, 0.0
        self._resume(walk)
        if len(walk.left) - walk.steps_by(tick) < _MOST_AHEAD:
            walk.step(way, tick)
        return True

    def hold(self, held: Collection[str], seconds: float) -> None:
        """Each next step is taken only as the last one ends, so letting go stops on the spot."""
        self._key, self._key_seconds = self._key if self._key in held else "", self._key_seconds + seconds
        transport = self.transport
        if self.own and self._key and self._key_seconds > _HELD_FROM and transport.playing:
            walk = self.own.walk
            if walk.last_tick <= transport.position + seconds * transport.speed:
                walk.step(_WAYS[self._key], transport.position)

    def _resume(self, walk: Walk) -> None:
        """A move made with the clock wound back takes the place of those that came after."""
        if not self.transport.playing and not place_of(walk, self.walks, self.transport.position):
            walk.forget_after(self.transport.position)
            self.transport.playing = True

    def take_pointer(self, event: Pointer) -> None:
        for lane in self.lanes:
            if lane.board.camera.take_pointer(event):
                self._look_like(lane.board.camera)
        if event.button == pygame.BUTTON_LEFT:
            self._dragging = event.kind == "press"
        if self.own and self._dragging and (tile := self.own.board.camera.tile_at(event.position)):
            self._resume(self.own.walk)
            if event.kind == "press" and self.own.walk.finish is None:
                self.own.walk.forget_after(self.transport.position)
            self._head_for(self.own.walk, tile)

    def _head_for(self, walk: Walk, tile: Point) -> None:
        """As the crow flies, and as far as the first wall: finding the way is the walker's job."""
        for x, y in stroke(walk.end, tile)[1:]:
            if not walk.step((x - walk.end[0], y - walk.end[1]), self.transport.position):
                break

    def _look_like(self, camera: Camera) -> None:
        for lane in self.lanes:
            lane.board.camera.tile_units, lane.board.camera.centre = camera.tile_units, camera.centre.copy()

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        cards, beside = self._cards(rect)
        for lane, card in zip(self.lanes, cards, strict=False):
            panel(canvas, card, border=theme.AMBER if self._place(lane) == 1 else theme.STONE2)
            inside = card.inflate(-4, -4)
            self._draw_time(canvas, inside.move_to(h=_CLOCK).move_to(bottom=inside.bottom), lane.walk)
            inside.h -= _CLOCK
            view = inside.move((_PLATE[0], 0) if beside else (0, _PLATE[1])).clip(inside)
            plate = inside.move_to(w=_PLATE[0]) if beside else inside.move_to(h=_PLATE[1])
            self._draw_plate(canvas, plate.inflate(-16, -12), lane, beside=beside)
            lane.board.camera.place(canvas, view)
            with canvas.clipped(view):
                self._draw_board(canvas, lane)

    def _cards(self, rect: Rect) -> tuple[list[Rect], bool]:
        """Laid out to show the boards largest; and whether that has each one's plate beside it, or above."""
        count, (width, height) = len(self.lanes), self.lanes[0].board.camera.bounds.size

        def tile_size(layout: tuple[int, bool]) -> float:
            across, beside = layout
            room = rect.w / across - _PLATE[0] * beside, rect.h / math.ceil(count / across) - _PLATE[1] * (not beside)
            return min(room[0] / width, room[1] / height)

        across, beside = max(product(range(1, min(count, 3) + 1), (False, True)), key=tile_size)
        down = math.ceil(count / across)
        tall = (rect.h + theme.GAP) // down - theme.GAP
        rows = (Rect(rect.left, rect.top + row * (tall + theme.GAP), rect.w, tall) for row in range(down))
        return [card for row in rows for card in columns(row, across, theme.GAP)], beside

    def _place(self, lane: Lane) -> int | None:
        return place_of(lane.walk, self.walks, self.transport.position)

    def _draw_board(self, canvas: Canvas, lane: Lane) -> None:
        walk, progress = lane.walk, lane.walk.progress(self.transport.position)
        lane.board.draw(canvas)
        if lane is self.own and progress >= 1:
            markers.ribbon(canvas, lane.board.camera, np.array(walk.points[: int(progress) + 1]), theme.WHITE)
        lane.board.draw_ends(canvas, walk.puzzle, lane.character.look, walk.points, progress, tagged=False)

    def _draw_plate(self, canvas: Canvas, room: Rect, lane: Lane, *, beside: bool) -> None:
        """Who it is, what its search and its walk have come to, and its place."""
        character, place = lane.character, self._place(lane)
        canvas.sprite(character.look, (room.left + 18, room.top + 22))
        names = (
            Rect(room.left, room.top + 44, room.w, 64) if beside else Rect(room.left + 46, room.top, room.w - 120, 44)
        )
        title = _TITLE if canvas.measure(character.method, _TITLE) <= names.w else theme.SMALL_STRONG
        canvas.text(character.method, (names.left, names.top + 11), title, theme.WHITE, width=names.w)
        canvas.text(character.name, (names.left, names.top + 32), theme.BODY, theme.MUTED, width=names.w)
        if place:
            colour = theme.AMBER if place == 1 else theme.BONE
            canvas.text(PLACES[place - 1], (room.right, room.top + 20), _PLACE, colour, "midright")
        if (run := lane.walk.run) and run.fault:
            declare(canvas, Control(f"Fault of {character.name}", room, tip=verdict(run)))
        figures = Rect(room.left, names.top + 52, room.w, 48)
        cells = [figures.move(0, 50 * row) for row in range(3)] if beside else columns(figures, 3)
        for cell, (value, label, ink) in zip(cells, self._figures(lane.walk), strict=True):
            canvas.text(value, (cell.left, cell.top + 13), _FIGURE, ink, width=cell.w)
            canvas.text(label, (cell.left, cell.top + 34), theme.SMALL, theme.MUTED, width=cell.w)

    def _figures(self, walk: Walk) -> list[tuple[str, str, theme.Colour]]:
        tick, run, arrived = self.transport.position, walk.run, place_of(walk, self.walks, self.transport.position)
        search = (f"{min(int(tick), run.expanded):,}", "tiles expanded") if run else ("W A S D", "arrows, or clicks")
        cost = distance(walk.cost_by(tick)), "cost so far", theme.WHITE
        if arrived:
            is_best = walk.cost_by(tick) < self.optimum + 1e-6
            label = "the cheapest" if is_best else f"best is {distance(self.optimum)}"
            cost = cost[0], f"cost; {label}", theme.GREEN if is_best else theme.RUST
        elif run and run.path is None and tick >= walk.thinking:
            cost = run.status.replace("-", " ").capitalize(), run.fault.cause if run.fault else "", theme.DANGER
        ticks = walk.finish if arrived else int(min(tick, walk.last_tick) if run else tick)
        return [(*search, theme.AMBER), cost, (f"{ticks:,}", "ticks", theme.BONE)]

    def _draw_time(self, canvas: Canvas, bar: Rect, walk: Walk) -> None:
        """The clock so far: amber while it searched, and white while it walked."""
        tick, length = self.transport.position, max(1, self.transport.length)
        still_out = walk.run is None and walk.finish is None
        canvas.fill(bar, theme.STONE2)
        for until, colour in (tick if still_out else walk.last_tick, theme.WHITE), (walk.thinking, theme.AMBER):
            canvas.fill(bar.move_to(w=round(bar.w * min(tick, until) / length)), colour)
