"""Opening programs, and working their windows."""

from collections.abc import Mapping
from typing import Any

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.outcome import Question, Result

# Back ends are imported where they are used: the tools of later families load this module too.


@tool(
    N_("Open a program"),
    examples={
        "I need to type some commands": {"name": "terminal"},
        "I want to get online": {"name": "browser"},
        "我想打個指令": {"name": "終端機"},
        "我要用 GIMP 修圖": {"name": "GIMP"},
        "我想上网": {"name": "浏览器"},
        "我要记点东西": {"name": "文本编辑器"},
    },
    cues="open launch start run use app program editor calculator browser terminal firefox "
    "打開 開啟 啟動 執行 想用 程式 軟體 編輯器 計算機 瀏覽器 終端機",
)
def open_app(name: str) -> Result:
    from pomelo_assistant.desktop import applications
    from pomelo_assistant.desktop.app_names import find_app

    app = find_app(name)
    if app is None:
        raise Failure(_("I can't find a program called “{name}”.").format(name=name))
    applications.launch(app)
    return Result(_("Opened {name}.").format(name=app.name))


@tool(
    N_("Switch to a window"),
    examples={
        "back to my browser": {"name": "browser"},
        "where did the terminal go": {"name": "terminal"},
        "回到剛剛的瀏覽器": {"name": "瀏覽器"},
        "終端機被蓋住了": {"name": "終端機"},
        "让我看看计算器": {"name": "计算器"},
        "终端被挡住了": {"name": "终端"},
    },
    cues="switch back front focus return window 切換 切到 回到 前面 視窗 窗口",
)
def switch_to_window(name: str) -> Result:
    from pomelo_assistant.tools import window_actions

    return window_actions.switch_to(name)


def _doubt_closing(args: Mapping[str, Any], _sentence: str) -> Question:
    from pomelo_assistant.tools import window_actions

    label, windows = window_actions.find(args["name"])
    titles = tuple((_("Window"), window.title) for window in windows)
    return Question(_("Close {name}?").format(name=label), titles)


@tool(
    N_("Close a window"),
    examples={
        "I'm done with Firefox": {"name": "Firefox"},
        "get rid of the calculator": {"name": "calculator"},
        "計算機用完了": {"name": "計算機"},
        "Firefox 不用開著了": {"name": "Firefox"},
        "终端不需要了": {"name": "终端"},
        "浏览器可以退了": {"name": "浏览器"},
    },
    doubt=_doubt_closing,
    costly=True,
    cues="close quit exit kill finished window program 關閉 關掉 結束 退出 視窗 窗口 程式 程序",
)
def close_window(name: str) -> Result:
    from pomelo_assistant.tools import window_actions

    return window_actions.close(name)


@tool(
    N_("Minimize a window"),
    examples={
        "the terminal is in my way": {"name": "terminal"},
        "tuck Firefox away for now": {"name": "Firefox"},
        "終端機擋到我了": {"name": "終端機"},
        "Firefox 先收起來": {"name": "Firefox"},
        "计算器挡着我了": {"name": "计算器"},
        "浏览器先放一边": {"name": "浏览器"},
    },
    cues="minimize hide taskbar window 縮小 最小化 隱藏 藏 收起 工作列 任務欄",
)
def minimize_window(name: str) -> Result:
    from pomelo_assistant.tools import window_actions

    return window_actions.minimize(name)


@tool(
    N_("List open windows"),
    examples={
        "what have I got open": {},
        "what am I working in": {},
        "我開了哪些東西": {},
        "桌面上有什麼視窗": {},
        "我都开着些什么": {},
        "哪些软件还开着": {},
    },
    cues="list which windows programs apps running 哪些 視窗 窗口 程式 程序 開著 執行 運行",
    effect="lookup",
)
def list_windows() -> Result:
    from pomelo_assistant.tools import window_actions

    return window_actions.describe_all()
