"""Every command that a program sent, and the reply that it got."""

from bisect import bisect_right
from collections.abc import Iterable
from heapq import merge
from operator import itemgetter
from typing import NamedTuple

from game.mouse.log import Line, printable

MAX_EXCHANGES = 1_000_000
_COMPASS = "N", "NE", "E", "SE", "S", "SW", "W", "NW"


class Exchange(NamedTuple):
    step: int
    command: str
    reply: str | None
    note: str  # "", "crash", "sensor error" or "ignored: " and why
    repeats: int  # times in a row, as when it waits for the Reset button
    pose: tuple[int, int, int]  # u, v and heading when it was sent


class Trace:
    def __init__(self) -> None:
        self.entries: list[Exchange] = []  # it never shrinks, so another thread may read it

    def add(self, step: int, command: str, reply: str | None, note: str, pose: tuple[int, int, int]) -> None:
        entries, said = self.entries, (step, printable(command, 200), reply, note)
        if entries and (last := entries[-1])[:4] == said:
            entries[-1] = last._replace(repeats=last.repeats + 1)
        elif len(entries) < MAX_EXCHANGES:
            entries.append(Exchange(*said, 1, pose))
        elif len(entries) == MAX_EXCHANGES:
            entries.append(Exchange(step, f"… a trace keeps {MAX_EXCHANGES:,} commands", None, "", 1, pose))

    def count_at(self, step: int) -> int:
        return bisect_right(self.entries, step, key=itemgetter(0))

    def text(self, log: Iterable[Line] = ()) -> str:
        """A line for each, with the lines of a log where they were written."""
        said = ((line.after, f"# {line.text}") for line in log)
        lines = merge(said, enumerate(map(spelt, self.entries)), key=itemgetter(0))
        return "".join(f"{line}\n" for _, line in lines)


def spelt(exchange: Exchange) -> str:
    u, v, heading = exchange.pose
    parts = (
        f"{(u - 1) / 2:g},{(v - 1) / 2:g} {_COMPASS[heading]}".ljust(12) + " " + exchange.command,
        exchange.reply and f"-> {exchange.reply}",
        exchange.repeats > 1 and f"({exchange.repeats:,} times)",
        exchange.note not in ("", "crash") and f"[{exchange.note}]",
    )
    return " ".join(part for part in parts if part)
