"""Past runs. Each is a replay in one folder, so there is no second list to fall out of step."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from game.files import Document, InputError, store_file
from game.resources import user_folder
from game.session.run import save_paths
from game.session.run.header import REPLAY, Header, check_mark, decoded
from game.session.run.summary import Summary


class PastRun(NamedTuple):
    path: Path
    summary: Summary


def replays_folder() -> Path:
    return user_folder() / "replays"


def remember(summary: Summary, replay: bytes) -> Path:
    """Remembering one run twice, as after a kill between this and clearing its save, leaves one file."""
    stem = f"{''.join(filter(str.isdecimal, summary.began))[:14]}-seed-{summary.terms.seed}"
    for number in count(1):
        path = replays_folder() / f"{stem}{f'-{number}' if number > 1 else ''}.json"
        if not save_paths.saves_at(path):
            store_file(path, replay)
            break
        if Document.read(path).data == replay:
            break
    return path


def past_runs() -> tuple[list[PastRun], list[InputError]]:
    """Newest first, and why any other files in the folder could not be read."""
    runs, faults = [], []
    for path in sorted(replays_folder().glob("*.json"), reverse=True):
        try:
            document = Document.read(path)
            check_mark(document, REPLAY)
            runs.append(PastRun(path, decoded(document, Header).summary))
        except InputError as error:
            faults.append(error)
    return sorted(runs, key=lambda past: past.summary.began, reverse=True), faults
