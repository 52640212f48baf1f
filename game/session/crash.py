"""The report that an unexpected exception leaves behind."""

import platform
import traceback
from datetime import datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import msgspec

from game.files import printable, store_file
from game.resources import user_folder
from game.session.run.header import CRASH, VERSIONS


def _release() -> str:
    try:
        return version("watershed-game")
    except PackageNotFoundError:
        return "a checkout that is not installed"


def write_report(error: BaseException, facts: dict[str, object]) -> Path:
    """`facts` are whatever was being played: its seed, level, commands and replay."""
    now = datetime.now()
    report = {
        "format": CRASH,
        "version": VERSIONS[CRASH],
        "time": now.isoformat(timespec="seconds"),
        "watershed": _release(),
        "python": platform.python_version(),
        "system": platform.platform(),
        "traceback": printable("".join(traceback.format_exception(error))).splitlines(),
        "seed": None,
        "level": None,
        "commands": [],
        "replay": None,
    }
    path = user_folder() / "crashes" / f"crash-{now:%Y%m%d-%H%M%S-%f}.json"
    store_file(path, msgspec.json.format(msgspec.json.encode(report | facts)) + b"\n")
    return path
