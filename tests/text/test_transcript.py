import pytest

from pomelo_assistant.text.transcript import in_script, spoken_words


@pytest.mark.parametrize(
    ("desktop", "written", "typed"),
    [
        ("zh_TW", "打开文件里的 报价单。", "打開文件裡的報價單。"),
        ("zh_TW", "台北的天气", "台北的天氣"),
        ("zh_TW", "(1+2)*3*4等于多少", "(1+2)*3*4等於多少"),
        ("zh_TW", "嗯。", ""),
        ("zh_TW", "十分钟以后", "十分鐘以後"),
        ("zh_TW", "打開 Firefox 浏览器", "打開 Firefox 瀏覽器"),
        ("zh_TW", "臺中的皇后大道幾號", "臺中的皇后大道幾號"),
        ("zh_TW", "学校に行く", "学校に行く"),
        ("zh_CN", "打開終端機", "打开终端机"),
        ("zh_CN", "打开终端", "打开终端"),
        ("en", " Open  the terminal.\n", "Open the terminal."),
        ("zh_TW", " 。", ""),
    ],
)
def test_it_is_written_as_the_user_would(desktop, written, typed):
    assert in_script(spoken_words(written), desktop) == typed


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("\n[00:00:00.000 --> 00:00:02.000]   Mute. (door closes)\n", "Mute."),
        ("[0 --> 1] Mute.\n[1 --> 2] Mute.\n[2 --> 3] Thanks for watching!\n", "Mute."),
        (" [BLANK_AUDIO]\n *music*\n ♪♪\n you\n", ""),
        ("字幕由Amara.org社群提供\n謝謝大家收看\n（音樂）", ""),
        ("Open a.txt. Open a.txt.", "Open a.txt."),
        ("靜音。靜音。好嗎？", "靜音。好嗎？"),
        ("Thank you.", "Thank you."),
        ("打開字幕設定", "打開字幕設定"),
    ],
)
def test_what_whisper_imagines_is_dropped(written, words):
    assert spoken_words(written) == words
