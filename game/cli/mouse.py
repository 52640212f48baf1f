"""`watershed mouse`: micromouse runs, in the window or as a batch."""

import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.mouse_report import print_log, print_motion, report
from game.cli.terminal import Json, Seed, Wall, chosen_seed, complain, print_bytes, progress
from game.files import InputError, check_output, parse_size, printable

if TYPE_CHECKING:
    from game.mouse.courses import Course
    from game.mouse.rows import Result
    from game.mouse.setup import Setup

_program = partial(typer.Option, rich_help_panel="Your own mouse")
_motion = partial(typer.Option, rich_help_panel="Motion model", show_default=False)


def mouse(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE or FOLDER ...]", help="Contest text, .map, .num, .maz, or any maze of cells."),
    ] = None,
    name: Annotated[
        str | None, typer.Option("--mouse", metavar="NAME", help="smart (the default), plain or follower.")
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="Generate a contest-style maze of this size.")] = None,
    seed: Seed = None,
    wall: Wall = None,
    max_steps: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Cells to drive before giving up; by default 40 a cell.")
    ] = None,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Also write a .csv or .json file.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the generated maze as .txt, .map, .num or .maz.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Show it in the window.")] = False,
    program: Annotated[str | None, _program(metavar='"CMD"', help="Run a mouse written for mms.")] = None,
    directory: Annotated[Path | None, _program(help="The folder to run it in.")] = None,
    marked_goal: Annotated[
        bool, _program("--marked-goal", help="Use the file's S and G, not the corner and centre of mms.")
    ] = False,
    idle_limit: Annotated[float, _program(min=0.1, help="Seconds that it may go without moving.")] = 10,
    time_limit: Annotated[float, _program(min=0.1, help="Seconds that it may take for each maze.")] = 60,
    example: Annotated[bool, _program("--example", help="Print a short mouse in Python to start from.")] = False,
    cell_size: Annotated[float | None, _motion(help="Metres; by default 0.18, or 0.09 for a half-size maze.")] = None,
    acceleration: Annotated[float | None, _motion(help="m/s^2; 8 by default.")] = None,
    top_speed: Annotated[float | None, _motion(help="m/s; 3.5 by default.")] = None,
    turn_90: Annotated[float | None, _motion(help="m/s through a right angle; 0.7 by default.")] = None,
    turn_45: Annotated[float | None, _motion(help="m/s onto or off a diagonal; 1 by default.")] = None,
    diagonals: Annotated[bool, _motion(help="Whether the speed run may use them; it does by default.")] = True,
) -> None:
    """Run a micromouse: ours, or any written for mms. With no maze, opens the window."""
    from game.mouse.courses import Course, maze_files
    from game.mouse.mice import DEFAULT_MOUSE
    from game.mouse.motion import Motion
    from game.mouse.program import EXAMPLE, Program
    from game.mouse.setup import Setup
    from game.mouse.trial import Limits

    if example:
        print_bytes(EXAMPLE.read_bytes())
        return
    _refuse_both({"--mouse": name is not None, "--program": program is not None})
    _refuse_both({"--json": as_json, "--csv": as_csv, "--watch": watch})
    _refuse_both({"--output": output, "--watch": watch})
    _refuse_both({"a maze file": paths, "--size and --seed": size or seed is not None})
    if output and output.suffix.lower() not in (".csv", ".json"):
        raise InputError("results are written as .csv or .json", output)
    if not paths and not size and (as_json or as_csv or output):
        raise InputError("name a maze file or folder to run, or generate a maze with --size 16x16")
    if save and not size:
        raise InputError("--save writes a generated maze; add --size, such as --size 16x16")
    figures = {"cell_size": cell_size, "acceleration": acceleration, "top_speed": top_speed}
    given: dict[str, Any] = {**figures, "turn_90": turn_90, "turn_45": turn_45, "diagonals": diagonals}
    setup = Setup(
        Program.parse(program, directory) if program is not None else DEFAULT_MOUSE if name is None else name.lower(),
        Motion(**{key: value for key, value in given.items() if value is not None}),
        Limits(max_steps, idle_limit, time_limit),
        marked_goal,
    )
    _exit_cleanly_on_signals()
    windowed = watch or not (paths or size)
    generated = Course.generate(*parse_size(size or "16x16"), chosen_seed(seed)) if size or seed is not None else None
    if save and generated:
        generated.save(save)
    if windowed:
        _watch(paths or [], generated, setup, wall)
        return
    files = maze_files(paths or [])
    check_output(output, files)
    results: list[Result] = []
    try:
        if generated or files == (paths or [])[:1]:  # on its own, a bad file is an error and not a row
            results.append(_run_course(generated or Course.open(files[0], wall), setup))
        else:
            for path in progress(files, "Running", len(files)):
                results.append(_run_file(path, wall, setup))
    finally:  # whatever ends a batch, the rows that are finished are kept
        if results:
            report(results, output, json=as_json, csv=as_csv)
            print_motion(results, setup.motion)
        if 0 < len(results) < len(files):
            complain(f"stopped after {len(results):,} of {len(files):,} mazes")
    if all(result.status == "failed" for result in results):
        if as_json or as_csv:  # the table has said why already
            complain(results[0].reason)
        raise typer.Exit(1)


def _refuse_both(options: dict[str, object]) -> None:
    given = [option for option, value in options.items() if value]
    if len(given) > 1:
        raise InputError(f"give {given[0]} or {given[1]}, not both")


def _exit_cleanly_on_signals() -> None:
    """A mouse has its own process group, so only our own clean-up can end it."""
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))


def _watch(paths: list[Path], generated: "Course | None", setup: "Setup", wall: str | None) -> None:
    from game.cli.window import open_window
    from game.mouse.courses import Course, maze_files

    files = maze_files(paths)
    course = (
        Course.open(files[0], wall) if len(files) == 1 else generated
    )  # a bad file is refused before a window opens
    from game.ui.mouse import open_mouse

    open_window(lambda app: open_mouse(app, course, setup, files, wall))


def _run_course(course: "Course", setup: "Setup", log_prefix: str = "") -> "Result":
    trial = setup.trial(course.maze, half_size=course.half_size)
    result = trial.run(course.name)
    print_log(trial, log_prefix)
    return result


def _run_file(path: Path, wall: str | None, setup: "Setup") -> "Result":
    """In a batch, a bad file is a `failed` row."""
    from game.mouse.courses import Course
    from game.mouse.rows import Result

    try:
        return _run_course(Course.open(path, wall), setup, f"{path.name}: ")
    except InputError as error:
        return Result(printable(path), "failed", reason=str(InputError(error.cause, None, error.line, error.column)))
