"""Dragging the start and goal and painting walls, mud and water, by mouse or by keyboard."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import pygame

from game.files import InputError
from game.lab.puzzle import FLOOR, WALL, Puzzle
from game.nav import Point
from game.ui.kit.camera import ART
from game.ui.kit.controls import Pointer, Position
from game.ui.lab.model import LabModel

Tool = Literal["start", "goal", "paint", "erase"]

CURSOR_KEYS = {"W": (0, -1), "D": (1, 0), "S": (0, 1), "A": (-1, 0)}
_SNAP_REACH = 2  # tiles; an end dragged over a wall lands on the nearest floor this close


def stroke(start: Point, end: Point) -> list[Point]:
    """The tiles between two, joined by their sides, so that a quick drag leaves no gap and digs a usable passage."""
    points, (x, y) = [start], start
    across, down = abs(end[0] - x), abs(end[1] - y)
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * down < (2 * abs(y - start[1]) + 1) * across:
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        points.append((x, y))
    return points


class Editor:
    """`changed` is told after every edit, with whether the gesture is over."""

    def __init__(self, model: LabModel, changed: Callable[[bool], object], complain: Callable[[str], object]) -> None:
        self.model, self._changed, self._complain = model, changed, complain
        self.cursor: Point | None = None  # the tile under the pointer, or where the keys have moved it
        self.tool: Tool | None = None
        self._edited = self._pending = False

    def take_pointer(self, event: Pointer) -> None:
        before, self.cursor = self.cursor, self.model.view.camera.tile_at(event.position)
        if event.button == pygame.BUTTON_LEFT and event.kind == "press" and self.cursor:
            self.tool, self._edited = self._end_under(event.position) or self._paint_for(self.cursor), False
            if self.tool in ("paint", "erase"):
                self._apply(self.tool, [self.cursor])
        elif event.button == pygame.BUTTON_LEFT and event.kind == "release":
            self.finish()
        elif self.tool and self.cursor and self.cursor != before:
            self._apply(self.tool, stroke(before or self.cursor, self.cursor))

    def take_key(self, key: str) -> bool:
        board = self.model.puzzle.board
        x, y = self.cursor if self.cursor and board.contains(self.cursor) else self.model.puzzle.start
        if key in CURSOR_KEYS:
            moved = x + CURSOR_KEYS[key][0], y + CURSOR_KEYS[key][1]
            self.cursor = moved if board.contains(moved) else (x, y)
            self.model.view.camera.reveal(self.cursor)
            return True
        tools: dict[str, Tool] = {"X": self._paint_for((x, y)), "F": "start", "G": "goal"}
        if key in tools and self.tool is None:
            self._edited = False
            self._apply(tools[key], [(x, y)])
            self.finish()
        return key in tools

    def update(self) -> None:
        """However many tiles a drag crossed since the last frame, the maze is solved once."""
        if self._pending:
            self._pending = False
            self._changed(False)

    def finish(self) -> None:
        edited, self.tool, self._edited, self._pending = self._edited, None, False, False
        if edited:
            self._changed(True)

    def _end_under(self, position: Position) -> Tool | None:
        """On a board too large to aim at one tile, anywhere on an end's marker will do."""
        camera, puzzle = self.model.view.camera, self.model.puzzle
        here = camera.position_at(position)
        reach = max(0.5, abs(camera.position_at((position[0] + ART / 2, position[1])).x - here.x))
        ends: dict[Tool, Point] = {"goal": puzzle.goal, "start": puzzle.start}
        gaps = {name: max(abs(x + 0.5 - here.x), abs(y + 0.5 - here.y)) for name, (x, y) in ends.items()}
        nearest = min(gaps, key=gaps.__getitem__)
        return nearest if gaps[nearest] <= reach else None

    def _paint_for(self, point: Point) -> Tool:
        return "erase" if self.model.puzzle.cost_at(point) == self.model.brush else "paint"

    def _apply(self, tool: Tool, points: list[Point]) -> None:
        puzzle = self.model.puzzle
        edited = self._moved(tool, points[-1]) if tool in ("start", "goal") else self._painted(points, tool)
        if edited is not puzzle:
            if not self._edited:
                self.model.remember()
            self.model.edit(edited)
            self._edited = self._pending = True

    def _painted(self, points: list[Point], tool: Tool) -> Puzzle:
        """Erasing takes away only what the brush paints. Mud and water go round walls, so a maze survives them."""
        puzzle, brush = self.model.puzzle, self.model.brush
        if tool == "erase":
            points = [point for point in points if puzzle.cost_at(point) == brush]
        else:
            points = [point for point in points if puzzle.cost_at(point) not in (brush, WALL)]
        try:
            return puzzle.painted(points, FLOOR if tool == "erase" else brush) if points else puzzle
        except InputError as refusal:
            self._complain(str(refusal))
            return self._painted([point for point in points if point not in (puzzle.start, puzzle.goal)], tool)

    def _moved(self, end: Tool, to: Point) -> Puzzle:
        puzzle, board, offsets = self.model.puzzle, self.model.puzzle.board, range(-_SNAP_REACH, _SNAP_REACH + 1)
        around = sorted((dx * dx + dy * dy, (to[0] + dx, to[1] + dy)) for dx in offsets for dy in offsets)
        floor = next((point for _, point in around if board.contains(point) and board.cells[board.tile(point)]), None)
        if floor is None or floor == getattr(puzzle, end):
            return puzzle
        return replace(puzzle, start=floor) if end == "start" else replace(puzzle, goal=floor)
