"""A horde's round against esper, its growth with the horde's size, and the window's frames on 10,000 creatures."""

import re
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.content.generation.horde import horde
from game.content.level import start_battle
from game.rules.commands import EndTurn, perform
from game.rules.lights import freeze
from tests.benchmarks.harness import print_table, race

SEED, ROUNDS = 7, 8


@dataclass(slots=True)
class Position:
    tile: int


@dataclass(slots=True)
class Speed:
    steps: int


def esper_loop(state):
    """Only moves, on a field that is ready: no order, bites, traps or forecast. Lists, as they index fastest."""
    import esper

    heights, steps = freeze(state)[0].tolist(), state.board.steps
    starts = [state.entities.tile[creature] for creature in state.creatures().tolist()]
    taken = [False] * len(heights)
    esper.clear_database()
    for tile in starts:
        esper.create_entity(Position(tile), Speed(state.catalog.kinds["husk"].speed))
        taken[tile] = True

    def move():
        for _, (position, speed) in esper.get_components(Position, Speed):
            tile = position.tile
            for _ in range(speed.steps):
                for step in steps:
                    if heights[tile + step] < heights[tile] and not taken[tile + step]:
                        taken[tile], taken[tile + step] = False, True
                        tile += step
                        break
                else:
                    break
            position.tile = tile

    return move


def whole_round(state, *, searching):
    """`searching` empties the memo first, as when every explorer has moved to a tile that was never pointed at."""

    def play():
        if searching:
            state.navigation.clear()
        perform(state, EndTurn())

    return play


def round_rows():
    for count in 1000, 10_000, 30_000, 100_000:
        state = start_battle(horde(count, SEED))
        other = start_battle(horde(count, SEED))
        contenders = {
            "esper": esper_loop(state),
            "ready": whole_round(state, searching=False),
            "searching": whole_round(other, searching=True),
        }
        theirs, ours, searching = race(contenders, ROUNDS).values()
        rounds = (f"{seconds * 1e3:.2f} ({theirs / seconds:.1f}x)" for seconds in (ours, searching))
        size = f"{state.board.width}x{state.board.height}"
        yield [f"{count:,}", size, f"{theirs * 1e3:.1f}", *rounds, f"{ours / count * 1e9:.0f}"]


def frame_rows():
    import pygame

    from game.ui.battle import BattleScreen
    from tests.ui.driver import Driver

    window = Driver((1920, 1080))

    def rest(battle, number):
        pass

    def hover(battle, number):
        x, y = battle.state.board.point(battle.state.entities.tile[0])
        position = battle.view.camera.middle((x + number // 6 % 3 - 1, y - 1))
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=position))

    def pan(battle, number):
        battle.view.camera.look_at(battle.view.camera.centre + pygame.Vector2(0.3, 0).rotate(2 * number))

    def play(battle, number):
        if not battle.view.playback:
            battle.battle.rewinds = 1
            battle.rewind() if battle.battle.can_rewind else battle.end_turn()

    def milliseconds(battle, act):
        times = []
        for number in range(300):
            started = time.thread_time()
            act(battle, number)
            window.app.frame(1 / 60)
            times.append(1e3 * (time.thread_time() - started))
        return f"{statistics.mean(times):.1f} / {np.percentile(times, 99):.1f}"

    for units in 24, 12, 8, 4, None:
        battle = window.show(BattleScreen(window.app, horde(10_000, SEED, rivals=True), overlay=True))
        for _ in range(6):
            battle.do(EndTurn())
        battle.view.playback, battle.view.camera.tile_units = None, units
        window.wait(1)
        cells = [milliseconds(battle, act) for act in (rest, hover, play, pan)]
        yield [f"{battle.view.camera.size:.0f}" if units else "The whole board", *cells]
        window.app.pop()


if __name__ == "__main__":
    print_table(["Pixels a tile", "At rest", "Pointing at moves", "Rounds playing", "Panning"], list(frame_rows()))
    print("\nMean / 99th percentile ms a frame at 1920x1080, with 10,000 creatures, the forecast and the overlay.")
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    print(f"Peak memory: {int(peak[1]) / 1024:.0f} MB\n")
    header = ["Husks", "Cave", "esper moves, ms", "Whole round, ms", "With three new fields, ms", "ns a creature"]
    print_table(header, round_rows())
