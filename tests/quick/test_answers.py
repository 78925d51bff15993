from pomelo_assistant.quick.answers import is_acknowledgement, is_cancel, picked


def test_picking():
    for text in ("2", "第 2 個", "第二个吧", "選二", "the second one", "number two", "2nd"):
        assert picked(text) == 2, text
    for text in ("", "0", "不是第二個", "兩分鐘", "2 + 2", "9" * 5000):
        assert picked(text) is None, text


def test_cancelling():
    assert all(map(is_cancel, ("取消", "算了吧", "不用了，謝謝", "Never mind.", "no thanks")))
    assert not any(map(is_cancel, ("取消會議", "cancel the order", "好", "")))


def test_acknowledging():
    assert all(map(is_acknowledgement, ("好", "好的", "收到！", "OK", "got it")))
    assert not any(map(is_acknowledgement, ("好，打開終端機", "你好", "謝謝", "")))
