"""Today's weather from wttr.in, which is told the city's name and nothing else."""

import json
import re
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any
from urllib.parse import quote

from pomelo_assistant import settings
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools.wording import one_line, sentences

SECONDS = 10.0
LARGEST_REPLY = 1024 * 1024
# The service reads other signs as commands, and looks up the caller's address for these names.
CITY = r"(?i)(?!mylocation$|.*\.png)(?=.*[^\W\d_])[^\W_](?:[^\W_]|[ ,.'’·-]){0,79}"

# By World Weather Online's condition codes.
CONDITIONS = {
    N_("clear"): (113,),
    N_("partly cloudy"): (116,),
    N_("cloudy"): (119,),
    N_("overcast"): (122,),
    N_("misty"): (143,),
    N_("foggy"): (248, 260),
    N_("patchy rain nearby"): (176,),
    N_("drizzle"): (263, 266),
    N_("light rain"): (293, 296),
    N_("showers"): (353, 356),
    N_("rain"): (299, 302),
    N_("heavy rain"): (305, 308, 359),
    N_("freezing rain"): (185, 281, 284, 311, 314),
    N_("sleet"): (182, 317, 320, 362, 365),
    N_("ice pellets"): (350, 374, 377),
    N_("light snow"): (179, 323, 326, 368),
    N_("snow"): (227, 329, 332, 371),
    N_("heavy snow"): (230, 335, 338),
    N_("thunder nearby"): (200,),
    N_("thunderstorms"): (386, 389),
    N_("snow with thunder"): (392, 395),
}


def city_name(text: str) -> str:
    city = " ".join(text.split()).strip('。！？!?.，,「」“”" ')
    if len(city) > 80 or not re.fullmatch(CITY, city):
        raise Failure(_("“{text}” doesn't look like a city's name.").format(text=one_line(text)))
    return city


def report(city: str, cancelled: Event) -> str:
    status, body = _fetch(city, cancelled)
    if body.lstrip().startswith(b"location not found"):
        raise Failure(_("The weather service doesn't know “{city}”.").format(city=city))
    if body.lstrip().startswith(b"Unknown location"):  # also its words for a spent daily quota
        message = _("I got no weather for “{city}”. The service may be busy, or not know it.")
        raise Failure(message.format(city=city))
    if status != 200:
        message = _("The weather service isn't working just now (HTTP {status}). Try again later.")
        raise Failure(message.format(status=status))
    try:
        answer = json.loads(body)
        return _describe(city, answer.get("data", answer))
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise Failure(_("I can't make sense of the weather service's answer.")) from None


def _describe(city: str, answer: Any) -> str:
    now = answer["current_condition"][0]
    code = int(now["weatherCode"])
    known = next((_(name) for name, codes in CONDITIONS.items() if code in codes), None)
    current = _("{place}: {condition}, {degrees}°C, feels like {feels}°C.").format(
        place=_place(city, answer),
        condition=known or one_line(now["weatherDesc"][0]["value"]),
        degrees=int(now["temp_C"]),
        feels=int(now["FeelsLikeC"]),
    )
    outlook = ""
    with suppress(LookupError, ValueError):
        today = answer["weather"][0]
        outlook = _("Today {low} to {high}°C, with up to a {chance}% chance of rain.").format(
            low=int(today["mintempC"]),
            high=int(today["maxtempC"]),
            chance=max(int(hour["chanceofrain"]) for hour in today["hourly"]),
        )
    return sentences(current, outlook)


def _place(city: str, answer: Any) -> str:
    """The service takes the nearest match to any name, so say which place it took."""
    with suppress(LookupError):
        area = answer["nearest_area"][0]
        names = (one_line(area[key][0]["value"], 40) for key in ("areaName", "country"))
        if found := ", ".join(name for name in names if name and name.lower() != city.lower()):
            return _("{city} ({area})").format(city=city, area=found)
    return city


def _fetch(city: str, cancelled: Event) -> tuple[int, bytes]:
    """In a thread, as the time limit of `requests` covers neither DNS nor a slow trickle."""
    address = f"{settings.WEATHER_SERVER.get().rstrip('/')}/{quote(city, safe='')}?format=j1"
    replies: SimpleQueue[tuple[int, bytes] | None] = SimpleQueue()
    Thread(target=lambda: replies.put(_download(address)), daemon=True).start()
    deadline = time.monotonic() + SECONDS
    while time.monotonic() < deadline:
        if cancelled.is_set():
            raise Failure(_("All right, I stopped."))
        with suppress(Empty):
            if reply := replies.get(timeout=0.05):
                return reply
            raise Failure(_("I can't reach the weather service. Is the internet connected?"))
    message = _("The weather service didn't answer within {seconds:g} seconds.")
    raise Failure(message.format(seconds=SECONDS))


def _download(address: str) -> tuple[int, bytes] | None:
    import requests

    with (
        suppress(OSError, ValueError),
        requests.get(
            address,
            headers={"User-Agent": "pomelo-assistant"},
            auth=lambda request: request,  # or a default login in ~/.netrc would be sent
            allow_redirects=False,
            stream=True,
            timeout=2 * SECONDS,
        ) as response,
    ):
        body = b""
        for chunk in response.iter_content(65536):
            body += chunk
            if len(body) > LARGEST_REPLY:
                break
        return response.status_code, body
    return None
