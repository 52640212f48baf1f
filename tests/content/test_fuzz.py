"""Damaged and oversized files, in every format, end in a result or a clear error."""

import os
import random
import tracemalloc

import pytest

from game.content.files.boards import read_source
from game.content.files.conversion import FORMATS, convert
from game.content.files.inspection import inspect_file
from game.content.level import start_battle
from game.content.toml_file import MAX_TOML_BYTES
from game.files import MAX_FILE_BYTES, Document, InputError
from game.rules.forecast import Forecast
from tests.content.samples import LEVEL, MOVING_AI, every_format

TRIES = int(os.environ.get("WATERSHED_FUZZ", "150"))  # for each format
SCRAPS = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"#'+,-.0123456789=>@GNS[\\]ho|\x0b\x0c\x1c\x0e\xff"),
    *(
        text.encode()
        for text in ("\ufeff", "\u2028", "\x85", "\xa0", "é", "ß", "İ", "²", "٣", '"""', "---", "\\n", "\\u0000")
    ),
    *(b"-1", b"9" * 30, b"9" * 5000, b"1e9", b"nan", b"true", b"[]", b"{}", b"[[waves]]", b"map = ", b"[" * 2000),
]


def damaged(data, rng):
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        start = rng.randint(0, len(data))
        end, lines = start + rng.choice((0, 1, 1, 3, 20)), data.split(b"\n")
        line = rng.randrange(len(lines))
        data = rng.choice(
            (
                *[data[:start] + rng.choice(SCRAPS) + data[end:]] * 4,
                data[:start] + data[end:],
                data[:start],
                b"\n".join(lines[:line] + lines[line + 1 :]),
                b"\n".join([*lines[:line], rng.choice(lines), *lines[line:]]),
            )
        )
    return data


def use(path, rng):
    """As `check`, `convert` and `play` would."""
    findings = inspect_file(path)
    for error in findings.errors:
        assert error.path
        assert error.line or "byte" in error.cause
    if findings.summary:
        source = read_source(Document.read(path))
        convert(source, rng.choice(list(FORMATS)), lambda: 1)
        Forecast(start_battle(source.as_battle(1)))
    return not findings.errors


@pytest.mark.parametrize("name", every_format())
def test_a_damaged_file_is_read_or_refused_clearly(name, tmp_path):
    (tmp_path / "sample.map").write_text(MOVING_AI)
    rng, clean, path, sound = random.Random(name), every_format()[name], tmp_path / f"damaged-{name}", set()
    for _ in range(TRIES):
        path.write_bytes(damaged(clean, rng))
        try:
            sound.add(use(path, rng))
        except InputError as error:
            assert error.path
        except Exception as error:
            error.add_note(repr(path.read_bytes()[:600]))
            raise
    assert False in sound


OVERSIZED = {
    "rows claimed": lambda: MOVING_AI.replace("height 2", "height 900000"),
    "tiles claimed": lambda: MOVING_AI.replace("height 2", "height 400000").replace("width 3", "width 400000"),
    "a far cell": lambda: "0 0 1 1 1 1\n900000 900000 1 1 1 1\n",
    "a ragged drawing": lambda: "#" * 20_000 + "\n" + "#.\n" * 20_000,
    "a ragged map": lambda: LEVEL.replace("#######\n", "#" * 20_000 + "\n" + "#.\n" * 20_000, 1),
    "a wide drawing": lambda: "#" * 600_000,
    "a wide maze": lambda: "o---" * 260_000 + "o\n|\n",
    "endless lines": lambda: "#\n" * 2_000_000,
    "endless rows": lambda: MOVING_AI + "..@\n" * 2_000_000,
    "endless cells": lambda: "0 0 1 1 1 1\n" * 1_100_000,
    "a long level": lambda: LEVEL + "#" * MAX_TOML_BYTES,
    "a key of many parts": lambda: "a." * 20_000 + "a = 1\n" + LEVEL,
}


@pytest.mark.parametrize("case", OVERSIZED)
def test_input_past_a_limit_is_refused_in_little_memory(case, tmp_path):
    path = tmp_path / "large.txt"
    path.write_text(OVERSIZED[case]())
    document = Document.read(path)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"large\.txt"):
            read_source(document)
        assert tracemalloc.get_traced_memory()[1] < 24 * 2**20
    finally:
        tracemalloc.stop()


def test_a_file_past_the_limit_is_refused_by_its_size(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "larger than the limit" in inspect_file(tmp_path / "huge.txt").errors[0].cause
