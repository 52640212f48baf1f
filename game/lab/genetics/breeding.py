"""Fitness, selection, crossover and mutation.

A gene means something only at its own junction, so swapping genes place for place would only scramble a walk. Where two
parents pass one junction and the father gets there sooner, the child takes his way to it and her way on. Otherwise she
gives the beginning, and a stretch of his turns is tried where hers stop: a heading that served him is better than none.
"""

import numpy as np
from numpy.typing import NDArray

from game.kernels import Ints, kernel, row
from game.lab.genetics.walking import MUTATED, Brood, Ground, Walks
from game.rng import Stream, below

Floats = NDArray[np.float64]

ARRIVED = 0.5  # fitness is above this for a walk that reached the goal, and no more for any other
# A child's plan. Its genes are father[:HEAD] + mother[CUT:UPTO] + father[GIFT:GIFT + GIVEN].
PLAN = MOTHER, FATHER, HEAD, CUT, UPTO, GIFT, GIVEN, IS_MUTANT = 0, 1, 2, 3, 4, 5, 6, 7
_CERTAIN = 2**30


@kernel
def score(ground: Ground, walks: Walks, novelty: float, first_route: int) -> Floats:
    """Shorter is fitter among arrivals. For the rest, nearness alone would lead all into the nearest dead end."""
    fitness, stride = np.empty(len(walks.ends)), ground.stride
    span = stride + len(ground.cells) // stride
    for walker, end in enumerate(walks.ends):
        gap = abs(end % stride - ground.goal % stride) + abs(end // stride - ground.goal // stride)
        if gap:
            fitness[walker] = ARRIVED * (1 / ground.ended[end]) ** novelty * (1 - gap / span) ** (1 - novelty)
        else:
            fitness[walker] = ARRIVED + ARRIVED * (first_route + 1) / (first_route + walks.steps[walker] + 2)
    return fitness


@kernel
def _select(fitness: Floats, tournament: int, stream: Stream) -> int:
    winner = below(stream, len(fitness))
    for _ in range(tournament - 1):
        rival = below(stream, len(fitness))
        winner = rival if fitness[rival] > fitness[winner] else winner
    return winner


@kernel
def _near_the_end(length: int, stream: Stream) -> int:
    """A gene's place. The last two are as likely as the two before, those as the four before them, and so on."""
    doublings = 1
    while 1 << doublings < length:
        doublings += 1
    return length - 1 - below(stream, min(length, 2 << below(stream, doublings)))


@kernel
def _shortcut(parents: Brood, walks: Walks, mother: int, father: int, places: Ints) -> tuple[int, int]:
    """His gene and hers at the junction where he is most steps ahead, or (0, 0). `places` may hold anything."""
    his, hers, count = row(walks.forks, father), row(walks.forks, mother), parents.lengths[father]
    his_steps, her_steps = row(walks.reached, father), row(walks.reached, mother)
    for place in range(count):
        places[his[place]] = place
    head = cut = most = 0
    for place in range(parents.lengths[mother]):
        other = places[hers[place]]
        if other < count and his[other] == hers[place] and her_steps[place] - his_steps[other] > most:
            head, cut, most = other, place, her_steps[place] - his_steps[other]
    return head, cut


@kernel
def plan_children(
    parents: Brood,
    walks: Walks,
    fitness: Floats,
    settings: tuple[int, float, float, int],
    places: Ints,
    stream: Stream,
) -> Ints:
    """The last of the settings is a walker that goes on unchanged, as the first child, or -1."""
    tournament, crossover, mutation, elite = settings
    plans, most_genes = np.zeros((len(fitness), len(PLAN)), np.int32), parents.genes.shape[1]
    for child in range(len(fitness)):
        plan, kept = row(plans, child), child == 0 and elite >= 0
        mother = elite if kept else _select(fitness, tournament, stream)
        length = parents.lengths[mother]
        plan[MOTHER], plan[FATHER], plan[UPTO] = mother, -1, length
        if kept or length == 0:
            continue
        if below(stream, _CERTAIN) < crossover * _CERTAIN:
            plan[FATHER] = _select(fitness, tournament, stream)
            head, cut = _shortcut(parents, walks, mother, plan[FATHER], places)
            if cut and head + length - cut <= most_genes:
                plan[HEAD], plan[CUT] = head, cut
                continue
        plan[IS_MUTANT] = 1 if below(stream, _CERTAIN) < mutation * _CERTAIN else 0
        if plan[IS_MUTANT] or plan[FATHER] >= 0:  # her later genes were for junctions that it may never meet
            plan[UPTO] = 1 + (below(stream, length) if fitness[mother] > ARRIVED else _near_the_end(length, stream))
        if plan[FATHER] >= 0:
            plan[GIFT] = below(stream, parents.lengths[plan[FATHER]])
            plan[GIVEN] = min(parents.lengths[plan[FATHER]] - plan[GIFT], plan[UPTO] + 2, most_genes - plan[UPTO])
    return plans


@kernel
def bear(parents: Brood, plans: Ints, children: Brood) -> None:
    for child in range(len(plans)):
        plan, genes, length = row(plans, child), row(children.genes, child), 0
        hers, his = row(parents.genes, plan[MOTHER]), row(parents.genes, max(0, plan[FATHER]))
        for stretch in his[: plan[HEAD]], hers[plan[CUT] : plan[UPTO]], his[plan[GIFT] : plan[GIFT] + plan[GIVEN]]:
            ours = genes[length:]
            for place in range(len(stretch)):
                ours[place] = stretch[place]
            length += len(stretch)
        if plan[IS_MUTANT]:
            genes[plan[UPTO] - 1] += MUTATED
        children.lengths[child], children.rooms[child] = length, min(2 * (length - plan[GIVEN]) + 2, len(genes))
