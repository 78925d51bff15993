"""`--measure`: how fast the real thing is on this computer. It changes nothing."""

import statistics
import subprocess
import time
from collections.abc import Callable, Iterator

from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Painter
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.skins import chosen_skin
from pomelo_assistant.doctor import print_section
from pomelo_assistant.doctor.finding import Check, Finding, examine
from pomelo_assistant.doctor.model import computer
from pomelo_assistant.i18n import _
from pomelo_assistant.model import choice, client, supervisor, trial
from pomelo_assistant.model.lease import lease
from pomelo_assistant.model.waiting import Patience
from pomelo_assistant.own_command import OWN_COMMAND


def report() -> None:
    checks: dict[str, Check] = {
        _("Computer"): computer,
        _("Drawing a frame"): _frame,
        _("A quick command, in a new process"): _command,
        _("Language model"): _model,
    }
    print_section(_("Speed"), checks, map(examine, checks.values()))


def _frame() -> str:
    painter, skin = Painter(load_robot()), chosen_skin(False, "")
    return _median(lambda turn: painter.paint(Pose("walk", turn / 14, 90), skin, 130), 200)


def _command() -> str:
    command = [*OWN_COMMAND, "--ask", "現在幾點"]
    return _median(lambda _turn: subprocess.run(command, capture_output=True), 5)


def _model() -> Iterator[Finding]:
    if not choice.is_available():
        yield Finding(_("It can't start until the downloads are here."), "note")
        return
    supervisor.stop()
    start = time.perf_counter()
    with lease():
        ready = time.perf_counter() - start
        timings = client.request("/completion", trial.SAMPLE, Patience())["timings"]
    supervisor.stop()  # the sample has pushed our prompt out of it
    message = _(
        "{name} is ready in {seconds:.1f} s, reads {read:.0f} tokens a second "
        "and writes {written:.1f}."
    )
    read, written = timings["prompt_per_second"], timings["predicted_per_second"]
    yield Finding(
        message.format(name=choice.model_name(), seconds=ready, read=read, written=written)
    )


def _median(work: Callable[[int], object], turns: int) -> str:
    def seconds(turn: int) -> float:
        start = time.perf_counter()
        work(turn)
        return time.perf_counter() - start

    return f"{statistics.median(map(seconds, range(turns))) * 1000:.2f} ms"
