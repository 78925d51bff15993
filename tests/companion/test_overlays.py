"""The passive bubble and the web panel, beside a real pet."""

import os
import signal
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote

import pytest
from support.pet import Agent, configure, has_focus, place_of, xdotool
from support.processes import wait_for
from Xlib import X

from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.desktop.x11 import VANISHED
from pomelo_assistant.pet.children.remarks import MOST_WAITING

MINUTE = 60_000


@pytest.fixture(autouse=True)
def schemas(home, monkeypatch):
    """WebKit's network process aborts without GSettings' schemas."""
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")


@pytest.fixture
def work(pet, other_window):
    window = other_window(Rect.sized(20, 20, 200, 100))
    wait_for(lambda: has_focus(pet.screen, window))
    return window


def place(pet, role):
    try:
        return place_of(pet.screen, window) if (window := pet.own_window(role)) else None
    except VANISHED:
        return None


def click(x, y):
    xdotool("mousemove", x, y, "click", 1)


def middle(rect):
    return (rect.left + rect.right) // 2, (rect.top + rect.bottom) // 2


def test_a_bubble_follows_the_pet_takes_no_focus_and_goes(pet, work):
    pet.act("move_to", position={"x": 600, "y": 700})
    assert pet.act("show_bubble", text="該休息了", duration_ms=MINUTE) == {"ok": True}
    wait_for(lambda: (at := place(pet, "remark")) and abs(middle(at)[0] - 600) < 3)
    assert place(pet, "remark").bottom <= 700 - pet.state["height"] + 1
    pet.act("move_to", position={"x": 900, "y": 700})
    wait_for(lambda: abs(middle(place(pet, "remark"))[0] - 900) < 3)
    standing = place(pet, "remark").bottom
    pet.act("play_animation", animation="perch", duration_ms=MINUTE)
    wait_for(lambda: 10 < place(pet, "remark").bottom - standing < 60)
    click(*middle(place(pet, "remark")))
    wait_for(lambda: not place(pet, "remark"))
    assert has_focus(pet.screen, work)

    # Markup would be an empty bubble. As text, it is wide.
    pet.act("show_bubble", text='<span foreground="red" size="small"></span>', duration_ms=1500)
    wait_for(lambda: (at := place(pet, "remark")) and at.width > 150 and at.height > 80)
    wait_for(lambda: not place(pet, "remark"))


def test_bubbles_wait_for_the_conversation_and_their_queue_is_bounded(pet):
    agent = pet.agent()
    pet.click()
    conversation = pet.focused_window("bubble")
    answers = [agent.act("show_bubble", text="x\n" * 250) for _ in range(MOST_WAITING + 2)]
    assert answers[0] == answers[-2] == {"ok": True, "waiting": True}
    assert "waiting" in answers[-1]["error"]
    assert "500" in agent.act("show_bubble", text="x" * 501)["error"]
    assert not place(pet, "remark") and has_focus(pet.screen, conversation)
    xdotool("key", "Escape")
    assert wait_for(lambda: place(pet, "remark")).height < 600
    configure(assistant_pet=0)
    wait_for(lambda: not place(pet, "remark"))
    assert "hidden" in agent.act("show_bubble", text="hello")["error"]


def test_pomis_own_bubble_gives_way_to_an_agents(pet):
    own, agent = Agent(pet.connect(own=True)), pet.agent()
    assert own.act("show_bubble", text="Hi", duration_ms=MINUTE) == {"ok": True}
    plain = wait_for(lambda: place(pet, "remark"))
    assert agent.act("show_bubble", text="Hi", duration_ms=MINUTE) == {"ok": True}
    wait_for(lambda: (at := place(pet, "remark")) and at.height > plain.height)  # with its byline
    assert not own.act("show_bubble", text="Hi")["ok"]


