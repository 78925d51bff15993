"""Against a loopback server only: the real service is never asked."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread, Timer
from urllib.parse import quote

import pytest
from support.services import do, guess

from pomelo_assistant import settings
from pomelo_assistant.assistant.runner import run
from pomelo_assistant.i18n import speaking
from pomelo_assistant.tools import weather
from pomelo_assistant.tools.outcome import Call, Context

NOW = {"temp_C": "21", "FeelsLikeC": "23", "weatherCode": "296", "weatherDesc": [{"value": "Odd"}]}
HOURS = [{"chanceofrain": "9"}, {"chanceofrain": "80"}]
FORECAST = {
    "current_condition": [NOW],
    "nearest_area": [{"areaName": [{"value": "Taipei"}], "country": [{"value": "Taiwan"}]}],
    "weather": [{"mintempC": "18", "maxtempC": "24", "hourly": HOURS}],
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, dict(self.headers)))
        status, body = self.server.reply
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        while body is None and not self.server.over.wait(0.05):
            self.wfile.write(b" ")
        self.wfile.write((body or "").encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def service(home, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.reply, server.over = [], (200, json.dumps(FORECAST)), Event()
        settings.WEATHER_SERVER.set(f"http://127.0.0.1:{server.server_port}")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.over.set()
        server.shutdown()


def test_only_the_city_is_sent(service, home):
    (home / ".netrc").write_text("default login me password secret\n")
    with speaking("zh_TW"):
        reply = do("get_weather", city="台北").reply
    assert (
        reply
        == "台北（Taipei, Taiwan）：小雨，21°C，體感 23°C。今天 18 到 24°C，降雨機率最高 80%。"
    )
    ((path, headers),) = service.requests
    assert path == "/%E5%8F%B0%E5%8C%97?format=j1"
    assert headers.keys() == {"Host", "User-Agent", "Accept", "Accept-Encoding", "Connection"}
    assert settings.CITY.get() == ""


def test_the_city_is_asked_once_and_kept_once_it_proves_real(service):
    blank = do("get_weather").blank
    assert not service.requests
    good, service.reply = service.reply, (500, "location not found: x")
    assert not do(blank.call.tool, **{blank.argument: "Zorblax"}).ok
    assert settings.CITY.get() == ""
    service.reply = good
    assert do(blank.call.tool, **{blank.argument: "New York."}).ok
    assert do("get_weather").reply.startswith("New York")
    assert service.requests[-1][0] == "/New%20York?format=j1"


@pytest.mark.parametrize(
    ("status", "body", "ok", "words"),
    [
        (200, json.dumps({"data": FORECAST}), True, "light rain, 21°C"),
        (200, json.dumps({"current_condition": [NOW | {"weatherCode": "1"}]}), True, "Oslo: Odd"),
        (500, "location not found: upstream", False, "doesn't know “Oslo”"),
        (500, "weather data source not available", False, "isn't working"),
        (200, "Unknown location; please try ~1,2", False, "may be busy"),
        (404, "Unknown location; please try ~1,2", False, "may be busy"),
        (302, "", False, "HTTP 302"),
        (200, "<html>Log in to this Wi-Fi</html>", False, "make sense"),
        (200, '{"current_condition": []}', False, "make sense"),
        (200, "[]", False, "make sense"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_odd_replies(service, status, body, ok, words):
    service.reply = status, body
    result = do("get_weather", city="Oslo")
    assert (result.ok, len(service.requests)) == (ok, 1)
    assert words in result.reply


@pytest.mark.parametrize(
    "city",
    ["~", ":help", "@example.org", "../x", "a?b", "1.2.3.4", "MyLocation", "a.png", "x" * 99],
)
def test_what_the_service_would_misread_is_not_sent(service, city):
    assert "city's name" in do("get_weather", city=city).reply
    assert not service.requests


def test_a_trickle_runs_out_of_time_or_is_cancelled(service, monkeypatch):
    service.reply = 200, None
    monkeypatch.setattr(weather, "SECONDS", 0.5)
    assert "didn't answer" in do("get_weather", city="Oslo").reply
    context = Context()
    Timer(0.1, context.cancelled.set).start()
    assert "stopped" in run(Call("get_weather", {"city": "Oslo"}), context, bool).reply


def test_no_connection(service):
    service.shutdown()
    service.server_close()
    assert "can't reach" in do("get_weather", city="Oslo").reply


def test_the_model_asks_before_sending_a_city_of_its_own(service):
    assert guess("is it cold", "get_weather", city="Oslo")
    assert not service.requests
    assert not guess("is it cold in oslo", "get_weather", city="Oslo")


@pytest.mark.parametrize(
    ("answer", "city"),
    [
        ("我住在台南喔！", "台南"),
        ("在上海", "上海"),
        ("I'm in Oslo.", "Oslo"),
        ("Indore", "Indore"),
    ],
)
def test_only_the_name_in_an_answer_is_sent_and_kept_until_undone(service, answer, city):
    assert do("remember_city", city=answer).ok
    assert (service.requests[0][0], settings.CITY.get()) == (f"/{quote(city)}?format=j1", city)
    assert city in do("undo").reply
    assert do("get_weather").blank
