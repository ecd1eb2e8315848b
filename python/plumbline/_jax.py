"""JAX functions on pytrees, differentiated by jax.vjp."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from ._function import Function, upstream_gradient, widest
from ._layout import Layout, argument_names, path_name
from ._stream import Vector

_Call = Callable[[list[Any]], dict[str, Any]]


def adapt(f: Callable[..., Any], inputs: tuple[Any, ...], notes: list[str]) -> Function:
    """Varies every floating-point leaf."""
    names = argument_names(f, len(inputs))
    found, tree = jax.tree_util.tree_flatten_with_path(inputs)
    varied = [k for k, (_, leaf) in enumerate(found) if _is_inexact(leaf)]
    variables = {
        _name(names[found[k][0][0].idx], found[k][0][1:]): np.asarray(found[k][1]) for k in varied
    }
    if not sum(tensor.size for tensor in variables.values()):
        raise TypeError("there is nothing to vary: no input is a floating-point array")

    def call(tensors: list[Any]) -> dict[str, Any]:
        given = dict(zip(varied, tensors, strict=True))
        result = f(*tree.unflatten(given.get(k, leaf) for k, (_, leaf) in enumerate(found)))
        outputs = jax.tree_util.tree_leaves_with_path(result)
        return {_name("output", path): leaf for path, leaf in outputs if _is_inexact(leaf)}

    def make(wide: bool) -> Function:
        tensors = {
            name: tensor.astype(complex if np.iscomplexobj(tensor) else float) if wide else tensor
            for name, tensor in variables.items()
        }
        return _JaxFunction(call, tensors)

    narrow = {str(tensor.dtype) for tensor in variables.values() if not _is_wide(tensor)}
    try:
        return widest(make, narrow, notes)
    except jax.errors.TracerArrayConversionError as error:
        raise TypeError("JAX cannot differentiate this; NumPy code needs gradient=") from error


class _JaxFunction(Function):
    """Compiles the function, unless its control flow depends on its inputs.

    JAX's complex gradients are the conjugates of the slopes in the real and imaginary parts.
    """

    def __init__(self, call: _Call, variables: dict[str, Any]) -> None:
        self._call, self._variables = call, variables
        self._x64 = jax.config.jax_enable_x64 or any(map(_is_wide, variables.values()))
        self.inputs = Layout(list(variables), list(variables.values()), np.frombuffer)
        self.point = self.inputs.pack(list(variables.values()))
        try:
            self._prepare(jax.jit)
        except (jax.errors.JAXTypeError, jax.errors.JAXIndexError):
            self._prepare(lambda f: f)

    def values(self, x: Vector) -> Vector:
        with jax.enable_x64(self._x64):
            outputs = self._forward(self._tensors(x))
        return self.outputs.pack([np.asarray(outputs[name]) for name in self._outputs])

    def vjp(self, x: Vector, u: Vector) -> Vector:
        with jax.enable_x64(self._x64):
            slopes = self._backward(self._tensors(x), self._upstream(u))
        return self.inputs.pack([np.asarray(slope).conj() for slope in slopes])

    def derivative(self) -> Function:
        names, count = list(self._outputs), len(self._variables)
        upstream = self._upstream(upstream_gradient(self.outputs.size))

        def call(tensors: list[Any]) -> dict[str, Any]:
            slopes = self._pull(tensors[:count], dict(zip(names, tensors[count:], strict=True)))
            return {f"d/d{n}": slope for n, slope in zip(self._variables, slopes, strict=True)}

        more = {"upstream" + name.removeprefix("output"): upstream[name] for name in names}
        return _JaxFunction(call, self._variables | more)

    def _prepare(self, compiled: Callable[[Any], Any]) -> None:
        self._forward = compiled(lambda tensors: self._call(list(map(jnp.asarray, tensors))))
        self._backward = compiled(self._pull)
        with jax.enable_x64(self._x64):
            outputs = self._forward(self._tensors(self.point))
        self._outputs = {name: np.asarray(tensor) for name, tensor in outputs.items()}
        self.outputs = Layout(list(outputs), list(self._outputs.values()), np.frombuffer)
        if not self.outputs.size:
            raise TypeError("the function must return a floating-point array")
        self.vjp(self.point, upstream_gradient(self.outputs.size))

    def _pull(self, tensors: list[Any], upstream: dict[str, Any]) -> Any:
        return jax.vjp(self._call, list(map(jnp.asarray, tensors)))[1](upstream)[0]

    def _tensors(self, x: Vector) -> list[Any]:
        pairs = zip(self.inputs.unpack(x), self._variables.values(), strict=True)
        return [tensor.astype(like.dtype, copy=False) for tensor, like in pairs]

    def _upstream(self, u: Vector) -> dict[str, Any]:
        pairs = zip(self.outputs.unpack(u), self._outputs.items(), strict=True)
        return {name: np.asarray(factor.conj(), like.dtype) for factor, (name, like) in pairs}


def _name(root: str, path: tuple[Any, ...]) -> str:
    keys = (getattr(key, "key", getattr(key, "name", getattr(key, "idx", key))) for key in path)
    return path_name(root, tuple(keys))


def _is_inexact(leaf: Any) -> bool:
    if hasattr(leaf, "dtype"):
        return bool(jnp.issubdtype(leaf.dtype, jnp.inexact))
    return isinstance(leaf, float | complex)


def _is_wide(tensor: Any) -> bool:
    return tensor.dtype in (np.float64, np.complex128)
