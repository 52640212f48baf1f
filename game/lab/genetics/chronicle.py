"""What the screen shows of an evolution: four steps for each generation, and one family from it in full."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.kernels import Bytes, Ints, kernel
from game.lab.genetics.breeding import ARRIVED, CUT, FATHER, GIFT, GIVEN, HEAD, IS_MUTANT, MOTHER, UPTO, Floats
from game.lab.genetics.walking import Brood, Ground, Retracer, Walks
from game.nav.searches.request import SearchRequest
from game.nav.trace import ACTIVE, ADVANCE, CONTINUE, DONE, JOIN, JUMP, TRAIL, WALK_END, WANDER, Tape, Trace, record

PHASES = WALKING, SELECTION, CROSSOVER, MUTATION = ADVANCE, JUMP, JOIN, WANDER  # as verbs of the trace
MOST_ROWS, MOST_COLUMNS = 50, 120  # of a larger population, or longer genomes, an even sample is kept
NO_GENE = 4
_MOST_GENERATIONS = 5000


class Family(NamedTuple):
    mother: Bytes
    father: Bytes | None
    child: Bytes  # after its walk
    head: int  # the child has this many of his genes first,
    hers: range  # then these of hers,
    gift: range  # then these of his
    mutated: bool  # in the last of hers
    fork: int  # the tile where the child leaves her way, or joins it
    saved: int  # steps, by his way there
    ranks: tuple[int, int]  # of the parents, from 1 for the fittest


@dataclass
class Generation:
    """Rows are walkers, fittest first."""

    genomes: Bytes
    longest: int  # genes
    fitness: Floats
    fittest: Bytes
    mean: float
    arrivals: int
    route: int | None  # the steps of the shortest so far
    children: Ints | None = None  # of each row; the last generation has none
    counts: tuple[int, int, int] = (0, 0, 0)  # of parents, of children with two, and of mutants
    family: Family | None = None  # for selection and crossover
    mutant: Family | None = None  # the same one, if its child mutated

    def family_for(self, phase: int) -> Family | None:
        return None if phase == WALKING else self.mutant if phase == MUTATION else self.family


@dataclass(frozen=True)
class EvolutionTrace(Trace):
    generations: list[Generation] = field(default_factory=list)


@kernel
def _show(
    ground: Ground, marks: Bytes, shown: Bytes, first: int, trail: Ints, ends: Ints, verb: int, tape: Tape
) -> None:
    """Record one step: the walks numbered from `first`, a trail, and where some walkers stand."""
    seen = ground.seen[1 : ground.seen[0] + 1]
    for tile in seen:
        marks[tile] = ACTIVE if ground.walked[tile] >= first else DONE
    for tile in trail:
        marks[tile] = TRAIL
    for tile in ends:
        marks[tile] = WALK_END
    record(tape, ends[0], WALK_END, verb)
    for tile in seen:
        if marks[tile] != shown[tile]:
            shown[tile] = marks[tile]
            record(tape, tile, marks[tile], CONTINUE)


def _genome(brood: Brood, walker: int) -> Bytes:
    return brood.genes[walker, : brood.lengths[walker]].copy()


def _sample(count: int, most: int) -> Ints:
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int32)


class Chronicle:
    def __init__(self, request: SearchRequest) -> None:
        self.generations: list[Generation] = []
        self._tape, self._retracer = request.tape, Retracer(request.board, request.start, request.goal)
        self._marks, self._shown = np.zeros((2, request.board.cells.size), np.uint8)
        self._families: list[Family] = []
        self._order = np.empty(0, np.intp)
        self.is_full = False

    def walked(
        self, ground: Ground, brood: Brood, walks: Walks, fitness: Floats, first: int, route: int | None
    ) -> None:
        if self._families:
            earlier = self.generations[-1]
            earlier.family = earlier.mutant = self._fittest(brood, fitness, _shows_crossover)
            if not earlier.family.mutated:
                earlier.mutant = self._fittest(brood, fitness, lambda family: family.mutated)
        self.is_full = len(self.generations) == _MOST_GENERATIONS or self._tape[0] + 1 == len(self._tape)
        if self.is_full:
            return
        order = self._order = np.argsort(-fitness, kind="stable")
        rows, longest = order[_sample(len(order), MOST_ROWS)], int(brood.lengths.max())
        columns, fittest = _sample(longest, MOST_COLUMNS), _genome(brood, order[0])
        genomes = np.where(columns < brood.lengths[rows, None], brood.genes[np.ix_(rows, columns)], np.uint8(NO_GENE))
        figures = float(fitness.mean()), int((fitness > ARRIVED).sum()), route
        self.generations.append(Generation(genomes, longest, fitness[rows], fittest, *figures))
        trail = self._retracer.tiles(fittest)
        _show(ground, self._marks, self._shown, first, trail, walks.ends[order], WALKING, self._tape)

    def _fittest(self, brood: Brood, fitness: Floats, interest: Callable[[Family], int]) -> Family:
        """Of the children that have just walked, and that have the most to show."""
        child = max(range(len(fitness)), key=lambda child: (interest(self._families[child]), fitness[child]))
        family = self._families[child]
        father = None if family.father is None else family.father.copy()
        return family._replace(mother=family.mother.copy(), father=father, child=_genome(brood, child))

    def bred(self, ground: Ground, brood: Brood, walks: Walks, plans: Ints) -> None:
        latest, order, parents = self.generations[-1], self._order, plans[:, [MOTHER, FATHER]]
        children = np.bincount(parents[parents >= 0], minlength=len(plans)).astype(np.int32)
        latest.children = children[order[_sample(len(order), MOST_ROWS)]]
        counts = np.count_nonzero([children, plans[:, FATHER] >= 0, plans[:, IS_MUTANT]], axis=1).tolist()
        latest.counts, ranks = tuple(counts), (np.argsort(order) + 1).tolist()
        self._families = [_family(brood, walks, plan, ranks) for plan in plans.tolist()]
        ends, never = walks.ends[order[children[order] > 0]], np.iinfo(np.int32).max
        _show(ground, self._marks, self._shown, never, ends[:0], ends, SELECTION, self._tape)
        for verb in CROSSOVER, MUTATION:
            record(self._tape, int(ends[0]), WALK_END, verb)


def _family(brood: Brood, walks: Walks, plan: list[int], ranks: list[int]) -> Family:
    """Its genomes are views of the parents' brood, which lasts until the children have walked."""
    mother, father, cut = plan[MOTHER], plan[FATHER], plan[CUT]
    hers, his = (brood.genes[parent, : brood.lengths[parent]] for parent in (mother, father))
    stretches = range(cut, plan[UPTO]), range(plan[GIFT], plan[GIFT] + plan[GIVEN])
    fork = int(walks.forks[mother, cut or plan[UPTO] - 1]) if plan[UPTO] else 0
    saved = int(walks.reached[mother, cut] - walks.reached[father, plan[HEAD]]) if cut else 0
    parents = hers, his if father >= 0 else None
    return Family(
        *parents, hers[:0], plan[HEAD], *stretches, bool(plan[IS_MUTANT]), fork, saved, (ranks[mother], ranks[father])
    )


def _shows_crossover(family: Family) -> int:
    return 0 if family.father is None else 1 + (family.mutated or family.saved > 0)
