"""PyTorch functions and modules, differentiated by autograd."""

import traceback
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ._function import Function, upstream_gradient, widest
from ._layout import Layout, argument_names, leaves, path_name, replaced
from ._stream import Vector
from ._torch_state import WIDE, State


def holds_tensors(f: Callable[..., Any], inputs: Sequence[Any]) -> bool:
    return any(
        isinstance(leaf, torch.Tensor | torch.nn.Module) for _, leaf in leaves((_owner(f), inputs))
    )


def adapt(f: Callable[..., Any], inputs: tuple[Any, ...], notes: list[str]) -> Function:
    """Varies every module's parameters, and the tensors that require a gradient, or else all."""
    names = argument_names(f.forward if isinstance(f, torch.nn.Module) else f, len(inputs))
    found = [(path_name(names[path[0]], path[1:]), path, leaf) for path, leaf in leaves(inputs)]
    marked = any(_is_inexact(leaf) and leaf.requires_grad for _, _, leaf in found)
    state = State(f)
    variables: dict[Any, str] = {}
    for prefix, module in [("", _owner(f)), *((name + ".", leaf) for name, _, leaf in found)]:
        if isinstance(module, torch.nn.Module):
            state.keep_module(module)
            for name, tensor in [*module.named_parameters(), *module.named_buffers()]:
                if tensor.requires_grad and tensor.is_leaf:
                    variables.setdefault(tensor, prefix + name)
    tensors = {}
    for name, path, given in found:
        if isinstance(given, torch.Tensor):
            tensor = given if given.is_leaf and given.requires_grad else given.detach().clone()
            state.keep(tensor)
            if not isinstance(tensor, torch.nn.Parameter):
                tensors[path] = tensor
            if given.requires_grad or (_is_inexact(given) and not marked):
                variables.setdefault(tensor.requires_grad_(), name)
            elif _is_inexact(given):
                notes.append(f"{name} was held fixed, since it does not require a gradient.")
    if not sum(tensor.numel() for tensor in variables):
        raise TypeError("there is nothing to vary: no input is a floating-point tensor")

    def call() -> dict[str, Any]:
        arguments = inputs
        for path, tensor in tensors.items():  # The function may work in place.
            arguments = replaced(arguments, path, tensor.clone())
        return _outputs(f(*arguments))

    try:
        state.reset({}, wide=False)
        with torch.enable_grad():
            others = _sources(call()) - variables.keys()
    finally:
        state.restore()
    if others:
        notes.append(
            f"Tensors that require a gradient but are not inputs were held fixed ({len(others)})."
            " Pass a tensor or its module to vary it."
        )
    narrow = {
        str(tensor.dtype).removeprefix("torch.") for tensor in variables if tensor.dtype not in WIDE
    }
    return widest(lambda wide: _TorchFunction(call, variables, state, wide), narrow, notes)


class _TorchFunction(Function):
    def __init__(
        self,
        call: Callable[[], dict[str, Any]],
        variables: dict[Any, str],
        state: State,
        wide: bool,
    ) -> None:
        self._call, self._variables, self._state, self._wide = call, variables, state, wide
        self.inputs = Layout(list(variables.values()), list(variables), _view)
        self.point = self.inputs.pack([tensor.detach() for tensor in variables])
        try:
            outputs = self._run(self.point)
            if not sum(tensor.numel() for tensor in outputs.values()):
                raise TypeError("the function must return a floating-point tensor")
            self.outputs = Layout(list(outputs), list(outputs.values()), _view)
            self._backward(outputs, [torch.ones_like(tensor) for tensor in outputs.values()])
        finally:
            self.restore()

    def values(self, x: Vector) -> Vector:
        return self.outputs.pack([tensor.detach() for tensor in self._run(x).values()])

    def vjp(self, x: Vector, u: Vector) -> Vector:
        outputs = self._run(x)
        upstream = zip(self.outputs.unpack(u), outputs.values(), strict=True)
        return self.inputs.pack(self._backward(outputs, [a.to(b) for a, b in upstream]))

    def derivative(self) -> Function:
        with torch.inference_mode(False):
            return self._derivative()

    def _derivative(self) -> Function:
        try:
            outputs = self._run(self.point)
        finally:
            self.restore()
        u = upstream_gradient(self.outputs.size)
        upstream = {
            a.to(b, copy=True).requires_grad_(): "upstream" + name.removeprefix("output")
            for a, (name, b) in zip(self.outputs.unpack(u), outputs.items(), strict=True)
        }
        for tensor in upstream:
            self._state.keep(tensor)

        def call() -> dict[str, Any]:
            slopes = self._backward(self._call(), list(upstream), create_graph=True)
            return {
                f"d/d{name}": torch.zeros_like(tensor) if slope is None else slope
                for (tensor, name), slope in zip(self._variables.items(), slopes, strict=True)
            }

        return _TorchFunction(call, self._variables | upstream, self._state, self._wide)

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
        self._state.restore()

    def _run(self, x: Vector) -> dict[str, Any]:
        with torch.inference_mode(False), torch.enable_grad():
            contents = zip(self._variables, self.inputs.unpack(x), strict=True)
            self._state.reset(dict(contents), self._wide)
            return self._call()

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


def _outputs(result: Any) -> dict[str, Any]:
    """Refuses what may hold a derivative that would go unchecked."""
    outputs = {path_name("output", path): leaf for path, leaf in leaves(result)}
    for name, leaf in outputs.items():
        for item in leaf if isinstance(leaf, list) else [leaf]:
            if not isinstance(item, torch.Tensor | int | str | None):
                raise TypeError(f"{name} holds a {type(item).__name__}; return only tensors")
    return {name: leaf for name, leaf in outputs.items() if _is_inexact(leaf)}


def _sources(outputs: dict[str, Any]) -> set[Any]:
    """Returns the tensors to which a backward pass would give a gradient."""
    nodes, seen = [tensor.grad_fn for tensor in outputs.values()], set()
    while nodes:
        if (node := nodes.pop()) is not None and node not in seen:
            seen.add(node)
            nodes += [earlier for earlier, _ in node.next_functions]
    return {node.variable for node in seen if node.name() == "torch::autograd::AccumulateGrad"}
