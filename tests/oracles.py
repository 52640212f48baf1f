"""Plain, slow versions of what the kernels compute, and boards to try them on."""

import heapq
import itertools
import math
from collections import deque

from hypothesis import strategies as st

from game.nav import Board


def drawn(text):
    """A board from rows of `#` and `.`, split by white space or `/`."""
    return Board([[character != "#" for character in row] for row in text.replace("/", " ").split()])


def open_points(board):
    return [(x, y) for y in range(board.height) for x in range(board.width) if board.passable[y, x]]


def plain_field(passable, sources):
    height, width = len(passable), len(passable[0])
    field = [[-1] * width for _ in range(height)]
    queue = deque(sources)
    for x, y in sources:
        field[y][x] = 0
    while queue:
        x, y = queue.popleft()
        for nx, ny in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if 0 <= nx < width and 0 <= ny < height and passable[ny][nx] and field[ny][nx] < 0:
                field[ny][nx] = field[y][x] + 1
                queue.append((nx, ny))
    return field


def cheapest(puzzle, diagonal):
    floor, done, heap = set(open_points(puzzle.board)), set(), [(0, puzzle.start)]
    while heap:
        cost, (x, y) = heapq.heappop(heap)
        if (x, y) == puzzle.goal:
            return cost
        if (x, y) not in done:
            done.add((x, y))
            for dx, dy in itertools.product((-1, 0, 1), repeat=2):
                if (diagonal or not dx * dy) and {to := (x + dx, y + dy), (x + dx, y), (x, y + dy)} <= floor:
                    heapq.heappush(heap, (cost + math.hypot(dx, dy) * puzzle.cost_at(to), to))
    return None


@st.composite
def boards(draw, max_side=14):
    """Any board with at least one open tile."""
    width, height = draw(st.integers(1, max_side)), draw(st.integers(1, max_side))
    row = st.lists(st.sampled_from([True, True, True, False]), min_size=width, max_size=width)
    rows = draw(st.lists(row, min_size=height, max_size=height))
    rows[draw(st.integers(0, height - 1))][draw(st.integers(0, width - 1))] = True
    return Board(rows)
