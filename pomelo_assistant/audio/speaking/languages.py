"""Which voice reads which words. A language here is its two-letter code."""

import re
from collections.abc import Iterator

from pomelo_assistant.i18n import N_
from pomelo_assistant.text.script import QUOTED

NAMES = {
    "zh": N_("Chinese"),
    "en": N_("English"),
    "de": N_("German"),
    "es": N_("Spanish"),
    "fr": N_("French"),
    "it": N_("Italian"),
    "pt": N_("Portuguese"),
    "ru": N_("Russian"),
    "vi": N_("Vietnamese"),
    "ja": N_("Japanese"),
    "ko": N_("Korean"),
    "th": N_("Thai"),
}

HAN, KANA = "\u3400-\u9fff〇", "ぁ-ゖァ-ヺ"
SCRIPTS = re.compile(
    f"(?P<ja>[{HAN}]*[{KANA}][{HAN}{KANA}ー]*)|(?P<zh>[{HAN}]+)"
    "|(?P<ko>[가-힣][가-힣 ]*)|(?P<th>[ก-๛][ก-๛ ]*)|(?P<ru>[Ѐ-ӿ][Ѐ-ӿ ]*)"
)
LATIN_WORD = re.compile("[a-zß-öø-ÿāăđĩũơưœẠ-ỹ]+")
VIETNAMESE = re.compile("[đơưẠ-ỹ]")
COMMON_WORDS = {
    language: frozenset(words.split())
    for language, words in {
        "en": "the a an i you it is are was to of and in on for that this with have what can do no"
        " my me your not as so how at am",
        "de": "der die das ich du sie es ist sind und nicht ein eine zu mit wie was kann dir ihnen"
        " bin für auf den guten hallo danke geht heute",
        "es": "el la los las yo es está y de que en un una no por para con cómo qué puedo soy muy"
        " hola gracias hoy buenos días estás",
        "fr": "le la les je tu vous il est et de des que un une ne pas pour avec suis ce très"
        " bonjour merci comment ça aujourd",
        "it": "il lo la gli io è sono e di che un una non per con come posso molto ciao grazie oggi"
        " buongiorno stai",
        "pt": "o a os as eu você é está e de do da que um uma não para com como posso sou muito olá"
        " obrigado hoje bom dia",
    }.items()
}
FEWEST_WORDS = 3  # fewer may be a name, such as a window's title in a Chinese list


def by_script(sentence: str, main: str) -> Iterator[tuple[str, str]]:
    """The sentence in its main language, but for names in a script that its voice can't read."""
    start = 0
    for run in SCRIPTS.finditer(sentence):
        if run.lastgroup and run.lastgroup != main and (main, run.lastgroup) != ("ja", "zh"):
            yield sentence[start : run.start()], main
            yield run[0], run.lastgroup
            start = run.end()
    yield sentence[start:], main


def main_language(sentence: str, expected: str) -> str:
    unquoted = QUOTED.sub(" ", sentence).lower()
    own = unquoted if any(map(str.isalpha, unquoted)) else sentence.lower()
    scripts = {run.lastgroup for run in SCRIPTS.finditer(own)}
    words = LATIN_WORD.findall(own)
    for script in ("ja", "ko", "th", "ru", "zh"):
        if script in scripts:
            only_a_name = expected == "en" and words and own.rstrip()[-1] not in "。！？"
            return expected if only_a_name else script
    if any(VIETNAMESE.search(word) for word in words):
        return "vi"
    hits = {name: len(common.intersection(words)) for name, common in COMMON_WORDS.items()}
    likeliest = max(hits, key=hits.__getitem__)  # English, on a tie
    if likeliest != "en" and hits[likeliest] >= 2:
        return likeliest
    return "en" if hits["en"] and len(words) >= FEWEST_WORDS else expected
