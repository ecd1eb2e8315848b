"""Starts each call of a PyTorch function from one state, and leaves the user's as it was."""

import contextlib
import copy
import functools
import inspect
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import torch

WIDE = (torch.float64, torch.complex128)


class State:
    """Tensors' contents, modules' attributes, the default type and the random generator.

    It swaps the data of the user's own tensors, since a module or a closure may hold them.
    """

    def __init__(self, f: Callable[..., Any]) -> None:
        self._data: dict[Any, Any] = {}
        #: A closure's tensors may be a whole data set, so each is copied once for a type.
        self._captured: dict[Any, dict[bool, Any]] = {}
        self._containers: dict[int, tuple[Any, Any]] = {}
        self._default = torch.get_default_dtype()
        self._random = torch.get_rng_state()
        for item in _reached(f, frozenset(), {}):
            if isinstance(item, torch.nn.Module):
                self.keep_module(item)
            elif _is_swappable(item) and item not in self._data:
                self._data[item], self._captured[item] = item.data, {}

    def keep(self, tensor: Any) -> None:
        if _is_swappable(tensor):
            self._data.setdefault(tensor, tensor.data)
            self._captured.pop(tensor, None)

    def keep_module(self, module: Any) -> None:
        for part in module.modules():
            attributes = vars(part)
            for item in [attributes, *attributes.values()]:
                if isinstance(item, dict | list):
                    self._containers[id(item)] = item, copy.copy(item)
            for item in [*attributes.values(), *part.parameters(False), *part.buffers(False)]:
                self.keep(item)

    def reset(self, contents: dict[Any, Any], wide: bool) -> None:
        """Gives each tensor a copy of its new content, or else of its own."""
        self._rewind(torch.float64 if wide else self._default)
        for tensor, data in self._data.items():
            copies = self._captured.get(tensor, {})
            if wide not in copies:
                inexact = data.is_floating_point() or data.is_complex()
                dtype = WIDE[data.is_complex()] if wide and inexact else data.dtype
                # This keeps the device and the strides, on which a backward pass may depend.
                copies[wide] = torch.empty_like(data, dtype=dtype).copy_(contents.get(tensor, data))
            tensor.data = copies[wide]

    def restore(self) -> None:
        self._rewind(self._default)
        for tensor, data in self._data.items():
            tensor.data = data

    def _rewind(self, default: Any) -> None:
        torch.set_default_dtype(default)
        torch.set_rng_state(self._random)
        for container, items in self._containers.values():
            if isinstance(container, list):
                container[:] = items
            elif container or items:
                container.clear()
                container.update(items)


def _is_swappable(item: Any) -> bool:
    return isinstance(item, torch.Tensor) and item.is_leaf and not item.is_inference()


def _reached(item: Any, names: frozenset[str], seen: dict[Any, Any]) -> Iterator[Any]:
    """Follows the outer variables, and their attributes, that a function's code names."""
    if (id(item), names) in seen or isinstance(item, ModuleType | type):
        return
    seen[id(item), names] = item  # Held, so that its id is not used again.
    following: list[Any] = []
    if isinstance(item, torch.Tensor | torch.nn.Module):
        yield item
    elif isinstance(item, functools.partial):
        names = _names(item.func)
        following = [item.func, *item.args, *item.keywords.values()]
    elif isinstance(item, MethodType):
        names = _names(item)
        following = [item.__self__, item.__func__]
    elif isinstance(item, FunctionType):
        names = _names(item)
        following = [*(item.__defaults__ or ()), getattr(item, "__wrapped__", None)]
        if not str(item.__module__).startswith("torch."):
            following += [item.__globals__.get(name) for name in names]
        for cell in item.__closure__ or ():
            with contextlib.suppress(ValueError):  # The variable is not yet set.
                following.append(cell.cell_contents)
    elif isinstance(item, dict | list | tuple):
        items = item.values() if isinstance(item, dict) else item
        following = [each for each in items if isinstance(each, torch.nn.Module)]
    elif hasattr(item, "__dict__"):
        found = [inspect.getattr_static(item, name, None) for name in names | {"__call__"}]
        following = [
            MethodType(each, item) if isinstance(each, FunctionType) else each for each in found
        ]
    for each in following:
        yield from _reached(each, names, seen)


def _names(f: Any) -> frozenset[str]:
    code = getattr(f, "__code__", f)
    if not isinstance(code, CodeType):
        return frozenset()
    return frozenset(code.co_names).union(*map(_names, code.co_consts))
