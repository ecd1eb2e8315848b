"""The JVM that judges. It serves one check after another, and ends when its input closes."""

import atexit
import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ._stream import Stream

Message = dict[str, Any]


class PlumblineError(RuntimeError):
    """The plumbline command is missing, or could not do its work."""


def converse(opening: Message, answer: Callable[[Message], Message]) -> Message:
    """Runs one check, and returns its last message. What `answer` raises is raised here."""
    session = _take()
    failure = None
    try:
        message = session.ask(opening)
        while "x" in message:
            try:
                reply = answer(message)
            except Exception as error:
                failure, reply = error, {"stop": True}
            message = session.ask(reply)
    except BaseException:
        session.close()
        raise
    _idle.append(session)
    if failure is not None:
        raise failure
    if "error" in message:
        raise ValueError(message["error"])
    return message


class _Session:
    def __init__(self) -> None:
        self._launcher = _launcher()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self.process = subprocess.Popen(
                [self._launcher, "check", "--session"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
            )
        except OSError as error:
            self._errors.close()
            raise PlumblineError(f"cannot start {self._launcher}: {error.strerror}") from None
        assert self.process.stdin and self.process.stdout
        self._pipes = self.process.stdin, self.process.stdout
        self._stream = Stream(self.process.stdout, self.process.stdin)
        # A JVM prints its own warnings on standard output.
        for line in self.process.stdout:
            if line.startswith(b'{"ready"'):
                return
            self._errors.write(line)
        raise self._ended()

    def ask(self, message: Message) -> Message:
        with contextlib.suppress(BrokenPipeError):
            self._stream.write(message, binary=True)
        reply = self._stream.read()
        if reply is None:
            raise self._ended()
        return reply

    def release(self) -> None:
        for file in (*self._pipes, self._errors):
            with contextlib.suppress(OSError):
                file.close()

    def close(self) -> None:
        self.release()
        self.process.kill()
        self.process.wait()

    def _ended(self) -> PlumblineError:
        status = self.process.wait()
        self._errors.seek(0)
        said = self._errors.read().decode(errors="replace").strip()
        self.release()
        return PlumblineError(f"{self._launcher} ended with status {status}. {said}".strip())


# A check takes a session out of here, so checks on several threads never share one.
_idle: list[_Session] = []


def _take() -> _Session:
    with contextlib.suppress(IndexError):
        while (session := _idle.pop()).process.poll() is not None:
            session.close()
        return session
    return _Session()


def _launcher() -> str:
    if given := os.environ.get("PLUMBLINE"):
        if found := shutil.which(given):
            return found
        raise PlumblineError(f"PLUMBLINE is {given}, which is not the plumbline command")
    home = Path(__file__).resolve().parents[2]
    for command in ("plumbline", home / "plumbline", home / "bin" / "plumbline"):
        if found := shutil.which(str(command)):
            return found
    raise PlumblineError(
        "the plumbline command was not found. Put it on the PATH, or set PLUMBLINE to its path"
    )


@atexit.register
def _close_all() -> None:
    while _idle:
        _idle.pop().close()


def _leave_to_parent() -> None:
    while _idle:
        _idle.pop().release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_to_parent)
