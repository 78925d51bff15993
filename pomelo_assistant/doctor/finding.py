"""What a check finds."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from pomelo_assistant.failure import Failure


class Finding(NamedTuple):
    text: str
    verdict: Literal["good", "note", "bad"] = "good"


# A check gives one good finding as a string, yields its findings, or fails with the remedy.
Check = Callable[[], str | Iterator[Finding]]


def examine(check: Check) -> list[Finding]:
    findings: list[Finding] = []
    try:
        found = check()
        for finding in [Finding(found)] if isinstance(found, str) else found:
            findings.append(finding)
    except (Failure, OSError, ImportError) as failure:
        findings.append(Finding(str(failure), "bad"))
    return findings
