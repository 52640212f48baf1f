def title() -> None:
    pass


def play() -> None:
    pass
