"""NumPy code, with derivatives that are written out."""

import copy
import numbers
from array import array
from collections.abc import Callable
from typing import Any

import numpy as np

from ._function import Derivatives, Function, upstream_gradient, widest
from ._layout import Layout, Path, argument_names, child, is_numbers, leaves, path_name, replaced
from ._stream import Vector

_ABSENT = object()


def adapt(
    f: Callable[..., Any], inputs: tuple[Any, ...], derivatives: Derivatives, notes: list[str]
) -> Function:
    """Varies the inputs for which the derivative has a result."""
    names = argument_names(f, len(inputs))
    for path, leaf in list(leaves(inputs)):
        if _is_numeric(leaf) and isinstance(leaf, list | np.ndarray):
            inputs = replaced(inputs, path, np.array(leaf))
    # The two are called on copies, since they may alter their arguments.
    with np.errstate(all="ignore"):
        result = f(*copy.deepcopy(inputs))
        upstream = [result] if derivatives.claim == "vjp" else []
        slopes = _per_input(derivatives.first(*copy.deepcopy(inputs), *upstream), inputs)
    variables = {}
    for path, leaf in leaves(inputs):
        if _is_numeric(leaf):
            name = path_name(names[path[0]], path[1:])
            slope = _at(slopes, path)
            inexact = np.asarray(leaf).dtype.kind in "fc"
            if slope is _ABSENT and inexact and _at(slopes, path[:1]) is not _ABSENT:
                raise TypeError(
                    f"{derivatives.claim}= gives nothing for {name}; give None to hold it fixed"
                )
            if slope is None or slope is _ABSENT:
                notes.append(f"{name} was held fixed, since no derivative is given for it.")
            else:
                variables[name] = path
    if not variables:
        raise TypeError(f"there is nothing to vary: {derivatives.claim}= gives no input's slopes")
    types = {np.asarray(_at(inputs, path)).dtype.name for path in variables.values()}
    return widest(
        lambda wide: _NumpyFunction(f, inputs, variables, derivatives, wide),
        types & {"float16", "float32", "complex64"},
        notes,
    )


class _NumpyFunction(Function):
    def __init__(
        self,
        f: Callable[..., Any],
        inputs: tuple[Any, ...],
        variables: dict[str, Path],
        derivatives: Derivatives,
        wide: bool,
    ) -> None:
        self._f, self._arguments, self._derivatives = f, inputs, derivatives
        self._paths = list(variables.values())
        self._constants = [
            path
            for path, leaf in leaves(inputs)
            if isinstance(leaf, np.ndarray) and path not in self._paths
        ]
        self.claim, self.has_hessian = derivatives.claim, derivatives.hessian is not None
        tensors = [np.asarray(_at(inputs, path)) for path in self._paths]
        self._types = [
            np.result_type(tensor.dtype, float)
            if wide or tensor.dtype.kind in "iu"
            else tensor.dtype
            for tensor in tensors
        ]
        self.inputs = Layout(list(variables), tensors, np.frombuffer)
        self.point = self.inputs.pack(tensors)
        self._result = self._run(f, self.point)
        outputs = dict(leaves(self._result))
        if not all(map(_is_numeric, outputs.values())):
            raise TypeError(f"the function must return numbers, but returned {self._result!r}")
        self._output_paths = list(outputs)
        names = [path_name("output", path) for path in outputs]
        self.outputs = Layout(names, list(map(np.asarray, outputs.values())), np.frombuffer)
        if self.claim == "vjp":
            self.vjp(self.point, upstream_gradient(self.outputs.size))
        else:
            derivatives.require_outputs(self.outputs.size)
            getattr(self, self.claim)(self.point)

    def values(self, x: Vector) -> Vector:
        return self.outputs.pack([np.asarray(leaf) for _, leaf in leaves(self._run(self._f, x))])

    def gradient(self, x: Vector) -> Vector:
        if self.claim == "vjp":
            return super().gradient(x)
        return self.inputs.pack(self._slopes(x))

    def vjp(self, x: Vector, u: Vector) -> Vector:
        upstream = self._result
        for path, factor in zip(self._output_paths, self.outputs.unpack(u), strict=True):
            upstream = replaced(upstream, path, factor[()])
        return self.inputs.pack(self._slopes(x, upstream))

    def jacobian(self, x: Vector) -> Vector:
        if self.claim == "vjp":
            return super().jacobian(x)
        rows, blocks = self.outputs.size, self._slopes(x)
        if rows > 1 and any(block.shape[:1] == () or rows % len(block) for block in blocks):
            raise ValueError(f"jacobian= must give a row for each of the {rows} values")
        return self._matrix("jacobian", np.hstack([b.reshape(rows, -1) for b in blocks]), rows)

    def hessian(self, x: Vector) -> Vector:
        assert self._derivatives.hessian is not None
        return self._matrix("hessian", np.asarray(self._run(self._derivatives.hessian, x)), len(x))

    def _matrix(self, name: str, matrix: Any, rows: int) -> Vector:
        if matrix.size != rows * self.inputs.size or np.iscomplexobj(matrix):
            raise ValueError(
                f"{name}= must give {rows} by {self.inputs.size} real numbers,"
                f" but gave {matrix.dtype} of shape {matrix.shape}"
            )
        return array("d", matrix.astype(float).tobytes())

    def _slopes(self, x: Vector, *upstream: Any) -> list[Any]:
        slopes = _per_input(self._run(self._derivatives.first, x, *upstream), self._arguments)
        found = [_at(slopes, path) for path in self._paths]
        return [np.asarray(s.toarray() if hasattr(s, "toarray") else s) for s in found]

    def _run(self, f: Callable[..., Any], x: Vector, *more: Any) -> Any:
        arguments = self._arguments
        for path in self._constants:
            arguments = replaced(arguments, path, _at(arguments, path).copy())
        with np.errstate(all="ignore"):
            for path, tensor, dtype in zip(
                self._paths, self.inputs.unpack(x), self._types, strict=True
            ):
                arguments = replaced(arguments, path, tensor.astype(dtype)[()])
            return f(*arguments, *more)


def _per_input(result: Any, inputs: tuple[Any, ...]) -> Any:
    """Several inputs have a tuple of results, or one result, which is the first input's."""
    if isinstance(result, np.ndarray) or is_numbers(result):
        several = isinstance(inputs[0], numbers.Number) and np.shape(result) == (len(inputs),)
    else:
        several = isinstance(result, tuple | list)
    return result if several and len(inputs) > 1 else (result,)


def _at(tree: Any, path: Path) -> Any:
    """A None stands for everything below it."""
    try:
        for key in path:
            tree = None if tree is None else child(tree, key)
    except (LookupError, TypeError, AttributeError):
        return _ABSENT
    return tree


def _is_numeric(leaf: Any) -> bool:
    try:
        return np.asarray(leaf).dtype.kind in "iufc"
    except ValueError:  # Its rows differ in length.
        return False
