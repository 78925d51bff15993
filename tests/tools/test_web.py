from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.processes import wait_for
from support.services import do, guess, install

from pomelo_assistant import settings
from pomelo_assistant.failure import Failure
from pomelo_assistant.tools.addresses import web_address


@pytest.fixture
def opened(stand_in):
    """The arguments that the browser got."""
    log = stand_in("browser")
    install("browser", "browser %u", "Categories=WebBrowser;")
    return lambda: wait_for(lambda: log.exists() and log.read_text().splitlines())


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" example.org ", "https://example.org"),
        ("HTTP://example.org/A?b=1#c", "http://example.org/A?b=1#c"),
        ("localhost:8080/a b", "https://localhost:8080/a%20b"),
        ("例子.台灣/頁", "https://例子.台灣/頁"),
        ("example.org/a.pdf", "https://example.org/a.pdf"),
    ],
)
def test_addresses(text, address):
    assert web_address(text) == address


@pytest.mark.parametrize(
    "text",
    [
        *("", "word", "報告.pdf", "--incognito", "/etc/passwd", "https://", "a.org/\nb"),
        *("file:///etc/passwd", "javascript:alert(1)", "data:text/html,a.b", "mailto:a@b.org"),
        *("https://bank.example@other.example", "ftp://a.org", "a.org/" + "x" * 9000),
    ],
)
def test_what_is_not_an_address(text):
    with pytest.raises(Failure):
        web_address(text)


@given(st.lists(st.sampled_from(["http", "file", "://", ":", "/", "\\", "@", "a.b", " ", "1"])))
def test_whatever_passes_is_plain_http(pieces):
    try:
        parts = urlsplit(web_address("".join(pieces)))
    except Failure:
        return
    assert parts.scheme in ("http", "https")
    assert parts.hostname
    assert parts.username is None


def test_the_browser_gets_the_address_as_one_argument(opened):
    assert do("open_url", url="example.org/$(id);'a'&%41").ok
    assert opened() == ["https://example.org/$(id);'a'&%41"]


@pytest.mark.parametrize(
    ("locale", "host"), [("zh_TW", "www.google.com"), ("zh_CN", "www.bing.com")]
)
def test_a_search_keeps_its_words(opened, locale, host):
    settings.LANGUAGE.set(locale)
    assert do("web_search", query="樹莓派 5 & C++ #1").ok
    address = urlsplit(opened()[0])
    assert (address.hostname, parse_qs(address.query)) == (host, {"q": ["樹莓派 5 & C++ #1"]})


def test_a_search_claims_no_results(opened):
    assert "can't see the results" in do("web_search", query="news").reply
    assert not do("web_search", query=" ").ok


def test_no_browser():
    result = do("open_url", url="example.org")
    assert not result.ok
    assert "Install" in result.reply


@pytest.mark.parametrize(
    ("sentence", "tool", "args", "asks"),
    [
        ("帶我去ＧitHub.com看看", "open_url", {"url": "https://www.github.com/"}, False),
        ("see www.github.com.", "open_url", {"url": "github.com"}, False),
        ("see github.com", "open_url", {"url": "hub.com"}, True),
        ("see github.com", "open_url", {"url": "github.co"}, True),
        ("see github.com", "open_url", {"url": "github.com/?title=secret"}, True),
        ("台南有什麼美食", "web_search", {"query": "台南 美食"}, False),
        ("台南有什麼美食", "web_search", {"query": "台南 薪資單"}, True),
    ],
)
def test_the_model_asks_before_sending_what_the_user_did_not_say(sentence, tool, args, asks):
    assert bool(guess(sentence, tool, **args)) == asks
