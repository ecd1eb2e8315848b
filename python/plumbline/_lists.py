"""Plain Python on one list of numbers, for where NumPy is not installed."""

from array import array
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from ._function import Derivatives, Function
from ._layout import Layout, argument_names
from ._stream import Vector


class ListFunction(Function):
    def __init__(
        self, f: Callable[..., Any], inputs: tuple[Any, ...], derivatives: Derivatives
    ) -> None:
        if len(inputs) != 1 or not isinstance(inputs[0], list | tuple):
            raise TypeError("without NumPy, the function must take one list of numbers")
        self._f, self._derivatives = f, derivatives
        self.claim, self.has_hessian = derivatives.claim, derivatives.hessian is not None
        self.point = array("d", inputs[0])
        self.inputs = _layout(argument_names(f, 1)[0], len(self.point))
        self.outputs = _layout("output", len(self.values(self.point)))
        derivatives.require_outputs(self.outputs.size)

    def values(self, x: Vector) -> Vector:
        return _flat(self._f(x.tolist()))

    def vjp(self, x: Vector, u: Vector) -> Vector:
        return _flat(self._derivatives.first(x.tolist(), u.tolist() if len(u) > 1 else u[0]))

    def gradient(self, x: Vector) -> Vector:
        return super().gradient(x) if self.claim == "vjp" else self.jacobian(x)

    def jacobian(self, x: Vector) -> Vector:
        if self.claim == "vjp":
            return super().jacobian(x)
        return _flat(self._derivatives.first(x.tolist()))

    def hessian(self, x: Vector) -> Vector:
        assert self._derivatives.hessian is not None
        return _flat(self._derivatives.hessian(x.tolist()))


def _layout(name: str, size: int) -> Layout:
    return Layout([name], [SimpleNamespace(shape=(size,), dtype=float)], lambda vector: vector)


def _flat(result: Any) -> Vector:
    if isinstance(result, complex):
        raise ValueError("the result is complex")
    if isinstance(result, list | tuple):
        return array("d", (number for item in result for number in _flat(item)))
    return array("d", [result])
