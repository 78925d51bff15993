"""What a sentence seems to ask for, judged without the model, to check the model against."""

import re
from collections.abc import Collection

from pomelo_assistant.model import examples
from pomelo_assistant.text.normalize import fold

# These are matched against folded text, so their Chinese is folded too.
POLITE = re.compile(
    r"\b(can|could|would|will) (you|u)\b|please|shall i|(want|like) me to|"
    + fold("幫|請(?!問)|可以|能不能|麻煩|要我|要不要")
)
INQUIRY = re.compile(
    r"\?|^(wh\w+|how|is|are|does|explain|tell me|translate|suggest)\b|\b(poem|story|joke)|"
    + fold("嗎|呢|誰|什麼|啥|怎麼|怎樣|如何|哪|多少|幾|是不是|有沒有|翻成|翻譯|解釋|詩|故事|笑話")
)
# About a state, however politely it is asked.
WHETHER = re.compile(
    r"\b(whether|(me|know|see|check) if)\b|\b(is|are) (on|off)\W*(right\W*)?$|"
    + fold("有沒有|是不是|是否|有[開關]|[開關][著了](嗎|沒|吧)")
)
# About the past, about someone else, or about leaving things be.
REMARK = re.compile(
    r"\b(as it is|alone|don't (touch|change)|never mind|yesterday|last (night|week)|was|were)\b|"
    r"^(he|she|his|her|their)\b|"
    + fold("^[他她]|(不用|不要|別|不)[動改]|維持|保持|昨[天晚]|上(週|禮拜|星期)")
)
# A want, a complaint or an order.
WISH = re.compile(
    r"\b(too|need|want|i'd|should|can't|barely|sick of|hurts?|no|not|again|a bit|percent)\b|\d|"
    r"\b(you can|would do|me to)\b|"
    r"(^|, )(make|put|get|take|turn|bring|keep|send|show|let|stop|hide|carry)\b|"
    r"(^|, )(?!(i|it|in|on|at|for|what|and|but|all|is|love)\b)[a-z]+ (the|my|me|it|that|this)\b|"
    + fold("太|(?<![只又])要|想|(?<!我)把|[給帶]我|讓|別|不用|用不|應該|繼續|一下|[點些吧掉]$|")
    + fold("[聽看]不|就[好夠行]")
)
FOLLOW_UP = re.compile(r"\b(more|less|again|still|instead|too|also)\b|" + fold("再|還是|更|也"))


def request_likeness(sentence: str) -> float:
    """How like a request for an action it is: 0, or at least `examples.LIKELY`."""
    if _is_inquiry(sentence):
        return 0
    expected, text = expected_actions(sentence, ()), _folded(sentence)
    likenesses = (
        likeness if tool in expected else examples.LIKELY
        for tool, likeness in examples.likely_actions(sentence).items()
        if tool in expected or examples.cue_words(tool).search(text)
    )
    return max(likenesses, default=0)


def expected_actions(sentence: str, just_used: Collection[str]) -> set[str]:
    """The tools that the model may call for it with no "Did you mean…?"."""
    likely = set(examples.likely_actions(sentence))
    if _is_inquiry(sentence):
        return likely & {"web_search"}
    text = _folded(sentence)
    if REMARK.search(text) or WHETHER.search(text):
        return set()
    again = just_used if FOLLOW_UP.search(text) else ()
    return {tool for tool in likely if _points_to(tool, text)}.union(again)


def _points_to(tool: str, text: str) -> bool:
    """One word in common is chance, unless it comes with a wish or nearly alone."""
    cues = set(examples.cue_words(tool).findall(text))
    wished = WISH.search(text) or POLITE.search(text)
    if cues and (len(cues) > 1 or wished or len(text) - len("".join(cues)) <= 2):
        return True
    return examples.is_example_of(tool, text)


def _is_inquiry(sentence: str) -> bool:
    return bool(INQUIRY.search(_folded(sentence))) and not POLITE.search(_folded(sentence))


def _folded(sentence: str) -> str:
    return fold(sentence[: examples.LONGEST]).replace("’", "'").strip()
