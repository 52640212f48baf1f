"""TOML as people type it, for levels and mods: reading it, finding a key's line, and writing it back."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec

from game.files import Document, InputError

MAX_TOML_BYTES = 8 * 2**20  # twice the largest battle's map
ASSIGNMENT = re.compile(r"""(?m)^[ \t\xa0]*["']?(\w+)["']?[ \t\xa0]*=(?!=)""")

_TOKEN = re.compile(
    r""""{3}(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\]++|\\.)*+"|'[^']*'|\#[^\n]*|[\w-]+|[][{},=\n]""",
    re.DOTALL,
)
_DOTTED_KEY = re.compile(r"(?m)^(?:[^=.\n]*+\.){100}[^=\n]*+=")
_TEXT_KEYS = "name", "about", "text", "map", "glyph"  # every other string is a name, in any letter case


class MistakesError(InputError):
    """Reads as the first of a file's mistakes, and holds them all."""

    def __init__(self, mistakes: Sequence[InputError]) -> None:
        self.mistakes = sorted(mistakes, key=lambda mistake: mistake.line or 0)
        first = self.mistakes[0]
        super().__init__(first.cause, first.path, first.line, first.column)


def read_toml(document: Document) -> dict[str, Any]:
    """With its keys and names in lower case."""
    if len(document.data) > MAX_TOML_BYTES:
        raise document.error(f"a TOML file may be {MAX_TOML_BYTES // 2**20} MB at most")
    text = _as_typed(document.text)
    if dotted := _DOTTED_KEY.search(text):  # tomllib needs memory by the square of a key's parts
        raise document.error("this key has too many dots in it", text.count("\n", 0, dotted.start()) + 1)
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
    if cause.startswith("Expected '=' after a key") and not ASSIGNMENT.match(line):
        return "; write key = value, or begin a note with #"
    return ""


def _lower_case(value: Any, document: Document, path: tuple[str, ...] = ()) -> Any:
    if isinstance(value, dict):
        table: dict[str, Any] = {}
        for written, item in value.items():
            key = written if path == ("legend",) else written.lower()  # a legend's keys are map characters
            if key in table:
                raise document.error(f"the key '{key}' is given twice", line_of(document, ".".join((*path, key))))
            table[key] = _lower_case(item, document, (*path, key))
        return table
    if isinstance(value, list):
        return [_lower_case(item, document, path) for item in value]
    is_name = isinstance(value, str) and path[0] != "sprites" and path[-1] not in _TEXT_KEYS
    return unicodedata.normalize("NFKC", value).strip().lower() if is_name else value


def has_comments(document: Document) -> bool:
    """Of valid TOML."""
    return any(token[0][0] == "#" for token in _TOKEN.finditer(document.text))


def line_of(document: Document, path: str) -> int | None:
    """Where a key such as "waves[2].nest" is written, or else the nearest thing that holds it."""
    lines, path = _key_lines(document.text), f".{path}"
    while path and path not in lines and path.lower() not in lines:
        path = path[: max(path.rfind("."), path.rfind("["))]
    return lines.get(path) or lines.get(path.lower())


@lru_cache(1)
def _key_lines(text: str) -> dict[str, int]:
    """The first line of every key and table in valid TOML, which parsers do not keep."""
    lines: dict[str, int] = {}
    items: Counter[str] = Counter()  # how many tables each list has had
    inside = [("", "{")]  # the path and bracket of each table and list that is open
    line, path, header, in_value = 1, "", 0, False
    for token in _TOKEN.findall(text):
        if token == "\n" and len(inside) == 1:
            if header:
                path = _next_item(path, items) if header == 2 else path
                lines.setdefault(path, line)
                inside = [(path, "{")]
            path, header, in_value = inside[0][0], 0, False
        elif token == "[" and not in_value:
            path, header = "", header + 1
        elif token in ("[", "{"):
            path = _next_item(path, items) if inside[-1][1] == "[" else path
            lines.setdefault(path, line)
            inside.append((path, token))
            in_value = token == "["
        elif token in ("]", "}") and not header:
            inside.pop()
            in_value = True
        elif token == ",":
            path, in_value = inside[-1][0], inside[-1][1] == "["
        elif token == "=":
            in_value = True
        elif not in_value and token[0] not in "]#\n":
            key = token[1:-1] if token[0] in "\"'" else token
            path = f"{path}[{items[path] - 1}]" if items[path] else path
            path = f"{path}.{key if path == '.legend' else key.lower()}"
            lines.setdefault(path, line)
        line += token.count("\n")
    return lines


def _next_item(path: str, items: Counter[str]) -> str:
    items[path] += 1
    return f"{path}[{items[path] - 1}]"


def assignments(table: dict[str, Any]) -> str:
    """One line for each key."""
    return "".join(f"{toml_key(key)} = {_value(value)}\n" for key, value in table.items())


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{toml_key(key)} = {_value(item)}' for key, item in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    # JSON's numbers and strings are TOML's too, once DEL is escaped.
    return msgspec.json.encode(value).decode().replace("\x7f", r"\u007f")
