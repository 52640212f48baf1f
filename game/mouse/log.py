"""What a mouse program says to people, made safe to print."""

import threading
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

LOG_LINES, WHOLE_LOG_LINES = 200, 200_000
_WIDTH = 500
_LINE_BYTES = 4 * _WIDTH


def printable(text: str, width: int = _WIDTH) -> str:
    """A stranger's words, unable to steer a terminal."""
    shown = text[:width].expandtabs(4)
    if not shown.isprintable():
        shown = "".join(letter if letter.isprintable() else "?" for letter in shown)
    return shown + "…" * (len(text) > width)


class Line(NamedTuple):
    step: int
    text: str
    after: int  # entries in the trace when it was written


class Log:
    """A mouse's stderr, with our remarks on its commands: the newest lines and, if `whole`, `entries` too."""

    def __init__(self, *, whole: bool = True) -> None:
        self.count = 0
        self.entries: list[Line] = []  # only ever added to, so another thread may read it
        self.step = self.after = 0  # where the next line belongs
        self._room = WHOLE_LOG_LINES * whole
        self._newest: deque[str] = deque(maxlen=LOG_LINES)
        self._unfinished = b""
        self._lock = threading.Lock()

    def add(self, line: str) -> None:
        with self._lock:
            self._newest.append(line)
            self.count += 1
            if self.count <= self._room:
                text = printable(line) if self.count < self._room else f"… a log keeps {self._room:,} lines"
                self.entries.append(Line(self.step, text, self.after))

    def take(self, chunk: bytes) -> None:
        """The next bytes of a stream, or none at its end."""
        *lines, unfinished = (self._unfinished + (chunk or b"\n" * bool(self._unfinished))).split(b"\n")
        self._unfinished = unfinished[:_LINE_BYTES]
        for line in lines:
            self.add(line[:_LINE_BYTES].rstrip(b"\r").decode(errors="replace"))

    def copy(self, chunks: Iterable[bytes]) -> None:
        for chunk in chunks:
            self.take(chunk)
        self.take(b"")

    def count_at(self, step: int) -> int:
        return bisect_right(self.entries, step, key=itemgetter(0))

    def lines(self) -> list[str]:
        with self._lock:
            lines, dropped = list(self._newest), self.count - len(self._newest)
        return [f"… {dropped:,} earlier lines left out"] * bool(dropped) + [printable(line) for line in lines]

    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.entries)
