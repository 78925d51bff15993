"""A row that says whether something is ready, and offers the downloads that it lacks."""

from collections.abc import Callable

from pomelo_assistant.downloads import pins, store, wording
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.ui.preferences.rows import button, column, label, line, say
from pomelo_assistant.ui.widgets import styled


class NeededParts:
    """Each part's size and licence stand beside the button, so a click is consent to them."""

    def __init__(
        self,
        missing: Callable[[], list[str]],
        state: Callable[[], str],
        download: Callable[[list[str]], None],
    ) -> None:
        self._missing, self._state = missing, state
        self._offered: list[str] = []
        self._words = label("")
        self._problem = label("", "pomi-problem")
        self._terms = label("", "pomi-detail")
        self._get = button("", lambda: download(self._offered), "pomi-suggested")
        self._get.set_no_show_all(True)
        words = column(self._words, self._problem, self._terms, valign="center")
        self.widget = styled(line(words, self._get, spacing=16), "pomi-row")
        self.widget.connect("map", lambda _row: self.refresh())

    def refresh(self) -> None:
        parts, state, problem = [], "", ""
        try:
            parts, state = pins.named(self._missing()), self._state()
        except Failure as failure:
            problem = str(failure)
        self._offered = [part.name for part in parts]
        size = wording.size_text(sum(map(store.remaining, parts)))
        say(self._words, state)
        say(self._problem, problem)
        self._terms.set_properties(label="\n".join(map(_terms, parts)), visible=bool(parts))
        say(self._get, _("Download ({size})").format(size=size) if parts else "")


def _terms(part: pins.Part) -> str:
    facts = wording.size_text(part.size), wording.licence_text(part.licence)
    return wording.line(wording.title(part.name), *facts)
