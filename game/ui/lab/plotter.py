"""Drawing charts in a child process, because matplotlib stalls frames and cannot be unloaded."""

import contextlib
import pickle
import subprocess
import sys
import threading

from game.files import InputError
from game.ui.child import start_child


def serve() -> None:
    """The child. It ends with the window, however that ends, because its input closes."""
    from game.lab.charts import render

    while True:
        pickle.dump(render(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


class Plotter:
    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._one_at_a_time = threading.Lock()

    def start(self) -> None:
        if self._child is None or self._child.poll() is not None:
            self._child = start_child(serve)

    def render(self, *arguments: object) -> bytes:
        """As `game.lab.charts.render`, from any thread."""
        with self._one_at_a_time:
            child = self._child
            assert child and child.stdin and child.stdout
            try:
                pickle.dump(arguments, child.stdin)
                child.stdin.flush()
                return bytes(pickle.load(child.stdout))
            except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
                raise InputError("the program that draws charts has stopped; run the comparison again") from error

    def stop(self) -> None:
        if self._child:
            self._child.kill()
            with contextlib.suppress(OSError), self._one_at_a_time:
                self._child.communicate()
