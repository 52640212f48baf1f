"""Each act's theme, from its score in `assets/music.toml`. It is synthesised a note a frame, and only one is kept."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import cycle, islice

import msgspec
import numpy as np
import pygame
from msgspec import Struct
from numpy.typing import NDArray

from game.resources import ASSETS
from game.ui.shell.sound import RATE, Speaker, Wave, bell, pluck, ring, rumble

_FADE = 1.2  # seconds
_REST = "."
_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}  # from A

# Each takes a pitch in hertz.
_INSTRUMENTS: dict[str, Callable[[float], Wave]] = {
    "bass": lambda pitch: ring(pitch, 1.3, (1, 2, 3, 4)),
    "pluck": lambda pitch: pluck(pitch, 0.9),
    "bell": lambda pitch: bell(pitch, 1.4),
    "toll": lambda pitch: ring(pitch, 2.6, (1, 2, 2.4)),
    "drip": lambda pitch: ring(pitch, 0.25, (1, 2)),
    "clack": lambda _: rumble(2400, 0.05),
    "tick": lambda _: rumble(6000, 0.02, swell=0.001),
}


class Voice(Struct, frozen=True, forbid_unknown_fields=True):
    instrument: str
    level: float
    steps: str

    @property
    def notes(self) -> list[str]:
        return self.steps.replace("|", " ").split()


class Score(Struct, frozen=True, forbid_unknown_fields=True):
    beat: float
    voices: tuple[Voice, ...]

    @property
    def steps(self) -> int:
        return max(len(voice.notes) for voice in self.voices)

    @property
    def samples(self) -> int:
        return round(self.steps * self.beat * RATE)


@cache
def scores() -> dict[str, Score]:
    return msgspec.toml.decode((ASSETS / "music.toml").read_bytes(), type=dict[str, Score])


def pitch_of(note: str) -> float:
    """0 for an x."""
    if note == "x":
        return 0
    semitones = _SEMITONES[note[0]] + note.count("#") - note.count("b") + 12 * (int(note[-1]) - 4)
    return float(440 * 2 ** (semitones / 12))


def perform(score: Score, tape: NDArray[np.int16]) -> Iterator[None]:
    """Adds the score to a silent tape, pausing after each different note. What rings past the end starts the loop."""
    for voice in score.voices:
        line = list(islice(cycle(voice.notes), score.steps))
        for note in sorted(set(line) - {_REST}):
            wave = (_INSTRUMENTS[voice.instrument](pitch_of(note)) * (voice.level * 32_767)).astype(np.int16)
            for start in (round(step * score.beat * RATE) for step, played in enumerate(line) if played == note):
                fits = min(wave.size, tape.size - start)
                tape[start : start + fits] += wave[:fits]
                tape[: wave.size - fits] += wave[fits:]
            yield


class Music:
    def __init__(self, speaker: Speaker) -> None:
        self.volume = 0.0
        self._speaker = speaker
        self._theme = ""
        self._sound: pygame.Sound | None = None
        self._work: Iterator[None] = iter(())
        self._swell = 0.0

    def update(self, theme: str, seconds: float) -> None:
        """Called every frame, with the theme that is wanted or "". One fades out before the next is begun."""
        theme = theme if self.volume else ""
        if theme != self._theme:
            self._swell -= seconds / _FADE
            if self._swell <= 0:
                self._begin(theme)
        elif self._sound and next(self._work, True):
            if not self._sound.get_num_channels():
                self._sound.set_volume(0)
                self._sound.play(loops=-1)
            self._swell = min(1, self._swell + seconds / _FADE)
        if self._sound:
            self._sound.set_volume(self._swell * self.volume)

    def _begin(self, theme: str) -> None:
        if self._sound:
            self._sound.stop()
        self._theme, self._sound, self._work, self._swell = theme, None, iter(()), 0
        if theme and self._speaker.available:
            self._sound = pygame.Sound(buffer=bytes(2 * scores()[theme].samples))
            self._work = perform(scores()[theme], pygame.sndarray.samples(self._sound))
