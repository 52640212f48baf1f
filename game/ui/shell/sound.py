"""Sound effects, synthesised the first time each is heard. With no sound device the game is silent."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pygame
from numpy.typing import NDArray

RATE = 44_100
PENTATONIC = 0, 2, 4, 7, 9, 12, 14, 16, 19, 21  # semitones; chain kills climb it

Wave = NDArray[np.float32]


def _time(seconds: float) -> Wave:
    return np.linspace(0, seconds, int(RATE * seconds), endpoint=False, dtype=np.float32)


def ring(pitch: float, seconds: float, overtones: tuple[float, ...]) -> Wave:
    """Higher overtones are quieter and die sooner, as on a string or a bell."""
    t = _time(seconds)
    parts = [
        np.sin(2 * np.pi * pitch * ratio * t) * np.exp(-t * (4 + 2 * ratio) / seconds) / ratio for ratio in overtones
    ]
    return np.asarray(np.sum(parts, axis=0) * np.minimum(1, t * 600) * 0.45)


def pluck(pitch: float, seconds: float = 0.3) -> Wave:
    return ring(pitch, seconds, (1, 2, 3, 4, 5))


def bell(pitch: float, seconds: float = 1.1) -> Wave:
    return ring(pitch, seconds, (1, 2.0, 2.76, 5.4))


def rumble(cutoff: float, seconds: float, swell: float = 0.004) -> Wave:
    """Noise with everything above `cutoff` hertz rolled off."""
    t = _time(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(0).standard_normal(t.size, np.float32))
    noise = np.fft.irfft(spectrum / (1 + (np.fft.rfftfreq(t.size, 1 / RATE) / cutoff) ** 3), t.size)
    return np.asarray(noise / np.abs(noise).max() * np.exp(-5 * t / seconds) * np.minimum(1, t / swell))


def _roar(pitch: float) -> Wave:
    """A saw that rises and sags, with a rattle in its throat."""
    t = _time(1)
    saw = np.cumsum(pitch * (1 + 0.6 * np.sin(np.pi * t**0.6))) / RATE % 1 * 2 - 1
    growl = 0.6 * saw * (0.7 + 0.3 * np.sin(2 * np.pi * 31 * t)) * np.abs(np.sin(np.pi * t)) ** 0.7
    return np.asarray(growl + 0.4 * rumble(600, 1, swell=0.15), np.float32)


def _sequence(gap: float, *notes: Wave) -> Wave:
    starts = [int(RATE * gap * place) for place in range(len(notes))]
    whole = np.zeros(max(start + note.size for start, note in zip(starts, notes, strict=True)), np.float32)
    for start, note in zip(starts, notes, strict=True):
        whole[start : start + note.size] += note
    return whole


def _drone() -> Wave:
    """Every pitch fits a whole number of times, so the loop has no seam; the near-unisons beat slowly."""
    t = _time(2)
    return np.asarray(np.sum([np.sin(2 * np.pi * pitch * t) for pitch in (73, 73.5, 110, 110.5, 146.5)], axis=0) * 0.08)


def _sound(wave: Wave) -> pygame.Sound:
    return pygame.Sound(buffer=(wave.clip(-1, 1) * 32_767).astype(np.int16).tobytes())


# Each takes a multiple of its usual pitch.
RECIPES: dict[str, Callable[[float], Wave]] = {
    "tick": lambda up: 0.22 * pluck(880 * up, 0.06),
    "select": lambda up: 0.4 * pluck(440 * up, 0.18),
    "refuse": lambda up: 0.5 * _sequence(0.06, pluck(147 * up, 0.15), pluck(139 * up, 0.2)),
    "step": lambda up: 0.35 * rumble(700 * up, 0.07),
    "hit": lambda up: _sequence(0, 0.6 * rumble(1500 * up, 0.12), 0.7 * pluck(98 * up, 0.16)),
    "kill": lambda up: 0.7 * pluck(330 * up, 0.45),
    "chain": lambda up: _sequence(
        0, 0.45 * rumble(160 * up, 0.6), 0.6 * _sequence(0.05, *(bell(pitch * up) for pitch in (659, 831, 988, 1319)))
    ),
    "flare": lambda up: _sequence(0.04, 0.5 * rumble(1800 * up, 0.4, swell=0.08), 0.5 * bell(587 * up, 0.6)),
    "stone": lambda up: _sequence(0.07, *(0.5 * rumble(cutoff * up, 0.25) for cutoff in (900, 500, 300))),
    "blast": lambda up: rumble(220 * up, 0.7),
    "water": lambda up: 0.6 * rumble(1100 * up, 0.9, swell=0.25),
    "bell": lambda up: 0.6 * bell(784 * up),
    "progress": lambda up: 0.6 * _sequence(0.1, bell(523 * up), bell(784 * up)),
    "gulp": lambda up: 0.7 * _sequence(0.05, pluck(220 * up, 0.1), pluck(147 * up, 0.1), pluck(98 * up, 0.2)),
    "roar": lambda up: 0.6 * _roar(62 * up),
    "topple": lambda up: 0.7 * _sequence(0.12, rumble(160 * up, 1.8), bell(98 * up, 2), rumble(500 * up, 1.2)),
    "victory": lambda up: 0.5 * _sequence(0.13, *(bell(pitch * up, 1.5) for pitch in (392, 494, 587, 784))),
    "defeat": lambda up: 0.7 * _sequence(0.24, *(pluck(pitch * up, 1.2) for pitch in (196, 156, 131, 98))),
}


class Speaker:
    def __init__(self) -> None:
        self.volume = self.drone_volume = 0.0
        self._drone: pygame.Sound | None = None
        self._menace = 0.0
        self._sounds: dict[tuple[str, int], pygame.Sound] = {}

    @cached_property
    def available(self) -> bool:
        try:
            pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return False
        return True

    def hum(self, menace: float, seconds: float) -> None:
        """Called every frame; the drone swells toward `menace`, from 0 to 1."""
        self._menace += max(-seconds, min(seconds, menace - self._menace))
        if self._drone is None and self._menace * self.drone_volume > 0 and self.available:
            self._drone = _sound(_drone())
            self._drone.set_volume(0)
            self._drone.play(loops=-1)
        if self._drone:
            self._drone.set_volume(self._menace * self.drone_volume)

    def silence(self) -> None:
        if pygame.mixer.get_init():
            pygame.mixer.stop()

    def play(self, name: str, degree: int = 0) -> None:
        """`degree` climbs the scale."""
        if not self.volume or not self.available:
            return
        semitones = PENTATONIC[min(degree, len(PENTATONIC) - 1)]
        if (name, semitones) not in self._sounds:
            self._sounds[name, semitones] = _sound(RECIPES[name](2 ** (semitones / 12)))
        sound = self._sounds[name, semitones]
        if sound.get_num_channels() < 2:  # a horde's hundred hits are no louder than two
            sound.set_volume(self.volume)
            sound.play()
