"""`watershed mouse`: its options. The runs are in the window, or in `mouse_batch`."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.terminal import Json, Wall, chosen_seed, complain, print_bytes
from game.files import InputError, parse_size, unknown

if TYPE_CHECKING:
    from game.mouse.courses import Course
    from game.mouse.motion import Motion
    from game.mouse.setup import Setup
    from game.session.mouse.saved import SavedMouse

_contest = partial(typer.Option, rich_help_panel="The contest")
_program = partial(typer.Option, rich_help_panel="Your own mouse")
_compare = partial(typer.Option, rich_help_panel="Comparing")
_motion = partial(typer.Option, rich_help_panel="Motion model", show_default=False)


def mouse(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE or FOLDER ...]", help="Contest text, .map, .num, .maz, or any maze of cells."),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option(
            "--mouse", metavar="NAME", help="smart (the default), racer, plain, follower or a saved mouse. Two compare."
        ),
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="Generate a contest-style maze of this size.")] = None,
    seed: Annotated[int | None, typer.Option(help="For the generated maze, and for sensor errors.")] = None,
    wall: Wall = None,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Also write a .csv or .json file.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the generated maze as .txt, .map, .num or .maz.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Show it in the window.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=61, metavar="N", help="Mazes to run at once; by default one a core.")
    ] = None,
    runs: Annotated[
        int | None, _contest(min=1, max=10_000, metavar="N", help="End after this many runs to the goal; 5 by default.")
    ] = None,
    maze_time: Annotated[
        float | None, _contest(min=1, metavar="SECONDS", help="The maze clock for contest scores; 600 by default.")
    ] = None,
    max_steps: Annotated[
        int | None, _contest(min=0, metavar="N", help="Cells to drive before giving up; by default 40 a cell.")
    ] = None,
    route: Annotated[
        Path | None, _contest(metavar="FILE", help="Write the maze's best possible route as .txt or .csv.")
    ] = None,
    programs: Annotated[
        list[str] | None, _program("--program", metavar='"CMD"', help="Run a mouse written for mms. Two compare.")
    ] = None,
    directories: Annotated[
        list[Path] | None, _program("--directory", help="The folder to run it in, or one for each program.")
    ] = None,
    build: Annotated[bool, _program("--build", help="First build each saved mouse that --mouse names.")] = False,
    marked_goal: Annotated[
        bool, _program("--marked-goal", help="Use the file's S and G, not the corner and centre of mms.")
    ] = False,
    trace: Annotated[
        Path | None, _program(metavar="FILE", help="Write its commands, our replies and its stderr.")
    ] = None,
    sensor_errors: Annotated[float, _program(metavar="SHARE", help="Of wall readings to get wrong, as in 0.01.")] = 0,
    reset_at: Annotated[
        list[str] | None, _program(metavar="WHEN", help="Press Reset after so many cells, or at the goal: 20,75,goal.")
    ] = None,
    idle_limit: Annotated[float, _program(min=0.1, help="Seconds that it may go without moving.")] = 10,
    time_limit: Annotated[float, _program(min=0.1, help="Seconds that it may take for each maze.")] = 60,
    example: Annotated[bool, _program("--example", help="Print a short mouse in Python to start from.")] = False,
    baseline: Annotated[Path | None, _compare(metavar="FILE", help="Rows that -o wrote, to compare with.")] = None,
    check: Annotated[
        bool, _compare("--check", help="Exit with 1 unless every solvable maze is solved and none is worse.")
    ] = False,
    measures: Annotated[
        list[str] | None,
        _compare("--measure", metavar="FIELD", help="What can be worse; by default best_run_seconds,score,crashes."),
    ] = None,
    chart: Annotated[Path | None, _compare(metavar="FILE", help="Draw the comparison as .png or .svg.")] = None,
    cell_size: Annotated[float | None, _motion(help="Metres; by default 0.18, or 0.09 for a half-size maze.")] = None,
    acceleration: Annotated[float | None, _motion(help="m/s^2; 8 by default.")] = None,
    top_speed: Annotated[float | None, _motion(help="m/s; 3.5 by default.")] = None,
    search_speed: Annotated[float | None, _motion(help="m/s where it reads a new wall; 0.5 by default.")] = None,
    turn_90: Annotated[float | None, _motion(help="m/s through 90 degrees or more; 0.7 by default.")] = None,
    turn_45: Annotated[float | None, _motion(help="m/s through SD45 and DS45; 1 by default.")] = None,
    turns: Annotated[
        list[str] | None,
        _motion("--turn", metavar="NAME=SPEED", help="m/s for one of SS90, SS180, SD45, SD135, DS45, DS135 and DD90."),
    ] = None,
    diagonals: Annotated[bool, _motion(help="Whether a run may use them; it does by default.")] = True,
) -> None:
    """Time, debug and compare micromice: ours, or any written for mms. With no maze, opens the window."""
    from game.cli.mouse_batch import Batch
    from game.mouse.courses import Course
    from game.mouse.faults import NO_FAULTS, Faults, parse_resets
    from game.mouse.process import exit_cleanly_on_signals
    from game.mouse.program import EXAMPLE
    from game.mouse.setup import Setup
    from game.mouse.trial import Limits

    if example:
        print_bytes(EXAMPLE.read_bytes())
        return
    _refuse_both({"--mouse": names, "--program": programs})
    _refuse_both({"--json": as_json, "--csv": as_csv})
    _refuse_both({"a maze file": paths, "--size and --seed": size or (seed is not None and not sensor_errors)})
    batch_only = {"--json": as_json, "--csv": as_csv, "--output": output, "--route": route, "--trace": trace}
    batch_only |= {"--baseline": baseline, "--check": check, "--measure": bool(measures), "--chart": chart}
    for option, value in batch_only.items():
        _refuse_both({option: value, "--watch": watch})
        if value and not paths and not size:
            raise InputError("name a maze file or folder to run, or generate a maze with --size 16x16")
    if save and not size:
        raise InputError("--save writes a generated maze; add --size, such as --size 16x16")
    figures = {"cell_size": cell_size, "acceleration": acceleration, "top_speed": top_speed}
    figures |= {"search_speed": search_speed, "turn_90": turn_90, "turn_45": turn_45, "diagonals": diagonals}
    limits = Limits(max_steps, idle_limit, time_limit, runs=runs, maze_seconds=maze_time)
    generating = not paths and (size or seed is not None)
    seed = chosen_seed(seed) if generating else seed or 0
    faults = Faults(sensor_errors, seed if sensor_errors else 0, *parse_resets(",".join(reset_at or ())))
    common = Setup(motion=_motion_of(figures, turns or []), limits=limits, marked_goal=marked_goal, faults=faults)
    exit_cleanly_on_signals()
    setups = _setups(common, names or [], programs or [], directories or [], build=build)
    if (faults != NO_FAULTS or trace) and any(isinstance(setup.mouse, str) for setup in setups):
        raise InputError("--trace, --sensor-errors and --reset-at are for a program, not for our own mice")
    generated = Course.generate(*parse_size(size or "16x16"), seed) if generating else None
    if save and generated:
        generated.save(save)
    if watch or not (paths or size):
        _watch(paths or [], generated, setups, wall)
        return
    maze_words = ("--size", str(size), "--seed", str(seed)) if generated else ()
    form = "json" if as_json else "csv" if as_csv else "table"
    files = {"output": output, "route": route, "trace": trace, "baseline": baseline, "chart": chart}
    Batch(setups, wall, maze_words, form, jobs, check, measures or [], **files).run(generated or paths or [])


def _refuse_both(options: dict[str, object]) -> None:
    given = [option for option, value in options.items() if value]
    if len(given) > 1:
        raise InputError(f"give {given[0]} or {given[1]}, not both")


def _motion_of(figures: dict[str, Any], turns: list[str]) -> "Motion":
    from game.mouse.motion import Motion

    motion = Motion(**{key: value for key, value in figures.items() if value is not None})
    for turn in turns:
        name, _, speed = turn.partition("=")
        try:
            figure = float(speed)
        except ValueError:
            raise InputError(f"--turn takes a turn and its speed in m/s, such as SS180=0.9, not '{turn}'") from None
        motion = motion.with_turn(name.strip().upper(), figure)
    return motion


def _setups(
    common: "Setup", names: list[str], commands: list[str], folders: list[Path], *, build: bool
) -> "list[Setup]":
    from game.mouse.mice import MICE
    from game.mouse.program import Program

    if len(names) + len(commands) > 2:
        raise InputError(f"run one mouse, or compare two; not {len(names) + len(commands)}")
    if len(folders) > max(1, len(commands)):
        raise InputError("give one --directory, or one for each --program")
    if build and all(name.lower() in MICE for name in names):
        raise InputError("--build needs a saved mouse; name it with --mouse")
    setups = [
        replace(common, mouse=Program.parse(command, folders[place % len(folders)] if folders else None))
        for place, command in enumerate(commands)
    ]
    for name in names:
        if name.lower() in MICE:
            setups.append(replace(common, mouse=name.lower()))
        else:
            saved = _saved(name, build=build)
            marked_goal = common.marked_goal or saved.marked_goal
            setups.append(replace(common, mouse=saved.program(), name=saved.name, marked_goal=marked_goal))
    return setups or [common]


def _saved(name: str, *, build: bool) -> "SavedMouse":
    from game.mouse.mice import MICE
    from game.session.mouse.build import Build
    from game.session.mouse.saved import SavedMice

    roster = SavedMice()
    if not (saved := roster.find(name)):
        raise InputError(unknown("mouse", name, (*MICE, *(mouse.name for mouse in roster.mice))))
    if build and saved.build.strip():
        building = Build(saved)
        try:
            building.wait()
        finally:
            building.stop()
        sys.stderr.write(building.log.text())
        if not building.succeeded:
            complain(f"{saved.name}: {building.verdict}")
            raise typer.Exit(1)
    return saved


def _watch(paths: list[Path], generated: "Course | None", setups: "list[Setup]", wall: str | None) -> None:
    from game.cli.window import open_window
    from game.mouse.courses import Course, maze_files

    files = maze_files(paths)
    course = (
        Course.open(files[0], wall) if len(files) == 1 else generated
    )  # a bad file is refused before a window opens
    from game.ui.mouse import open_mouse

    open_window(lambda app: open_mouse(app, course, setups[0], files, wall, *setups[1:]))
