import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

ROOT = Path(__file__).parent.parent

# No deadline: the first example of a test may compile a kernel.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the player's own saves or settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("WATERSHED_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpus():
    """The public maze and map collections, which are not ours to ship."""
    folder = Path(os.environ.get("WATERSHED_CORPUS", ROOT.parent / "shared" / "corpus"))
    if not folder.is_dir():
        pytest.skip("set WATERSHED_CORPUS to the folder of public test data")
    return folder


@pytest.fixture
def watershed(tmp_path):
    """Runs the real command in a scratch folder."""

    def run(*arguments, env=None):
        command = [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path, env=env, timeout=300)

    return run
