"""`--confirm`: one question in a window of its own. Anything but choosing Yes is a no."""

import json
import math
import os
import re
import sys
import time
from base64 import b64decode
from contextlib import suppress

from gi.repository import GdkPixbuf, GLib, Gtk

from pomelo_assistant.assistant.confirmation import ANSWER_FD
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _, language, speaking
from pomelo_assistant.prompting import CONFIRM_SECONDS, printable
from pomelo_assistant.tools.outcome import Question
from pomelo_assistant.ui.icon import give_icon
from pomelo_assistant.ui.theme import Theme
from pomelo_assistant.ui.widgets import Widget, bring_forward, named, paragraph, styled, zoomed

SMALL_ENOUGH = 300  # characters that a label shows; more get a box that scrolls


def ask_from_standard_input() -> bool:
    theme = Theme()
    try:
        request = json.load(sys.stdin)
        details = tuple((str(label), str(value)) for label, value in request.get("details", ()))
        question = Question(str(request["title"]), details, b64decode(request.get("picture", "")))
        scale = min(max(float(request.get("scale", 1)), 1), 4)
    except (ValueError, LookupError, TypeError, AttributeError) as cause:
        raise Failure(_("--confirm reads a JSON object with a title and details.")) from cause
    theme.apply(bool(request.get("dark")), "", scale)
    with speaking(request.get("language") or language()):
        agreed = _ask(question)
    if agreed and _is_listening():
        os.write(ANSWER_FD, b"y")
    return agreed


def _is_listening() -> bool:
    """If we weren't given the descriptor, that number is one of GTK's own."""
    with suppress(OSError):
        return os.get_inheritable(ANSWER_FD)
    return False


def _ask(question: Question) -> bool:
    dialog = Gtk.Dialog(title=_("Pomi"), resizable=False, window_position=Gtk.WindowPosition.CENTER)
    dialog.set_role("confirm")
    dialog.set_keep_above(True)
    give_icon(dialog)
    no = dialog.add_button(_("_No"), Gtk.ResponseType.NO)
    dialog.add_button(_("_Yes"), Gtk.ResponseType.YES)
    dialog.set_default_response(Gtk.ResponseType.NO)
    dialog.set_border_width(10)

    page = Gtk.Box(
        orientation=Gtk.Orientation.VERTICAL, spacing=4, margin=8, width_request=zoomed(420)
    )
    page.add(paragraph(question.title, "pomi-title"))
    if question.picture:
        page.add(_preview(question.picture))
    for label, value in question.details:
        page.add(paragraph(label, "pomi-faint"))
        page.get_children()[-1].set_margin_top(8)
        page.add(_value(label, value))
    page.add(_countdown(dialog))
    dialog.get_content_area().add(page)
    if _is_listening():  # whoever asked has gone, so the answer no longer matters
        GLib.io_add_watch(ANSWER_FD, GLib.PRIORITY_DEFAULT, GLib.IO_ERR, lambda *_: dialog.close())
    no.grab_focus()
    dialog.show_all()
    bring_forward(dialog)
    return bool(dialog.run() == Gtk.ResponseType.YES)


def _preview(jpeg: bytes) -> Widget:
    loader = GdkPixbuf.PixbufLoader.new_with_type("jpeg")
    loader.write(jpeg)
    loader.close()
    width, height = loader.get_pixbuf().get_width(), loader.get_pixbuf().get_height()
    shrink = min(zoomed(480) / width, zoomed(300) / height)
    picture = loader.get_pixbuf().scale_simple(
        math.ceil(width * shrink), math.ceil(height * shrink), GdkPixbuf.InterpType.BILINEAR
    )
    return named(Gtk.Image(pixbuf=picture, margin_top=8), _("The picture"))


def _value(label: str, value: str) -> Widget:
    if len(value) <= SMALL_ENOUGH and value.count("\n") < 4:
        return paragraph(value)
    text = Gtk.TextView(editable=False, cursor_visible=False, wrap_mode=Gtk.WrapMode.WORD_CHAR)
    text.props.accepts_tab = False
    text.set_border_width(6)
    text.get_buffer().set_text(_breakable(printable(value.replace("\r\n", "\n"))))
    box = Gtk.ScrolledWindow(min_content_height=180, overlay_scrolling=False)
    box.add(named(text, label))
    return styled(box, "pomi-details")


def _breakable(text: str) -> str:
    """Pango would hyphenate an unbroken run, and takes many seconds over one long paragraph."""
    pieces = re.sub(r"\S{24}", "\\g<0>\N{ZERO WIDTH SPACE}", text)
    return re.sub(r".{1000}", "\\g<0>\n", pieces)


def _countdown(dialog: Widget) -> Widget:
    label = paragraph("", "pomi-faint")
    label.props.margin_top = label.props.margin_bottom = 10
    deadline = time.monotonic() + CONFIRM_SECONDS

    def tick() -> bool:
        left = math.ceil(deadline - time.monotonic())
        label.set_text(_("With no answer in {seconds} s, I'll leave it.").format(seconds=left))
        if left <= 0:
            dialog.response(Gtk.ResponseType.NO)
        return left > 0

    tick()
    GLib.timeout_add(1000, tick)
    return label