@contextmanager
def serving(host):
    """A loopback server. `pages` has each path's headers and body, and `asked` what was asked."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(unquote(self.path))
            headers, body = server.pages.get(self.path, ({}, ""))
            self.send_response(302 if "Location" in headers else 200)
            for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_line):
            pass

    with ThreadingHTTPServer((host, 0), Handler) as server:
        server.asked, server.pages = [], {}
        server.url = f"http://{host}:{server.server_port}"
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def site():
    with serving("127.0.0.1") as server:
        yield server


def child(pet, flag):
    for process in pet.children:
        with suppress(OSError):  # it may be ending
            if flag in Path(f"/proc/{process}/cmdline").read_text():
                return process
    return None


def colour_at(screen, x, y):
    return screen.root.get_image(x, y, 1, 1, X.ZPixmap, 0xFFFFFF).data[2::-1]


def test_a_panel_shows_beside_the_pet_without_the_focus_until_it_is_closed(pet, work, site):
    agent = pet.agent()
    agent.connection.settimeout(90)
    site.pages["/"] = ({}, "<body style='background: #c01040'><input autofocus>")
    assert agent.act("open_webview", url=site.url, width=400, height=300) == {"ok": True}
    at = wait_for(lambda: place(pet, "panel"))
    wait_for(lambda: colour_at(pet.screen, *middle(at)) == b"\xc0\x10\x40")
    assert (at.width, at.height) == (400, 300)
    assert 40 < pet.position[0] - at.right < 150
    click(*middle(at))
    long_page = "<body style='background: #1040c0'><!--" + "柚" * 170_000
    assert agent.act("open_webview", html=long_page)["ok"]
    wait_for(lambda: colour_at(pet.screen, *middle(place(pet, "panel"))) == b"\x10\x40\xc0")
    at = place(pet, "panel")
    click(at.right - 16, at.top + 16)
    wait_for(lambda: not place(pet, "panel"))
    assert has_focus(pet.screen, work)

    assert agent.act("open_webview", html="<p>x<script>setTimeout(() => { for (;;); })</script>")[
        "ok"
    ]
    wait_for(lambda: place(pet, "panel"))
    assert agent.act("close_webview")["ok"]
    wait_for(lambda: not place(pet, "panel"))
    assert agent.act("open_webview", text="<body style='background: #1040c0'>")["ok"]
    at = wait_for(lambda: place(pet, "panel"))
    wait_for(
        lambda: (
            len(
                set(
                    pet.screen.root.get_image(
                        at.left + 9, at.top + 58, 99, 1, X.ZPixmap, 0xFFFFFF
                    ).data
                )
            )
            > 4
        )
    )
    assert colour_at(pet.screen, *middle(at)) == b"\xff\xff\xff"
    assert agent.act("open_webview", html="brief", duration_ms=200)["ok"]
    wait_for(lambda: not child(pet, "--panel"))


def test_a_page_gets_no_local_files_permissions_or_lasting_data(pet, site, home):
    (home / "secret.js").write_text("tell('leaked')")
    (home / "secret.html").write_text(f"<img src='{site.url}/leaked'>")
    script, document = (home / "secret.js").as_uri(), (home / "secret.html").as_uri()
    nosy = f"""<input type=file style="position: fixed; inset: 0; width: 100%; height: 100%"
      onclick="tell('clicked')">
      <script>const tell = what => new Image().src = '{site.url}/' + what</script>
      <script src="{script}" onerror="tell('no script')"></script><iframe src="{document}"></iframe>
      <script>
        fetch('{script}').then(() => tell('leaked'), () => tell('no fetch'));
        navigator.geolocation.getCurrentPosition(
          () => tell('leaked'), e => e.code == 1 && tell('denied'));
        alert('Type your password'); open('{site.url}/leaked');
        try {{ if (localStorage.seen || document.cookie) tell('leaked');
          localStorage.seen = 1; document.cookie = 'seen=1; max-age=999' }} catch {{}}
      </script>"""
    site.pages["/"] = ({}, nosy)
    site.pages["/redirect"] = ({"Location": document}, "")
    attachment = {"Content-Type": "application/zip", "Content-Disposition": "attachment"}
    site.pages["/saved.zip"] = (attachment, "PK")
    agent = pet.agent()
    agent.connection.settimeout(90)
    for page in ({"url": site.url}, {"url": site.url}, {"html": nosy}):
        site.asked.clear()
        assert agent.act("open_webview", **page)["ok"]
        wait_for(lambda: {"/no script", "/no fetch"} <= set(site.asked))
        if "url" in page:  # HTML has no origin, so it can't even ask
            wait_for(lambda: "/denied" in site.asked)
        wait_for(lambda: click(*middle(place(pet, "panel"))) or "/clicked" in site.asked)
        assert "/leaked" not in site.asked
    assert len(pet.screen.numbers(pet.screen.root, "_NET_CLIENT_LIST")) == 2  # and the pet

    for path, cause in {"/redirect": "local file", "/saved.zip": "a download"}.items():
        assert cause in agent.act("open_webview", url=site.url + path)["error"]
    for url in (document, " FILE:///etc/hostname", "javascript:1", "http:///etc/hostname"):
        assert "http" in agent.act("open_webview", url=url)["error"]
    assert "either" in agent.act("open_webview")["error"]
    assert "/leaked" not in site.asked
    assert not [*home.rglob("saved*"), *home.rglob("*ookies*"), *home.rglob("*localstorage")]

    assert agent.act("open_webview", html="a")["ok"]
    os.kill(crashed := child(pet, "--panel"), signal.SIGKILL)
    wait_for(lambda: crashed not in pet.children)
    assert agent.act("open_webview", html="b") == {"ok": True}


# Has the panel take one loopback address for the internet.
SECOND_LOOPBACK_IS_PUBLIC = """
import sys
if "--panel" in sys.orig_argv:
    from pomelo_assistant.ui.overlays import fence
    usual = fence.may_reach
    fence.may_reach = lambda host: host == "127.0.0.2" or usual(host)
