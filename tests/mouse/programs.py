"""Real child processes to play the mouse."""

import subprocess
import sys
import time
from pathlib import Path

from game.mouse.program import Program

_PRELUDE = """\
import os, subprocess, sys, time
def ask(command):
    print(command, flush=True)
    return input()
def say(*words):
    print(*words, file=sys.stderr, flush=True)
"""


def script(body):
    return Program((sys.executable, "-I", "-S", "-c", _PRELUDE + body))


def _is_running(pid):
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError:
            return False
        running = _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        _winapi.CloseHandle(handle)
        return running
    if Path("/proc").is_dir():  # in a container, nothing may ever reap an orphan
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False
    return subprocess.run(["ps", "-p", str(pid)], capture_output=True).returncode == 0


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_gone(*pids):
    assert pids
    eventually(lambda: not any(_is_running(int(pid)) for pid in pids))
