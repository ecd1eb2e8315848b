"""Checks a function's derivatives. Every verdict is the plumbline command's."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from ._adapt import adapt
from ._function import Derivative, Derivatives, Function, Responder, first_line
from ._session import converse

Verdict = Literal["correct", "wrong", "inconclusive"]
_WORST_FIRST = ("wrong", "inconclusive", "correct")


@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. It is true only if the verdict is "correct", and prints as its text."""

    verdict: Verdict
    calls: int
    #: The least relative fault that would have been caught; infinite if none would.
    resolution: float
    #: The entries that were checked one by one, as `check --json` gives them.
    entries: list[dict[str, Any]]
    text: str

    def __bool__(self) -> bool:
        return self.verdict == "correct"

    def __repr__(self) -> str:
        return self.text


def check(
    f: Callable[..., Any],
    *inputs: Any,
    gradient: Derivative | None = None,
    jacobian: Derivative | None = None,
    vjp: Derivative | None = None,
    hessian: Derivative | None = None,
    order: Literal[1, 2] = 1,
    tolerance: float | None = None,
    absolute: float | None = None,
    budget: int | None = None,
    entries: int | None = None,
    seed: int | None = None,
    point_only: bool = False,
) -> Report:
    """Compares the derivative of `f(*inputs)` with the function's own values.

    PyTorch and JAX supply the derivative, and with `order=2` the second as well. Other code gives
    one of `gradient(*inputs)`, `jacobian(*inputs)` and `vjp(*inputs, upstream)`, and may add
    `hessian(*inputs)`. The remaining options are those of `plumbline check`.
    """
    if order not in (1, 2):
        raise ValueError(f"order must be 1 or 2, but is {order!r}")
    given = {
        "tolerance": tolerance,
        "absolute": absolute,
        "budget": budget,
        "entries": entries,
        "seed": seed,
    }
    options = [f"--{name}={value}" for name, value in given.items() if value is not None]
    options += ["--point-only"] * point_only
    notes: list[str] = []
    function = adapt(f, inputs, Derivatives.of(gradient, jacobian, vjp, hessian), notes)
    reports = [_judge(function, options, notes)]
    if order == 2 and not function.has_hessian:
        second = _judge(function.derivative(), options, notes)
        reports.append(replace(second, text=f"Second order, of the backward pass: {second.text}"))
    # The worst comes first, so that the first line is the verdict.
    reports.sort(key=lambda report: _WORST_FIRST.index(report.verdict))
    return Report(
        verdict=reports[0].verdict,
        calls=sum(report.calls for report in reports),
        resolution=max(report.resolution for report in reports),
        entries=[entry for report in reports for entry in report.entries],
        text="\n".join([report.text for report in reports] + notes),
    )


def assert_gradient(f: Callable[..., Any], *inputs: Any, **options: Any) -> Report:
    """Does what `check` does, and raises AssertionError with the findings unless it is correct."""
    __tracebackhide__ = True
    report = check(f, *inputs, **options)
    if not report:
        raise AssertionError(report.text)
    return report


def _judge(function: Function, options: list[str], notes: list[str]) -> Report:
    responder = Responder(function, function.claim)
    try:
        function.inputs.require_finite(function.point, "To hold it fixed, put it in a closure")
        first = responder.answer({"x": function.point, "want": responder.value})
        if "values" in first:
            advice = "Leave that entry out, or choose a point inside the function's domain"
            function.outputs.require_finite(first["values"], advice)
        opening = {"options": options, "x": function.point, "protocol": responder.offer()}
        result = converse(opening | first, responder.answer)
    finally:
        function.restore()
    if responder.first_error is not None:
        if not responder.answered:
            raise responder.first_error
        notes.append(
            f"{responder.errors} of the calls near the point counted as outside the function's"
            f" domain. The first raised {first_line(responder.first_error)}"
        )
    data = json.loads(result["json"])
    resolution = math.inf if data["resolution"] is None else data["resolution"]
    text = "\n".join(part.strip() for part in result["text"])
    return Report(data["verdict"], data["calls"], resolution, data["entries"], text)
