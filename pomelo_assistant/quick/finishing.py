"""A template may gather an argument in pieces, such as an hour and a part of the day.

Here the pieces become the tool's own arguments, or None when they don't add up.
"""

from collections.abc import Callable

from pomelo_assistant.quick.clock import moments
from pomelo_assistant.quick.slots.said import Arguments
from pomelo_assistant.tools.outcome import Context

USUAL_STEP = 10


def _adjustment(args: Arguments, _context: Context) -> Arguments | None:
    if "level" in args:
        return {"level": args["level"]}
    change = args["way"] * args.get("by", USUAL_STEP)
    return {"change": change} if change else None


def _reminder(args: Arguments, _context: Context) -> Arguments | None:
    from pomelo_assistant.tools.reminders import EITHER

    text = {"text": args.pop("text")} if "text" in args else {}
    if "seconds" in args:
        return args | text
    hour, _dot, minute = str(args.pop("hour")).partition(".")
    times = moments(hour, args.pop("minute", int(minute or 0)), **args)
    at = EITHER.join(each.isoformat(timespec="minutes") for each in times)
    return {"at": at, **text} if at else None


def _sum(args: Arguments, _context: Context) -> Arguments | None:
    """`form` has an A and a B for the two operands."""
    expression = args.get("form", "A")
    for letter in "ab":
        operand = args.get(letter, "")
        bare = expression == "A" or operand.replace(".", "").isdecimal()
        expression = expression.replace(letter.upper(), operand if bare else f"({operand})")
    return {"expression": expression}


def _cancellation(args: Arguments, _context: Context) -> Arguments | None:
    return {name: str(value) for name, value in args.items()}


def _with_files(args: Arguments, context: Context) -> Arguments | None:
    from pomelo_assistant.quick.paths import with_paths

    return with_paths(args, context)


def _search(args: Arguments, context: Context) -> Arguments | None:
    """With no word like "file", a sentence is a search for one only if there is one so named."""
    return {"query": args["path"]} if "path" in args and _with_files(args, context) else args


FINISHES: dict[str, Callable[[Arguments, Context], Arguments | None]] = {
    "set_volume": _adjustment,
    "set_brightness": _adjustment,
    "remind": _reminder,
    "calculate": _sum,
    "find_files": _search,
    "cancel_reminder": _cancellation,
    **dict.fromkeys(("open_file", "create_folder", "create_file", "append_file"), _with_files),
    **dict.fromkeys(("copy_item", "move_item", "trash_item"), _with_files),
}
