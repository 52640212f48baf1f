"""Each solver as it would be written on a blackboard, with the moment of a search that each line stands for."""

from typing import Literal, NamedTuple

Moment = Literal["", "start", "take", "add", "better", "back", "seek", "arrive", "fail"]
Line = tuple[Moment, str]  # two spaces of indent for each level


class Method(NamedTuple):
    lines: tuple[Line, ...]
    frontier: Literal["", "queue", "stack", "priority queue"] = ""
    figures: tuple[str, ...] = ()  # what it knows of a tile; it goes by the last

    @property
    def is_ranked(self) -> bool:
        return self.frontier == "priority queue"


_ARRIVE: Line = "arrive", "  if it is the goal: follow the arrows back"
_FAIL: Line = "fail", "there is no route"
_BEGIN: tuple[Line, ...] = ("start", "put the start in the queue"), ("", "while the queue is not empty:")
_EACH: Line = "", "  for each unvisited neighbour:"
_RELAX: tuple[Line, ...] = (
    ("add", "    if it is new: queue it"),
    ("better", "    if this way is cheaper: lower its g"),
    _FAIL,
)
_TAKE_BY_F: Line = "take", "  take the tile with the lowest f = g + h"

METHODS = {
    "dfs": Method(
        (
            ("start", "put the start on the stack"),
            ("", "while the stack is not empty:"),
            ("arrive", "  if the top is the goal: that is the route"),
            ("", "  look north, east, south, west of the top"),
            ("take", "  if a tile there is new: push it"),
            ("back", "  otherwise: pop the top"),
            _FAIL,
        ),
        "stack",
        ("depth",),
    ),
    "bfs": Method(
        (
            *_BEGIN,
            ("take", "  take the tile that has waited longest"),
            ("arrive", "  if beside the goal: follow the arrows back"),
            ("", "  for each new neighbour:"),
            ("add", "    put it at the back of the queue"),
            _FAIL,
        ),
        "queue",
        ("steps",),
    ),
    "bidirectional": Method(
        (
            ("start", "put the start and the goal in the queue"),
            ("", "while both sides have tiles waiting:"),
            ("take", "  take the tile that has waited longest"),
            ("arrive", "  if beside the other side: join the two"),
            ("", "  for each new neighbour:"),
            ("add", "    put it at the back of the queue"),
            _FAIL,
        ),
        "queue",
        ("steps",),
    ),
    "dijkstra": Method(
        (*_BEGIN, ("take", "  take the tile with the lowest cost, g"), _ARRIVE, _EACH, *_RELAX),
        "priority queue",
        ("g",),
    ),
    "greedy": Method(
        (*_BEGIN, ("take", "  take the tile with the lowest guess, h"), _ARRIVE, _EACH, _RELAX[0], _FAIL),
        "priority queue",
        ("h",),
    ),
    "astar": Method((*_BEGIN, _TAKE_BY_F, _ARRIVE, _EACH, *_RELAX), "priority queue", ("g", "h", "f")),
    "jps": Method(
        (*_BEGIN, _TAKE_BY_F, _ARRIVE, ("seek", "  scan onward; for each jump point met:"), *_RELAX),
        "priority queue",
        ("g", "h", "f"),
    ),
    "dead-end-filling": Method(
        (
            ("start", "for each tile but the start and the goal:"),
            ("", "  while it has one way out, or none:"),
            ("back", "    fill it, and go on to that way out"),
            ("take", "search what is left, breadth-first"),
            ("arrive", "if that meets the goal: that is the route"),
            ("fail", "otherwise there is no route"),
        )
    ),
    "wall-following": Method(
        (
            ("seek", "walk north until there is a wall"),
            ("", "until this is the goal:"),
            ("", "  try left, ahead, right, then behind"),
            ("take", "  step the first way that is open"),
            ("fail", "  if back where the wall began: give up"),
            ("arrive", "the route is the walk, less its detours"),
        )
    ),
}
