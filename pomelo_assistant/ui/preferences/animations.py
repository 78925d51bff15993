"""The user's own animations: adding .vrma files, trying them, and throwing them away."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gi.repository import Gtk

from pomelo_assistant.avatar.vrm import library
from pomelo_assistant.avatar.vrm.adding import add_animation
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.desktop import trash
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.settings_file import excerpt
from pomelo_assistant.ui.preferences.avatar import loader
from pomelo_assistant.ui.preferences.choosing import choose_files
from pomelo_assistant.ui.preferences.rows import button, column, label, line, say
from pomelo_assistant.ui.widgets import Widget, named, styled
from pomelo_assistant.ui.worker import on_main_thread


class AnimationList:
    def __init__(self, pet: Connection) -> None:
        self._pet = pet
        self._waiting = 0
        self._failures: list[str] = []
        self._problem = label("", "pomi-problem")
        self._spinner = Gtk.Spinner()
        self._add = button(_("Add .vrma files…"), self._browse)
        words = column(label(_("Scripts and agents can play these by name.")), self._problem)
        words.set_valign(Gtk.Align.CENTER)
        self._list = column()
        top = styled(line(words, self._spinner, self._add, spacing=16), "pomi-row")
        self.widget = column(top, self._list)
        self.widget.connect("map", lambda _widget: self._refresh())

    def _browse(self) -> None:
        def chosen(paths: list[str]) -> None:
            self._do(*(partial(add_animation, Path(path)) for path in paths))

        choose_files(self.widget, _("Your animations"), chosen, "vrma", several=True)

    def _do(self, *jobs: Callable[[], object]) -> None:
        def work(job: Callable[[], object]) -> None:
            try:
                job()
            except Failure as failure:
                on_main_thread(self._failures.append, str(failure))
            finally:
                on_main_thread(self._count, -1)

        self._failures.clear()
        self._count(len(jobs))
        for job in jobs:
            loader().add(partial(work, job))

    def _count(self, jobs: int) -> None:
        self._waiting += jobs
        self._spinner.set_property("active", self._waiting > 0)
        say(self._problem, "\n".join(self._failures))
        self._refresh()

    def _refresh(self) -> None:
        for row in self._list.get_children():
            row.destroy()
        for name, path in library.animations().items():
            self._list.add(column(Gtk.Separator(), self._row(name, path)))
        self._list.show_all()

    def _row(self, name: str, path: Path) -> Widget:
        def throw_away() -> None:
            self._add.grab_focus()
            self._do(partial(trash.put, path))

        shown = excerpt(name)
        play = button(_("Try it"), lambda: self._pet.act("play_animation", animation=name))
        remove = button(_("Move to the trash"), throw_away)
        for each in (play, remove):
            named(each, _("{title}: {text}").format(title=each.get_label(), text=shown))
        return styled(line(label(shown), play, remove, spacing=8), "pomi-row")
