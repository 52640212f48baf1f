"""`watershed mouse` without a window: the runs, the files that they write, and the exit code."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import typer

from game.cli import mouse_report
from game.cli.terminal import complain, console, print_bytes, print_json, progress
from game.files import InputError, check_output, unknown, write_file
from game.mouse.batch import Report, report_on, run_batch
from game.mouse.comparison import DEFAULT_MEASURES, MEASURES, Comparison, compare
from game.mouse.courses import Course, maze_files
from game.mouse.program import Program, command_line
from game.mouse.program_trial import ProgramTrial
from game.mouse.route_file import check_route_name, save_route
from game.mouse.rows import Result, check_rows_name, read_rows, rows_as_csv, write_rows
from game.mouse.setup import Setup


@dataclass(frozen=True)
class Batch:
    setups: Sequence[Setup]  # with two, the first is the baseline
    wall: str | None
    maze_words: tuple[str, ...]  # the options that generate the maze, if it has no file
    form: str  # table, json or csv
    jobs: int | None
    check: bool
    measures: Sequence[str]
    output: Path | None
    route: Path | None
    trace: Path | None
    baseline: Path | None
    chart: Path | None

    def run(self, source: Course | list[Path]) -> None:
        files = [] if isinstance(source, Course) else maze_files(source)
        is_alone = isinstance(source, Course) or files == source[:1]
        self._check_files(files)
        measures = self._measures()
        stored = read_rows(self.baseline) if self.baseline else None
        if is_alone or self.route or self.trace:  # on its own, a bad file is an error and not a row
            rows = self._gather(
                self._alone(source if isinstance(source, Course) else Course.open(files[0], self.wall)), 1
            )
        else:
            with closing(run_batch(self.setups, files, self.wall, self.jobs)) as reports:
                rows = self._gather(reports, len(files))
        is_pair = len(self.setups) > 1
        before, after = (rows[::2], rows[1::2]) if is_pair else (stored, rows)
        comparison = compare(before, after, measures) if before else None
        self._conclude(after, comparison)
        if all(row.status == "failed" for row in rows):
            if self.form != "table":  # the table has said why already
                complain(rows[0].reason)
            raise typer.Exit(1)

    def _check_files(self, mazes: list[Path]) -> None:
        if (self.route or self.trace) and (len(mazes) > 1 or len(self.setups) > 1):
            raise InputError("--route and --trace take one maze and one mouse; a batch has each best_route in its rows")
        if self.baseline and len(self.setups) > 1:
            raise InputError("give two mice or --baseline, not both")
        if (self.chart or self.measures) and not self.baseline and len(self.setups) < 2:
            raise InputError("--chart and --measure are for a comparison; add --baseline or a second mouse")
        if self.chart and self.chart.suffix.lower() not in (".png", ".svg"):
            raise InputError("a chart is drawn as .png or .svg", self.chart)
        if self.output:
            check_rows_name(self.output)
        if self.route:
            check_route_name(self.route)
        programs = [setup.mouse for setup in self.setups if isinstance(setup.mouse, Program)]
        sources = [(program.directory or Path()) / word for program in programs for word in program.arguments]
        outputs = [path for path in (self.output, self.route, self.trace, self.chart) if path]
        for path in outputs:
            check_output(path, (*mazes, self.baseline, *sources))
        for one, other in combinations(outputs, 2):
            if one.resolve() == other.resolve():
                raise InputError("two options would write this one file", one)

    def _measures(self) -> Sequence[str]:
        fields = ",".join(self.measures).lower().replace(",", " ").split()
        for field in fields:
            if field not in MEASURES:
                raise InputError(unknown("measure", field, MEASURES))
        return list(dict.fromkeys(fields)) or DEFAULT_MEASURES

    def _alone(self, course: Course) -> Iterator[Report]:
        for setup in self.setups:
            trial = setup.trial(course.maze, half_size=course.half_size, traced=bool(self.trace))
            try:
                yield report_on(trial, setup, course.name)
            finally:  # a trace is wanted most when the mouse had to be stopped
                if self.trace and isinstance(trial, ProgramTrial):
                    write_file(self.trace, trial.trace.text(trial.log.entries).encode())
            if self.route:
                if not trial.best_route:
                    raise InputError(
                        f"there is no route to write: walls cut the start of {course.name} off from the goal"
                    )
                save_route(trial.best_route, self.route)

    def _gather(self, reports: Iterator[Report], mazes: int) -> list[Result]:
        rows: list[Result] = []
        mice = len(self.setups)
        try:
            for row, log in progress(reports, "Running", mazes * mice) if mazes > 1 else reports:
                source = [Path(row.maze).name] * (mazes > 1) + [mouse_report.SIDES[len(rows) % 2]] * (mice > 1)
                rows.append(row)
                for line in log:
                    print(*source, line, sep=": ", file=sys.stderr)
        finally:  # whatever ends a batch, the rows that are finished are kept
            if rows:
                self._print(rows)
            if 0 < len(rows) < mazes * mice:
                complain(f"stopped after {len(rows) // mice:,} of {mazes:,} mazes")
        return rows

    def _print(self, rows: list[Result]) -> None:
        try:
            if self.output:  # first, since the terminal may have gone
                write_rows(self.output, rows)
        finally:
            if self.form == "json":
                print_json(rows)
            elif self.form == "csv":
                print_bytes(rows_as_csv(rows))
            else:
                mouse_report.print_rows(rows, len(self.setups))
        mouse_report.print_motion(rows[:: len(self.setups)], self.setups[0].motion)

    def _conclude(self, rows: list[Result], comparison: Comparison | None) -> None:
        out = console(stderr=self.form != "table")
        worse = comparison.worse if comparison else []
        if comparison:
            mouse_report.print_comparison(out, comparison, self._watch_command)
        if comparison and self.chart:
            from game.lab.mouse_chart import render

            write_file(self.chart, render(comparison, self.chart.suffix.lower()[1:]))
        if not self.check:
            return
        # A row with no content is a file that could not be read, so nothing shows that its maze has no route.
        unsolved = [row for row in rows if row.status != "solved" and (row.best_route or not row.maze_id)]
        listed = {pair.after.maze for pair in worse}
        unlisted = [(row, row.status) for row in unsolved if row.maze not in listed]
        mouse_report.print_to_watch(out, "Not solved", unlisted, self._watch_command)
        faults = [f"{len(found):,} {fault}" for found, fault in ((unsolved, "not solved"), (worse, "worse")) if found]
        if faults:
            complain(f"the check failed: of {len(rows):,} maze{'s' * (len(rows) > 1)}, {' and '.join(faults)}")
            raise typer.Exit(1)
        out.print("\nThe check passed.")

    def _watch_command(self, row: Result) -> str:
        setup = self.setups[-1]
        words = ["watershed", "mouse", *(self.maze_words or ["./" * row.maze.startswith("-") + row.maze]), "--watch"]
        if isinstance(setup.mouse, Program) and not setup.name:
            words += ["--program", str(setup.mouse)]
            words += ["--directory", str(setup.mouse.directory)] * bool(setup.mouse.directory)
        else:
            words += ["--mouse", setup.title]
        words += ["--marked-goal"] * setup.marked_goal + ["--wall", str(self.wall)] * bool(self.wall)
        return command_line([*words, *setup.conditions()])
