"""Moves networks from PyTorch and scikit-learn into a model file, and weights out of one.

docs/model-format.md describes the file.
"""

from __future__ import annotations

import json
import math
import os
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

_FORMAT = 2
_HIDDEN = ("tanh", "logistic", "relu")
_TORCH_FUNCTIONS = {
    "Tanh": "tanh",
    "Sigmoid": "logistic",
    "ReLU": "relu",
    "Softmax": "softmax",
    "LogSoftmax": "softmax",
}
# These leave a row of numbers as it is when the network predicts.
_TORCH_NEUTRAL = ("Dropout", "Flatten", "Identity")


class Layer(NamedTuple):
    """activation(x @ weights.T + biases), with a row of weights for each unit, as in PyTorch."""

    weights: Any
    biases: Any
    activation: str


class Layers(list[Layer]):
    """A model's layers. The first takes (x - input_center) / input_scale.

    A prediction is output_center + output_scale * (what the last gives). `inputs` and `targets`
    are the columns as the file describes them, with their names and categories.
    """

    inputs: list[dict[str, Any]]
    targets: list[dict[str, Any]]
    input_center: Any
    input_scale: Any
    output_center: Any
    output_scale: Any


def save_model(
    network: Any,
    path: str | os.PathLike[str],
    inputs: Sequence[str],
    targets: str | Sequence[str],
    *,
    classes: Sequence[object] | None = None,
    center: float | Sequence[float] | None = None,
    scale: float | Sequence[float] | None = None,
) -> None:
    """Writes a torch Sequential or a scikit-learn MLP as a model file.

    `inputs` and `targets` name the table's columns. One target for several outputs makes a softmax
    classifier, whose `classes` are in the outputs' order: by default an MLP's own, or 0, 1, 2...
    If the network was trained on (x - center) / scale, give those, or a Pipeline that starts
    with a StandardScaler, and the model takes the table's own units.

    Raises ValueError, and writes nothing, if the file cannot express a layer.
    """
    if hasattr(network, "steps"):
        if center is not None or scale is not None:
            raise ValueError("a Pipeline brings its own center and scale")
        network, center, scale = _unwrap_pipeline(network)
    if type(network).__name__ in ("MLPClassifier", "MLPRegressor"):
        layers = _scikit_learn_layers(network)
        multilabel = network.out_activation_ == "logistic" and network.n_outputs_ > 1
        if classes is None and hasattr(network, "classes_") and not multilabel:
            classes = network.classes_.tolist()
    else:
        layers = _torch_layers(network)
    names = _names(inputs)
    width = len(layers[0].weights[0])
    if len(names) != width:
        raise ValueError(f"the network takes {width} inputs, but {len(names)} are named")
    output, target_columns = _targets(layers[-1], _names(targets), classes)
    if len({*names, *_names(targets)}) < width + len(target_columns):
        raise ValueError("every input and target needs a name of its own")
    centers, scales = _each("center", center, 0.0, width), _each("scale", scale, 1.0, width)
    if min(scales) <= 0:
        raise ValueError("every scale must be above 0")
    model = {
        "format": _FORMAT,
        "hidden": [{"units": len(h.biases), "activation": h.activation} for h in layers[:-1]],
        "output": output,
        "inputs": [
            {"name": n, "center": c, "scale": s}
            for n, c, s in zip(names, centers, scales, strict=True)
        ],
        "targets": target_columns,
        "weights": _flattened(layers),
    }
    _replace(Path(path), json.dumps(model, indent=1, ensure_ascii=False, allow_nan=False) + "\n")


def load_model(path: str | os.PathLike[str]) -> Layers:
    """Returns the layers of a model file of any format, with NumPy arrays of float64."""
    import numpy as np

    try:
        model = json.loads(Path(path).read_bytes())
        if model["format"] not in range(1, _FORMAT + 1):
            raise ValueError(f"it has format {model['format']}, and this version reads 1 and 2")
        hidden = model["hidden"]
        if model["format"] == 1:
            hidden = [{"units": hidden, "activation": model["activation"]}]
        layers = Layers()
        layers.inputs, layers.targets = model["inputs"], model["targets"]
        layers.input_center, layers.input_scale = np.array(_scaling(layers.inputs, False)).T
        softmax = model["output"] == "softmax"
        layers.output_center, layers.output_scale = np.array(_scaling(layers.targets, softmax)).T
        rest = np.array(model["weights"], dtype=float)
        fan_in = len(layers.input_center)
        for layer in [*hidden, {"units": len(layers.output_center), "activation": model["output"]}]:
            block, rest = np.split(rest, [layer["units"] * (1 + fan_in)])
            block = block.reshape(layer["units"], 1 + fan_in)
            layers.append(Layer(block[:, 1:].copy(), block[:, 0].copy(), layer["activation"]))
            fan_in = layer["units"]
        if len(rest):
            raise ValueError(f"it has {len(rest)} weights too many")
    except (KeyError, TypeError, ValueError) as fault:
        cause = f"{fault} is missing" if isinstance(fault, KeyError) else fault
        raise ValueError(f"{path} cannot be read as a model: {cause}") from fault
    return layers


def _scaling(columns: list[dict[str, Any]], softmax: bool) -> list[tuple[float, float]]:
    """Returns the center and scale of each unit. Two categories share one, except in a softmax."""
    units = []
    for column in columns:
        count = len(column.get("categories", ()))
        units += [(column["center"], column["scale"])] * (count if softmax or count > 2 else 1)
    return units


def _unwrap_pipeline(pipeline: Any) -> tuple[Any, Any, Any]:
    center = scale = None
    for position, (name, step) in enumerate(pipeline.steps[:-1]):
        if position > 0 or type(step).__name__ != "StandardScaler":
            raise ValueError(f"a model file cannot express step '{name}' ({type(step).__name__})")
        center = step.mean_ if step.with_mean else None
        scale = step.scale_
    return pipeline.steps[-1][1], center, scale


