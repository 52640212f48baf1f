"""One child and its parents: their genes lined up at the crossing, their walks, and what happened in words."""

from typing import Any

from pygame import Rect

from game.kernels import Bytes
from game.lab.genetics.chronicle import CROSSOVER, MUTATION, SELECTION, Family, Generation
from game.lab.genetics.walking import Retracer
from game.lab.puzzle import Puzzle
from game.ui.kit import theme
from game.ui.kit.camera import Camera
from game.ui.kit.canvas import Canvas
from game.ui.kit.text import Span
from game.ui.lab import markers
from game.ui.lab.evolution import genes
from game.ui.lab.evolution.genes import CELL, Gene

MOTHER, FATHER, MUTANT, NEW, UNUSED = theme.rgb("#FF9CC6"), theme.AQUA, theme.rgb("#FFE14A"), theme.BONE, theme.STONE3
_COMPASS = "north", "east", "south", "west"
_LABEL_WIDTH, _ROW = 54, 23


def _child(family: Family, phase: int) -> list[Gene]:
    """As it was bred or, once it has mutated, as it walked."""
    mother, father = family.mother.tolist(), [] if family.father is None else family.father.tolist()
    bred = [
        *((way, FATHER) for way in father[: family.head]),
        *((mother[place], MOTHER) for place in family.hers),
        *((father[place], FATHER) for place in family.gift),
    ]
    if phase != MUTATION:
        return bred
    walked = [
        bred[place] if place < len(bred) and bred[place][0] == way else (way, NEW)
        for place, way in enumerate(family.child.tolist())
    ]
    if family.mutated:
        walked[len(family.hers) - 1] = walked[len(family.hers) - 1][0], MUTANT
    return walked


def draw_genes(canvas: Canvas, room: Rect, family: Family, phase: int) -> None:
    crossed, shortcut = phase != SELECTION, bool(family.saved)

    def parent(genome: Bytes, given: range, colour: theme.Colour) -> list[Gene]:
        return [
            (way, UNUSED if crossed and place not in given else colour) for place, way in enumerate(genome.tolist())
        ]

    join = family.hers.start if shortcut else family.hers.stop
    rows = [("Mother", MOTHER, parent(family.mother, family.hers, MOTHER), join)]
    if family.father is not None:
        given = range(family.head) if shortcut else family.gift
        rows.append(("Father", FATHER, parent(family.father, given, FATHER), given.stop if shortcut else given.start))
    if crossed:
        rows.append(("Child", theme.WHITE, _child(family, phase), family.head if shortcut else join))
    strands = Rect(room.left + _LABEL_WIDTH, room.top, room.w - _LABEL_WIDTH, _ROW - 3)
    before = min(strands.w // CELL // 2, max(place for *_, place in rows))
    for number, (name, colour, strand, place) in enumerate(rows):
        row = strands.move(0, number * _ROW)
        canvas.text(name, (room.left, row.centery), theme.SMALL_STRONG, colour)
        genes.strand(canvas, row, strand, place - before)
    if crossed and family.father is not None:
        canvas.fill(Rect(strands.left + before * CELL - 2, room.top - 3, 3, 3 * _ROW + 3), theme.WHITE)


def story(generation: Generation, family: Family, phase: int) -> list[Span]:
    (parents, crossed, mutants), (her_rank, his_rank) = generation.counts, family.ranks
    mother, father = ("mother", MOTHER), ("father", FATHER)
    if phase == SELECTION:
        his: list[Span] = [] if family.father is None else [" and its ", father, f" {his_rank}"]
        rule = f"Each parent is the fittest of a few drawn at random; {parents} win a place. This child's "
        return [rule, mother, f" ranked {her_rank}", *his, "."]
    if phase == CROSSOVER:
        count = f"{crossed} children have two parents. "
        if family.father is None:
            return [count, "This one is a copy of its ", mother, "."]
        if family.saved:
            return [
                count,
                "The ",
                father,
                f" is at the ring {family.saved} steps sooner: his way there, then the ",
                mother,
                "'s.",
            ]
        return [count, "This one follows its ", mother, " to the ring, then tries some of its ", father, "'s turns."]
    if not family.mutated:
        return ["No child mutates. This one walks the white line."]
    count = f"{mutants} children mutate{'' if family is generation.family else ', such as this other one'}. "
    old, new = (_COMPASS[genome[len(family.hers) - 1]] for genome in (family.mother, family.child))
    return [count, f"At the ring, {old} becomes ", (new, MUTANT), ". Where no gene fits, it picks a new one at random."]


class FamilyWalks:
    """The walks of the family on show, which are worked out once."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, board = puzzle, puzzle.board
        self._retracer = Retracer(board, board.tile(puzzle.start), board.tile(puzzle.goal))
        self._family: Family | None = None
        self._walks: list[Any] = []

    def draw(self, canvas: Canvas, camera: Camera, family: Family, phase: int) -> None:
        board = self.puzzle.board
        if family is not self._family:
            self._family = family
            self._walks = [None if one is None else board.points(self._retracer.tiles(one)) for one in family[:3]]
        mother, father, child = self._walks
        markers.ribbon(canvas, camera, mother - 0.25, MOTHER)
        if father is not None and phase != MUTATION:
            markers.ribbon(canvas, camera, father + 0.25, FATHER)
        if phase == MUTATION or (phase == CROSSOVER and family.saved):
            markers.ribbon(canvas, camera, child, theme.WHITE)
            markers.figure(canvas, camera, "rat", child[-1], theme.WHITE)
        if phase != SELECTION and family.fork:
            middle, radius = (
                canvas.units(camera.middle(board.point(family.fork))),
                max(11, camera.size / canvas.scale * 0.8),
            )
            canvas.circle(middle, radius + 2, theme.INK, 7)
            canvas.circle(middle, radius, MUTANT if phase == MUTATION and family.mutated else theme.WHITE, 3)
