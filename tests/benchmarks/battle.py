"""A battle's frames at 1920x1080 with 30 creatures or more, on last-act floors with a build."""

import os
import tempfile
import time
from itertools import count

import numpy as np
import pygame

from game.bots.match import BOTS
from game.content.campaign import ACTS, floor_of
from game.content.generation.acts import Step, difficulties
from game.content.level import DEFAULT_PARTY, recruit, start_battle
from game.rng import Rng
from game.rules.commands import EndTurn, legal_moves
from game.session.battle import Battle
from game.session.modes.mode import Mode
from game.ui.battle.screen import BattleScreen
from tests.benchmarks.harness import print_table
from tests.ui.driver import Driver

CROWD, RELICS, LINGER = 30, ("hood", "rook", "alms", "coals"), 10  # frames on each tile that is pointed at
FRAMES = 1000  # of each kind, at the least


def play(window, seed, times):
    step = Step("held", more=(1, 1, 2, 2, 3, 4))
    level = floor_of(ACTS[-1], "twins", "warren", seed, difficulties()[0], step)
    state = start_battle(level, party=[recruit(key, veteran=True) for key in DEFAULT_PARTY], relics=RELICS)
    screen = window.show(BattleScreen(window.app, Mode(level, Battle(state))))

    def frames(doing, length, act=None):
        for number in range(length):
            started = time.thread_time()
            if act and not number:
                act()
            window.app.frame(1 / 60)
            if screen.state.creature_count() >= CROWD:
                times[doing].append(1e3 * (time.thread_time() - started))

    while not screen.state.outcome:
        if screen.state.creature_count() < CROWD:
            for command in *BOTS["greedy"](screen.state, Rng(seed)), EndTurn():
                screen.battle.do(command)
                window.app.frame(0)
            continue
        for move in legal_moves(screen.state, screen.orders.explorer):
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=screen.view.camera.middle(move.to)))
            frames("Pointing at moves", LINGER)
        for command in *BOTS["greedy"](screen.state, Rng(seed)), EndTurn():
            frames("Playing", 1, lambda command=command: screen.state.outcome or screen.do(command))
            while screen.view.playback:
                frames("Playing", 1)
    window.app.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "WATERSHED_HOME": home}
        window, times = Driver((1920, 1080)), {"Pointing at moves": [], "Playing": []}
        for seed in count():
            play(window, seed, times)
            if min(map(len, times.values())) >= FRAMES:
                break
    times["Both"] = [*times["Pointing at moves"], *times["Playing"]]
    rows = [(name, len(ms), *np.percentile(ms, (50, 99, 100)).round(1)) for name, ms in times.items()]
    print_table(("Doing", "Frames", "Median ms", "99th percentile", "Worst"), rows)