def _scikit_learn_layers(mlp: Any) -> list[Layer]:
    if not hasattr(mlp, "coefs_"):
        raise ValueError("the MLP has no weights before its fit")
    hidden = [mlp.activation] * (len(mlp.coefs_) - 1)
    if hidden and mlp.activation not in _HIDDEN:
        raise ValueError(f"a model file cannot express hidden layers of '{mlp.activation}'")
    output = "linear" if mlp.out_activation_ == "identity" else mlp.out_activation_
    return [
        Layer(matrix.T.tolist(), biases.tolist(), activation)
        for matrix, biases, activation in zip(
            mlp.coefs_, mlp.intercepts_, [*hidden, output], strict=True
        )
    ]


def _torch_kind(module: Any) -> str:
    """Returns the class's name if it is PyTorch's own: a subclass may compute anything."""
    kind = type(module)
    own = kind.__module__.startswith("torch.nn.modules.")
    return kind.__name__ if own else f"{kind.__module__}.{kind.__name__}"


def _leaves(module: Any, name: str) -> Iterator[tuple[str, Any]]:
    # Pruning and normalization recompute the weights in a hook, so those at hand may be stale.
    if module._forward_hooks or module._forward_pre_hooks or "forward" in vars(module):
        raise ValueError(
            f"a model file cannot express the hook on {f'layer {name}' if name else 'the network'}"
            f" ({type(module).__name__}); remove it first, as torch.nn.utils.prune.remove does"
        )
    if _torch_kind(module) == "Sequential":
        # named_children would skip a module that is used twice, such as a shared ReLU.
        for key, child in module._modules.items():
            yield from _leaves(child, f"{name}.{key}" if name else key)
    else:
        yield name, module


def _torch_layers(network: Any) -> list[Layer]:
    if _torch_kind(network) not in ("Sequential", "Linear"):
        raise ValueError(
            f"{type(network).__name__} is neither a torch Sequential nor a scikit-learn MLP"
        )
    layers: list[Layer] = []
    for name, module in _leaves(network, ""):
        kind = _torch_kind(module)
        last = layers[-1].activation if layers else None
        along_rows = getattr(module, "dim", None) in (None, 1, -1)
        if kind == "Linear" and (last is None or last in _HIDDEN):
            weights = module.weight.tolist()
            biases = [0.0] * len(weights) if module.bias is None else module.bias.tolist()
            layers.append(Layer(weights, biases, "linear"))
        elif kind in _TORCH_FUNCTIONS and last == "linear" and along_rows:
            layers[-1] = layers[-1]._replace(activation=_TORCH_FUNCTIONS[kind])
        elif kind not in _TORCH_NEUTRAL:
            raise ValueError(
                f"a model file cannot express layer {name} ({type(module).__name__}) in this place:"
                " it holds Linear layers with Tanh, Sigmoid or ReLU between them"
            )
    if not layers:
        raise ValueError("the network has no Linear layer")
    return layers


def _targets(
    last: Layer, names: list[str], classes: Sequence[object] | None
) -> tuple[str, list[dict[str, Any]]]:
    """Returns the outputs' function, and the target columns."""
    outputs, output = len(last.biases), last.activation
    if output not in ("linear", "tanh", "logistic", "softmax"):
        raise ValueError(f"a model file cannot express the last layer's {_torch_name(output)}")
    if classes is None and output != "softmax" and len(names) == outputs:
        return output, [{"name": name, "center": 0.0, "scale": 1.0} for name in names]
    categories = [str(c) for c in (range(outputs) if classes is None else classes)]
    needed = "logistic" if outputs == 1 else "softmax"
    if len(names) != 1 or output not in ("linear", needed):
        raise ValueError(
            f"{len(names)} targets do not fit {outputs} {output} outputs: name one target for each"
            " output, or a single target of classes"
        )
    if not len(set(categories)) == len(categories) == max(2, outputs):
        raise ValueError(f"the outputs need {max(2, outputs)} different classes, not {categories}")
    return needed, [{"name": names[0], "categories": categories, "center": 0.0, "scale": 1.0}]


def _torch_name(activation: str) -> str:
    return next((name for name, a in _TORCH_FUNCTIONS.items() if a == activation), activation)


def _flattened(layers: list[Layer]) -> list[float]:
    weights: list[float] = []
    for number, layer in enumerate(layers, 1):
        if number > 1 and len(layer.weights[0]) != len(layers[number - 2].biases):
            raise ValueError(f"layer {number} of weights does not fit the one before it")
        own = [w for b, row in zip(layer.biases, layer.weights, strict=True) for w in (b, *row)]
        if not all(map(math.isfinite, own)):
            raise ValueError(f"layer {number} of weights holds a NaN or an infinity")
        weights += own
    return weights


def _names(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else [str(name) for name in names]


def _each(what: str, given: Any, default: float, count: int) -> list[float]:
    values = given.tolist() if hasattr(given, "tolist") else default if given is None else given
    each = [values] * count if isinstance(values, int | float) else list(values)
    if len(each) != count:
        raise ValueError(f"{what} needs one number or {count}, but has {len(each)}")
    return [float(value) for value in each]


def _replace(path: Path, text: str) -> None:
    """Writes beside the file and renames, so that a failure leaves the old model whole."""
    target = path.resolve()
    draft = target.with_name(f".plumbline-{uuid.uuid4()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(target)
    except OSError as fault:
        raise OSError(fault.errno, fault.strerror, str(path)) from fault
    finally:
        draft.unlink(missing_ok=True)
