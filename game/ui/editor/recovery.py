"""Offering back the work of an editor that ended with no chance to ask."""

from collections.abc import Callable, Iterator
from pathlib import Path

from game.session.choice import Choice
from game.session.editor.drafts import Draft, Work, recovered
from game.session.editor.workbench import Workbench
from game.ui.common.dialogs import Menu
from game.ui.shell.app import App


def offer_next(app: App, drafts: Iterator[tuple[Draft, Work]], adopt: Callable[[Workbench, Draft], None]) -> None:
    """One question for each draft, until one is taken up."""
    if found := next(drafts, None):
        draft, work = found

        def pass_over(settle: Callable[[], None]) -> None:
            settle()
            offer_next(app, drafts, adopt)

        choices = (
            Choice("Recover it", lambda: adopt(recovered(work), draft)),
            Choice("Not now", lambda: pass_over(draft.release), "Esc"),
            Choice("Discard it", lambda: pass_over(draft.discard)),
        )
        file = f" ({Path(work.file.decode(errors='replace')).name})" if work.file else ""
        text = f"The editor closed before your changes to {work.level.name}{file} were saved."
        app.push(Menu(app, "Recover unsaved work?", choices, text))
