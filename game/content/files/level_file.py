"""Level files: TOML, or a bare drawing."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from itertools import count, repeat
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from game.content.assets import catalog
from game.content.files.drawing import Drawing, read_drawing
from game.content.files.problems import Problem, problems
from game.content.level import FORMAT_VERSION, Level, Scenery, creature_glyphs, glyphs, legend_of
from game.files import Document, InputError, unknown
from game.rules.state import Wave

MAX_TOML_BYTES = 8 * 2**20  # twice the largest battle's map

_ASSIGNMENT = re.compile(r"""(?m)^[ \t\xa0]*["']?(\w+)["']?[ \t\xa0]*=(?!=)""")
_STRING = re.compile(r""""{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\]|\\.)*"|'[^']*'|(#)""", re.DOTALL)
_DOTTED_KEY = re.compile(r"(?m)^(?:[^=.\n]*+\.){100}[^=\n]*+=")
_NAMING_KEYS = "objective", "party", "creatures", "scenery"  # their values may be in any letter case
_TYPE_NAMES = {
    "int": "a whole number",
    "float": "a number with a point",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a table",
}


def is_toml(document: Document) -> bool:
    """One key is enough: taken for a drawing, a damaged level would lose its keys as if they were a title."""
    if b"=" not in document.data:  # which no map has
        return False
    named_so = document.path.suffix.lower() == ".toml"
    keys = (match[1].lower() for match in _ASSIGNMENT.finditer(document.text))
    return any(named_so or key in Level.__struct_fields__ for key in keys) or '"""' in document.text


def has_comments(document: Document) -> bool:
    """Of a level in valid TOML."""
    return any(match[1] for match in _STRING.finditer(document.text))


def parse_level(document: Document) -> tuple[Level, Drawing]:
    """The level as written, which may still have problems."""
    if is_toml(document):
        return _parse_toml(document)
    drawing = read_drawing(document, enumerate(document.lines, 1), glyphs(), titled=True)
    return bare_level(drawing.map, name_for(document.path)), drawing


def name_for(path: Path) -> str:
    """For a level that has none of its own. A file's name need not be valid Unicode."""
    return path.stem.encode(errors="replace").decode()


def bare_level(drawing: str, name: str) -> Level:
    """What a drawing means with no keys beside it: a fight, or a walk to the stairs if there is nothing to fight."""
    peaceful = not any(glyph in drawing for glyph in creature_glyphs())
    objective = "escape" if peaceful and catalog().kinds["stairs"].glyph in drawing else "clear"
    return Level(name=name, objective=objective, map=drawing)


def located(problem: Problem, document: Document, drawing: Drawing) -> InputError:
    """A problem with its file and line."""
    if problem.point:
        return document.error(problem.cause, *drawing.place(problem.point))
    return document.error(problem.cause, _line_of(document, problem.key) or drawing.lines[0])


def checked(document: Document, level: Level, drawing: Drawing) -> Level:
    if problem := next(problems(level), None):
        raise located(problem, document, drawing)
    return level


def read_level(document: Document) -> Level:
    return checked(document, *parse_level(document))


def _parse_toml(document: Document) -> tuple[Level, Drawing]:
    table = _table(document)
    version = table.get("version", FORMAT_VERSION)
    if isinstance(version, int) and version != FORMAT_VERSION:
        cause = "a newer version of Watershed made this level" if version > 0 else "versions count from 1"
        raise document.error(cause, _line_of(document, "version"))
    try:
        level = msgspec.convert(table, Level, strict=False)
    except msgspec.ValidationError as error:
        cause, key = _explain(str(error))
        raise document.error(cause, _line_of(document, key) or 1) from None
    rows = level.map.split("\n")
    drawing = read_drawing(document, zip(_lines_of_map(document, len(rows)), rows, strict=False), legend_of(level))
    return replace(level, map=drawing.map, name=level.name or name_for(document.path)), drawing


def _table(document: Document) -> dict[str, Any]:
    if len(document.data) > MAX_TOML_BYTES:
        raise document.error(f"a level in TOML may be {MAX_TOML_BYTES // 2**20} MB at most")
    text = _as_typed(document.text)
    if dotted := _DOTTED_KEY.search(text):  # tomllib needs memory by the square of a key's parts
        raise document.error("a level has no keys with dots in them", text.count("\n", 0, dotted.start()) + 1)
    try:
        table: dict[str, Any] = _lower_case(tomllib.loads(text), document)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        position = [int(number) for number in re.findall(r"\d+", place)] or [text.rstrip().count("\n") + 1]
        advice = _advice(document.lines[position[0] - 1], cause)
        raise document.error(f"this is not valid TOML: {cause[:1].lower()}{cause[1:80]}{advice}", *position) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        longest = 1 + document.lines.index(max(document.lines, key=len))
        raise document.error("this TOML is nested too deeply, or holds a number that is too long", longest) from None
    return table


def _as_typed(text: str) -> str:
    """Without what copying from a web page or a chat adds: a code fence, and no-break spaces around a key."""
    if "```" in text:
        text = re.sub(r"\A(\s*)```\w*(.*\n)```\s*\Z", r"\1\2", text, flags=re.DOTALL)
    if "\xa0" in text:
        text = re.sub(r"(?m)^[ \xa0]*\w+[ \xa0]*=[ \xa0]*", lambda key: key[0].replace("\xa0", " "), text)
    return text


def _advice(line: str, cause: str) -> str:
    if cause.startswith("Invalid value"):
        return '; put text in straight quotes, as in "husk"'
    if cause.startswith("Expected '=' after a key") and not _ASSIGNMENT.match(line):
        return "; write key = value, or begin a note with #"
    return ""


def _lines_of_map(document: Document, rows: int) -> Iterable[int]:
    line = _line_of(document, "map") or 1
    key_line = document.lines[line - 1]
    if key_line.endswith(('"""', "'''")) and key_line.count(key_line[-3:]) == 1:
        # TOML drops the line break after the quotes, but only when it follows them at once.
        return count(line + (document.text.split("\n", line)[line - 1] == key_line))
    return repeat(line, rows) if "\\n" in key_line else count(line)


def _lower_case(value: Any, document: Document, is_name: bool = False) -> Any:
    if isinstance(value, dict):
        table: dict[str, Any] = {}
        for key, item in value.items():
            if key.lower() in table:
                raise document.error(f"the key '{key.lower()}' is given twice", _line_of(document, key))
            if key.lower() == "legend" and isinstance(item, dict):  # its keys are map characters
                table["legend"] = {glyph: _lower_case(kind, document, True) for glyph, kind in item.items()}
            else:
                table[key.lower()] = _lower_case(item, document, key.lower() in _NAMING_KEYS)
        return table
    if isinstance(value, list):
        return [_lower_case(item, document, is_name) for item in value]
    return unicodedata.normalize("NFKC", value).strip().lower() if is_name and isinstance(value, str) else value


def _explain(message: str) -> tuple[str, str]:
    """msgspec's complaint in the file's own terms, and the key that it is about."""
    cause, _, path = message.partition(" - at `$.")
    path = path.rstrip("`")
    if stray := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        owner = Wave if path else Level
        advice = unknown("key", stray[1], owner.__struct_fields__)
        if path and stray[1] in Level.__struct_fields__:
            advice = f"'{stray[1]}' must come before the first [[waves]]"
        return advice, f"{path}.{stray[1]}" if path else stray[1]
    if choice := re.fullmatch(r"Invalid enum value '(.*)'", cause):
        return unknown(path, choice[1], get_args(Scenery)), path
    if missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return f"the key '{missing[1]}' is missing", path
    wording = re.sub(r"`(\w+)(?: \| null)?`", lambda name: _TYPE_NAMES.get(name[1], name[1]), cause)
    return f"{path}: {wording.replace('>=', 'from').replace('<=', 'up to').lower()}", path


def _line_of(document: Document, path: str) -> int | None:
    """Where a key such as "rounds" or "waves[2].nest" is written; TOML parsers do not keep that."""

    def matching(pattern: str) -> list[int]:
        return [number for number, line in enumerate(document.lines, 1) if re.match(pattern, line, re.IGNORECASE)]

    def assignments(key: str) -> list[int]:
        return matching(rf"""\s*\[*["']?{re.escape(key.partition("[")[0])}["']?\s*[=\].]""")

    wave = re.fullmatch(r"waves\[(\d+)\]\.?(.*)", path)
    headers = matching(r"\s*\[\[")
    if not wave or int(wave[1]) >= len(headers):
        return next(iter(assignments(path)), None) if path else None
    header = headers[int(wave[1])]
    return next((number for number in assignments(wave[2]) if wave[2] and number > header), header)


def write_level(level: Level) -> bytes:
    """Readable TOML, with the map drawn as a block."""

    def assignments(record: msgspec.Struct, skipped: tuple[str, ...] = ()) -> str:
        # JSON's numbers, arrays and strings are TOML's too, once DEL is escaped.
        return "".join(
            f"{key} = {msgspec.json.format(msgspec.json.encode(value), indent=0).decode()}\n"
            for key, value in msgspec.structs.asdict(record).items()
            if value not in (None, "") and key not in skipped
        ).replace("\x7f", r"\u007f")

    waves = "".join(f"\n[[waves]]\n{assignments(wave)}" for wave in level.waves)
    legend = "".join(f'"{glyph}" = "{key}"\n' for glyph, key in level.legend.items())
    waves = f"\n[legend]\n{legend}{waves}" if legend else waves
    return f'{assignments(level, ("map", "legend", "waves"))}map = """\n{level.map}"""\n{waves}'.encode()
