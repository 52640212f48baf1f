"""The game as it is installed, away from the checkout."""

import os
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.build import build_wheel

ROOT = Path(__file__).parent.parent
PLAY = """
import game
from game.cli import main
from game.ui.shell.app import App
frame = App.frame
def watched(app, seconds):
    frame(app, seconds)
    if hasattr(app.screen, "end_turn"):
        app.screen.end_turn()
        print(game.__file__, "round", app.screen.state.round)
        app.quit()
App.frame = watched
main()
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ROOT)
        wheel = folder / build_wheel(str(folder))
    site = folder / "Мои игры é"
    zipfile.ZipFile(wheel).extractall(site)
    for path in site.rglob("*"):
        path.chmod(path.stat().st_mode & ~stat.S_IWUSR)
    return site


def test_a_read_only_install_plays_its_first_battle_with_no_home_to_write_to(installed, tmp_path):
    (tmp_path / "file").touch()
    nowhere = str(tmp_path / "file" / "home")  # not even root can make a folder inside a file
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "WATERSHED_HOME", "NUMBA_CACHE_DIR"), nowhere)
    env = os.environ | homes | {"PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", PLAY, "play", "--maze", "6x4"]
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", timeout=280)
    assert result.stdout.strip() == f"{installed / 'game' / '__init__.py'} round 2", result.stderr


def test_the_window_and_a_picture_are_drawn_without_fontpkg():
    picture = "from game.lab.paper import page\nwith page.drawing(): print(page.text_width('maze', 10) > 0)"
    script = f"import sys\nsys.modules['fontpkg'] = None\n{picture}{PLAY}"
    command = [sys.executable, "-c", script, "play", "--maze", "6x4"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=280)
    assert result.stdout.split()[0] == "True" and result.stdout.endswith("round 2\n"), result.stderr
    assert "findfont" not in result.stderr
