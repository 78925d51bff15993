"""The one way a call is carried out, whoever proposed it: check, confirm, run."""

from collections.abc import Callable
from functools import partial

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.os_errors import cause_of
from pomelo_assistant.tools import find_tool, journal
from pomelo_assistant.tools.declaration import Tool
from pomelo_assistant.tools.outcome import Call, Context, Proposal, Question, Result

Confirm = Callable[[Question], bool]


def run(call: Call, context: Context, confirm: Confirm, guessed_from: str | None = None) -> Result:
    """`guessed_from` is the user's sentence, when it is the model that proposes the call."""
    try:
        return _attempt(call, context, confirm, guessed_from)
    except Failure as failure:
        return Result(str(failure), ok=False)
    except OSError as error:
        reply = _("That didn't work: {cause}").format(cause=cause_of(error))
        return Result(reply, ok=False)


def _attempt(call: Call, context: Context, confirm: Confirm, guessed_from: str | None) -> Result:
    def allowed(question: Question) -> bool:
        return confirm(question) and not context.cancelled.is_set()

    declined = Result(_("All right, I left it as it was."), ok=False, declined=True)
    if context.cancelled.is_set():
        return declined
    tool = find_tool(call.tool)
    tool.check(call.args)
    unsure = guessed_from is not None or (context.heard and tool.costly)
    question = tool.doubt(call.args, guessed_from or "") if tool.doubt and unsure else None
    if question and not allowed(question):
        return declined
    outcome = _journalled(tool, partial(tool.start, call.args, context))
    while isinstance(outcome, Proposal):
        outcome = _journalled(tool, outcome.act) if allowed(outcome.question) else declined
    return outcome


def _journalled(tool: Tool, step: Callable[[], Result | Proposal]) -> Result | Proposal:
    """Whatever else cuts the step short, such as Ctrl+C, leaves its intent as a kill would."""
    if not tool.reversal:
        return step()
    journal.settle()
    if not tool.notes_intent:
        journal.intend_something()
    try:
        outcome = step()
    except (Failure, OSError):
        journal.drop_intent()
        raise
    if isinstance(outcome, Result) and outcome.undo is not None:
        journal.remember(tool.name, outcome.undo)
    else:
        journal.drop_intent()
    return outcome