"""


def test_a_distant_agents_page_reaches_nothing_local(start_pet, site, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(SECOND_LOOPBACK_IS_PUBLIC)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    pet = start_pet()
    wait_for(lambda: pet.shown)
    agent, port = pet.agent(distant=True), site.server_port
    agent.connection.settimeout(90)
    assert agent.send("hello", {"distant": False})["ok"]
    with serving("127.0.0.2") as public:
        public.pages["/away"] = ({"Location": site.url}, "")
        nosy = f"""<link rel=stylesheet href="{site.url}/style"><img src="{site.url}/image">
          <iframe src="{site.url}/frame"></iframe><img src="{public.url}/away"><script>
          const socket = new Promise(end => new WebSocket('ws://localhost:{port}/').onclose = end);
          const worker = new Promise(end => new Worker(URL.createObjectURL(new Blob(
            ["fetch('{site.url}/worker').catch(() => 0).then(() => postMessage(1))"]
          ))).onmessage = end);
          const fetched = fetch('{site.url}/fetch', {{mode: 'no-cors'}});
          onload = () => Promise.allSettled([socket, worker, fetched]).then(
            () => new Image().src = '{public.url}/done')
          </script>"""
        public.pages["/"] = ({}, nosy)
        for page in ({"url": public.url}, {"html": nosy}):
            public.asked.clear()
            assert agent.act("open_webview", **page)["ok"]
            wait_for(lambda: "/done" in public.asked)
        for url in (site.url, f"http://localhost:{port}/", f"{public.url}/away"):
            assert "another machine" in agent.act("open_webview", url=url)["error"]
        assert site.asked == []

        nearby = pet.agent()
        nearby.connection.settimeout(90)
        assert nearby.act("open_webview", url=public.url)["ok"]
        wait_for(lambda: {"/", "/style", "/image", "/frame", "/fetch", "/worker"} <= {*site.asked})


def test_the_bubble_is_ready_for_an_agent_that_stays(pet):
    with pet.agent():
        wait_for(lambda: child(pet, "--bubble"))
        assert not place(pet, "remark")


def test_without_webkit_it_says_what_to_install(screen, start_pet, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys; sys.modules['gi.repository.WebKit2'] = None"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    pet = start_pet()
    wait_for(lambda: pet.shown)
    assert "gir1.2-webkit2-4.1" in pet.act("open_webview", html="hello")["error"]
