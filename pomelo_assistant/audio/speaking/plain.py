"""Takes out of a text what is only for the eye: addresses, Markdown, code and emoji."""

import re
import unicodedata

FENCE = "```"
CODE = re.compile(rf"{FENCE}.*?(?:{FENCE}|\Z)", re.DOTALL)
LINK = re.compile(r"!?\[([^][\n]*)\]\((?:[^()\s]|\([^()\s]*\))*\)")
# Chinese runs on from an address with no space, so one ends where its ASCII does.
ADDRESS = re.compile(
    r"""(?<![\w.@+-]) (?:
        [a-z][a-z0-9+]*:// | www\. | [\w.+-]+@(?=[\w-]+\.\w) | (?:[\w-]+\.)+[a-z]{2,}/
    ) (?: [!-~]*[\w/=#-] )? | https?://(?:[!-~]*[\w/=#-])?""",
    re.VERBOSE | re.ASCII | re.IGNORECASE,
)
LINE_MARKS = re.compile(r"^(?:[ \t>#]|[-+*•][ \t])+|^[-=|: \t]+$", re.MULTILINE)
TAG = re.compile(r"</?[A-Za-z][^<>\n]*>")
PRODUCT = re.compile(r"(?<=[\d)])(?: \* |\*)(?=[\d(])")
MARKS = re.compile(r"\*+|~~|[`\[\]{}\\#]")
SPOKEN_SYMBOLS = "°℃℉^"


def plain(text: str) -> str:
    text = "".join(map(_audible, text))
    text = LINK.sub(r"\1", CODE.sub("\n", text))
    text = TAG.sub(" ", ADDRESS.sub(" ", text))
    text = PRODUCT.sub("×", LINE_MARKS.sub("", text))
    return MARKS.sub("", text).replace("|", ", ")


def _audible(character: str) -> str:
    if character in "\n`" or character in SPOKEN_SYMBOLS:
        return character
    if character.isspace():
        return " "
    if "０" <= character <= "９" or character in "％－＋＝／":
        return unicodedata.normalize("NFKC", character)
    kind = unicodedata.category(character)
    if kind in ("Cf", "Me") or "\ufe00" <= character <= "\ufe0f":  # what joins or styles emoji
        return ""
    return " " if kind in ("So", "Sk") or kind.startswith("C") else character
