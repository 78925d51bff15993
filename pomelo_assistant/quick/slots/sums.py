"""Arithmetic in words or signs, rewritten with numbers, `+ - * / % **` and brackets."""

import re

from pomelo_assistant.quick.slots.said import Said

# In their folded form, and as the normalizer cuts them.
SPOKEN = {
    "+": "plus|加 上|加",
    "-": "minus|less|negative|take away|减 去|减 掉|减|负",
    "*": "times|multiplied by|x|×|乘 以|乘 上|乘",
    "/": "divided by|over|÷|除 以|除",
    "%": "mod|modulo",
    "**": r"\* \*|\^|(?:raised )?to the power of",
    "** 2": "squared|(?:的 )?平 方(?! 根)",
    "** 3": "cubed|(?:的 )?立 方(?! 根)",
    r"** \1": r"(?:(?:raised )?to the (\S+) (?:st|nd|rd|th)(?: power)?)",
    r"**  \1": r"的 (\S+) 次 (?:方|幂)",
    "": r"\$|dollars?|美 [金元]|块 钱|块|元",
    r"\1 *": r"(\S+%) of",
    r"* \1": r"的 (\S+%|\d+/\d+)",
}
NUMBER = r"[0-9]+(?:\.[0-9]+)?"
OPERAND = rf"(?:[-(] )*{NUMBER}(?:%|/{NUMBER})?(?: \))*"
OPERATOR = r"(?:\*\*|[-+*/%])"
# A date or a telephone number.
DOUBTFUL = r"^\d+([-/])\d+\1\d+$|^0\d"

can_start = re.compile("[-0-9($负]|(?:negative|minus)$").match


def calculation(said: Said) -> str | None:
    """Something to work out, which a number alone is not."""
    expression = operand(said)
    alone = len(said.words) == 1 or re.fullmatch(rf"(- )?{NUMBER}", expression or "")
    return None if alone else expression


def operand(said: Said) -> str | None:
    if re.search(DOUBTFUL, said.typed):
        return None
    text = " ".join(said.words)
    if re.search("[^-+*/0-9. ()]|\\* \\*", text):
        for sign, spoken in SPOKEN.items():
            text = re.sub(rf"(?<!\S)(?:{spoken})(?!\S)", sign, text)
    text = re.sub(r"(?<=\d)% (?=[\d(])", " % ", " ".join(text.split()))
    if not re.fullmatch(rf"{OPERAND}(?: {OPERATOR} {OPERAND})*", text) or not _balanced(text):
        return None
    if re.search(r"[-+] [\d.]+%(?! \*)", text):  # is 50 + 10% 55, or 50.1?
        return None
    if not re.search(r"[/^]\s*\d+/|\*\*\s*\d+/|/\d+\s*(\^|\*\*)", said.typed):
        text = re.sub(r"(?<=[/*%] )(\d\S*/\S+)|(\d\S*/\S+)(?= \*\*)", r"(\1\2)", text)
    return re.sub(rf"({NUMBER})%", r"(\1/100)", text)


def quotient(said: Said) -> str | None:
    """84/2 is one word, and a sum only where the sentence says so: it may be a date."""
    return operand(said) if "/" in said.words[0] else None


def addends(said: Said) -> str | None:
    """3, 7 and 9, to be added."""
    numbers = [word for word in said.words if word not in (",", "and", "和", "跟", "与")]
    fine = len(numbers) > 1 and all(re.fullmatch(NUMBER, number) for number in numbers)
    return " + ".join(numbers) if fine else None


def _balanced(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return False
    return depth == 0
