"""Tells which library a function is written in. None is imported unless it is needed."""

import importlib.util
import sys
from collections.abc import Callable
from typing import Any

from ._function import Derivatives, Function
from ._lists import ListFunction


def has_numpy() -> bool:
    return importlib.util.find_spec("numpy") is not None


def adapt(
    f: Callable[..., Any],
    inputs: tuple[Any, ...],
    derivatives: Derivatives | None,
    notes: list[str],
) -> Function:
    """Returns the function at these inputs, and adds to the notes what its user should know."""
    if "torch" in sys.modules:
        from . import _torch

        if _torch.holds_tensors(f, inputs):
            if derivatives:
                raise TypeError(
                    f"{derivatives.claim}= is for NumPy arrays; for tensors, write the backward"
                    " pass as a torch.autograd.Function"
                )
            with sys.modules["torch"].inference_mode(False):
                return _torch.adapt(f, inputs, notes)
    if derivatives and has_numpy():
        from . import _numpy

        return _numpy.adapt(f, inputs, derivatives, notes)
    if derivatives:
        return ListFunction(f, inputs, derivatives)
    if "jax" in sys.modules:
        from . import _jax

        return _jax.adapt(f, inputs, notes)
    raise TypeError("no input is a PyTorch or JAX tensor, so give the derivative with gradient=")
