from tests.ui.monkey import Monkey


def test_random_input_raises_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkey = Monkey(1, tmp_path)
    while monkey.window.events_sent < 3000:
        monkey.act()
    monkey.window.close()
    assert len(monkey.seen) >= 8
