"""The right-hand column for the genetic solver, which follows the playhead through each generation's four phases."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.lab.genetics.breeding import ARRIVED
from game.lab.genetics.chronicle import PHASES, WALKING, EvolutionTrace, Generation
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import button, columns, panel
from game.ui.lab.evolution import family, genes
from game.ui.lab.model import LabModel
from game.ui.lab.panels import below

WIDTH = 400
_PHASE_NAMES = "Walk", "Select", "Cross", "Mutate"
_FAMILY_HEIGHT, _CURVE_HEIGHT = 148, 108
_SMALL = theme.Style(13)
_LOST = (
    "A gene is the way to turn at one junction. Until a walker arrives, the fittest are those that end where few have "
    "ended before."
)


class EvolutionPanel:
    def __init__(self, model: LabModel) -> None:
        self.model = model
        self._walks: family.FamilyWalks | None = None

    @property
    def generations(self) -> list[Generation]:
        """None, unless an evolution is on show."""
        trace = self.model.view.show.replay.trace
        return trace.generations if isinstance(trace, EvolutionTrace) else []

    @property
    def moment(self) -> tuple[int, int]:
        """The generation, from 0, and the phase."""
        number, phase = divmod(max(0, self.model.view.show.replay.step - 1), len(PHASES))
        number = min(number, len(self.generations) - 1)
        return number, PHASES[phase] if self.generations[number].family else WALKING

    @property
    def title(self) -> str:
        return f"Generation {self.moment[0] + 1:,} of {len(self.generations):,}" if self.generations else ""

    def draw_on_board(self, canvas: Canvas) -> None:
        if not (self.generations and (search := self.model.view.show.search)):
            return
        (number, phase), puzzle = self.moment, search.puzzle
        if shown := self.generations[number].family_for(phase):
            if self._walks is None or self._walks.puzzle is not puzzle:
                self._walks = family.FamilyWalks(puzzle)
            self._walks.draw(canvas, self.model.view.camera, shown, phase)

    def draw(self, canvas: Canvas, column: Rect) -> None:
        (number, phase), row = self.moment, column.move_to(h=26)
        generation, seek = self.generations[number], self.model.view.transport.seek
        for place, (name, cell) in enumerate(zip(_PHASE_NAMES, columns(row, len(PHASES), 4), strict=True)):
            go = partial(seek, len(PHASES) * number + place + 1) if generation.family or not place else None
            button(canvas, cell, name, go, selected=PHASES[place] == phase, style=theme.SMALL_STRONG)
        rest = below(row, column)
        card = rest.move_to(h=rest.h - _FAMILY_HEIGHT - _CURVE_HEIGHT - 2 * theme.GAP)
        _draw_population(canvas, card, generation, phase)
        card = below(card, column).move_to(h=_FAMILY_HEIGHT)
        room = panel(canvas, card)
        words = Rect(room.left, room.top + 76, room.w, room.h - 74)
        if shown := generation.family_for(phase):
            family.draw_genes(canvas, room.move(0, 2), shown, phase)
            canvas.paragraph(family.story(generation, shown, phase), words, _SMALL)
        else:
            self._draw_fittest(canvas, room, words, number)
        _draw_curve(canvas, below(card, column), self.generations, number)

    def _draw_fittest(self, canvas: Canvas, room: Rect, words: Rect, number: int) -> None:
        generation = self.generations[number]
        canvas.text("The fittest genome", (room.left, room.top + 7), theme.LABEL, theme.MUTED)
        strand, across = [(way, genes.WAYS[way]) for way in generation.fittest.tolist()], room.w // genes.CELL
        for line in range(2):
            part = strand[line * across :] if line else strand[:across]
            genes.strand(canvas, Rect(room.left, room.top + 22 + 23 * line, room.w, 20), part, 0)
        said = _LOST
        if generation.route is not None:
            first = next(each.route for each in self.generations if each.route is not None)
            gain = f", down from {first:,}" if first > generation.route else ""
            then = (
                "No shorter one came, so it stops." if number + 1 == len(self.generations) else "Now shorter is fitter."
            )
            said = f"{generation.arrivals:,} arrived. The best route takes {generation.route:,} steps{gain}. {then}"
        canvas.paragraph(said, words, _SMALL)


def _draw_population(canvas: Canvas, card: Rect, generation: Generation, phase: int) -> None:
    room = panel(canvas, card, "Genomes, fittest first")
    selecting = phase != WALKING
    canvas.text("Children" if selecting else "Fitness", (room.right - 84, card.top + 17), theme.LABEL, theme.MUTED)
    genes.population(canvas, room.move_to(h=room.h - 22), generation, selecting=selecting)
    left, y = room.left, room.bottom - 7
    for way, name in enumerate(("north", "east", "south", "west")):
        genes.gene(canvas, Rect(left, y - 8, 16, 16), way, genes.WAYS[way])
        left = canvas.text(name, (left + 20, y), _SMALL, theme.MUTED).right + 8
    canvas.text(f"up to {generation.longest:,} genes", (room.right, y), _SMALL, theme.MUTED, "midright")


def _draw_curve(canvas: Canvas, card: Rect, generations: Sequence[Generation], reached: int) -> None:
    room = panel(canvas, card, "Fitness")
    plot, right = room.move(0, -2).inflate(-8, -2), room.right
    canvas.box(plot.inflate(8, 8), theme.INK, theme.STONE3, 1)
    level = round(plot.bottom - plot.h * ARRIVED)
    canvas.fill(Rect(plot.left, level, plot.w, 1), theme.STONE3)
    canvas.text("arrived", (plot.right - 2, level - 7), theme.Style(12), theme.MUTED, "midright")
    numbers = [*range(0, reached, 1 + len(generations) // plot.w), reached]
    for name, colour, values in (
        ("mean", theme.AMBER, [generations[number].mean for number in numbers]),
        ("best", theme.WHITE, [generations[number].fitness[0] for number in numbers]),
    ):
        across = (plot.left + plot.w * number / max(1, len(generations) - 1) for number in numbers)
        points = [(x, plot.bottom - plot.h * value) for x, value in zip(across, values, strict=True)]
        canvas.line([points[0], *points], colour, 2)
        canvas.circle(points[-1], 3, colour)
        right = canvas.text(f"{name} {values[-1]:.2f}", (right, card.top + 16), _SMALL, colour, "midright").left - 12
