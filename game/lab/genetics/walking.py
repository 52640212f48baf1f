"""A genome is the way to turn at each junction that its walker meets: north, east, south or west, as 0 to 3.

A walker never treads on its own walk, so it cannot reverse or circle. Where a gene is missing, mutated or points at no
way on, it picks a way at random, and that becomes the gene. It stops at the goal, when it is stuck, or when its genome
has doubled.
"""

from typing import NamedTuple

import numpy as np

from game.kernels import Bytes, Ints, kernel, row
from game.nav import Board
from game.rng import Stream, below

MAX_GENES = 16_384  # a walker stops at the junction after this many
MUTATED = 4  # added to a gene, it means any way but this one


class Brood(NamedTuple):
    genes: Bytes  # a row for each walker
    lengths: Ints
    rooms: Ints  # how long each genome may grow


class Walks(NamedTuple):
    """What a generation did, with a row or an item for each walker."""

    forks: Ints  # the tile at which it used each gene
    reached: Ints  # and its steps until then
    ends: Ints
    steps: Ints


class Ground(NamedTuple):
    cells: Bytes
    stride: int
    start: int
    goal: int
    walked: Ints  # the number of the last walk that crossed each tile
    ended: Ints  # how many walks have ended on each tile
    walk: Ints  # the tiles of the latest walk
    seen: Ints  # how many tiles have been walked, then those tiles
    corridors: Ints  # a row for each tile, from `_survey`; with no rows, a walk goes tile by tile and lists them all


def new_ground(board: Board, start: int, goal: int, *, leaping: bool) -> Ground:
    walked, ended, walk, seen = np.zeros((4, board.cells.size), np.int32)
    corridors = np.zeros((board.cells.size if leaping else 0, 3), np.int32)
    return Ground(board.cells, board.stride, start, goal, walked, ended, walk, seen, corridors)


def new_brood(population: int, most_genes: int) -> Brood:
    lengths, rooms = np.zeros(population, np.int32), np.full(population, min(2, most_genes), np.int32)
    return Brood(np.empty((population, most_genes), np.uint8), lengths, rooms)


def new_walks(population: int, most_genes: int) -> Walks:
    forks, reached = np.empty((2, population, most_genes), np.int32)
    return Walks(forks, reached, np.zeros(population, np.int32), np.zeros(population, np.int32))


@kernel
def _survey(ground: Ground, before: int, first: int) -> None:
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
def _turn(gene: int, ways: int, stream: Stream) -> int:
    """`ways` has a bit for each open direction, and at least two."""
    if gene < MUTATED and ways >> gene & 1:
        return gene
    if MUTATED <= gene < 2 * MUTATED:
        ways &= ~(1 << (gene - MUTATED))
    way = below(stream, 4)
    while not ways >> way & 1:
        way = below(stream, 4)
    return way


@kernel
def _walk(ground: Ground, brood: Brood, walks: Walks, walker: int, number: int, stream: Stream) -> None:
    cells, stride, walked, walk, seen = ground.cells, ground.stride, ground.walked, ground.walk, ground.seen
    genes, forks, reached = row(brood.genes, walker), row(walks.forks, walker), row(walks.reached, walker)
    corridors, length, room, moves = (
        ground.corridors,
        brood.lengths[walker],
        brood.rooms[walker],
        (-stride, 1, stride, -1),
    )
    tile, steps, used = ground.start, 0, 0
    while True:
        if walked[np.uint64(tile)] == 0:
            seen[0] += 1
            seen[seen[0]] = tile
        walked[np.uint64(tile)], walk[np.uint64(steps)] = number, tile
        ways, bit, arriving, fork = 0, 1, False, tile
        for neighbour in (tile - stride, tile + 1, tile + stride, tile - 1):
            ways += bit * (cells[np.uint64(neighbour)] & (walked[np.uint64(neighbour)] != number))
            arriving |= neighbour == ground.goal
            bit += bit
        choosing = ways & (ways - 1) != 0 and not arriving
        if tile == ground.goal or ways == 0 or (choosing and used == room):
            break
        if choosing:
            way = _turn(int(np.int64(genes[used])) if used < length else 2 * MUTATED, ways, stream)
            genes[used], forks[used], reached[used] = way, tile, steps
            used += 1
        else:
            way = (ways >> 1) - (ways >> 3) & 3  # the place of its one bit
        tile, steps = ground.goal if arriving else tile + moves[way], steps + 1
        if len(corridors):
            first = np.uint64(tile)
            if corridors[first, 0] == 0:
                _survey(ground, fork, tile)
            if corridors[first, 0] > 1:
                last, steps, tile = corridors[first, 1], steps + corridors[first, 0] - 1, corridors[first, 2] - fork
                walked[first] = walked[np.uint64(last)] = number
                if walked[np.uint64(tile)] == number:
                    tile, steps = last, steps - 1
                    break
    brood.lengths[walker], walks.ends[walker], walks.steps[walker] = used, tile, steps


@kernel
def live(ground: Ground, brood: Brood, walks: Walks, first: int, stream: Stream) -> None:
    """Send out a generation, whose walks are numbered from `first`."""
    for walker in range(len(walks.ends)):
        _walk(ground, brood, walks, walker, first + walker, stream)
        ground.ended[walks.ends[walker]] += 1


def has_found_a_loop(ground: Ground) -> bool:
    """Connected tiles without one have fewer joins than tiles."""
    seen = ground.seen[1 : ground.seen[0] + 1]
    return sum(int(np.count_nonzero(ground.walked[seen + step])) for step in (1, ground.stride)) >= len(seen)


class Retracer:
    """Lists the tiles of genomes that have walked already, and so need no random numbers."""

    def __init__(self, board: Board, start: int, goal: int) -> None:
        self._ground, self._number = new_ground(board, start, goal, leaping=False), 0

    def tiles(self, genes: Bytes) -> Ints:
        lengths, walks = np.full(1, len(genes), np.int32), new_walks(1, len(genes) + 1)
        brood = Brood(np.append(genes, np.uint8(0))[None], lengths, lengths.copy())
        self._number += 1
        live(self._ground, brood, walks, self._number, np.zeros(1, np.uint64))
        return self._ground.walk[: walks.steps[0] + 1].copy()
