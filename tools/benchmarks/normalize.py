"""Normalizing a sentence, beside unicodedata, OpenCC and cn2an doing the same."""

import random
import re
import unicodedata
import warnings

import cn2an
import opencc
from _timing import race, report

from pomelo_assistant.quick.grammar import grammar

OPENINGS = ("", "請", "麻煩你幫我", "小柚，", "Please ")
REQUESTS = (
    "把音量調到百分之{n}",
    "{n}分鐘後提醒我去倒垃圾",
    "螢幕亮度設成{n}好嗎",
    "打開 Ｆｉｒｅｆｏｘ 瀏覽器",
    "{n}乘以{n}等於多少？",
    "搜尋臺北車站附近的{n}家咖啡廳",
    "Set a timer for 25 minutes",
)
COURTESIES = re.compile("请|麻烦你|帮我|小柚|好吗|please")


def sentences(count: int) -> list[str]:
    chance = random.Random(1)
    return [
        chance.choice(OPENINGS)
        + chance.choice(REQUESTS).format(n=cn2an.an2cn(chance.randrange(1, 100)))
        for _ in range(count)
    ]


def main() -> None:
    warnings.simplefilter("ignore")  # cn2an warns of every numeral that it can't read
    simplify = opencc.OpenCC("tw2s").convert
    normalize = grammar().normalize

    def peer(text: str) -> str:
        folded = simplify(unicodedata.normalize("NFKC", text).lower())
        return cn2an.transform(COURTESIES.sub("", folded), "cn2an")

    short = sentences(500)
    for what, texts in (("a sentence", short), ("20 KB", ["，".join(short)])):
        times = race(
            {
                "ours": lambda texts=texts: [None for text in texts if not normalize(text)],
                "peer": lambda texts=texts: [None for text in texts if not peer(text)],
            }
        )
        ours, theirs = (seconds / len(texts) for seconds in times.values())
        report(f"Normalizing {what}", ours, "unicodedata + OpenCC + cn2an", theirs, 20)


if __name__ == "__main__":
    main()
