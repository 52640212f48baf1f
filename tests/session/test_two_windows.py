"""Two running copies share the stored records, and neither writes over what the other has stored."""

from concurrent.futures import ThreadPoolExecutor

from game.session.descent import Descent, Plan, Scores
from game.session.profile import Profile
from game.session.settings import Settings
from tests.ui.driver import Driver


def test_the_best_score_and_both_descents_are_kept():
    first, second = Scores(print), Scores(print)
    deep, shallow = Descent(Plan(seed=1), 6, 5000), Descent(Plan(seed=2), 2, 100)
    first.move(None, deep)
    second.choose(shallow.plan)
    second.move(None, shallow)
    records = Scores(print).records
    assert (records.best_score, records.best_floors, records.waiting) == (5000, 5, [shallow, deep])
    second.move(shallow, None)
    assert Scores(print).records.waiting == [deep]


def test_each_windows_settings_and_keys_are_kept():
    first, second = Driver(), Driver()
    first.app.change_settings(Settings(shake=False, keys=Settings().with_key("Z", "U")))
    second.app.change_settings(Settings(effects_volume=0.1, keys=Settings().with_key("R", "T")))
    third = Driver()
    kept = third.app.settings
    for window in first, second, third:
        window.close()
    assert (kept.shake, kept.effects_volume) == (False, 0.1)
    assert dict(kept.keys) == {"Z": "U", "U": "Z", "R": "T", "T": "R"}


def test_a_key_that_is_bound_back_is_stored_as_usual():
    swapped = Settings(keys=Settings().with_key("Z", "U"))
    assert swapped.changed_like(swapped, Settings()) == Settings()


def test_writes_at_the_same_moment_lose_nothing():
    def solve(window):
        profile = Profile()
        for level in range(10):
            profile.mark_solved(f"{window}-{level}")

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(solve, "ab"))
    assert all(Profile().has_solved(f"{window}-{level}") for window in "ab" for level in range(10))
