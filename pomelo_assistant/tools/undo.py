"""Taking back the last change."""

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools import find_tool, journal
from pomelo_assistant.tools.declaration import tool
from pomelo_assistant.tools.outcome import Question, Result


def _doubt(_args: object, _sentence: str) -> Question | None:
    """To undo "Wi-Fi on" is to turn it off."""
    if (change := journal.last()) and (changed := find_tool(change[0])).costly:
        return Question(_("Undo the last change?"), ((_("Change"), _(changed.summary)),))
    return None


@tool(
    N_("Undo the last change"),
    examples={"oops, put it back as it was": {}, "弄錯了，改回原來的樣子": {}, "刚才那步不算": {}},
    cues="undo revert reverse restore back mistake wrong 復原 還原 撤銷 退回 後悔 不對 剛才 剛剛",
    doubt=_doubt,
    costly=True,
)
def undo() -> Result:
    change = journal.last()
    if change is None or (reversal := find_tool(change[0]).reversal) is None:
        raise Failure(_("There is nothing to undo."))
    result = reversal(**change[1])
    if result.ok:
        journal.forget()
    return result
