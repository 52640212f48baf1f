"""From a key on the title to the next screen's first frame, each in a new process with an empty cache.

A new player's folder is empty. A veteran's holds 500 past runs and 200 levels.
"""

import gc
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.resources import LEVELS
from game.ui.title import TitleScreen, menu
from tests.benchmarks.harness import print_table
from tests.session.run.runs import bot_run, replay_of
from tests.ui.driver import Driver
from tests.ui.scenes import save_run


def open_twice(key):
    """Milliseconds of the window's thread."""
    window = Driver((1920, 1080))
    gc.freeze()  # as the command does
    for _ in range(2):
        window.app.quit()
        title = window.show(TitleScreen(window.app))
        window.wait(0.5)
        started = time.thread_time()
        window.press(key)
        yield round(1e3 * (time.thread_time() - started))
        assert window.screen is not title or key == menu.CONTINUE.key
    window.close()


def furnish(home):
    os.environ["WATERSHED_HOME"] = str(home)
    save_run(lambda run: run.phase == "battle")
    replay, level = replay_of(bot_run(0, "novice")), next(LEVELS.glob("*.toml")).read_bytes()
    for pattern, content, count in ("replays/{}.json", replay, 500), ("levels/{}.toml", level, 200):
        (home / pattern).parent.mkdir(exist_ok=True)
        for number in range(count):
            (home / pattern.format(number)).write_bytes(content)


def opening(key, home=None):
    with tempfile.TemporaryDirectory() as scratch:
        if home:
            shutil.copytree(home, scratch, dirs_exist_ok=True)
        env = os.environ | {"NUMBA_CACHE_DIR": scratch, "WATERSHED_HOME": scratch}
        done = subprocess.run([sys.executable, "-m", __spec__.name, key], env=env, check=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout.splitlines()[-1])


if __name__ == "__main__" and sys.argv[1:]:
    print(json.dumps(list(open_twice(sys.argv[1]))))
elif __name__ == "__main__":
    with tempfile.TemporaryDirectory() as veteran:
        furnish(Path(veteran))
        rows = ((item.label, *opening(item.key), *opening(item.key, veteran)) for item in menu.ITEMS if item.build)
        print_table(("Screen", "New player: first, ms", "Again", "Veteran: first", "Again"), rows)
