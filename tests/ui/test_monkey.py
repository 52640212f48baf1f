import json
import platform
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it asks glibc what is allocated")
def test_random_input_raises_nothing_and_keeps_nothing():
    command = [sys.executable, "-m", "tests.ui.monkey", "8000", "2"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    *rounds, summary = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    assert rounds[-1]["heap MB"] - rounds[2]["heap MB"] < 2
    assert len(summary["screens"]) >= 12
