"""The tools that reach the internet: the browser and the weather."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote_plus

from pomelo_assistant import settings
from pomelo_assistant.desktop import applications
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _, desktop_language
from pomelo_assistant.tools import weather
from pomelo_assistant.tools.addresses import web_address
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.outcome import Blank, Call, Context, Question, Result
from pomelo_assistant.tools.wording import one_line, sentences

LONGEST_QUERY = 2000
# Around the city in an answer to "Which city are you in?". Only the name may be sent.
AROUND_CITY = r"(?i)^\s*(我?(現在|现在)?住?在|i(['’]m| am| live) in\b)|[啦喔哦啊呀]+\W*$"


def _doubt_address(args: Mapping[str, Any], sentence: str) -> Question | None:
    address = web_address(args["url"])
    core = re.sub(r"^(https?://)?(www\.)?|/$", "", _folded(args["url"].strip()))
    # Whole, or "hub.com" would pass for a user's "github.com".
    said = rf"(?<![a-z0-9.@-])(www\.)?{re.escape(core)}(?!\.?[a-z0-9-])"
    if re.search(said, _folded(sentence)):
        return None
    return Question(_("Open this address?"), ((_("Address"), address),))


@tool(
    N_("Open a website"),
    examples={
        "I feel like watching YouTube": {"url": "youtube.com"},
        "take a look at debian.org": {"url": "debian.org"},
        "我想看 YouTube": {"url": "youtube.com"},
        "帶我去氣象署的網站": {"url": "cwa.gov.tw"},
        "我想逛逛淘宝": {"url": "taobao.com"},
        "想刷会儿知乎": {"url": "zhihu.com"},
    },
    doubt=_doubt_address,
    cues="visit browse website site page com org www google youtube wikipedia github facebook "
    "網站 網頁 網址 官網 逛 百科",
)
def open_url(url: str) -> Result:
    address = web_address(url)
    _browse(address)
    return Result(_("Opened {address} in the browser.").format(address=one_line(address, 120)))


def _doubt_query(args: Mapping[str, Any], sentence: str) -> Question | None:
    if _all_said(args["query"], sentence):
        return None
    return Question(_("Search the web for this?"), ((_("Search for"), args["query"]),))


@tool(
    N_("Search the web"),
    examples={
        "any news on the election": {"query": "election news"},
        "find me a pancake recipe": {"query": "pancake recipe"},
        "最近有什麼颱風消息": {"query": "颱風消息"},
        "想知道台南有什麼美食": {"query": "台南 美食"},
        "今天有啥科技新闻": {"query": "科技新闻"},
        "红烧肉的做法查一下": {"query": "红烧肉的做法"},
    },
    doubt=_doubt_query,
    cues="search google look online web news latest price reviews score results recipe 搜尋 "
    "搜索 查 上網 新聞 最新 價格 評價 比賽 股價",
)
def web_search(query: str) -> Result:
    query = query.strip()
    if not query:
        raise Failure(_("Tell me what to search for."))
    if len(query) > LONGEST_QUERY:
        raise Failure(
            _("A search can have {count} characters at most.").format(count=LONGEST_QUERY)
        )
    # Google can't be reached from mainland China.
    engine = "www.bing.com" if desktop_language() == "zh_CN" else "www.google.com"
    _browse(f"https://{engine}/search?q={quote_plus(query, errors='replace')}")
    message = _("I opened a search for “{query}” in the browser. I can't see the results myself.")
    return Result(message.format(query=one_line(query)))


def _doubt_city(args: Mapping[str, Any], sentence: str) -> Question | None:
    city = args.get("city", "")
    if city == settings.CITY.get() or _all_said(city, sentence):
        return None
    return Question(_("Look up the weather for this city?"), ((_("City"), city),))


@tool(
    N_("Today's weather"),
    examples={
        "do I need an umbrella": {},
        "is it cold in Oslo": {"city": "Oslo"},
        "出門要帶傘嗎": {},
        "高雄現在熱不熱": {"city": "高雄"},
        "外面冷不冷": {},
        "上海在下雨吗": {"city": "上海"},
    },
    doubt=_doubt_city,
    cues="weather rain snow sunny hot cold warm windy temperature degrees forecast outside "
    "coat jacket 天氣 下雨 下雪 氣溫 溫度 幾度 冷 熱 外套 傘 外面",
    effect="lookup",
)
def get_weather(context: Context, city: str | None = None) -> Result:
    if city := (city or "").strip() or settings.CITY.get():
        return Result(weather.report(weather.city_name(city), context.cancelled))
    question = _("Which city are you in? I'll remember it.")
    return Result(question, ok=False, blank=Blank(Call("remember_city"), "city"))


def _forget_city(city: str) -> Result:
    if settings.CITY.get() != city:
        raise Failure(_("Your city has changed since then, so I left it alone."))
    settings.CITY.set("")
    return Result(_("Undone: I forgot that you are in {city}.").format(city=city))


@tool(N_("Remember your city"), reversal=_forget_city)
def remember_city(context: Context, city: str) -> Result:
    """The answer to get_weather's question. It has no examples, so the model isn't offered it."""
    city = weather.city_name(re.sub(AROUND_CITY, "", city))
    report = weather.report(city, context.cancelled)
    settings.CITY.set(city)
    reply = sentences(report, _("I'll remember {city}.").format(city=city))
    return Result(reply, undo={"city": city})


def _browse(address: str) -> None:
    browser = applications.opener(f"x-scheme-handler/{address.partition(':')[0]}", "WebBrowser")
    if browser is None:
        raise Failure(_("I can't find a web browser. Install one, such as Firefox or Chromium."))
    applications.launch(browser, [address])


def _all_said(text: str, sentence: str) -> bool:
    said = _folded(sentence)
    return all(word in said for word in _folded(text).split())


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
