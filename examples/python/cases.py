"""Right and wrong backward passes of real kinds, for compare_checkers.py.

Each is written once, over `xp`, which is torch or jax.numpy. So every checker is given the same
forward pass, the same backward pass and the same point.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Case:
    kind: str
    name: str
    right: bool
    forward: Callable[[Any, Any], Any]
    backward: Callable[[Any, Any, Any], Any]
    point: Any


def all_cases(seed: int) -> list[Case]:
    draw = np.random.default_rng(seed)
    cases: list[Case] = []

    def add(kind: str, name: str, forward: Any, backward: Any, point: Any, *faults: str) -> None:
        for fault in ("", *faults):

            def claimed(xp: Any, x: Any, g: Any, fault: str = fault) -> Any:
                return backward(xp, x, g, fault)

            cases.append(
                Case(kind, f"{name}, {fault or 'right'}", not fault, forward, claimed, point)
            )

    def normal(*shape: int) -> Any:
        return draw.standard_normal(shape)

    kind = "normalization"
    add(kind, "layer norm", layer_norm, layer_norm_back, normal(3, 6), "no mean", "no epsilon")
    add(kind, "RMS norm", rms_norm, rms_norm_back, normal(2, 8), "n - 1")
    add(kind, "batch norm", batch_norm, batch_norm_back, normal(8, 3), "fixed statistics")
    kind = "attention"
    add(kind, "softmax", softmax, softmax_back, normal(2, 5), "diagonal only")
    add(kind, "attention", attention, attention_back, normal(3, 4, 2), "no scale", "no transpose")
    add(kind, "GELU", gelu, gelu_back, normal(12), "tanh approximation")
    kind = "losses"
    add(kind, "cross-entropy", cross_entropy, cross_entropy_back, normal(4, 4), "sum for mean")
    add(kind, "Huber", huber, huber_back, np.linspace(-3, 3, 8) + 0.1 * normal(8), "no clip")
    add(kind, "loss of 1e-7", tiny_loss, tiny_loss_back, normal(6), "doubled")
    add(kind, "loss of 1e9", large_loss, large_loss_back, np.arange(1.0, 41), "ignores upstream")
    add(kind, "entropy near 0", entropy, entropy_back, np.array([4e-7, 0.3, 0.7]), "no constant")
    add(kind, "loss at its minimum", quartic, quartic_back, np.ones(5), "doubled")
    kind = "sorting"
    add(kind, "sort", sort, sort_back, normal(6), "inverse permutation")
    add(kind, "sort with ties", sort, sort_back, np.array([1.0, 1, 1, 2]))
    add(kind, "tied maximum", maximum, maximum_back, np.array([2.0, 2, 2, 1]), "all to each")
    kind = "solvers"
    add(kind, "linear solve", solve, solve_back, normal(4, 4) + 4 * np.eye(4), "no transpose")
    add(kind, "log determinant", logdet, logdet_back, normal(4, 4) + 4 * np.eye(4), "no transpose")
    add(kind, "fixed point", fixed_point, fixed_point_back, 0.3 * normal(5), "ten terms")
    kind = "float32"
    add(
        kind, "softmax in float32", softmax, softmax_back, np.float32(normal(2, 5)), "diagonal only"
    )
    add(
        kind,
        "layer norm in float32",
        layer_norm,
        layer_norm_back,
        np.float32(normal(3, 6)),
        "no mean",
    )
    add(kind, "float32 inside", single, single_back, draw.uniform(0.5, 1.5, 6), "doubled")
    kind = "special at 0"
    add(kind, "ReLU at 0", relu, relu_back, np.array([0.0, 1, -1]), "2 at 0")
    add(kind, "norm at 0", norm, norm_back, np.zeros(3), "0 / 0")
    add(kind, "sinc at 0", sinc, sinc_back, np.array([0.0, 0.5]), "1 at 0")
    add(kind, "SiLU at 0", silu, silu_back, np.zeros(4), "sigmoid only")
    return cases


def mean(x: Any) -> Any:
    return x.mean(-1)[..., None]


def layer_norm(xp: Any, x: Any) -> Any:
    return rms_norm(xp, x - mean(x))


def layer_norm_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    slopes = rms_norm_back(xp, x - mean(x), g, fault)
    return slopes if fault == "no mean" else slopes - mean(slopes)


def rms_norm(xp: Any, x: Any) -> Any:
    return x / xp.sqrt(mean(x * x) + 1e-5)


def rms_norm_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    scale = xp.sqrt(mean(x * x) + (0 if fault == "no epsilon" else 1e-5))
    share = x.shape[-1] / (x.shape[-1] - 1) if fault == "n - 1" else 1
    return (g - share * x * mean(g * x) / scale**2) / scale


def batch_norm(xp: Any, x: Any) -> Any:
    return layer_norm(xp, x.T).T


def batch_norm_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    if fault:
        return g / xp.sqrt(((x - x.mean(0)) ** 2).mean(0) + 1e-5)
    return layer_norm_back(xp, x.T, g.T, "").T


def softmax(xp: Any, x: Any) -> Any:
    return xp.exp(x) / xp.exp(x).sum(-1)[..., None]


def softmax_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    p = softmax(xp, x)
    return g * p * (1 - p) if fault else p * (g - (g * p).sum(-1)[..., None])


def attention(xp: Any, x: Any) -> Any:
    q, k, v = x
    return softmax(xp, q @ k.T / math.sqrt(2)) @ v


def attention_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    q, k, v = x
    scores = q @ k.T / math.sqrt(2)
    slopes = softmax_back(xp, scores, g @ v.T, "") / (1 if fault == "no scale" else math.sqrt(2))
    by_key = slopes if fault == "no transpose" else slopes.T
    return xp.stack([slopes @ k, by_key @ q, softmax(xp, scores).T @ g])


def normal_cdf(xp: Any, x: Any) -> Any:
    if hasattr(xp, "special"):
        return xp.special.ndtr(x)
    from jax.scipy.special import ndtr

    return ndtr(x)


def gelu(xp: Any, x: Any) -> Any:
    return x * normal_cdf(xp, x)


def gelu_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    if fault:
        c = math.sqrt(2 / math.pi)
        t = xp.tanh(c * (x + 0.044715 * x**3))
        return g * (1 + t + x * (1 - t * t) * c * (1 + 3 * 0.044715 * x * x)) / 2
    return g * (normal_cdf(xp, x) + x * xp.exp(-x * x / 2) / math.sqrt(2 * math.pi))


def cross_entropy(xp: Any, x: Any) -> Any:
    return -xp.log(xp.diagonal(softmax(xp, x))).mean()


def cross_entropy_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return g * (softmax(xp, x) - xp.eye(len(x), dtype=x.dtype)) / (1 if fault else len(x))


def huber(xp: Any, x: Any) -> Any:
    return xp.where(abs(x) < 1, x * x / 2, abs(x) - 0.5).sum()


def huber_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return g * (x if fault else xp.clip(x, -1, 1))


def tiny_loss(xp: Any, x: Any) -> Any:
    return 1e-7 * (x * x).sum()


def tiny_loss_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return g * (4e-7 if fault else 2e-7) * x


def large_loss(xp: Any, x: Any) -> Any:
    return ((x * x - 1) ** 2).sum() * 50


def large_loss_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return (1 if fault else g) * 200 * x * (x * x - 1)


def entropy(xp: Any, x: Any) -> Any:
    return -(x * xp.log(x)).sum()


def entropy_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return -g * (xp.log(x) + (0 if fault else 1))


def quartic(xp: Any, x: Any) -> Any:
    return ((x * x - 1) ** 2).sum()


def quartic_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return g * (8 if fault else 4) * x * (x * x - 1)


def sort(xp: Any, x: Any) -> Any:
    return x[xp.argsort(x, stable=True)]


def sort_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    order = xp.argsort(x, stable=True)
    return g[order if fault else xp.argsort(order)]


def maximum(xp: Any, x: Any) -> Any:
    return x.max()


def maximum_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    tied = xp.ones_like(x) * (x == x.max())
    return g * (tied if fault else tied / tied.sum())


def solve(xp: Any, x: Any) -> Any:
    return xp.linalg.solve(x, xp.ones_like(x[0]))


def solve_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return -xp.outer(xp.linalg.solve(x if fault else x.T, g), solve(xp, x))


def logdet(xp: Any, x: Any) -> Any:
    return xp.linalg.slogdet(x)[1]


def logdet_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return g * xp.linalg.inv(x if fault else x.T)


def fixed_point(xp: Any, x: Any) -> Any:
    z = x
    for _ in range(60):
        z = xp.tanh(z / 2 + x)
    return z


def fixed_point_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    slope = 1 - fixed_point(xp, x) ** 2
    return g * slope * (1 - (slope / 2) ** 10 if fault else 1) / (1 - slope / 2)


def single(xp: Any, x: Any) -> Any:
    narrow = x.float() if hasattr(x, "float") else x.astype("float32")
    return xp.zeros_like(x) + xp.log(1 + narrow * narrow)


def single_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return g * (4 if fault else 2) * x / (1 + x * x)


def relu(xp: Any, x: Any) -> Any:
    return xp.where(x > 0, x, 0)


def relu_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    return g * (x > 0) + (2 * g * (x == 0) if fault else 0)


def norm(xp: Any, x: Any) -> Any:
    return xp.sqrt((x * x).sum())


def norm_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    length = norm(xp, x)
    return g * x / (length if fault else xp.where(length > 0, length, 1))


def sinc(xp: Any, x: Any) -> Any:
    return xp.where(x == 0, 1, xp.sin(x) / x)


def sinc_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    series = -x / 3 + x**3 / 30 - x**5 / 840 + x**7 / 45360 - x**9 / 3991680
    slope = xp.where(abs(x) < 0.1, series, (xp.cos(x) - sinc(xp, x)) / x)
    return g * (xp.where(x == 0, 1, slope) if fault else slope)


def silu(xp: Any, x: Any) -> Any:
    return x / (1 + xp.exp(-x))


def silu_back(xp: Any, x: Any, g: Any, fault: str) -> Any:
    s = 1 / (1 + xp.exp(-x))
    return g * (s if fault else s + x * s * (1 - s))
