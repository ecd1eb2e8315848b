"""PyTorch functions and modules, differentiated by autograd."""

import traceback
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ._function import Function, upstream_gradient, widest
from ._layout import Layout, argument_names, leaves, path_name, replaced
from ._stream import Vector

_WIDE = (torch.float64, torch.complex128)


def holds_tensors(f: Callable[..., Any], inputs: Sequence[Any]) -> bool:
    return any(
        isinstance(leaf, torch.Tensor | torch.nn.Module) for _, leaf in leaves((_owner(f), inputs))
    )


def adapt(f: Callable[..., Any], inputs: tuple[Any, ...], notes: list[str]) -> Function:
    """Varies every module's parameters, and the tensors that require a gradient, or else all."""
    names = argument_names(f.forward if isinstance(f, torch.nn.Module) else f, len(inputs))
    found = [(path_name(names[path[0]], path[1:]), path, leaf) for path, leaf in leaves(inputs)]
    tensors = [item for item in found if _is_inexact(item[2])]
    marked = any(tensor.requires_grad for _, _, tensor in tensors)
    variables: dict[Any, str] = {}
    constants, buffers = [], []
    for prefix, module in [("", _owner(f)), *((name + ".", leaf) for name, _, leaf in found)]:
        if isinstance(module, torch.nn.Module):
            for name, tensor in [*module.named_parameters(), *module.named_buffers()]:
                if tensor.requires_grad:
                    variables.setdefault(tensor, prefix + name)
                else:
                    constants.append(tensor)
            for part in module.modules():
                buffers += [(part, *named) for named in part.named_buffers(recurse=False)]
    copies = {}
    for name, path, given in tensors:
        tensor = given
        if not (given.is_leaf and given.requires_grad):
            tensor = copies[path] = given.detach()
        if given.requires_grad or not marked:
            variables.setdefault(tensor.requires_grad_(), name)
        else:
            constants.append(tensor)
            notes.append(f"{name} was held fixed, since it does not require a gradient.")
    if not sum(tensor.numel() for tensor in variables):
        raise TypeError("there is nothing to vary: no input is a floating-point tensor")

    def call() -> list[tuple[str, Any]]:
        arguments = inputs
        for path, tensor in copies.items():
            arguments = replaced(arguments, path, tensor.clone())
        try:
            return [(path_name("output", path), leaf) for path, leaf in leaves(f(*arguments))]
        finally:  # A forward pass may replace a buffer, as for a running mean.
            for part, name, buffer in buffers:
                setattr(part, name, buffer)

    narrow = {
        str(tensor.dtype).removeprefix("torch.")
        for tensor in variables
        if tensor.dtype not in _WIDE
    }
    return widest(lambda wide: _TorchFunction(call, variables, constants, wide), narrow, notes)


class _TorchFunction(Function):
    """Swaps the data of the user's own tensors, since a module or a closure may hold them."""

    def __init__(
        self,
        call: Callable[[], list[tuple[str, Any]]],
        variables: dict[Any, str],
        constants: list[Any],
        wide: bool,
    ) -> None:
        self._call, self._variables, self._constants, self._wide = call, variables, constants, wide
        self._data = {tensor: tensor.data for tensor in [*variables, *constants]}
        self._default = torch.get_default_dtype()
        self.inputs = Layout(list(variables.values()), list(variables), _view)
        self.point = self.inputs.pack([tensor.detach() for tensor in variables])
        try:
            outputs = self._run(self.point)
            if not sum(tensor.numel() for tensor in outputs.values()):
                raise TypeError("the function must return a floating-point tensor")
            self.outputs = Layout(list(outputs), list(outputs.values()), _view)
            self._backward(outputs, [torch.ones_like(tensor) for tensor in outputs.values()])
        except BaseException:
            self.restore()
            raise

    def values(self, x: Vector) -> Vector:
        return self.outputs.pack([tensor.detach() for tensor in self._run(x).values()])

    def vjp(self, x: Vector, u: Vector) -> Vector:
        outputs = self._run(x)
        upstream = zip(self.outputs.unpack(u), outputs.values(), strict=True)
        return self.inputs.pack(self._backward(outputs, [a.to(b) for a, b in upstream]))

    def derivative(self) -> Function:
        outputs = self._run(self.point)
        self.restore()
        u = upstream_gradient(self.outputs.size)
        upstream = {
            a.to(b, copy=True).requires_grad_(): "upstream" + name.removeprefix("output")
            for a, (name, b) in zip(self.outputs.unpack(u), outputs.items(), strict=True)
        }

        def call() -> list[tuple[str, Any]]:
            slopes = self._backward(_inexact(self._call()), list(upstream), create_graph=True)
            return [
                (f"d/d{name}", torch.zeros_like(tensor) if slope is None else slope)
                for (tensor, name), slope in zip(self._variables.items(), slopes, strict=True)
            ]

        return _TorchFunction(call, self._variables | upstream, self._constants, self._wide)

    def is_domain_error(self, error: Exception) -> bool:
        """PyTorch's own functions refuse an argument with a RuntimeError."""
        frame = list(traceback.walk_tb(error.__traceback__))[-1][0]
        inside = frame.f_globals.get("__name__", "").startswith("torch.")
        return (
            super().is_domain_error(error)
            or isinstance(error, torch.linalg.LinAlgError)
            or (inside and type(error) is RuntimeError)
        )

    def restore(self) -> None:
        torch.set_default_dtype(self._default)
        for tensor, data in self._data.items():
            tensor.data = data

    def _run(self, x: Vector) -> dict[str, Any]:
        if self._wide:
            torch.set_default_dtype(torch.float64)
        contents = [*self.inputs.unpack(x), *(self._data[tensor] for tensor in self._constants)]
        for tensor, content in zip([*self._variables, *self._constants], contents, strict=True):
            data = self._data[tensor]
            wide = self._wide and _is_inexact(data)
            dtype = _WIDE[data.is_complex()] if wide else data.dtype
            # This keeps the device and the strides, on which a backward pass may depend.
            tensor.data = torch.empty_like(data, dtype=dtype).copy_(content)
        with torch.enable_grad():
            return _inexact(self._call())

    def _backward(
        self, outputs: dict[str, Any], upstream: list[Any], create_graph: bool = False
    ) -> list[Any]:
        linked = [
            pair for pair in zip(outputs.values(), upstream, strict=True) if pair[0].requires_grad
        ]
        if not linked:
            return [None] * len(self._variables)
        slopes = torch.autograd.grad(
            [output for output, _ in linked],
            list(self._variables),
            [factor for _, factor in linked],
            retain_graph=True,
            create_graph=create_graph,
            allow_unused=True,
        )
        return [None if slope is None else slope.to_dense() for slope in slopes]


def _view(vector: Vector) -> Any:
    return torch.frombuffer(vector, dtype=torch.float64)


def _owner(f: Callable[..., Any]) -> Any:
    """Returns the module whose method f is, or else f."""
    return getattr(f, "__self__", f)


def _is_inexact(leaf: Any) -> bool:
    return isinstance(leaf, torch.Tensor) and (leaf.is_floating_point() or leaf.is_complex())


def _inexact(outputs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: leaf for name, leaf in outputs if _is_inexact(leaf)}
