"""The dialogue with someone at the table, for either game.

Every entry is kept. To resume, or to undo, the game is played again from the start with those
entries, in silence until they run out.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")
Entry = tuple[str, str]
"""What was asked, and the answer."""

_ALWAYS = "u undo; l leaderboard; q quit, keeping your place; ? this help"


class Console(Protocol):
    def say(self, lines: Iterable[str]) -> None: ...

    def ask(self, prompt: str) -> str | None:
        """None once there is no more to read."""


class AskAgainError(Exception):
    """An answer that moves nothing on. The message is shown."""


class UndoneError(Exception):
    """The last entry was taken back, so the game must be played again."""


class QuitError(Exception):
    """The player has left the table."""


class MisfitError(Exception):
    """A kept entry does not answer what the game now asks."""


class Table:
    """`keep` is given all the entries whenever they change."""

    def __init__(
        self, console: Console, entries: Iterable[Entry], keep: Callable[[Sequence[Entry]], None]
    ) -> None:
        self._console, self._entries, self._keep = console, list(entries), keep
        self._helped = False
        self.leaderboard: Callable[[], Iterable[str]] = list
        self.rewind()

    def rewind(self) -> None:
        self._used = 0
        self._live = not self._entries
        self._unsaid: list[str] = []

    def new_scene(self) -> None:
        """One who resumes is shown what has been said since the last of these."""
        self._unsaid = []

    def say(self, lines: Iterable[str]) -> None:
        if self._live:
            self._console.say(lines)
        else:
            self._unsaid += lines

    def ask(self, question: str, prompt: str, understand: Callable[[str], T], keys: str) -> T:
        """`question` names the moment in the game. `understand` may raise `AskAgainError`."""
        if self._used < len(self._entries):
            asked, answer = self._entries[self._used]
            self._used += 1
            try:
                if asked == question:
                    return understand(answer)
            except AskAgainError:
                pass
            raise MisfitError(
                f'entry {self._used} is "{answer}" for {asked}, and now comes {question}'
            )

        if not self._live:
            self._live = True
            self.say(self._unsaid)
        help_ = [f"  ({line})" for line in (*keys.splitlines(), _ALWAYS)]
        if not self._helped:
            self._helped = True
            self.say(help_)
        while True:
            typed = self._console.ask(prompt)
            answer = "q" if typed is None else " ".join(typed.lower().split())
            try:
                self._obey(answer, help_)
                meaning = understand(answer)
            except AskAgainError as reply:
                self.say(str(reply).splitlines())
            else:
                self._entries.append((question, answer))
                self._used += 1
                self._keep(self._entries)
                return meaning

    def _obey(self, answer: str, help_: list[str]) -> None:
        if answer in ("q", "quit", "exit"):
            raise QuitError
        if answer in ("?", "help"):
            raise AskAgainError("\n".join(help_))
        if answer in ("l", "leaderboard"):
            raise AskAgainError("\n".join(self.leaderboard()))
        if answer in ("u", "undo"):
            if not self._entries:
                raise AskAgainError("  There is nothing to undo.")
            self._entries.pop()
            self._keep(self._entries)
            self.say(["", "Undone."])
            self.rewind()
            self._live = False
            raise UndoneError

    def close(self) -> None:
        """The last chance to undo."""

        def understand(answer: str) -> None:
            if answer:
                raise AskAgainError("  Press Enter to finish, or u to undo.")

        self.ask("the end", "Enter to finish, or u to undo", understand, "")
        if self._used < len(self._entries):
            raise MisfitError(f"entry {self._used + 1} comes after the end")
