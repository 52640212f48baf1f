def field() -> None:
    pass
