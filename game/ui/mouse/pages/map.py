"""What a mouse knows: the byte of a cell, how far its proof has got, and what the maze's colours mean."""

from pygame import Rect

from game.mazes.contest import Cell
from game.mouse.wall_map import CHECKED, WALL
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import BONE, MUTED, SLOTS
from game.ui.kit.widgets import columns
from game.ui.mouse import painting
from game.ui.mouse.flooding import Flooding
from game.ui.mouse.ground import RouteKind, draw_sample
from game.ui.mouse.maze_view import DOUBT_GLYPH
from game.ui.mouse.pages.page import Page

_QUEUE_SHOWN = 24


class MapPage(Page):
    def draw(self, canvas: Canvas, room: Rect) -> None:
        if flooding := self.viewing.flooding:
            self._draw_flooding(canvas, room, flooding)
            return
        frame = self.lane.frame
        self._draw_byte(canvas, room, self.view.ground.cell_at(canvas.controls.pointer) or (frame.u // 2, frame.v // 2))
        for top, draw in (room.top + 104, self._draw_progress), (room.top + 228, self._draw_legend):
            canvas.fill(Rect(room.left, top, room.w, 1), theme.STONE3)
            draw(canvas, Rect(room.left, top + 8, room.w, room.bottom - top - 8))

    def _draw_byte(self, canvas: Canvas, room: Rect, cell: Cell) -> None:
        lane, (x, y) = self.lane, cell
        known = lane.recording.map_at(lane.step)
        byte, distance = int(known.cells[y, x]), known.distance(cell, lane.frame.target)
        words, *halves = columns(room, 3, 18)
        canvas.text(f"Cell {x},{y}", (words.left, words.top + 16), theme.HEADING)
        aim = "goal" if lane.frame.target == lane.trial.maze.goal_cells else "start"
        reach = "No way" if distance is None else f"{distance} cell{'s' * (distance != 1)}"
        for row, line in enumerate((f"Byte {byte}", f"{reach} to the {aim}")):
            canvas.text(line, (words.left, words.top + 46 + 24 * row), width=words.w)
        for half, (label, bits) in zip(halves, (("Checked", CHECKED), ("Wall", WALL)), strict=True):
            canvas.text(label, (half.left, half.top + 16), theme.SMALL, MUTED)
            boxes = columns(Rect(half.left, half.top + 32, half.w, 36), 4, 3)
            for box, bit, side in zip(boxes, bits, "NESW", strict=True):
                lit = bool(byte & bit)
                canvas.box(box, BONE if lit else theme.INK, BONE if lit else theme.STONE3, 1)
                canvas.text(str(int(lit)), box.center, theme.STRONG, theme.INK if lit else MUTED, "center")
                canvas.text(side, (box.centerx, box.bottom + 12), theme.KEYCAP, MUTED, "center")

    def _draw_progress(self, canvas: Canvas, room: Rect) -> None:
        lane, trial = self.lane, self.lane.trial
        now = trial if lane.is_over else lane.frame
        proof = ("fastest", now.proven_fastest) if now.proven_fastest is not None else ("shortest", now.proven)
        for row, (label, cells) in enumerate(
            (("Goal reached", lane.frame.first_goal), (f"Route proven {proof[0]}", proof[1]))
        ):
            y = room.top + 14 + 27 * row
            canvas.text(label if cells is not None or not row else "Route proven", (room.left, y))
            words = f"after {cells:,} cells" if cells is not None else "never" if lane.is_over else "not yet"
            canvas.text(words, (room.right, y), colour=MUTED if cells is None else BONE, anchor="midright")
        kinds: tuple[RouteKind, ...] = "shortest", "fastest"
        for row, (kind, route) in enumerate(zip(kinds, (trial.shortest_route, trial.fastest_route), strict=True), 2):
            y = room.top + 14 + 27 * row
            draw_sample(canvas, (room.left, y), kind)
            canvas.text(f"The {kind} that it knows", (room.left + 44, y))
            if route and (lane.shows_routes or lane.is_over):
                words, colour = f"{route.length:,} cells in {route.seconds:.2f} s", BONE
            elif lane.is_proving and kind == "shortest":
                words, colour = self._bounds(), BONE
            else:
                words, colour = "none" if lane.is_over else "not planned yet", MUTED
            canvas.text(words, (room.right, y), colour=colour, anchor="midright")

    def _bounds(self) -> str:
        """The hopeful and the certain flood, which close in on each other until the route is proven."""
        known, maze = self.lane.recording.map_at(self.lane.step), self.lane.trial.maze
        least, most = (known.distance(maze.start_cell, maze.goal_cells, certain=certain) for certain in (False, True))
        return f"{most} cells; {least} may be possible"

    def _draw_legend(self, canvas: Canvas, room: Rect) -> None:
        light, program = SLOTS[self.lane.slot], self.lane.program
        swatches: list[tuple[theme.Colour | None, int, painting.Meaning | None, str]] = [
            (painting.SEEN_WALL, 4, None, "A wall that it has found"),
            (painting.HIDDEN_WALL, 4, None, "A wall that it does not know of"),
            (
                theme.mix(painting.FLOOR, light.dark, 0.6),
                22,
                None,
                "Mapped floor" + "; brighter is nearer" * (not program),
            ),
            (light.main, 2, None, "Where it has driven"),
            (painting.GOAL, 22, "goal", "The goal"),
            (painting.START, 22, "start", "The start"),
        ]
        if program:
            swatches += (
                (painting.FALSE_WALL, 4, "false wall", "A wall drawn where none is"),
                (None, 0, "crash", "A crash"),
            )
        else:
            swatches.append((None, 0, None, "Unchecked, and perhaps a shortcut"))
        for index, (colour, height, emblem, meaning) in enumerate(swatches):
            left, y = room.left + room.w // 2 * (index // 4), room.top + 16 + 28 * (index % 4)
            if colour:
                canvas.fill(Rect(left + 3, y - height // 2, 22, height), colour)
            if emblem:
                canvas.image(
                    painting.emblem(emblem, round((22 if height == 22 else 32) * canvas.scale)), (left + 14, y)
                )
            elif not colour:
                canvas.glyph(DOUBT_GLYPH, (left + 14, y), 5)
            canvas.text(meaning, (left + 44, y), theme.SMALL)

    def _draw_flooding(self, canvas: Canvas, room: Rect, flooding: Flooding) -> None:
        taken, queued, fresh = flooding.at(self.viewing.flood_transport.step)
        aim = "goal" if self.lane.frame.target == self.lane.trial.maze.goal_cells else "start"
        canvas.text(f"Flooding from the {aim}", (room.left, room.top + 16), theme.HEADING, theme.FOAM)
        rule = (
            "Each step takes the oldest cell from the queue. Any neighbour with no number, and no known wall between, "
            "gets one more and joins the queue. The water runs through dim walls, as the mouse has not found them."
        )
        canvas.paragraph(rule, Rect(room.left, room.top + 36, room.w, 70), colour=MUTED)
        cells = " and ".join(f"{x},{y}" for x, y in fresh)
        if not taken:
            doing = f"The {aim} gets 0, and joins the queue."
        elif not queued:
            doing = "The queue is empty, so the flood is done. The mouse steps to lower numbers."
        else:
            number = int(flooding.distances[taken[1], taken[0]])
            writes = f"writes {number + 1} in {cells}" if fresh else "finds no neighbour to number"
            doing = f"It takes {taken[0]},{taken[1]}, which has {number}, and {writes}."
        canvas.paragraph(doing, Rect(room.left, room.top + 122, room.w, 44), theme.STRONG)
        canvas.text(f"The queue: {len(queued):,}", (room.left, room.top + 178), theme.LABEL, MUTED)
        for index, (x, y) in enumerate(queued[:_QUEUE_SHOWN]):
            box = columns(Rect(room.left, room.top + 194 + 54 * (index // 8), room.w, 48), 8)[index % 8]
            canvas.box(box, theme.WATER_DEEP, BONE if (x, y) in fresh else painting.QUEUED)
            canvas.text(str(flooding.distances[y, x]), (box.centerx, box.top + 16), theme.NUMBER, anchor="center")
            canvas.text(f"{x},{y}", (box.centerx, box.top + 36), theme.KEYCAP, anchor="center")
