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
REMARK = re.compile(
    r"\b(as it is|alone|don't (touch|change)|yesterday|last (night|week)|was|were)\b|"
    + fold("(不用|不要|別|不)[動改]|維持|保持|昨[天晚]|上(週|禮拜|星期)")
)
FOLLOW_UP = re.compile(r"\b(more|less|again|still|instead|too|also)\b|" + fold("再|還是|更|也"))


def request_likeness(sentence: str) -> float:
    """How like a request for an action it is: 0, or at least `examples.LIKELY`."""
    if _is_inquiry(sentence):
        return 0
    return max(examples.likely_actions(sentence).values(), default=0)


def expected_actions(sentence: str, just_used: Collection[str]) -> set[str]:
    """The tools that the model may call for it with no "Did you mean…?"."""
    likely = set(examples.likely_actions(sentence))
    if _is_inquiry(sentence):
        return likely & {"web_search"}
    if REMARK.search(_folded(sentence)):
        return set()
    again = just_used if FOLLOW_UP.search(_folded(sentence)) else ()
    return likely.union(again)


def _is_inquiry(sentence: str) -> bool:
    return bool(INQUIRY.search(_folded(sentence))) and not POLITE.search(_folded(sentence))


def _folded(sentence: str) -> str:
    return fold(sentence[: examples.LONGEST]).replace("’", "'").strip()
