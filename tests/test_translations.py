import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from support.pet import configure

import pomelo_assistant
from pomelo_assistant import i18n

PACKAGE = Path(pomelo_assistant.__file__).parent


def first(message):
    return message if isinstance(message, str) else message[0]


@cache
def in_the_code():
    return {first(found[2]) for found in extract_from_dir(PACKAGE)}


def translations(language):
    for part in sorted((PACKAGE / "locale" / language).glob("*.po")):
        with part.open("rb") as file:
            yield from ((first(m.id), first(m.string)) for m in read_po(file) if m.id)


def fields(text):
    return set(re.findall(r"\{\w+|%\(\w+\)", text))


@pytest.mark.parametrize("language", ["zh_TW", "zh_CN"])
def test_each_message_is_translated_once_with_its_fields(language):
    pairs = list(translations(language))
    messages = [message for message, _ in pairs]
    assert sorted(in_the_code() ^ set(messages)) == []
    assert sorted({message for message in messages if messages.count(message) > 1}) == []
    assert [pair for pair in pairs if not pair[1] or fields(pair[0]) != fields(pair[1])] == []


@pytest.mark.parametrize(
    ("locale", "name"),
    [
        ("zh_TW.UTF-8", "小柚"),
        ("zh_HK", "小柚"),
        ("zh_SG.UTF-8", "小柚"),
        ("de_DE", "Pomi"),
        ("ja_JP.UTF-8", "ポミ"),
        ("ko_KR", "포미"),
    ],
)
def test_its_name(locale, name):
    configure(region_lang=locale)
    assert i18n._("Pomi") == name


def test_the_desktop_setting_comes_before_the_variables(monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert i18n.language() == "zh_CN"
    monkeypatch.setenv("LC_ALL", "zh_MO.UTF-8")
    assert i18n.language() == "zh_TW"
    configure(region_lang="en_GB.UTF-8")
    assert i18n.language() == "en"
