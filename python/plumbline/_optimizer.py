"""Turns an optimizer into a program for `plumbline race --outside`."""

import contextlib
import importlib
import math
import sys
import time
from collections.abc import Callable, Iterable
from typing import Any

from ._adapt import has_numpy
from ._stream import Stream


class _Stopped(BaseException):
    """The run is over. An optimizer's `except Exception` must not catch this."""


class Problem:
    """What an optimizer minimizes. Vectors are NumPy arrays, or lists where there is no NumPy.

    Outside the domain, the value and the residuals are infinite and their derivatives are NaN.
    """

    def __init__(self, stream: Stream, run: dict[str, Any], vector: Callable[[Any], Any]) -> None:
        #: What the race allows this run.
        self.budget: int = run["budget"]
        #: The count of the residuals, which is 0 unless the problem is a sum of squares.
        self.rows: int = run.get("residuals", 0)
        self._stream, self._vector = stream, vector
        self._best, self._least = _numbers(run["start"]), math.inf
        self._stopped = False
        self._resumed = 0.0

    def __call__(self, x: Iterable[float]) -> tuple[float, Any]:
        """Returns the value and the gradient."""
        value, gradient = self._ask(x, None, "gradient", [None] * len(self._best), math.nan)
        return value, gradient

    def residuals(self, x: Iterable[float]) -> Any:
        """Returns the values, of which the problem is half the sum of the squares."""
        return self._ask(x, "values", "values", [None] * self.rows, math.inf)[1]

    def jacobian(self, x: Iterable[float]) -> Any:
        """Returns a row of slopes for each residual."""
        outside = [[None] * len(self._best)] * self.rows
        return self._ask(x, "jacobian", "jacobian", outside, math.nan)[1]

    def _ask(
        self, x: Iterable[float], want: str | None, key: str, outside: list[Any], missing: float
    ) -> tuple[float, Any]:
        seconds = time.perf_counter() - self._resumed
        point, reply = _numbers(x), None
        if not self._stopped:
            self._stream.write({"x": point, "seconds": seconds} | ({"want": want} if want else {}))
            reply = self._stream.read()
        if reply is None or reply.get("stop"):
            self._stopped = True
            raise _Stopped
        value = math.inf if reply.get("value") is None else float(reply["value"])
        if value < self._least:
            self._best, self._least = point, value
        result = self._vector(_filled(reply.get(key) or outside, missing))
        self._resumed = time.perf_counter()
        if value < math.inf and key not in reply:
            print("plumbline: this problem is not a sum of squares", file=sys.stderr)
            raise _Stopped
        return value, result

    def _solve(self, minimize: "Minimizer") -> None:
        start, result = self._vector(self._best), None
        self._resumed = time.perf_counter()
        with contextlib.suppress(_Stopped):
            result = minimize(self, start)
        seconds = time.perf_counter() - self._resumed
        if not self._stopped:
            point = self._best if result is None else _numbers(result)
            self._stream.write({"result": point, "seconds": seconds})


Minimizer = Callable[[Problem, Any], Iterable[float] | None]


def serve_optimizer(minimize: Minimizer) -> None:
    """Calls `minimize(problem, start)` for each run of a race, until standard input closes.

    It returns its final point, or None for the best that it tried. When the budget is spent, the
    problem ends it with an exception, which is caught here. What it prints goes to standard error.
    """
    vector = importlib.import_module("numpy").array if has_numpy() else list
    stream = Stream.standard()
    while (run := stream.read()) is not None:
        Problem(stream, run, vector)._solve(minimize)


def _numbers(x: Any) -> list[float]:
    return [float(number) for number in (x.tolist() if hasattr(x, "tolist") else x)]


def _filled(numbers: Any, missing: float) -> Any:
    if isinstance(numbers, list):
        return [_filled(item, missing) for item in numbers]
    return missing if numbers is None else float(numbers)
