"""A WebKit view for a page that nobody has vouched for. It can show things, and do little else."""

import subprocess
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import gi

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.ui.overlays.fence import Fence
from pomelo_assistant.ui.widgets import Widget

PACKAGE = "gir1.2-webkit2-4.1"
ALLOWED = ("http://", "https://", "about:blank", "about:srcdoc")
SWITCHED_OFF = (
    "allow_file_access_from_file_urls",
    "allow_universal_access_from_file_urls",
    "enable_dns_prefetching",
    "enable_fullscreen",
    "enable_media_stream",
    "enable_webrtc",
    "javascript_can_access_clipboard",
    "javascript_can_open_windows_automatically",
)
# Each would open a window of its own, which could take the keyboard or pass for one of Pomi's.
SWALLOWED = ("context-menu", "print", "script-dialog", "show-notification")
REFUSED = {
    "permission-request": "deny",
    "run-file-chooser": "cancel",
    "run-color-chooser": "cancel",
    "authenticate": "cancel",
}


@cache
def webkit() -> Any:
    try:
        gi.require_version("WebKit2", "4.1")
        return import_module("gi.repository.WebKit2")
    except (ValueError, ImportError) as cause:
        message = _("The web panel needs WebKitGTK. Install the package {package}.")
        raise Failure(message.format(package=PACKAGE)) from cause


def new_view(fence: Fence | None) -> Widget:
    """Each has cookies and storage of its own, in memory."""
    kit = webkit()
    context = kit.WebContext.new_ephemeral()
    context.set_sandbox_enabled(_can_sandbox())
    context.connect("download-started", lambda _context, download: download.cancel())
    if fence:
        proxy = kit.NetworkProxySettings.new(fence.uri, None)
        context.get_website_data_manager().set_network_proxy_settings(
            kit.NetworkProxyMode.CUSTOM, proxy
        )
    view = kit.WebView(web_context=context, can_focus=False, expand=True)
    view.set_is_muted(True)  # or it could say Pomi's name, and then an order, to the microphone
    view.drag_dest_unset()  # a file dropped on it would be the page's to read
    view.get_settings().set_properties(
        hardware_acceleration_policy=kit.HardwareAccelerationPolicy.NEVER,
        media_playback_requires_user_gesture=True,
        enable_media=not fence,  # GStreamer can make connections of its own
        **dict.fromkeys(SWITCHED_OFF, False),
    )
    view.connect("decide-policy", _decide)
    for signal in SWALLOWED:
        view.connect(signal, lambda *_request: True)
    for signal, refusal in REFUSED.items():
        view.connect(signal, _refuse, refusal)
    return view


def _refuse(_view: Widget, request: Any, refusal: str) -> bool:
    getattr(request, refusal)()
    return True


def _decide(_view: Widget, decision: Any, kind: Any) -> bool:
    kinds = webkit().PolicyDecisionType
    if kind == kinds.RESPONSE:
        allowed = decision.is_mime_type_supported()
    else:
        address = decision.get_navigation_action().get_request().get_uri()
        allowed = kind == kinds.NAVIGATION_ACTION and address.startswith(ALLOWED)
    (decision.use if allowed else decision.ignore)()
    return True


@cache
def _can_sandbox() -> bool:
    """WebKit aborts if it is told to use bubblewrap where user namespaces are forbidden."""
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    with suppress(OSError, subprocess.TimeoutExpired):
        return subprocess.run(trial, capture_output=True, timeout=10).returncode == 0
    return False
