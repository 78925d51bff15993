"""Sound, screen, radios, settings and the music player."""

from typing import Annotated

from pomelo_assistant.desktop import logind, settings_pages
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools import adjusting, playback
from pomelo_assistant.tools.declaration import Between, Doubt, tool
from pomelo_assistant.tools.outcome import Question, Result

Percent = Annotated[int, Between(0, 100)]
Change = Annotated[int, Between(-100, 100)]


def _doubt_turning_off(question: str) -> Doubt:
    return lambda args, _sentence: None if args["on"] else Question(_(question))


@tool(
    N_("Set the volume"),
    examples={
        "I can barely hear it": {"change": 10},
        "half volume is enough": {"level": 50},
        "太吵了": {"change": -10},
        "聲音開一半就好": {"level": 50},
        "听不太清": {"change": 10},
        "声音震耳朵": {"change": -20},
    },
    reversal=adjusting.VOLUME.revert,
    cues="volume loud louder quiet quieter noisy hear speakers sound 音量 大聲 小聲 聲音 吵 "
    "聽不到 喇叭 音箱",
)
def set_volume(level: Percent | None = None, change: Change | None = None) -> Result:
    return adjusting.VOLUME.turn(level, change)


@tool(
    N_("Set the brightness"),
    examples={
        "the screen is blinding": {"change": -20},
        "as bright as it goes": {"level": 100},
        "螢幕太亮了": {"change": -20},
        "畫面暗到看不清楚": {"change": 20},
        "屏幕好刺眼": {"change": -20},
        "屏幕一半亮就行": {"level": 50},
    },
    reversal=adjusting.BRIGHTNESS.revert,
    cues="brightness bright dim dark screen display glare eyes backlight 亮度 亮 暗 刺眼 螢幕 "
    "屏幕 眼睛",
)
def set_brightness(level: Percent | None = None, change: Change | None = None) -> Result:
    return adjusting.BRIGHTNESS.turn(level, change)


@tool(
    N_("Mute or unmute"),
    examples={
        "no sound, the baby's asleep": {"on": True},
        "I want my sound back": {"on": False},
        "電腦先別出聲": {"on": True},
        "可以有聲音了": {"on": False},
        "电脑别响了": {"on": True},
        "把声音还给我": {"on": False},
    },
    reversal=adjusting.MUTE.revert,
    cues="mute unmute silence silent sound audio 靜音 聲音 安靜 消音",
)
def set_mute(on: bool) -> Result:
    return adjusting.MUTE.turn(on)


@tool(
    N_("Dark mode"),
    examples={
        "I'd like a black theme": {"on": True},
        "back to white windows": {"on": False},
        "我想要黑底的介面": {"on": True},
        "還是白底好看": {"on": False},
        "界面换成黑的吧": {"on": True},
        "不喜欢黑色背景": {"on": False},
    },
    reversal=adjusting.DARK_MODE.revert,
    cues="dark light night theme mode colours interface 深色 淺色 夜間 主題 模式 介面 界面",
)
def set_dark_mode(on: bool) -> Result:
    return adjusting.DARK_MODE.turn(on)


@tool(
    N_("Do Not Disturb"),
    examples={
        "these pop-ups distract me": {"on": True},
        "let notifications through again": {"on": False},
        "通知一直跳好煩": {"on": True},
        "開完會了，通知可以來了": {"on": False},
        "别让弹窗烦我": {"on": True},
        "可以收通知了": {"on": False},
    },
    reversal=adjusting.DO_NOT_DISTURB.revert,
    cues="disturb notifications alerts popups focus interrupt 勿擾 打擾 通知 專心 彈窗",
)
def set_do_not_disturb(on: bool) -> Result:
    return adjusting.DO_NOT_DISTURB.turn(on)


@tool(
    N_("Wi-Fi on or off"),
    examples={
        "get me back on wireless": {"on": True},
        "I'm on a cable, no need for Wi-Fi": {"on": False},
        "我要用無線網路": {"on": True},
        "插網路線了，無線不用了": {"on": False},
        "我想连无线网": {"on": True},
        "无线网用不着了": {"on": False},
    },
    doubt=_doubt_turning_off(N_("Turn Wi-Fi off?")),
    costly=True,
    reversal=adjusting.WIFI.revert,
    cues="wifi wi-fi wireless network internet offline 無線 網路 網絡 斷網",
)
def set_wifi(on: bool) -> Result:
    return adjusting.WIFI.turn(on)


@tool(
    N_("Bluetooth on or off"),
    examples={
        "I want to use my wireless earbuds": {"on": True},
        "I'm done with Bluetooth": {"on": False},
        "我要連藍牙耳機": {"on": True},
        "藍牙用不到了": {"on": False},
        "我想连蓝牙音箱": {"on": True},
        "蓝牙太费电了": {"on": False},
    },
    doubt=_doubt_turning_off(N_("Turn Bluetooth off?")),
    costly=True,
    reversal=adjusting.BLUETOOTH.revert,
    cues="bluetooth headset earbuds 藍牙 藍芽",
)
def set_bluetooth(on: bool) -> Result:
    return adjusting.BLUETOOTH.turn(on)


@tool(
    N_("Lock the screen"),
    examples={
        "stepping out, keep others off my PC": {},
        "nobody should see my screen": {},
        "我離開一下，別讓人動電腦": {},
        "電腦幫我顧好，不要給人看": {},
        "我走开一会儿，别让人碰电脑": {},
        "别让人看到我的屏幕": {},
    },
    doubt=lambda _args, _sentence: Question(_("Lock the screen?")),
    cues="lock secure protect password away leaving privacy 鎖定 鎖屏 上鎖 密碼 離開 偷看",
)
def lock_screen() -> Result:
    if not logind.lock():
        raise Failure(_("I asked for a lock but didn't see one. Is a screen locker installed?"))
    return Result(_("Locking the screen. See you soon!"))


@tool(
    N_("Open settings"),
    examples={
        "I need another resolution": {"page": "display"},
        "I want a new wallpaper": {"page": "appearance"},
        "我想改解析度": {"page": "display"},
        "我要換一個喇叭輸出": {"page": "sound"},
        "我想配对新鼠标": {"page": "bluetooth"},
        "我要换个网络连": {"page": "network"},
    },
    cues="settings preferences configure change monitor resolution wallpaper network language "
    "power pair 設定 設置 顯示器 解析度 分辨率 桌布 壁紙 網路 語言 電源 配對",
)
def open_settings(page: settings_pages.Page | None = None) -> Result:
    settings_pages.open_page(page)
    return Result(_("Opened the settings."))


@tool(
    N_("Control the music"),
    examples={
        "I don't like this song": {"action": "next"},
        "hold the music a second": {"action": "pause"},
        "這首不好聽": {"action": "next"},
        "音樂等一下再放": {"action": "pause"},
        "接着放吧": {"action": "play"},
        "还想听刚才那首": {"action": "previous"},
    },
    reversal=playback.revert,
    cues="play pause resume continue skip next previous music song track podcast 播放 暫停 "
    "繼續 跳過 下一首 上一首 音樂 歌",
)
def media_control(action: playback.Action) -> Result:
    return playback.control(action)
