"""The row for each kind of setting."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from gi.repository import Gtk

from pomelo_assistant import setting_kinds as kinds
from pomelo_assistant.i18n import _
from pomelo_assistant.settings_file import excerpt
from pomelo_assistant.ui.preferences.choosing import choose_files
from pomelo_assistant.ui.preferences.rows import Row, line
from pomelo_assistant.ui.widgets import Widget, named, styled

T = TypeVar("T")

FIELD_WIDTH, SEGMENTS_WIDTH = 220, 276


class SwitchRow(Row[bool]):
    def make_control(self) -> Widget:
        switch = Gtk.Switch()
        switch.connect("notify::active", lambda *_args: self.changed(switch.get_active()))
        return switch

    def show(self, value: bool) -> None:
        if value != self.control.get_active():  # or it would stop a switch in mid-slide
            self.control.set_active(value)


class RadioRow(Row[T]):
    """A button for each named value. Any other value leaves them all off."""

    def make_buttons(self, names: Mapping[T, str]) -> list[Widget]:
        self._none = Gtk.RadioButton()
        self.buttons: dict[T, Widget] = {}
        for value, name in names.items():
            radio = named(Gtk.RadioButton(group=self._none, draw_indicator=False), _(name))
            radio.connect("clicked", self._clicked, value)
            self.buttons[value] = radio
        return list(self.buttons.values())

    def show(self, value: T) -> None:
        self.buttons.get(value, self._none).set_active(True)

    def _clicked(self, radio: Widget, value: T) -> None:
        if radio.get_active():
            self.changed(value)


class ChoiceRow(RadioRow[int]):
    setting: kinds.Choice

    def make_control(self) -> Widget:
        box = line(*self.make_buttons(self.setting.names), homogeneous=True, spacing=2)
        box.set_size_request(SEGMENTS_WIDTH, -1)
        for value, radio in self.buttons.items():
            radio.set_label(_(self.setting.names[value]))
        return styled(box, "pomi-segments")


class ColourRow(RadioRow[str]):
    setting: kinds.Colour

    def make_control(self) -> Widget:
        box = line(*self.make_buttons(self.setting.names), spacing=2)
        for colour, radio in self.buttons.items():
            paint = Gtk.CssProvider()
            paint.load_from_data(f"* {{ background: {colour}; }}".encode())
            dot = Gtk.Box()
            dot.get_style_context().add_provider(paint, Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION)
            radio.set_properties(child=dot, tooltip_text=_(self.setting.names[colour]))
        return styled(box, "pomi-swatches")

    def show(self, value: str) -> None:
        super().show(value or next(iter(self.buttons)))


class SliderRow(Row[int]):
    def make_control(self) -> Widget:
        scale = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 5)
        scale.set_properties(width_request=SEGMENTS_WIDTH, value_pos=Gtk.PositionType.LEFT)
        scale.connect("format-value", lambda _scale, value: f"{value:.0f}%")
        scale.connect("value-changed", lambda _scale: self.changing(round(scale.get_value())))
        return _without_wheel(scale)

    def show(self, value: int) -> None:
        self.control.set_value(value)


class NumberRow(Row[int]):
    setting: kinds.Number

    def make_control(self) -> Widget:
        spin = Gtk.SpinButton.new_with_range(self.setting.low, self.setting.high, 1)
        spin.connect("value-changed", lambda _spin: self.changing(spin.get_value_as_int()))
        return _without_wheel(spin)

    def show(self, value: int) -> None:
        if value != self.control.get_value_as_int():
            self.control.set_value(value)

    def finish(self) -> None:
        self.control.update()  # takes in digits that were typed with no Enter
        super().finish()


class TextRow(Row[str]):
    def make_control(self) -> Widget:
        entry = Gtk.Entry(width_request=FIELD_WIDTH, placeholder_text=self.setting.default)
        entry.set_properties(truncate_multiline=True, max_length=2000, width_chars=1)
        entry.connect("changed", lambda _entry: self.changing(self._typed()))
        entry.connect("activate", lambda _entry: self.finish())
        return entry

    def show(self, value: str) -> None:
        """The default is the placeholder, so that clearing the field doesn't fill it again."""
        text = value if self.setting.is_set() else ""
        if text != self._typed():
            self.control.set_text(text)

    def _typed(self) -> str:
        return " ".join(self.control.get_text().splitlines()).strip()


class FileRow(Row[str]):
    setting: kinds.File
    OWN, BROWSE = "/own", "/browse"  # ids that no name has

    def make_control(self) -> Widget:
        menu = Gtk.ComboBoxText(width_request=FIELD_WIDTH)
        menu.connect("changed", lambda _menu: self._picked(menu.get_active_id()))
        self._shown: str | None = None
        return _without_wheel(menu)

    def show(self, value: str) -> None:
        names = {key: _(name) for key, name in self.setting.names.items()}
        is_own = value not in names
        if value != self._shown:
            self._shown = value
            own = {self.OWN: excerpt(Path(value).name or value, longest=22)} if is_own else {}
            self.control.remove_all()
            for key, name in (names | own | {self.BROWSE: _("Choose a file…")}).items():
                self.control.append(key, name)
            self.control.set_tooltip_text(value if is_own else None)
        self.control.set_active_id(self.OWN if is_own else value)

    def _picked(self, key: str | None) -> None:
        if key == self.BROWSE:
            self._browse()
        elif key is not None and key != self.OWN:
            self.changed(key)

    def _browse(self) -> None:
        def chosen(paths: list[str]) -> None:
            for path in paths:
                self.changed(path)
            self.refresh()

        choose_files(self.widget, self.title, chosen)


ROWS: Mapping[type, Callable[..., Row[Any]]] = {
    kinds.Flag: SwitchRow,
    kinds.Choice: ChoiceRow,
    kinds.Size: ChoiceRow,
    kinds.Word: ChoiceRow,
    kinds.Colour: ColourRow,
    kinds.Percentage: SliderRow,
    kinds.Number: NumberRow,
    kinds.Text: TextRow,
    kinds.File: FileRow,
}


def _without_wheel(control: Widget) -> Widget:
    """Scrolling the page mustn't change the setting that passes under the pointer."""
    control.connect("scroll-event", lambda *_event: control.stop_emission_by_name("scroll-event"))
    return control
