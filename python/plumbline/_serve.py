"""Turns a function into a program for `plumbline check` and `plumbline race`."""

import sys
from array import array
from collections.abc import Callable
from typing import Any

from ._adapt import adapt
from ._function import Derivative, Derivatives, Function, Responder
from ._stream import Stream

#: A Jacobian with more entries than this is served as products, which `race` cannot use.
_LARGEST_MATRIX = 4_000_000


def serve(
    f: Callable[..., Any],
    gradient: Derivative | None = None,
    jacobian: Derivative | None = None,
    *,
    vjp: Derivative | None = None,
    hessian: Derivative | None = None,
    like: tuple[Any, ...] | None = None,
) -> None:
    """Answers requests on standard input until it closes.

    `f` takes the point as one vector, and returns a number or, for least squares, the residuals.
    Given inputs `like` those of `check`, it takes such inputs instead, filled from the point.
    Without a derivative, `f` is PyTorch or JAX code. What it prints goes to standard error.
    """
    derivatives = Derivatives.of(gradient, jacobian, vjp, hessian)
    stream = Stream.standard()
    request = stream.read()
    if request is None:
        return
    notes: list[str] = []
    if like is None:
        function = _on_vector(f, [float(number) for number in request["x"]], derivatives)
    else:
        function = adapt(f, like, derivatives, notes)
    for note in notes:
        print(note, file=sys.stderr)
    rows, claim = function.outputs.size, function.claim
    if claim == "vjp" and rows == 1:
        claim = "gradient"
    elif claim == "vjp" and rows * function.inputs.size <= _LARGEST_MATRIX:
        claim = "jacobian"
    responder = Responder(function, claim)
    more = {"protocol": responder.offer()}
    try:
        while request is not None:
            stream.write(responder.answer(request) | more, isinstance(request["x"], array))
            request, more = stream.read(), {}
    finally:
        function.restore()


def _on_vector(f: Callable[..., Any], x: list[float], derivatives: Derivatives | None) -> Function:
    """Nothing says which library f is written in, so each that is imported is tried."""
    points: list[Any] = []
    if derivatives is None and "torch" in sys.modules:
        torch = sys.modules["torch"]
        points += [torch.tensor(x, dtype=torch.float64), torch.tensor(x, dtype=torch.float32)]
    if derivatives is None and "jax" in sys.modules:
        points.append(sys.modules["numpy"].array(x))
    errors = []
    for point in points or [x]:
        try:
            return adapt(f, (point,), derivatives, [])
        except Exception as error:
            errors.append(error)
    raise errors[0] from (errors[-1] if len(errors) > 1 else errors[0].__cause__)
