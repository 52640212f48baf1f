"""A route as a file, for a mouse's firmware or a spreadsheet."""

from pathlib import Path

from game.files import InputError, as_csv, write_file
from game.mouse.speed_run import Route


def check_route_name(path: Path) -> None:
    if path.suffix.lower() not in (".txt", ".csv"):
        raise InputError("a route is saved as .txt or .csv", path)


def save_route(route: Route, path: Path) -> None:
    """A .txt is the moves on one line. A .csv has a row for each, with its speeds and its share of the time."""
    check_route_name(path)
    if path.suffix.lower() == ".txt":
        write_file(path, f"{route.notation}\n".encode())
    else:
        rows = ((move.name, *(round(figure, 4) for figure in move[1:])) for move in route.moves)
        write_file(path, as_csv([("move", "metres", "entry_speed", "exit_speed", "seconds"), *rows]))
