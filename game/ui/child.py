"""Child processes, for work whose memory or hold on the GIL the window cannot afford."""

import subprocess
import sys
from collections.abc import Callable
from subprocess import DEVNULL, PIPE

from game.resources import PACKAGE

_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Windows would flash one up


def start_child(function: Callable[..., object], *arguments: str) -> subprocess.Popen[bytes]:
    """Call a module's function in a new interpreter, with pipes for its input and output."""
    # -P keeps the user's working folder off the path, where a file could stand in for a library.
    name = function.__name__
    call = (
        f"import sys; sys.path.insert(0, sys.argv[1]); from {function.__module__} import {name}; {name}(*sys.argv[2:])"
    )
    command = [sys.executable, "-P", "-c", call, str(PACKAGE.parent), *arguments]
    return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, creationflags=_NO_CONSOLE)
