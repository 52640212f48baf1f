"""The Carve tab: choose a generator, watch it work, and see what kind of maze it made."""

from dataclasses import astuple, replace
from functools import cache, partial
from typing import Any, NamedTuple

from pygame import Rect

from game.background import Check, Worker
from game.content.generation.floors import populate
from game.kernels import Bytes, Ints
from game.lab.puzzle import Puzzle
from game.mazes.generation import GENERATORS, generate, generate_traced
from game.mazes.measures import Measures, exits, measure
from game.nav import Board, shortest_path
from game.rng import fresh_seed
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, glyph
from game.ui.kit.form import Form
from game.ui.kit.widgets import button, checkbox, panel, text_field
from game.ui.lab import markers, panels, show
from game.ui.lab.model import AT_ONCE, MAX_CELLS_A_SIDE, LabModel, Maze, Recipe
from game.ui.lab.tab import Tab
from game.ui.shell.app import App

_DEAD_END, _JUNCTION = 2, 1  # the slots whose glyphs mark them
_MARKED_FROM = 5  # pixels a tile
_CARVING_SECONDS = 10
_SAMPLE_SIDE = 40  # cells


class _Survey(NamedTuple):
    measures: Measures
    exits: Bytes
    longest_path: Ints | None


@cache
def _dead_end_shares() -> dict[str, float]:
    mazes = {name: generate(_SAMPLE_SIDE, _SAMPLE_SIDE, 0, name) for name in GENERATORS}
    return {name: measure(maze).dead_ends / _SAMPLE_SIDE**2 for name, maze in mazes.items()}


def _survey(puzzle: Puzzle) -> _Survey:
    walls = Board(puzzle.board.passable)  # its measures count steps, whatever they cost
    measures = measure(walls, puzzle.start)
    return _Survey(measures, exits(walls), shortest_path(walls, *measures.longest_ends))


