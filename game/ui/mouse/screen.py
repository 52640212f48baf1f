"""The micromouse screen: one mouse or two in a maze, and the controls that choose and play them."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path

from pygame import Rect

from game.files import InputError
from game.mouse.courses import Course
from game.mouse.faults import NO_FAULTS
from game.mouse.setup import Setup
from game.rng import fresh_seed
from game.session.mouse.bench import Bench, Plan
from game.session.mouse.build import Build
from game.session.mouse.conditions import Conditions
from game.session.mouse.entrants import Entrant, latest, name_of, recognised, setup_for
from game.session.mouse.saved import SavedMice, SavedMouse
from game.session.stored import Stored
from game.ui.common.wall_question import open_or_ask
from game.ui.kit import text, theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.controls import Pointer
from game.ui.kit.widgets import bars, columns, shortcut
from game.ui.mouse import help_page
from game.ui.mouse.chrome import Entry, body_of, button_row, split
from game.ui.mouse.compare.screen import CompareScreen
from game.ui.mouse.desk import TABS_HEIGHT, Desk, draw_tabs
from game.ui.mouse.drawing.screen import DrawingScreen
from game.ui.mouse.flooding import Flooding
from game.ui.mouse.lane import Lane
from game.ui.mouse.library import MazeLibrary, title_of
from game.ui.mouse.maze_dialog import MazeDialog
from game.ui.mouse.mice_dialog import MiceDialog
from game.ui.mouse.pages.page import Viewing
from game.ui.mouse.pages.texts import BuildPage, has_warnings
from game.ui.mouse.race import standing
from game.ui.mouse.setup_dialogs import MotionDialog, TrialDialog
from game.ui.shell.app import App
from game.ui.shell.screen import Screen

_SLOTS = 0, 2  # amber and violet; aqua marks the fastest route
_COLUMN_WIDTHS = 600, 800
_ABOUT_WIDTH = 380
_TRIAL_TIP = "How many runs and minutes it gets, and the sensor errors and resets that it must get over."
_FLOOD_TIP = "Watch one of our mice, on its own, fill in its numbers cell by cell."


class MouseScreen(Screen):
    help_text, help_keys = help_page.TEXT, help_page.KEYS

    def __init__(self, app: App, course: Course | None, setups: Sequence[Setup], library: MazeLibrary) -> None:
        super().__init__(app)
        self.library, self.saved, self.viewing = library, SavedMice(), Viewing(app)
        self.transport = self.viewing.transport
        self.course = course or library.browse(0)
        self._kept = Stored("mouse-conditions", Conditions)
        self.conditions = self._kept.value.applied_to(setups[0])  # of every mouse
        if self.conditions != setups[0]:
            app.notify(f"Motion and Trial are as you left them: {' '.join(self.conditions.conditions())}")
        self.desks: list[Desk] = []
        self._building: Desk | None = None
        self._comparing: CompareScreen | None = None
        self._page_before_build = ""
        self._told: list[str] = []
        entrants = [recognised(setup, self.saved) for setup in setups]
        if isinstance(entrants[0], SavedMouse) and entrants[0].marked_goal:  # its own choice, and not every mouse's
            self.conditions = replace(self.conditions, marked_goal=False)
        self._rival = entrants[1] if entrants[1:] else None
        self.viewing.page = "Runs" if isinstance(entrants[0], str) else "Log"
        self.start(entrants)

    @property
    def lanes(self) -> list[Lane]:
        return [desk.lane for desk in self.desks]

    @property
    def racing(self) -> bool:
        return len(self.desks) > 1

    def start(self, entrants: Sequence[Entrant] = (), held: int | None = None) -> None:
        """Run these mice, or the same ones again, from the beginning. The one in place `held` is not started."""
        entrants = [latest(entrant, self.saved) for entrant in entrants or [lane.entrant for lane in self.lanes]]
        setups = [setup_for(entrant, self.conditions) for entrant in entrants]  # before anything is lost
        self._stop()
        builds = {desk.lane.name: desk.build for desk in self.desks if desk.build and desk.build.succeeded}
        cameras, was_racing = [desk.view.camera for desk in self.desks], self.racing
        self.desks = [
            Desk(
                self.viewing,
                Lane(self.course, entrant, setup, _SLOTS[place], held=place == held),
                builds.get(name_of(entrant)),
            )
            for place, (entrant, setup) in enumerate(zip(entrants, setups, strict=True))
        ]
        for desk, camera in zip(self.desks, cameras, strict=False):
            if desk.view.camera.bounds == camera.bounds:
                desk.view.camera.tile_units = camera.tile_units
        if self.racing and not was_racing:
            self.viewing.page = "Maze"
        before, self._told = self._told, self.lanes[0].trial.motion.turn_notes
        if self._told and self._told != before:
            self.app.notify(" ".join(self._told))
        self.viewing.flooding, self.viewing.maze_name = None, Path(self.course.name).stem
        self.transport.restart(0)
        self.transport.growing = True

    def show(self, course: Course, entrants: Sequence[Entrant] = ()) -> None:
        before, self.course = self.course, course
        try:
            self.start(entrants)
        except InputError:
            self.course = before
            raise

    def _stop(self) -> None:
        self._building = None
        for desk in self.desks:
            desk.lane.recording.close()
            if desk.build:
                desk.build.stop()

    def close(self) -> None:
        self._stop()
        if self._comparing:
            self._comparing.stop()

    @property
    def is_moving(self) -> bool:
        flowing = self.viewing.flooding is not None and self.viewing.flood_transport.playing
        return self.transport.playing or flowing or self._building is not None

    def update(self, seconds: float) -> None:
        if trouble := self.saved.file.take_trouble() or self._kept.take_trouble():
            self.app.notify(trouble)
        if self._building and self._building.build and self._building.build.verdict:
            self._built(self._building, self._building.build)
        if self.viewing.flooding:
            self.viewing.flood_transport.update(seconds)
        bar, lanes = self.transport, self.lanes
        bar.growing = not all(lane.recording.finished for lane in lanes)  # first, so that a last step is not missed
        bar.length = max(lane.length for lane in lanes)
        bar.update(seconds)
        ahead = sys.maxsize if bar.rushing else bar.step + 1 + ceil(bar.speed / 30) * bar.playing
        for desk in self.desks:
            desk.lane.entrant = latest(desk.lane.entrant, self.saved)  # it may have gained a build command
            desk.lane.recording.allow(ahead)
            moved, desk.lane.position = desk.lane.position != bar.position, bar.position
            if moved:
                desk.view.follow()
            self._sound(desk.lane)

    def _sound(self, lane: Lane) -> None:
        """Only the newest milestone, after a jump past several."""
        before, lane.heard = lane.heard, lane.milestones
        if len(lane.heard) > len(before) and not self._building:
            self.app.speaker.play(lane.heard[-1], lane.slot)

    def on_key(self, key: str) -> bool:
        used = [desk.view.camera.take_key(key) for desk in self.desks]
        used += [page.on_key(key) for desk in self.desks if (page := desk.page(racing=self.racing))]
        return any(used)

    def on_pointer(self, event: Pointer) -> None:
        for desk in self.desks:
            if page := desk.page(racing=self.racing):
                page.on_pointer(event)
            if not (page and self.racing):
                desk.view.camera.take_pointer(event)

    def on_drop(self, path: Path) -> bool:
        open_or_ask(self.app, lambda wall: self.show(self.library.open(path, wall)))
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
        maze, cell = self.course.maze, self.lanes[0].trial.motion.cell_metres
        size = f"  ·  {maze.width}×{maze.height} of {100 * cell:g} cm"
        name = text.shorten(
            title_of(self.course.name), theme.BODY, canvas.scale, _ABOUT_WIDTH - canvas.measure(size) - 4
        )
        top, bottom = bars(canvas, "Micromouse", name + size, _ABOUT_WIDTH)
        body = body_of(canvas)
        if self.racing:
            areas = columns(Rect(body.topleft, (body.w, body.h - TABS_HEIGHT - 2)), 2, theme.GAP)
            foot = Rect(body.left, body.bottom - TABS_HEIGHT + 2, body.w, TABS_HEIGHT)
            draw_tabs(canvas, foot, self.desks)
            canvas.text(standing(*self.lanes), foot.midright, theme.STRONG, anchor="midright", width=foot.w - 520)
        else:
            spare = body.w - theme.GAP - body.h * maze.width // maze.height
            stage, *areas = split(canvas, min(max(spare, _COLUMN_WIDTHS[0]), _COLUMN_WIDTHS[1]))
            self.desks[0].draw_maze(canvas, stage)
        for place, (desk, area) in enumerate(zip(self.desks, areas, strict=True)):
            desk.draw(canvas, area, partial(self._choose_mouse, place), partial(self._build, place), racing=self.racing)
        self._draw_bottom(canvas, bottom)
        self._draw_top(canvas, top)

    def _draw_top(self, canvas: Canvas, room: Rect) -> None:
        app, setup, faulty = self.app, self.conditions, self.conditions.faults != NO_FAULTS
        entries = (
            Entry("Mazes", "O", lambda: app.push(MazeDialog(app, self.library, self.course, self.show))),
            Entry("Draw", "D", self._draw_a_maze, "Change this maze, or draw a new one."),
            Entry("Compare", "C", self._compare, "Is it better? Two mice, or one and a baseline, over many mazes."),
            Entry("Motion", "M", lambda: app.push(MotionDialog(app, setup, self.course, self._set_conditions))),
            Entry("Trial", "T", lambda: app.push(TrialDialog(app, setup, self._set_conditions)), _TRIAL_TIP, faulty),
            Entry("Help", "F1", self.show_help),
            Entry("Back", "Esc", app.pop),
        )
        button_row(canvas, room, entries)
        shortcut(canvas, "N", self._generate)
        for key, way in ("PageUp", -1), ("PageDown", 1):
            shortcut(canvas, key, partial(self._browse, way))

    def _draw_bottom(self, canvas: Canvas, room: Rect) -> None:
        viewing, flooding = self.viewing, self.viewing.flooding is not None
        can_flood = not self.racing and not self.lanes[0].program
        entries = (
            Entry("Run again", "R", self.start, "From nothing, in a new process."),
            Entry("Flood", "L", self._toggle_flood if can_flood else None, _FLOOD_TIP, flooding),
            Entry("Numbers", "F", partial(setattr, viewing, "numbers", not viewing.numbers), "Show or hide them."),
            Entry("Race", "V", self._toggle_race, "Two mice side by side.", self.racing),
        )
        bar = Rect(room.topleft, (button_row(canvas, room, entries).left - room.left - 8, room.h))
        if flooding:
            viewing.flood_transport.draw(canvas, bar)
            shortcut(canvas, "Esc", self._toggle_flood)
            return
        self.transport.draw(canvas, bar)
        if scrubber := self.controls.find("Position"):
            for desk in self.desks:
                desk.draw_ticks(canvas, scrubber.rect.inflate(-12, 0))

    def _browse(self, way: int) -> None:
        self.show(self.library.browse(way))

    def _generate(self) -> None:
        width, height = self.library.size
        self.show(Course.generate(width, height, fresh_seed()))

    def _draw_a_maze(self) -> None:
        def run(course: Course) -> None:
            self.library.refresh()
            if course != self.course:
                self.library.turn_to(course)
                self.show(course)

        self.app.push(DrawingScreen(self.app, self.course, self.conditions.motion, run))

    def _compare(self) -> None:
        mouse = self.lanes[0].entrant
        if not self._comparing:
            plan = Plan(mouse, self._opponent, self.library.given, self.library.wall)
            self._comparing = CompareScreen(self.app, self.saved, plan, self.conditions, self._watch, self._make_way)
        elif name_of(mouse) != name_of(self._comparing.plan.mouse):
            self._comparing.choose_mouse(mouse)
        if self.racing:
            self._comparing.plan.rival = self.lanes[1].entrant
        self._comparing.conditions = self.conditions
        self.app.push(self._comparing)

    def _watch(self, course: Course, bench: Bench) -> None:
        plan, self.conditions = bench.plan, bench.conditions
        self._rival = self._rival if isinstance(plan.rival, Path) else plan.rival
        self.library.turn_to(course)
        self.show(course, [plan.mouse])
        race = "" if isinstance(plan.rival, Path) else f"V races it against {plan.rival_name}. "
        self.app.notify(f"{race}C goes back to the comparison.")

    def _set_conditions(self, conditions: Setup) -> None:
        was_over, self.conditions = self.lanes[0].is_over or self.lanes[0].shows_routes, conditions
        self.start()
        if was_over:  # the new figures are what the user came for
            self.transport.finish()
        self._kept.change(lambda _: Conditions.of(conditions))

    def _toggle_flood(self) -> None:
        viewing, lane = self.viewing, self.lanes[0]
        if viewing.flooding:
            viewing.flooding = None
            return
        viewing.seek(lane.step)
        viewing.flooding, viewing.page = Flooding(lane.recording.map_at(lane.step), lane.frame.target), "Map"
        viewing.flood_transport.restart(len(viewing.flooding.order))

    @property
    def _opponent(self) -> Entrant:
        return self._rival or ("plain" if self.lanes[0].entrant == "smart" else "smart")

    def _toggle_race(self) -> None:
        self.start([self.lanes[0].entrant, *[self._opponent] * (not self.racing)])

    def _choose_mouse(self, place: int) -> None:
        self.app.push(MiceDialog(self.app, self.saved, self.lanes[place].entrant, partial(self._enter, place)))

    def _enter(self, place: int, entrant: Entrant, build: bool) -> None:
        entrants = [entrant if other == place else lane.entrant for other, lane in enumerate(self.lanes)]
        self._rival = entrant if place else self._rival
        if not self.racing and not self.lanes[0].program and not isinstance(entrant, str):
            self.viewing.page = "Log"
        self.start(entrants, held=place if build else None)
        if build:
            self._build(place)

    def _make_way(self, mice: Sequence[SavedMouse]) -> None:
        """Before they are built: Windows cannot replace a program that is running."""
        for lane in self.lanes:
            if isinstance(lane.entrant, SavedMouse) and lane.name in [mouse.name for mouse in mice]:
                lane.trial.stop("it was stopped for the build")

    def _build(self, place: int) -> None:
        desk = self.desks[place]
        if self._building and self._building.build:
            self._building.build.stop()
            return
        self.saved.file.refresh()
        mouse = latest(desk.lane.entrant, self.saved)
        assert isinstance(mouse, SavedMouse)
        self._make_way([mouse])
        desk.show_build(Build(mouse))
        if self.viewing.page != "Build":
            self._page_before_build, self.viewing.page = self.viewing.page, "Build"
        self._building = desk

    def _built(self, desk: Desk, build: Build) -> None:
        self._building = None
        if not build.succeeded:
            self.app.speaker.play("refuse")
            if isinstance(page := desk.pages["Build"], BuildPage):
                page.show_first_error()
            return
        self.start()
        if self.viewing.page == "Build" and not has_warnings(build):
            self.viewing.page = self._page_before_build or "Build"
            self.app.notify(build.verdict)
