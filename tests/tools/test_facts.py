import shutil
from datetime import datetime
from decimal import Decimal, localcontext
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.services import do

from pomelo_assistant.i18n import speaking
from pomelo_assistant.tools import all_tools, facts, small_talk, status


@pytest.mark.parametrize(
    ("expression", "answer"),
    [
        ("12*34", "12×34 = 408"),
        ("0.1 + 0.2", "= 0.3"),
        ("1/3*3", "= 1"),
        ("2/3", "≈ 0.666666666667"),
        ("-2**2", "= -4"),
        ("2**3**2", "= 512"),
        ("2**-2", "= 0.25"),
        ("2**100", "= 1267650600228229401496703205376"),
        ("007+1.", "= 8"),
        ("（１＋２）×３", "= 9"),
        ("5.5%2", "= 1.5"),
        ("1.44**0.5", "= 1.2"),
        ("(-8)**(1/3)", "= -2"),
        ("2**0.5", "≈ 1.41421356237"),
        ("1.0001**36500", "≈ 38.4676455312"),
        ("(1+1e-80)**1e80", "≈ 2.71828182846"),
        ("1**(10**900)", "= 1"),
        ("0**0.5", "= 0"),
        ("10**20/3", "≈ 33333333333333333333.33"),
    ],
)
def test_sums(expression, answer):
    assert do("calculate", expression=expression).reply.endswith(answer)


@pytest.mark.parametrize(
    ("cause", "expressions"),
    [
        ("digits", ["9**9**9**9", "0.1**99999", "1e9999", "10**999*10**999", "(1+1e-99)**1e999"]),
        ("zero", ["1/0", "1%0", "0**-1"]),
        ("real numbers", ["(-1)**0.5"]),
        ("remainder", ["10**100.5%7"]),
        ("at most", ["1+" * 300 + "1"]),
        ("can't read", ["", "1 2", "7//2", "2²", "2(3)", "()", "1.2.3", "0x10", "1,5", "abs(1)"]),
        ("can't read", ["(" * 240 + "1" + ")" * 240]),
    ],
)
def test_refusals(cause, expressions):
    for expression in expressions:
        result = do("calculate", expression=expression)
        assert not result.ok
        assert cause in result.reply


numbers = st.decimals(-(10**9), 10**9, places=6)


@given(numbers, numbers, numbers)
def test_decimals_are_exact(a, b, c):
    reply = do("calculate", expression=f"{a:f} * {b:f} - {c:f}").reply
    with localcontext(prec=60):
        assert Decimal(reply.split("=")[1]) == a * b - c


@given(st.lists(st.sampled_from([*"0129.+-*/%() ", "**", "e", "99", "(1/3)"]), max_size=14))
def test_any_sum_gets_an_answer_or_a_refusal(pieces):
    result = do("calculate", expression="".join(pieces))
    assert result.ok == (" = " in result.reply or " ≈ " in result.reply)


def test_time_and_date(monkeypatch):
    moment = datetime(2027, 3, 7, 15, 4).timetuple()
    monkeypatch.setattr(facts.time, "localtime", lambda: moment)
    assert do("get_time").reply == "It's 15:04."
    assert do("get_date").reply == "Today is Sunday, March 7, 2027."
    with speaking("zh_TW"):
        assert do("get_date").reply == "今天是 2027 年 3 月 7 日，星期日。"


def test_the_overview_needs_no_service(home):
    disk, memory, processor = do("system_status").reply.splitlines()
    assert f"out of {shutil.disk_usage(home).total / 2**30:,.1f} GB" in disk
    assert f"{int(Path('/proc/meminfo').read_text().split()[1]) / 2**20:,.1f} GB" in memory
    assert 0 <= int(processor.split()[3].rstrip("%")) <= 100
    assert status.TOPICS.keys() == set(get_args(facts.Topic))


def test_battery(system_service):
    assert "package upower" in do("system_status", topic="battery").reply
    power = system_service("upower", "org.freedesktop.UPower", "/org/freedesktop/UPower")
    power.call("AddAC", "ss", "ac", "Mains")
    assert "no battery" in do("system_status", topic="battery").reply
    power.call("AddDischargingBattery", "ssdx", "one", "Main", 42.0, 5400)
    assert "42%, about 1 h 30 min left" in do("system_status").reply
    power.call("AddChargingBattery", "ssdx", "two", "Spare", 7.0, 60)
    assert "7% and charging" in do("system_status", topic="battery").reply


@pytest.mark.parametrize("topic", [t for t in get_args(small_talk.Topic) if t != "model"])
def test_small_talk_is_short_and_translated(topic):
    replies = set()
    for language in ("en", "zh_TW", "zh_CN"):
        with speaking(language):
            result = do("chat", topic=topic)
        assert result.ok
        assert len(result.reply) < 500
        replies.add(result.reply)
    assert len(replies) == 3


def test_every_example_fits_its_tool():
    examples = [(tool, args) for tool in all_tools() for args in tool.examples.values()]
    assert examples
    for tool, args in examples:
        tool.check(args)
