import math
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from game.background import Worker, in_parallel
from game.files import InputError
from tests.conftest import ROOT


def test_a_new_job_abandons_the_one_before():
    worker, began, go_on, seen = Worker(), threading.Event(), threading.Event(), []

    def slow(check):
        began.set()
        go_on.wait()
        check()
        seen.append("went on")

    worker.start(slow, seen.append)
    began.wait()
    worker.start(lambda _: seen.append("never wanted"), seen.append)
    worker.start(lambda _: "last", seen.append)
    go_on.set()
    worker.poll(None)
    assert (seen, worker.busy) == (["last"], False)


def test_a_jobs_error_reaches_whoever_polls():
    worker = Worker()
    worker.start(lambda _: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):
        worker.poll(None)


def test_results_come_in_order_and_an_error_ends_the_workers():
    assert list(in_parallel(math.isqrt, [1, 4, 9, 16, 25], 2)) == [1, 2, 3, 4, 5]
    with pytest.raises(ValueError, match="nonnegative"):
        list(in_parallel(math.isqrt, [1, -1, 4], 2))
    with pytest.raises(InputError, match="was stopped"):
        list(in_parallel(os._exit, [1, 1], 2))
    assert not multiprocessing.active_children()


def test_workers_import_nothing_from_the_current_folder(watershed, tmp_path):
    for name in "select", "signal", "pickle":
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    done = watershed("simulate", "--runs", 2, "--jobs", 2, "--bot", "idle", "--seed", 1)
    assert (done.returncode, (tmp_path / "ran").exists()) == (0, False), done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("delay", [0, 1], ids=["starting", "working"])
def test_ctrl_c_stops_a_batch_quietly(delay):
    script = """
import signal, time
from game import background
signal.signal(signal.SIGINT, signal.default_int_handler)
take = background.Child.take
background.Child.take = lambda child, check: print(flush=True) or take(child)
try:
    list(background.in_parallel(time.sleep, [600] * 2000, 2))
except KeyboardInterrupt:
    pass
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, start_new_session=True, **pipes) as batch:
        batch.stdout.readline()
        time.sleep(delay)
        os.killpg(batch.pid, signal.SIGINT)
        assert batch.communicate(timeout=60) == (b"", b"")  # the pipes close only once the workers have gone too
