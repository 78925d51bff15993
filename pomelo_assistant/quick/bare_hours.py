"""A reminder for an hour that the clock shows twice a day, such as 三點."""

from datetime import datetime

from pomelo_assistant.quick import clock
from pomelo_assistant.quick.grammar import Grammar
from pomelo_assistant.tools.outcome import Call


def settled(call: Call, words: list[str], grammar: Grammar, last_resort: bool) -> Call | None:
    """With the only sensible time, or else with both, so that the tool asks.

    A model may know better from a word like "breakfast", or from what was said before a reminder
    that has no text. Those are left to it, unless this is the `last_resort`.
    """
    from pomelo_assistant.tools.reminders import EITHER

    sooner, either, later = str(call.args.get("at", "")).partition(EITHER)
    if not either:
        return call
    hinted = grammar.shows("hour_hint", words)
    if (hinted or "text" not in call.args) and not last_resort:
        return None
    if hinted or grammar.shows("other_day", words):  # late at night, 明天一點 is near but unlikely
        return call
    if clock.is_plainly_meant(*map(datetime.fromisoformat, (sooner, later))):
        return Call(call.tool, {**call.args, "at": sooner})
    return call
