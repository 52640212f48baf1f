"""Level files: TOML, or a bare drawing."""

import re
import tomllib
from typing import Any

import msgspec
from msgspec.structs import replace

from game.content.assets import catalog
from game.content.drawing import Drawing, read_drawing
from game.content.level import FORMAT_VERSION, Level, glyphs
from game.content.problems import problems
from game.files import Document, unknown
from game.rules.state import Wave

_ASSIGNMENT = re.compile(r"""^[ \t]*["']?\w+["']?[ \t]*=""", re.MULTILINE)
_NAMING_KEYS = "objective", "party", "creatures"  # their values are names in the catalog, in any letter case


def is_toml(document: Document) -> bool:
    return bool(re.search(r"(?im)^[ \t]*map[ \t]*=", document.text)) or (
        document.path.suffix.lower() == ".toml" and bool(_ASSIGNMENT.search(document.text))
    )


def parse_level(document: Document) -> tuple[Level, Drawing]:
    """The level as written, which may still have problems."""
    if is_toml(document):
        return _parse_toml(document)
    drawing = read_drawing(document, document.lines, titled=True)
    kinds = catalog().kinds
    peaceful = not any(glyph in drawing.map for glyph, key in glyphs().items() if kinds[key].is_creature)
    objective = "escape" if peaceful and kinds["stairs"].glyph in drawing.map else "clear"
    return Level(name=document.path.stem, objective=objective, map=drawing.map), drawing


def checked(document: Document, level: Level, drawing: Drawing) -> Level:
    for problem in problems(level):
        if problem.point:
            raise document.error(problem.cause, *drawing.place(problem.point))
        raise document.error(problem.cause, _line_of(document, problem.key) or drawing.lines[0])
    return level


def read_level(document: Document) -> Level:
    return checked(document, *parse_level(document))


def _parse_toml(document: Document) -> tuple[Level, Drawing]:
    try:
        table = _lower_case(tomllib.loads(document.text))
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        position = [int(number) for number in re.findall(r"\d+", place)] or [len(document.text.rstrip().split("\n"))]
        advice = "" if _ASSIGNMENT.match(document.lines[position[0] - 1]) else "; a line of text must start with #"
        raise document.error(f"this is not valid TOML: {cause}{advice}", *position) from None
    except (RecursionError, ValueError):
        raise document.error("this TOML is nested too deeply, or holds a number that is too long") from None
    version = table.get("version", FORMAT_VERSION)
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise document.error("a newer version of Watershed made this level", _line_of(document, "version"))
    try:
        level = msgspec.convert(table, Level)
    except msgspec.ValidationError as error:
        cause, key = _explain(str(error))
        raise document.error(cause, _line_of(document, key)) from None
    line = _line_of(document, "map") or 1
    below_the_key = document.lines[line - 1].endswith(('"""', "'''"))
    drawing = read_drawing(document, level.map.split("\n"), line + below_the_key)
    return replace(level, map=drawing.map, name=level.name or document.path.stem), drawing


def _lower_case(value: Any, is_name: bool = False) -> Any:
    if isinstance(value, dict):
        return {key.lower(): _lower_case(item, key.lower() in _NAMING_KEYS) for key, item in value.items()}
    if isinstance(value, list):
        return [_lower_case(item, is_name) for item in value]
    return value.strip().lower() if is_name and isinstance(value, str) else value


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
    if missing := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return f"the key '{missing[1]}' is missing", path
    return f"{path}: {cause.replace('`', '').replace(' | null', '').lower()}", path


def _line_of(document: Document, path: str) -> int | None:
    """Where a key such as "rounds" or "waves[2].nest" is written; TOML parsers do not keep that."""

    def matching(pattern: str) -> list[int]:
        return [number for number, line in enumerate(document.lines, 1) if re.match(pattern, line, re.IGNORECASE)]

    def assignments(key: str) -> list[int]:
        return matching(rf"""\s*\[*["']?{re.escape(key.partition("[")[0])}["']?\s*[=\].]""")

    wave = re.fullmatch(r"waves\[(\d+)\]\.?(.*)", path)
    headers = matching(r"\s*\[\[")
    if not wave or int(wave[1]) >= len(headers):
        return next(iter(assignments(path)), None)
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
    return f'{assignments(level, ("map", "waves"))}map = """\n{level.map}"""\n{waves}'.encode()
