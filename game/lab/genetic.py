"""The genetic solver. It knows the tiles beside a walker and where the goal lies, but never a true distance.

Until a walker arrives, fitness mostly rewards an end point that few have reached before. After that it rewards a short
route, and the fittest is kept, until several generations have brought no shorter one.
"""

import numpy as np

from game.lab.genetics.breeding import bear, plan_children, score
from game.lab.genetics.chronicle import Chronicle, EvolutionTrace
from game.lab.genetics.walking import MAX_GENES, Retracer, has_found_a_loop, live, new_brood, new_ground, new_walks
from game.nav.searches.request import SearchRequest, SearchResult, memory_for
from game.nav.trace import Trace
from game.rng import Rng

_WITHOUT_LOOPS = 3  # generations of patience, while all that has been walked holds no second route


def genetic(request: SearchRequest, chronicle: Chronicle | None = None) -> SearchResult:
    board, settings, stream = request.board, request.options.evolution, Rng(request.options.seed, "genetic").stream
    shape = population, _ = settings.population, min(MAX_GENES, board.cells.size)
    ground = new_ground(board, request.start, request.goal, leaping=not chronicle)  # a picture shows every tile
    brood, spare, walks = new_brood(*shape), new_brood(*shape), new_walks(*shape)
    places, history = np.zeros(board.cells.size, np.int32), list[tuple[float, float]]()
    expanded = most_genes = first_route = improved = 0
    route: int | None = None  # the steps of the shortest so far, whose walker is always among the living
    for generation in range(settings.generations):
        first = generation * population + 1
        live(ground, brood, walks, first, stream)
        expanded += int(walks.steps.sum()) + population
        most_genes = max(most_genes, int(brood.lengths.sum() + spare.lengths.sum()))
        arrivals = walks.steps[walks.ends == request.goal]
        if arrivals.size and (route is None or arrivals.min() < route):
            route, improved = int(arrivals.min()), generation
            first_route = first_route or route
        fitness = score(ground, walks, settings.novelty, first_route)
        best = int(fitness.argmax())
        history.append((float(fitness[best]), float(fitness.sum()) / population))
        if chronicle:
            chronicle.walked(ground, brood, walks, fitness, first, route)
        idle = -1 if route is None else generation - improved
        settled = idle >= settings.patience or (idle >= _WITHOUT_LOOPS and not has_found_a_loop(ground))
        spent = expanded >= settings.effort * 10**6 or generation + 1 == settings.generations
        if settled or spent or (chronicle and chronicle.is_full):
            break
        if request.on_generation:
            request.on_generation()
        rates = settings.tournament, settings.crossover, settings.mutation, -1 if route is None else best
        plans = plan_children(brood, walks, fitness, rates, places, stream)
        if chronicle:
            chronicle.bred(ground, brood, walks, plans)
        bear(brood, plans, spare)
        brood, spare = spare, brood
    fittest, path = brood.genes[best, : brood.lengths[best]], None
    if route is not None:
        path = board.points(Retracer(board, request.start, request.goal).tiles(fittest))
    return SearchResult(path, expanded, memory_for(int(ground.seen[0]), most_genes), tuple(history))


def evolution_trace(request: SearchRequest) -> EvolutionTrace:
    genetic(request, chronicle := Chronicle(request))
    return EvolutionTrace(
        Trace.of(request.tape, request.board.stride).events, request.board.stride, chronicle.generations
    )
