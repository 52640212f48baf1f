"""What a mouse program says to people, kept short and safe to print."""

import threading
from collections import deque
from collections.abc import Iterable

LOG_LINES = 200
_WIDTH = 500
_LINE_BYTES = 4 * _WIDTH


def printable(text: str, width: int = _WIDTH) -> str:
    """A stranger's words, unable to steer a terminal."""
    shown = text[:width].expandtabs(4)
    if not shown.isprintable():
        shown = "".join(letter if letter.isprintable() else "?" for letter in shown)
    return shown + "…" * (len(text) > width)


class Log:
    """The newest lines of a mouse's stderr, with our remarks on its commands."""

    def __init__(self) -> None:
        self.count = 0
        self._lines: deque[str] = deque(maxlen=LOG_LINES)
        self._lock = threading.Lock()

    def add(self, line: str) -> None:
        with self._lock:
            self._lines.append(line)
            self.count += 1

    def copy(self, chunks: Iterable[bytes]) -> None:
        unfinished = b""
        for chunk in chunks:
            *lines, unfinished = (unfinished + chunk).split(b"\n")
            unfinished = unfinished[:_LINE_BYTES]
            for line in lines:
                self.add(line[:_LINE_BYTES].rstrip(b"\r").decode(errors="replace"))
        if unfinished:
            self.add(unfinished.decode(errors="replace"))

    def lines(self) -> list[str]:
        with self._lock:
            lines, dropped = list(self._lines), self.count - len(self._lines)
        return [f"… {dropped:,} earlier lines left out"] * bool(dropped) + [printable(line) for line in lines]
