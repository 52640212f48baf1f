from game.content.assets import catalog


def test_the_cast_lists_everything_or_only_what_has_the_words(watershed):
    keys = {line.split(":")[0].strip() for line in watershed("cast").stdout.splitlines() if ":" in line}
    known = catalog()
    assert keys == {*known.kinds, *known.abilities, *known.objectives, *known.relics}
    assert watershed("cast", "CREATURES", "hound").stdout.splitlines() == [
        "Creatures",
        "  hound: Hound (drawn as d, 2 health, speed 6, bite 2, brood). Outruns even a rat.",
    ]
    assert watershed("cast", "unicorn").returncode == 2
