"""Level files: TOML, or a bare drawing."""

from collections.abc import Iterable
from itertools import count, repeat
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from game.content.assets import catalog
from game.content.files.drawing import Drawing, read_drawing
from game.content.files.problems import Problem, legend_faults, problems
from game.content.level import FORMAT_VERSION, Level, creature_glyphs, glyphs, legend_of, own_tables
from game.content.mod_file import is_mod, refuse
from game.content.mods import SECTIONS, Mod
from game.content.shapes import Fault, shaped
from game.content.toml_file import ASSIGNMENT, assignments, line_of, read_toml, toml_key
from game.files import Document, InputError, printable

_SETTINGS = [key for key in Level.__struct_fields__ if key not in (*Mod.__struct_fields__, "legend", "waves")]


def is_toml(document: Document) -> bool:
    """One key is enough: taken for a drawing, a damaged level would lose its keys as if they were a title."""
    if b"=" not in document.data:  # which no map has
        return False
    named_so = document.path.suffix.lower() == ".toml"
    keys = (match[1].lower() for match in ASSIGNMENT.finditer(document.text))
    return any(named_so or key in Level.__struct_fields__ for key in keys) or '"""' in document.text


def parse_level(document: Document) -> tuple[Level, Drawing]:
    """The level as written, which may still have problems."""
    if is_toml(document):
        return _parse_toml(document)
    drawing = read_drawing(document, enumerate(document.lines, 1), glyphs(), titled=True)
    return bare_level(drawing.map, name_for(document.path)), drawing


def name_for(path: Path) -> str:
    """For a level that has none of its own."""
    return printable(path.stem)


def bare_level(drawing: str, name: str) -> Level:
    """What a drawing means with no keys beside it: a fight, or a walk to the stairs if there is nothing to fight."""
    peaceful = not any(glyph in drawing for glyph in creature_glyphs())
    objective = "escape" if peaceful and catalog().kinds["stairs"].glyph in drawing else "clear"
    return Level(name=name, objective=objective, map=drawing)


def located(problem: Problem, document: Document, drawing: Drawing) -> InputError:
    """A problem with its file and line."""
    if problem.point:
        return document.error(problem.cause, *drawing.place(problem.point))
    return document.error(problem.cause, line_of(document, problem.key) or drawing.lines[0])


def checked(document: Document, level: Level, drawing: Drawing) -> Level:
    if problem := next(problems(level), None):
        raise located(problem, document, drawing)
    return level


def read_level(document: Document) -> Level:
    return checked(document, *parse_level(document))


def _parse_toml(document: Document) -> tuple[Level, Drawing]:
    table = read_toml(document)
    version = table.get("version", FORMAT_VERSION)
    if isinstance(version, int) and version != FORMAT_VERSION:
        cause = "a newer version of Watershed made this level" if version > 0 else "versions count from 1"
        raise document.error(cause, line_of(document, "version"))
    _refuse_misfiled(document, table)
    level = shaped(table, Level)
    if isinstance(level, Fault):
        cause = "this is a mod, which has no map to play" if "map" not in table and is_mod(document) else level.cause
        raise document.error(cause, line_of(document, level.key) or 1)
    known, faults = own_tables(level)
    refuse(document, faults or list(legend_faults(level, known.catalog)))
    rows = level.map.split("\n")
    drawing = read_drawing(document, zip(_lines_of_map(document, len(rows)), rows, strict=False), legend_of(level))
    return replace(level, map=drawing.map, name=level.name or name_for(document.path)), drawing


def _refuse_misfiled(document: Document, table: dict[str, Any]) -> None:
    """TOML gives a key to the table above it, which is easily forgotten."""
    holders = {"legend": table.get("legend"), "sprites": table.get("sprites")}
    if isinstance(waves := table.get("waves"), list):
        holders |= {f"waves[{place}]": wave for place, wave in enumerate(waves)}
    for section in SECTIONS:
        if isinstance(table.get(section), dict):
            holders |= {f"{section}.{key}": entry for key, entry in table[section].items()}
    for path, holder in holders.items():
        for key in holder if isinstance(holder, dict) else ():
            is_wave = path.startswith("waves")
            if key in _SETTINGS and (key != "name" or is_wave):
                cause = f"'{key}' must come before the first {'[[waves]]' if is_wave else '[table]'}"
                raise document.error(cause, line_of(document, f"{path}.{key}"))


def _lines_of_map(document: Document, rows: int) -> Iterable[int]:
    line = line_of(document, "map") or 1
    key_line = document.lines[line - 1]
    if key_line.endswith(('"""', "'''")) and key_line.count(key_line[-3:]) == 1:
        # TOML drops the line break after the quotes, but only when it follows them at once.
        return count(line + (document.text.split("\n", line)[line - 1] == key_line))
    return repeat(line, rows) if "\\n" in key_line else count(line)


def write_level(level: Level) -> bytes:
    """Readable TOML, with the map drawn as a block."""
    settings = {key: value for key in _SETTINGS if (value := getattr(level, key)) not in (None, "") and key != "map"}
    if level.mods:
        del settings["mods"]
    parts = [f'{assignments(settings)}map = """\n{level.map}"""\n']
    if level.legend:
        parts.append(f"[legend]\n{assignments(level.legend)}")
    for section in SECTIONS:
        parts += [f"[{section}.{toml_key(key)}]\n{assignments(one)}" for key, one in getattr(level, section).items()]
    if level.sprites:
        drawings = {toml_key(name): "\n".join(drawing.split()) for name, drawing in level.sprites.items()}
        parts.append("[sprites]\n" + "".join(f'{name} = """\n{rows}\n"""\n' for name, rows in drawings.items()))
    parts += [f"[[waves]]\n{assignments(asdict(wave))}" for wave in level.waves]
    return "\n".join(parts).encode()
