"""One small file in each format."""

from pathlib import Path

from game.content.files.boards import read_source
from game.content.files.conversion import convert
from game.files import Document
from game.mazes import generate
from game.mazes.formats.tiles import draw_tiles

LEVEL = '''\
name = "Cellar"
objective = "seals"
party = ["piper", "warden"]
rounds = 9
map = """
#######
#@@.h*#
#.#%#.#
#N.O.>#
#######
"""

[[waves]]
round = 2
nest = [1, 3]
creatures = ["rat", "husk"]
'''
CONTEST = """\
o---o---o---o
|     G     |
o   o---o   o
| S |       |
o---o---o---o
"""
MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n..@\nT..\n"
SCENARIO = "version 1\n0\tsample.map\t3\t2\t0\t0\t2\t1\t3\n0\tsample.map\t3\t2\t1\t0\t1\t1\t1\n"


def document(content, name="sample.txt"):
    return Document(Path(name), content.encode() if isinstance(content, str) else content)


def source(content, name="sample.txt"):
    return read_source(document(content, name))


def converted(content, target, name="sample.txt", **options):
    return convert(source(content, name), target, lambda: 1, **options)


def maze(width, height, seed=1):
    return draw_tiles(generate(width, height, seed)).decode()


def every_format():
    """By file name. The scenario needs sample.map beside it."""
    return {
        "sample.toml": LEVEL.encode(),
        "drawing.txt": b"#######\n#@.h.>#\n#.#%#r#\n#######\n",
        "contest.txt": CONTEST.encode(),
        "mms.map": converted(CONTEST, "map").data,
        "sample.num": converted(CONTEST, "num").data,
        "sample.maz": converted(maze(16, 16), "maz").data,
        "sample.map": MOVING_AI.encode(),
        "sample.scen": SCENARIO.encode(),
    }