class CarveTab(Tab):
    title = "Carve"

    def __init__(self, app: App, model: LabModel) -> None:
        super().__init__(app, model)
        self.analysis: _Survey | None = None
        self.marked = {"Dead ends": True, "Junctions": False, "Longest path": True}
        self.shares: dict[str, float] = {}
        self.sampler = Worker()
        self.sampler.start(lambda _: _dead_end_shares(), partial(setattr, self, "shares"))

    def update(self, seconds: float) -> None:
        self.sampler.poll()

    @property
    def status(self) -> str:
        return "Working…" if self.model.worker.busy else ""

    def maze_changed(self, *, settled: bool) -> None:
        model, puzzle, self.analysis = self.model, self.model.puzzle, None
        model.rest("Choose a generator to carve a new maze")
        if model.maze.recipe:
            self.carve(model.maze.recipe, finished=True)
        else:
            model.worker.start(lambda _: _survey(puzzle), partial(setattr, self, "analysis"))

    def carve(self, recipe: Recipe, *, finished: bool = False) -> None:
        model = self.model
        model.recipe = recipe

        def work(_: Check) -> tuple[Puzzle, show.Show, _Survey]:
            board, steps = generate_traced(*astuple(recipe))
            puzzle = Puzzle.across(board)
            return puzzle, show.carving(board, steps, GENERATORS[recipe.generator]), _survey(puzzle)

        def done(result: tuple[Puzzle, show.Show, _Survey]) -> None:
            puzzle, carving, self.analysis = result
            if model.maze.recipe != recipe:
                model.remember()
                model.maze = Maze(puzzle, recipe.title, recipe)
            model.view.present(carving, _CARVING_SECONDS, finished=finished)

        model.worker.start(work, done)
        model.worker.poll(AT_ONCE)

    def _change(self, name: str, value: Any) -> None:
        # Braiding comes last, so its effect is seen only on the finished maze.
        self.carve(replace(self.model.recipe, **{name: value}), finished=name == "braid")

    def play(self) -> None:
        from game.ui.battle import BattleScreen

        level = populate(Board(self.model.puzzle.board.passable), self.model.recipe.seed)
        self.app.push(BattleScreen(self.app, level))

    def _type_seed(self, text: str) -> None:
        if text.strip().removeprefix("-").isdecimal():
            self._change("seed", int(text))
        else:
            self.app.notify("The seed must be a whole number")

    def draw_settings(self, form: Form) -> None:
        recipe, canvas = self.model.recipe, form.canvas
        form.heading("Generator")
        titles = {name: generator.title for name, generator in GENERATORS.items()}
        form.pick(titles, recipe.generator if self.model.maze.recipe else "", partial(self._change, "generator"))
        form.heading("Maze")
        for name, value in ("width", recipe.width), ("height", recipe.height):
            form.number(name.capitalize(), value, partial(self._change, name), (1, MAX_CELLS_A_SIDE), tip="In cells")
        tip = "The same seed always gives the same maze"
        text_field(canvas, form.labelled("Seed", tip), "Seed", str(recipe.seed), self._type_seed, max_length=18)
        form.share("Braid", recipe.braid, partial(self._change, "braid"), "The share of dead ends opened into loops")
        form.row(4)
        button(canvas, form.row(34, 5), "New maze", lambda: self._change("seed", fresh_seed()), key="N")
        button(canvas, form.row(34), "Carve again", lambda: self.carve(recipe), key="R")
        button(canvas, form.rect.move_to(h=34).move_to(bottom=form.rect.bottom), "Play as a battle", self.play, key="B")

    def draw_panel(self, canvas: Canvas, rect: Rect) -> None:
        maze = self.model.maze
        if maze.recipe:
            generator = GENERATORS[maze.recipe.generator]
            rect = panels.about(canvas, rect, generator.title, generator.summary)
        card = Rect(rect.topleft, (rect.w, 208))
        form = Form(canvas, panel(canvas, card, "The finished maze"))
        if self.analysis:
            self._draw_measures(form, self.analysis.measures)
        self._draw_dead_end_shares(Form(canvas, panel(canvas, panels.below(card, rect), "Cells that are dead ends")))

    def _draw_dead_end_shares(self, form: Form) -> None:
        canvas, recipe, shares = form.canvas, self.model.maze.recipe, self.shares
        for name in sorted(shares, key=shares.__getitem__):
            row, chosen = form.row(18, 1), recipe is not None and recipe.generator == name
            style, colour = (theme.SMALL_STRONG, theme.AMBER) if chosen else (theme.SMALL, theme.MUTED)
            canvas.text(GENERATORS[name].title, row.midleft, style, colour)
            bar = Rect(row.left + 128, row.centery - 4, (row.w - 166) * shares[name] / max(shares.values()), 9)
            canvas.fill(bar, theme.AMBER if chosen else theme.STONE4)
            canvas.text(f"{shares[name]:.0%}", row.midright, style, colour, "midright")

    def _draw_measures(self, form: Form, measures: Measures) -> None:
        canvas, board = form.canvas, self.model.puzzle.board
        longest = f"{'' if measures.perfect else '≥ '}{measures.longest_path:,}"
        counts = f"{measures.dead_ends:,}", f"{measures.junctions:,}", longest
        for (name, ticked), count, slot in zip(self.marked.items(), counts, (_DEAD_END, _JUNCTION, None), strict=True):
            row = form.row(32)
            mark = partial(self.marked.__setitem__, name)
            checkbox(canvas, Rect(row.topleft, (140, row.h)), name, ticked, mark, "Mark on the finished maze")
            canvas.text(count, row.midright, theme.NUMBER, theme.WHITE, "midright")
            if slot is None:
                canvas.line([(row.left + 142, row.centery), (row.left + 158, row.centery)], theme.WHITE, 3)
            else:
                canvas.glyph(slot, (row.left + 150, row.centery))
        form.row(2)
        kind = "It is perfect: there is exactly one route between any two tiles."
        if not measures.perfect:
            kind = "It has loops or separate regions, so two other tiles may lie farther apart than the path found."
        canvas.paragraph(f"{board.width:,}×{board.height:,} tiles. {kind}", form.row(56), theme.SMALL, theme.MUTED)

    def draw_on_board(self, canvas: Canvas) -> None:
        camera = self.model.view.camera
        if self.analysis is None or not self.model.view.revealed:
            return
        if self.marked["Longest path"] and self.analysis.longest_path is not None:
            markers.ribbon(canvas, camera, self.analysis.longest_path, theme.WHITE)
        ways = self.analysis.exits[markers.in_view(camera)]
        for name, slot, least, most in ("Dead ends", _DEAD_END, 1, 1), ("Junctions", _JUNCTION, 3, 4):
            if self.marked[name] and camera.size >= _MARKED_FROM:
                markers.scatter(canvas, camera, glyph(slot, round(camera.size / 4)), (ways >= least) & (ways <= most))
