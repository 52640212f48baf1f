"""A file that follows work in hand. It is written on a thread, so that a large one never holds up a frame."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from game.background import Worker
from game.files import InputError, store_file


class Autosave:
    """`complain` is told when writing begins to fail. Every later change tries again."""

    def __init__(self, path: Path, complain: Callable[[InputError], object]) -> None:
        self.path, self._complain = path, complain
        self.is_failing = False
        self._worker = Worker()

    def keep(self, encode: Callable[[], bytes]) -> None:
        """Only the latest is sure to be written. `encode` must use nothing that changes meanwhile."""
        self._worker.start(lambda _: self._write(encode()), lambda _: None)

    def _write(self, data: bytes) -> None:
        try:
            store_file(self.path, data)
        except InputError as error:
            if not self.is_failing:
                self._complain(error)
            self.is_failing = True
        else:
            self.is_failing = False

    def wait(self) -> None:
        self._worker.poll(None)

    def drop(self) -> None:
        self.wait()
        remove(self.path)


def remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()
