"""The web panel: a page in a frame that says whose it is, with a button that closes it."""

from html import escape
from typing import Any
from urllib.parse import urlsplit

from gi.repository import Gdk, GLib, Gtk

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.ui import balloon
from pomelo_assistant.ui.overlays import page
from pomelo_assistant.ui.overlays.fence import Fence
from pomelo_assistant.ui.overlays.overlay import Tell, byline, serve
from pomelo_assistant.ui.placement import Placement
from pomelo_assistant.ui.theme import Palette, Theme
from pomelo_assistant.ui.widgets import Timer, Widget, named, on_close, styled, zoomed

NOT_A_PAGE = (100, 101, 102)  # an unknown type, an unknown scheme, and our own refusal of either
ANSWER_SECONDS = 20  # for the server to begin its answer
LARGEST_SHARE = 0.7  # of the work area's width and height, so that a page can't pose as the desktop


class Panel:
    def __init__(self, theme: Theme, tell: Tell) -> None:
        self._theme = theme
        self._tell = tell
        self._pet: Payload = {}
        self._view: Widget = None
        self._page: Payload = {}
        self._fence: Fence | None = None
        self._on_left = True
        self._opening = Timer(self._gave_up)
        self._window = window = Gtk.Window(
            role="panel",
            title=_("Pomi"),
            decorated=False,
            resizable=False,
            skip_taskbar_hint=True,
            skip_pager_hint=True,
        )
        self._placement = Placement(window)
        close = Gtk.Button.new_from_icon_name("window-close-symbolic", Gtk.IconSize.MENU)
        close.set_properties(relief=Gtk.ReliefStyle.NONE, can_focus=False)
        close.connect("clicked", lambda _button: self._closed())
        on_close(window, self._closed)
        self._heading = Gtk.Box(margin_start=10, hexpand=True, valign=Gtk.Align.CENTER)
        self._frame = styled(Gtk.Grid(), "pomi-paper")
        self._frame.attach(self._heading, 0, 0, 1, 1)
        self._frame.attach(named(close, _("Close")), 1, 0, 1, 1)
        self._frame.attach(Gtk.Separator(), 0, 1, 2, 1)
        styled(window, "pomi-page").add(Gtk.Frame(child=self._frame))
        window.get_child().show_all()

    def show(self, what: Payload) -> None:
        self._drop_view()
        self._page = what
        if what["fenced"]:
            self._fence = self._fence or Fence()
            self._fence.refusals = 0
        try:
            self._view = view = page.new_view(self._fence if what["fenced"] else None)
        except Failure as failure:
            self._tell({"error": str(failure)})
            return
        view.connect("load-changed", self._progressed)
        view.connect("load-failed", self._failed)
        view.connect("web-process-terminated", self._crashed)
        self._frame.attach(view, 0, 2, 2, 1)
        view.show()
        self._opening.start(ANSWER_SECONDS)
        if what["url"]:
            view.load_uri(what["url"])
        else:
            view.load_html(what["html"] or _card(what["text"], self._theme.palette), "about:blank")

    def hide(self) -> None:
        self._fail(_("It was closed first."))
        self._window.hide()
        self._drop_view()

    def follow(self, pet: Payload) -> None:
        self._pet = pet
        if not pet["visible"]:
            self._window.hide()
        elif self._view and not self._opening.running:
            if not self._is_pointed_at() or pet["conversing"]:  # its button mustn't run away
                self._place()
            self._window.set_keep_above(not pet["conversing"])  # never above a confirmation
            self._window.stick()
            self._placement.show(focus=False, over_fullscreen=False)

    def _progressed(self, view: Widget, stage: Any) -> None:
        if stage == page.webkit().LoadEvent.COMMITTED and view is self._view:
            host = urlsplit(view.get_uri()).hostname
            self._heading.foreach(Gtk.Widget.destroy)
            self._heading.add(byline(self._page["agent"], *filter(None, [host])))
            self._heading.get_children()[0].set_properties(max_width_chars=1, hexpand=True)
            self._heading.show_all()
            if self._opening.running:
                self._opening.stop()
                self._place()
                self.follow(self._pet)
                self._tell({"opened": True})

    def _fail(self, cause: str) -> bool:
        """A link that fails later gets WebKit's own error page."""
        if not self._opening.running:
            return False
        self._opening.stop()
        self._tell({"error": _("The page couldn't be opened: {cause}").format(cause=cause)})
        self.hide()
        return True

    def _failed(self, view: Widget, _stage: Any, _uri: str, error: Any) -> bool:
        cause = error.message
        if error.domain == "WebKitPolicyError" and error.code in NOT_A_PAGE:
            cause = _("It leads to a download, or to an address that isn't http or https.")
        elif self._page["fenced"] and self._fence and self._fence.refusals:
            cause = _("An agent on another machine can't open this computer or its local network.")
        return view is not self._view or self._fail(cause)

    def _gave_up(self) -> None:
        self._fail(_("The server didn't answer."))

    def _crashed(self, view: Widget, _reason: Any) -> None:
        """WebKit tells nothing more of a redirect to `file:` than that it has ended the page."""
        cause = _("WebKit broke off before it arrived, as it does at a redirect to a local file.")
        if view is self._view and not self._fail(cause):
            self._closed()

    def _closed(self) -> None:
        self.hide()
        self._tell({"closed": True})

    def _drop_view(self) -> None:
        view, self._view = self._view, None
        if view:
            view.hide()
            GLib.idle_add(_end, view)  # WebKit crashes if it happens within one of its signals

    def _is_pointed_at(self) -> bool:
        pointer = Gdk.Display.get_default().get_default_seat().get_pointer()
        under = pointer.get_window_at_position()[0]
        return under is not None and under.get_toplevel() == self._window.get_window()

    def _place(self) -> None:
        """Beside the pet and any bubble of its, changing sides only when it must."""
        pet, scale = self._pet, self._window.get_scale_factor()
        x, _head, feet, area = balloon.measures(pet, scale)
        asked = [zoomed(length) for length in self._page["size"]]
        width = round(min(asked[0], (area["right"] - area["left"]) * LARGEST_SHARE))
        height = round(min(asked[1], (area["bottom"] - area["top"]) * LARGEST_SHARE))
        taken = (
            zoomed(balloon.WIDTH) if pet["conversing"] or pet["remarking"] else pet["size"] / scale
        )
        start = balloon.left_edge(x, taken, area) - balloon.MARGIN
        end = start + taken + 2 * balloon.MARGIN
        room = {True: start - area["left"], False: area["right"] - end}
        if room[self._on_left] < width:
            self._on_left = room[True] > room[False]
        middle = start - width / 2 if self._on_left else end + width / 2
        top = max(min(feet, area["bottom"] - balloon.MARGIN) - height, area["top"] + balloon.MARGIN)
        self._window.set_size_request(width, height)
        self._placement.move(round(balloon.left_edge(middle, width, area)), round(top))


def run() -> None:
    serve("panel", Panel)


def _card(text: str, palette: Palette) -> str:
    style = (
        f"background: {palette.paper}; color: {palette.ink}; font: 15px/1.5 sans-serif; "
        "margin: 12px; white-space: pre-wrap; overflow-wrap: anywhere"
    )
    return f'<body style="{style}">{escape(text)}</body>'


def _end(view: Widget) -> None:
    view.terminate_web_process()  # also one whose script never ends
    view.destroy()
