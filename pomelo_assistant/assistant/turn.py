"""One sentence's answer as it grows: the calls that ran, and the words around them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from pomelo_assistant.assistant import runner
from pomelo_assistant.i18n import Language, language
from pomelo_assistant.tools.outcome import Call, Context, Result


@dataclass(frozen=True)
class Done:
    """A call that ran. Only these are shown with a mark, so words alone can't pass for a deed."""

    call: Call
    result: Result

    @property
    def mark(self) -> str:
        """None for small talk, a question back or a no, as nothing was attempted."""
        result = self.result
        if self.call.tool == "chat" or result.choices or result.blank or result.declined:
            return ""
        return "✓" if result.ok else "✗"


class Caption(str):
    """Follows all of a model's words, to say what was really done.

    No rule can tell every hint at a deed from chat, so this depends on nothing that was said. The
    model never sees it, to imitate it.
    """


Part = str | Done


@dataclass
class Turn:
    sentence: str
    context: Context
    confirm: runner.Confirm
    show: Callable[[Part], None]
    route: Literal["quick", "model", "agent"] = "quick"
    language: Language = field(default_factory=language)
    parts: list[Part] = field(default_factory=list)
    failure: str = ""  # why the sentence couldn't be answered
    caption: str = ""
    needs_model: bool = False  # the failure is that none is installed

    def run(self, call: Call) -> Result:
        guessed_from = self.sentence if self.route == "model" else None
        result = runner.run(call, self.context, self.confirm, guessed_from)
        self.parts.append(Done(call, result))
        self.show(self.parts[-1])
        return result

    def say(self, words: str) -> None:
        """Adds to the words so far, as a stream does."""
        if self.parts and isinstance(self.parts[-1], str):
            self.parts[-1] += words
        else:
            self.parts.append(words)
        self.show(words)

    def add_caption(self, caption: str) -> None:
        self.caption = caption
        self.show(Caption("\n" + caption))

    @property
    def done(self) -> list[Done]:
        return [part for part in self.parts if isinstance(part, Done)]

    @property
    def has_words(self) -> bool:
        return any(isinstance(part, str) for part in self.parts)

    @property
    def question(self) -> Result | None:
        """The last result, if it waits for a pick or for a blank to be filled."""
        last = self.done[-1].result if self.done else None
        return last if last and (last.choices or last.blank) else None

    @property
    def missing(self) -> list[str]:
        """The parts that a tool couldn't do without."""
        return [part for done in self.done for part in done.result.missing]

    @property
    def ok(self) -> bool:
        return not self.failure and all(done.result.ok for done in self.done)

    @property
    def reply(self) -> str:
        lines = [part if isinstance(part, str) else part.result.reply for part in self.parts]
        return "\n".join(line.strip() for line in [*lines, self.failure] if line.strip())
