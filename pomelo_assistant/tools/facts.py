"""Questions with an exact answer. None of these changes anything."""

import time
from typing import Literal

from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.outcome import Result

Topic = Literal[
    "disk",
    "memory",
    "battery",
    "cpu",
    "volume",
    "brightness",
    "wifi",
    "bluetooth",
    "dark_mode",
    "do_not_disturb",
]

# Not strftime's, which follow the installed locales instead of the user's sentence.
WEEKDAYS = N_("Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday")
MONTHS = N_("January,February,March,April,May,June,July,August,September,October,November,December")


@tool(
    N_("Check the computer"),
    examples={
        "should I plug in soon": {"topic": "battery"},
        "why is my PC so slow": {},
        "還裝得下一部電影嗎": {"topic": "disk"},
        "電腦怎麼這麼卡": {},
        "电还够用吗": {"topic": "battery"},
        "风扇怎么一直转": {"topic": "cpu"},
    },
    cues="battery charge power laptop disk space storage room memory ram cpu processor slow "
    "status 電池 電量 筆電 硬碟 硬盤 磁碟 空間 記憶體 內存 處理器 卡 狀態",
    effect="lookup",
)
def system_status(topic: Topic | None = None) -> Result:
    from pomelo_assistant.tools import status

    return Result(status.TOPICS[topic]() if topic else status.overview())


@tool(
    N_("Calculate"),
    examples={
        "split 84 among 4 people": {"expression": "84/4"},
        "80 with 15% off": {"expression": "80*0.85"},
        "1200 打八折是多少": {"expression": "1200*0.8"},
        "三個人分 960 元": {"expression": "960/3"},
        "一斤 6.5，买四斤": {"expression": "6.5*4"},
        "144 开平方": {"expression": "144**0.5"},
    },
    cues="calculate plus minus times divided sum total percent each share square average tip "
    "discount convert 計算 加 減 乘 除 總共 等於 平均 平方 折 每人 多少錢",
    effect="none",
)
def calculate(expression: str) -> Result:
    from pomelo_assistant.tools.arithmetic import worked_out

    return Result(worked_out(expression))


@tool(
    N_("The time"),
    examples={
        "is it noon yet": {},
        "how late is it": {},
        "中午了沒": {},
        "現在很晚了嗎": {},
        "到饭点了吗": {},
        "这会儿多晚了": {},
    },
    cues="time clock hour late 時間 幾點 時鐘",
    effect="lookup",
)
def get_time() -> Result:
    return Result(_("It's {time}.").format(time=time.strftime("%H:%M", time.localtime())))


@tool(
    N_("The date"),
    examples={
        "is it Friday yet": {},
        "I've lost track of the days": {},
        "今天是週末嗎": {},
        "月底了沒": {},
        "到周五了吗": {},
        "都过到哪天了": {},
    },
    cues="date day month year weekday today 日期 幾號 幾月 星期 禮拜 週幾",
    effect="lookup",
)
def get_date() -> Result:
    today = time.localtime()
    return Result(
        _("Today is {weekday}, {month} {day}, {year}.").format(
            weekday=_(WEEKDAYS).split(",")[today.tm_wday],
            month=_(MONTHS).split(",")[today.tm_mon - 1],
            day=today.tm_mday,
            year=today.tm_year,
        )
    )
