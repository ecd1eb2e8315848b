"""A user's function as the protocol sees it: from one vector to another, with derivatives."""

import functools
import math
import random
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ._layout import Layout
from ._stream import Vector, zeros

Derivative = Callable[..., Any]


@dataclass(frozen=True)
class Derivatives:
    """Derivatives that the user wrote out. `claim` is the keyword under which `first` came."""

    claim: str
    first: Derivative
    hessian: Derivative | None

    @classmethod
    def of(
        cls,
        gradient: Derivative | None,
        jacobian: Derivative | None,
        vjp: Derivative | None,
        hessian: Derivative | None,
    ) -> "Derivatives | None":
        named = {"gradient": gradient, "jacobian": jacobian, "vjp": vjp}
        given = [cls(claim, first, hessian) for claim, first in named.items() if first is not None]
        if len(given) > 1:
            raise TypeError("give only one of gradient=, jacobian= and vjp=")
        if hessian is not None and gradient is None:
            raise TypeError("hessian= needs gradient=; for PyTorch and JAX, pass order=2")
        return given[0] if given else None

    def require_outputs(self, count: int) -> None:
        if self.claim == "gradient" and count != 1:
            raise TypeError(
                f"gradient= needs one real value, but there are {count}; give jacobian= or vjp="
            )


class Function(ABC):
    """Each library's way to call a function and its derivative.

    Making one calls both at the point, so that a mistake there is raised as itself.
    """

    point: Vector
    inputs: Layout
    outputs: Layout

    #: Where the claim comes from: "gradient", "jacobian" or "vjp".
    claim = "vjp"
    has_hessian = False

    @abstractmethod
    def values(self, x: Vector) -> Vector: ...

    @abstractmethod
    def vjp(self, x: Vector, u: Vector) -> Vector:
        """Returns u times the Jacobian."""

    def gradient(self, x: Vector) -> Vector:
        return self.vjp(x, array("d", [1.0]))

    def jacobian(self, x: Vector) -> Vector:
        """Returns the rows, one after another."""
        rows = array("d")
        for row in range(self.outputs.size):
            unit = zeros(self.outputs.size)
            unit[row] = 1.0
            rows += self.vjp(x, unit)
        return rows

    def hessian(self, x: Vector) -> Vector:
        raise NotImplementedError

    def derivative(self) -> "Function":
        """Returns the backward pass as a function of the inputs and the upstream gradient."""
        raise TypeError("order=2 needs PyTorch or JAX; with gradient=, give hessian= instead")

    def is_domain_error(self, error: Exception) -> bool:
        return isinstance(error, ValueError | ArithmeticError)

    def restore(self) -> None:  # noqa: B027
        """Puts back whatever of the user's was changed."""


def upstream_gradient(size: int) -> Vector:
    """Returns the ordinary upstream gradient at which a backward pass is differentiated."""
    draw = random.Random(0)
    return array("d", [1.0] if size == 1 else (draw.gauss(0, 1) for _ in range(size)))


def widest(make: Callable[[bool], Function], narrow: set[str], notes: list[str]) -> Function:
    """Makes the function in float64 if it runs so, and otherwise in its inputs' `narrow` types.

    Float64 must hide no failure, so the function and its derivative first run as they are.
    """
    own = make(False)
    if not narrow:
        return own
    types = " and ".join(sorted(narrow))
    try:
        claim = own.jacobian if own.claim == "jacobian" else own.gradient
        if own.claim == "vjp":
            claim = functools.partial(own.vjp, u=upstream_gradient(own.outputs.size))
        finite = math.isfinite(sum(own.values(own.point)) + sum(claim(own.point)))
    finally:
        own.restore()
    if not finite:
        notes.append(f"The check ran in {types}, in which a result at the point is not finite.")
        return own
    try:
        wide = make(True)
    except Exception as error:
        cause = first_line(error)
        notes.append(f"The check ran in {types}, since in float64 the function raised {cause}")
        return own
    notes.append(f"The inputs are {types}. The check ran on copies of them in float64.")
    return wide


class Responder:
    """Answers the protocol's requests about a function."""

    def __init__(self, function: Function, claim: str) -> None:
        self._function = function
        self.value = "value" if claim == "gradient" else "values"
        self._claims = [claim, "hessian"] if function.has_hessian else [claim]
        #: Whether any point but the first has had a value.
        self.answered = False
        self.errors = 0
        self.first_error: Exception | None = None

    def offer(self) -> dict[str, Any]:
        offer = {
            "want": [self.value, *self._claims],
            "binary": True,
            "inputs": self._function.inputs.parts,
        }
        if self.value == "values":
            offer["outputs"] = self._function.outputs.parts
        return offer

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        """Raises what the function raises, unless that marks the edge of its domain."""
        x = request["x"]
        binary = isinstance(x, array)
        x = x if binary else array("d", x)
        wants = [request["want"]] if "want" in request else [self.value, *self._claims]

        def compute() -> dict[str, Any]:
            possible = [want for want in wants if want != "vjp" or "vector" in request]
            return {want: self._compute(want, x, request, binary) for want in possible}

        try:
            reply = compute()
        except Exception as error:
            if x == self._function.point or not self._function.is_domain_error(error):
                raise
            if self.first_error is None:
                # It is the place that is to blame only if the point still works, and this does not.
                self._function.values(self._function.point)
                if _succeeds(compute):
                    raise
                self.first_error = error
            self.errors += 1
            return {"value": None}
        self.answered = self.answered or (self.value in reply and x != self._function.point)
        return reply

    def _compute(self, want: str, x: Vector, request: dict[str, Any], binary: bool) -> Any:
        if want == "value":
            value = self._function.values(x)[0]
            return value if math.isfinite(value) else None
        if want == "vjp":
            return self._function.vjp(x, array("d", request["vector"]))
        result = getattr(self._function, want)(x)
        if binary or want in ("values", "gradient"):
            return result
        return [result[start : start + len(x)] for start in range(0, len(result), len(x))]


def _succeeds(action: Callable[[], Any]) -> bool:
    try:
        action()
    except Exception:
        return False
    return True


def first_line(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0].rstrip(".:") + "."
