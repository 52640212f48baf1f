"""A drive from rest to rest as builders write it, such as FWD3 SD45R DIA4 DS45L FWD2, and the time that it takes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from game.mazes.contest import STEPS, Cell
from game.mouse.motion import TURNS, Motion

_HANDS = {1: "R", 3: "L"}
_WAYS = {step: way for way, step in enumerate(STEPS)}


@dataclass(slots=True)
class Visit:
    cell: Cell
    cut: bool = False  # it went from edge to edge on a diagonal
    searched: bool = False  # it read a wall here for the first time


class Move(NamedTuple):
    name: str
    metres: float
    entry: float  # m/s
    leaving: float
    seconds: float  # without the first and last half cells, which lie outside the gates


class _Piece(NamedTuple):
    kind: str  # FWD, DIA or one of TURNS
    hand: str
    first: int  # of the visits that it covers, which may be none
    end: int


def way_between(cell: Cell, following: Cell) -> int:
    return _WAYS[following[0] - cell[0], following[1] - cell[1]]


def time_drive(visits: Sequence[Visit], motion: Motion) -> tuple[list[Move], list[float]]:
    """The moves, and the seconds in each cell. There are two visits or more, and no about-turn among them."""
    pieces = list(_pieces(visits, motion.diagonals))
    tops = [min(motion.search_speed, motion.top_speed) if visit.searched else motion.top_speed for visit in visits]
    # A turn that lies on an edge belongs to the cells on both sides of it.
    speeds = [
        0.0,
        *(
            min(motion.speeds[kind], *(tops[first:end] or tops[first - 1 : first + 1]))
            for kind, _, first, end in pieces[1::2]
        ),
        0.0,
    ]
    straight = [motion.cell_metres / 2, *[motion.cell_metres] * (len(visits) - 2), motion.cell_metres / 2]
    moves: list[Move] = []
    seconds: list[float] = []
    for place, (kind, hand, first, end) in enumerate(pieces):
        entry, leaving = speeds[(place + 1) // 2], speeds[place // 2 + 1]
        if hand:
            name, lengths = kind + hand, [motion.arc_metres] * (end - first)
            seconds += [motion.arc_metres / entry] * (end - first)
        else:
            if kind == "DIA":
                name, lengths = f"DIA{end - first}", [motion.cell_metres * sqrt(0.5)] * (end - first)
            else:  # counted from the middle of one turning cell to the middle of the next
                name, lengths = f"FWD{end - first + 1 - (first == 0) - (end == len(visits))}", straight[first:end]
            seconds += _line(tuple(lengths), tuple(tops[first:end]), entry, leaving, motion)
        moves.append(Move(name, sum(lengths), entry, leaving, sum(seconds[max(first, 1) : min(end, len(visits) - 1)])))
    return moves, seconds


def _pieces(visits: Sequence[Visit], diagonals: bool) -> Iterator[_Piece]:
    """Lines and turns by turns. A diagonal crosses at least two cells; cutting across one is a corner."""
    ways = [way_between(here.cell, there.cell) for here, there in pairwise(visits)]
    hands = ["", *(_HANDS.get((after - before) % 4, "") for before, after in pairwise(ways)), ""]
    cut = [diagonals and visit.cut and bool(hand) for visit, hand in zip(visits, hands, strict=True)]

    def zigzags(at: int) -> bool:
        return cut[at] and cut[at + 1] and hands[at] != hands[at + 1]

    at, on_diagonal = 0, False
    while True:
        first = at
        if on_diagonal:
            while zigzags(at):
                at += 1
            yield _Piece("DIA", "", first, at + 1)
            hand, at = hands[at], at + 1
            kind = "DS45" if hands[at] != hand else "DD90" if zigzags(at) else "DS135"
        else:
            while at < len(hands) and not hands[at]:
                at += 1
            yield _Piece("FWD", "", first, at)
            if at == len(hands):
                return
            hand = hands[at]
            kind = (
                "SD45" if zigzags(at) else "SS90" if hands[at + 1] != hand else "SD135" if zigzags(at + 1) else "SS180"
            )
        yield _Piece(kind, hand, at, at + TURNS[kind])
        at, on_diagonal = at + TURNS[kind], kind[1] == "D"


@lru_cache(maxsize=4096)
def _line(
    lengths: tuple[float, ...], tops: tuple[float, ...], entry: float, leaving: float, motion: Motion
) -> tuple[float, ...]:
    """The seconds for each part of a line, each of which has its own top speed."""
    if not lengths:  # two turns touch, and each keeps its own speed
        return ()
    speeds = [min(entry, tops[0]), *map(min, tops, tops[1:]), min(leaving, tops[-1])]
    gain = 2 * motion.acceleration
    for at, metres in enumerate(lengths):
        speeds[at + 1] = min(speeds[at + 1], sqrt(speeds[at] ** 2 + gain * metres))
    for at in reversed(range(len(lengths))):
        speeds[at] = min(speeds[at], sqrt(speeds[at + 1] ** 2 + gain * lengths[at]))
    return tuple(map(motion.line_seconds, lengths, speeds, speeds[1:], tops))
