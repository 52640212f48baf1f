"""The genetic solver. It knows the tiles beside a walker and where the goal lies, but never a true distance.

A genome has one gene for each junction that its walker meets. A walker never treads on its own walk, so it cannot
reverse or circle; it stops at the goal, when it is stuck, or when its genome has doubled. Fitness mostly rewards an
end point that few walkers have reached before: nearness to the goal alone can lead a population into the nearest dead
end, and keep it there.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.kernels import Bytes, Ints, kernel, row
from game.nav.searches.request import SearchRequest, SearchResult
from game.nav.trace import ACTIVE, ADVANCE, CONTINUE, DONE, TRAIL, WALK_END, Tape, record
from game.rng import Rng, Stream, below

Floats = NDArray[np.float64]

MAX_GENES = 16_384  # a walker stops at the junction after this many
_ALLELES = 12  # a gene picks evenly among two, three or four ways
_TILE_BYTES = 24  # which walker came last, how many ended here, its place among the seen, and its corridor
_WALKER_BYTES = 20  # two lengths, an end point and a fitness


class _Brood(NamedTuple):
    genes: Bytes  # a row for each walker
    lengths: Ints


class _Ground(NamedTuple):
    cells: Bytes
    stride: int
    start: int
    goal: int
    walked: Ints  # the number of the last walk that crossed each tile
    ended: Ints  # how many walks have ended on each tile
    walk: Ints  # the tiles of the latest walk
    seen: Ints  # how many tiles have been walked, then those tiles
    corridors: Ints  # a row for each tile, from `_survey`; with no rows, a walk goes tile by tile and lists them all


@kernel
def _survey(ground: _Ground, before: int, first: int) -> None:
    """Walk the corridor that begins at `first`, where a walker has no choice, so that later walks can leap it.

    Its row holds one more than its length, its last tile, and the sum of the two tiles that it joins.
    """
    cells, stride, last, tile, length = ground.cells, ground.stride, before, first, 0
    while tile != ground.start and tile != ground.goal:
        north, east, south, west = cells[tile - stride], cells[tile + 1], cells[tile + stride], cells[tile - 1]
        if north + east + south + west != 2:
            break
        if ground.walked[tile] == 0:
            ground.seen[0] += 1
            ground.seen[ground.seen[0]], ground.walked[tile] = tile, -1
        last, tile, length = tile, 2 * tile + (np.int64(south) - north) * stride + east - west - last, length + 1
    ground.corridors[first, 0], ground.corridors[first, 1], ground.corridors[first, 2] = length + 1, last, before + tile


@kernel
def _walk(ground: _Ground, genes: Bytes, length: int, room: int, number: int, stream: Stream) -> tuple[int, int]:
    """Follow a genome, adding random genes up to `room`. Returns its steps and the genes used."""
    cells, stride, walked, walk, seen = ground.cells, ground.stride, ground.walked, ground.walk, ground.seen
    corridors, ways = ground.corridors, np.empty(5, np.int64)
    tile, steps, used = ground.start, 0, 0
    while True:
        if walked[np.uint64(tile)] == 0:
            seen[0] += 1
            seen[seen[0]] = tile
        walked[np.uint64(tile)], walk[np.uint64(steps)] = number, tile
        count, arriving = 0, False
        for neighbour in (tile - stride, tile + 1, tile + stride, tile - 1):
            ways[np.uint64(count)] = neighbour
            count += cells[np.uint64(neighbour)] & (walked[np.uint64(neighbour)] != number)
            arriving |= neighbour == ground.goal
        if tile == ground.goal or count == 0 or (count > 1 and used == room and not arriving):
            return steps, used
        fork = tile
        if arriving:
            tile = ground.goal
        elif count == 1:
            tile = ways[0]
        else:
            if used >= length:
                genes[used] = below(stream, _ALLELES)
            tile = ways[genes[used] * count // _ALLELES]
            used += 1
        steps += 1
        if len(corridors):
            first = np.uint64(tile)
            if corridors[first, 0] == 0:
                _survey(ground, fork, tile)
            if corridors[first, 0] > 1:
                last, steps, tile = corridors[first, 1], steps + corridors[first, 0] - 1, corridors[first, 2] - fork
                walked[first] = walked[np.uint64(last)] = number
                if walked[np.uint64(tile)] == number:
                    walk[steps - 1] = last
                    return steps - 1, used


@kernel
def _live(ground: _Ground, brood: _Brood, ends: Ints, first: int, stream: Stream) -> tuple[int, int]:
    """Send out a generation. Returns the steps of the walk that arrived (or -1), and of all the walks."""
    total = 0
    for walker in range(len(ends)):
        genes, length = row(brood.genes, walker), brood.lengths[walker]
        steps, used = _walk(ground, genes, length, min(2 * length + 2, len(genes)), first + walker, stream)
        brood.lengths[walker], ends[walker] = used, ground.walk[steps]
        ground.ended[ends[walker]] += 1
        total += steps + 1
        if ends[walker] == ground.goal:
            return steps, total
    return -1, total


@kernel
def _score(ground: _Ground, ends: Ints, novelty: float) -> Floats:
    fitness, stride = np.empty(len(ends)), ground.stride
    span = stride + len(ground.cells) // stride
    for walker, end in enumerate(ends):
        gap = abs(end % stride - ground.goal % stride) + abs(end // stride - ground.goal // stride)
        fitness[walker] = (1 / ground.ended[end]) ** novelty * (1 - gap / span) ** (1 - novelty)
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
def _breed(
    parents: _Brood, children: _Brood, fitness: Floats, tournament: int, rates: tuple[float, float], stream: Stream
) -> None:
    crossover, mutation = rates
    for child in range(len(fitness)):
        mother = father = _select(fitness, tournament, stream)
        cut = length = parents.lengths[mother]
        if length and below(stream, 2**30) < crossover * 2**30:
            father, cut = _select(fitness, tournament, stream), _near_the_end(length, stream)
            length = max(cut, parents.lengths[father])
        for parent, low, high in (mother, 0, cut), (father, cut, length):
            theirs, ours = row(parents.genes, parent)[low:high], row(children.genes, child)[low:high]
            for place in range(len(ours)):
                ours[place] = theirs[place]
        if length and below(stream, 2**30) < mutation * 2**30:
            place = _near_the_end(length, stream)
            children.genes[child, place] = (children.genes[child, place] + 4 + below(stream, 5)) % _ALLELES
            length = place + 1  # the later genes belonged to junctions that it will no longer meet
        children.lengths[child] = length


@kernel
def _show(ground: _Ground, marks: Bytes, shown: Bytes, ends: Ints, first: int, best_steps: int, tape: Tape) -> None:
    """Record a generation as one step: its walks, where they ended, and the latest walk, which is the fittest."""
    seen = ground.seen[1 : ground.seen[0] + 1]
    for tile in seen:
        marks[tile] = ACTIVE if ground.walked[tile] >= first else DONE
    for tile in ground.walk[:best_steps]:
        marks[tile] = TRAIL
    for tile in ends:
        marks[tile] = WALK_END
    record(tape, ground.walk[best_steps], WALK_END, ADVANCE)
    for tile in seen:
        if marks[tile] != shown[tile]:
            shown[tile] = marks[tile]
            record(tape, tile, marks[tile], CONTINUE)


def genetic(request: SearchRequest) -> SearchResult:
    board, settings, stream = request.board, request.options.evolution, Rng(request.options.seed, "genetic").stream
    size, population = board.cells.size, settings.population
    walked, ended, walk, seen = np.zeros((4, size), np.int32)
    corridors = np.zeros((0 if request.tape.size else size, 3), np.int32)  # a picture shows every tile of every walk
    ground = _Ground(board.cells, board.stride, request.start, request.goal, walked, ended, walk, seen, corridors)
    shape = population, min(MAX_GENES, size)
    brood, spare = (_Brood(np.empty(shape, np.uint8), np.zeros(population, np.int32)) for _ in range(2))
    ends, (marks, shown) = np.zeros(population, np.int32), np.zeros((2, size if request.tape.size else 0), np.uint8)
    history: list[tuple[float, float]] = []
    expanded = most_genes = 0
    steps = -1
    for generation in range(settings.generations):
        first = generation * (population + 1) + 1  # one number is spare, for showing the fittest walk
        ends[:] = 0
        steps, total = _live(ground, brood, ends, first, stream)
        expanded += total
        most_genes = max(most_genes, int(brood.lengths.sum() + spare.lengths.sum()))
        walkers = ends[: np.count_nonzero(ends)]
        fitness = _score(ground, walkers, settings.novelty)
        best = int(fitness.argmax())
        history.append((float(fitness[best]), float(fitness.sum()) / fitness.size))
        if request.tape.size:
            length = int(brood.lengths[best])
            genome = brood.genes[best], length, length
            best_steps = steps if steps >= 0 else _walk(ground, *genome, first + population, stream)[0]
            _show(ground, marks, shown, walkers, first, best_steps, request.tape)
        if steps >= 0 or expanded >= settings.effort * 10**6:
            break
        if request.on_generation:
            request.on_generation()
        _breed(brood, spare, fitness, settings.tournament, (settings.crossover, settings.mutation), stream)
        brood, spare = spare, brood
    if steps >= 0:  # the winner walks once more, to list its tiles
        length = int(brood.lengths[walkers.size - 1])
        genome = brood.genes[walkers.size - 1], length, length
        _walk(ground._replace(corridors=corridors[:0]), *genome, first + population, stream)
    path = board.points(walk[: steps + 1]) if steps >= 0 else None
    used = _TILE_BYTES * int(seen[0]) + most_genes + _WALKER_BYTES * population
    return SearchResult(path, expanded, used, tuple(history))
