"""Names the tensors in nested arguments, and lays them end to end in one vector."""

import copy
import dataclasses
import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from ._stream import Vector, zeros

Path = tuple[Any, ...]


def is_numbers(value: Any) -> bool:
    """Tells a list that stands for one array from a list of tensors."""
    return isinstance(value, list) and all(
        isinstance(item, int | float | complex) or is_numbers(item) for item in value
    )


def _is_record(value: Any) -> bool:
    return dataclasses.is_dataclass(value) and not (callable(value) or isinstance(value, Mapping))


def leaves(tree: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Yields what nested mappings, dataclasses, tuples and lists hold, with the keys to it."""
    if _is_record(tree):
        tree = {field.name: getattr(tree, field.name, None) for field in dataclasses.fields(tree)}
    if isinstance(tree, Mapping):
        for key, item in tree.items():
            yield from leaves(item, (*path, key))
    elif isinstance(tree, tuple | list) and not is_numbers(tree):
        for key, item in enumerate(tree):
            yield from leaves(item, (*path, key))
    else:
        yield path, tree


def child(tree: Any, key: Any) -> Any:
    return getattr(tree, key) if _is_record(tree) else tree[key]


def replaced(tree: Any, path: Path, leaf: Any) -> Any:
    """Returns a copy of the tree with another leaf at the path."""
    if not path:
        return leaf
    item = replaced(child(tree, path[0]), path[1:], leaf)
    items = list(tree) if isinstance(tree, tuple) else copy.copy(tree)
    if _is_record(tree):
        object.__setattr__(items, path[0], item)  # It may be frozen.
    else:
        items[path[0]] = item
    return getattr(tree, "_make", tuple)(items) if isinstance(tree, tuple) else items


def path_name(root: str, path: Path) -> str:
    """No two paths have one name, since tensors are kept by their names."""
    return root + "".join(
        f".{key}" if isinstance(key, str) and key.isidentifier() else f"[{key!r}]" for key in path
    )


def argument_names(f: Callable[..., Any], count: int) -> list[str]:
    """Returns what the function calls its first arguments."""
    try:
        parameters = list(inspect.signature(f).parameters.values())
    except (TypeError, ValueError):  # Compiled functions have no signature.
        parameters = []
    names = [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return (names + [f"x{k}" if count > 1 else "x" for k in range(len(names), count)])[:count]


class Layout:
    """The places of tensors in a vector. A complex one has its real part, then its imaginary.

    `view` makes a library's one-dimensional tensor that shares a vector's memory.
    """

    def __init__(
        self, names: Sequence[str], tensors: Sequence[Any], view: Callable[[Vector], Any]
    ) -> None:
        self.names = list(names)
        self._view = view
        self._shapes = [tuple(tensor.shape) for tensor in tensors]
        self._complex = [_is_complex(tensor) for tensor in tensors]
        self.parts = [
            {"name": name + suffix, "shape": list(shape)}
            for name, shape, both in zip(names, self._shapes, self._complex, strict=True)
            for suffix in ((".real", ".imag") if both else ("",))
            if math.prod(shape)
        ]
        self.size = sum(math.prod(part["shape"]) for part in self.parts)

    def pack(self, tensors: Sequence[Any]) -> Vector:
        """Returns the tensors' numbers, with zeros for a tensor that is None."""
        vector = zeros(self.size)
        flat, start = self._view(vector), 0
        for name, shape, both, tensor in zip(
            self.names, self._shapes, self._complex, tensors, strict=True
        ):
            size = math.prod(shape)
            if tensor is not None:
                if _sides(tensor.shape) not in (_sides(shape), [size]):
                    raise ValueError(f"{name} needs shape {shape}, but got {tuple(tensor.shape)}")
                if _is_complex(tensor):
                    if not both:
                        raise ValueError(f"{name} is real, but got complex numbers")
                    flat[start + size : start + 2 * size] = tensor.imag.reshape(-1)
                    tensor = tensor.real
                flat[start : start + size] = tensor.reshape(-1)
            start += 2 * size if both else size
        return vector

    def require_finite(self, vector: Vector, advice: str) -> None:
        start = 0
        for part in self.parts:
            end = start + math.prod(part["shape"])
            if not all(map(math.isfinite, memoryview(vector)[start:end])):
                raise ValueError(f"{part['name']} is infinite or NaN in some entry. {advice}")
            start = end

    def unpack(self, vector: Vector) -> list[Any]:
        """Returns tensors in float64 or complex128, which may share the vector's memory."""
        if len(vector) != self.size:
            raise TypeError(f"the function takes {self.size} numbers, but got {len(vector)}")
        flat, start, tensors = self._view(vector), 0, []
        for shape, both in zip(self._shapes, self._complex, strict=True):
            size = math.prod(shape)
            tensor = flat[start : start + size]
            if both:
                tensor = tensor + 1j * flat[start + size : start + 2 * size]
            tensors.append(tensor.reshape(shape))
            start += 2 * size if both else size
        return tensors


def _is_complex(tensor: Any) -> bool:
    return "complex" in str(tensor.dtype)


def _sides(shape: Sequence[int]) -> list[int]:
    return [side for side in shape if side != 1]
