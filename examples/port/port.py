"""A port of the papers' formulas in plain Python, to be audited:

    ./plumbline audit -- python3 examples/port/port.py

It reads one case a line and answers with the keys that it implements. The notation is that of
docs/mathematics.md. Index 0 of x and of y is the bias.
"""

import json
import math
import sys


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def layers(case, flat):
    """Splits a flat vector into the rows of W and the rows of V."""
    fan_in, hidden = case["inputs"] + 1, case["hidden"]
    split = hidden * fan_in
    first = [flat[k : k + fan_in] for k in range(0, split, fan_in)]
    second = [flat[k : k + hidden + 1] for k in range(split, len(flat), hidden + 1)]
    return first, second


def hidden_unit(activation, u):
    """Returns y, y' and y''."""
    if activation == "tanh":
        y = math.tanh(u)
        return y, 1 - y * y, -2 * y * (1 - y * y)
    y = 1 / (1 + math.exp(-u))
    return y, y * (1 - y), y * (1 - y) * (1 - 2 * y)


def output_unit(kind, a, target):
    """Returns F, the error, and the error's second and third derivatives in a."""
    if kind == "linear":
        return a, (a - target) ** 2 / 2, 1, 0
    f = math.tanh(a)
    own = sum(p * math.log(p) for p in ((1 + target) / 2, (1 - target) / 2) if p > 0)
    entropy = own + abs(a) - target * a + math.log1p(math.exp(-2 * abs(a)))
    return f, entropy, 1 - f * f, -2 * f * (1 - f * f)


def one_pattern(case, inputs, targets):
    """Returns one pattern's share of every key."""
    W, V = layers(case, case["weights"])
    A, B = layers(case, case["direction"])
    x = [1] + inputs
    units = [(1, 0, 0)] + [hidden_unit(case["activation"], dot(row, x)) for row in W]
    y, s1, s2 = zip(*units, strict=True)
    F, errors, c, c1 = zip(
        *(output_unit(case["output"], dot(v, y), t) for v, t in zip(V, targets, strict=True)),
        strict=True,
    )
    e = [f - t for f, t in zip(F, targets, strict=True)]
    columns = list(zip(*V, strict=True))
    hidden = range(1, len(y))

    def back(k):
        first = [s1[j] * dot(k, columns[j]) * x_i for j in hidden for x_i in x]
        return first + [k_m * y_j for k_m in k for y_j in y]

    # The regularizer and its gradient: Ruiz de Angulo and Torras, eq. 33.
    P = 1 + dot(inputs, inputs)
    g = [s * s for s in s1]
    q = [dot(c, [v * v for v in column]) for column in columns]
    T = [dot(y, y) + P * dot([v * v for v in row], g) for row in V]
    S = [2 * s1[j] * (sum(c) * y[j] + P * q[j] * s2[j]) for j in hidden]
    direct = [S_j * x_i for S_j in S for x_i in x]
    direct += [
        2 * P * c_m * v * g_j
        for c_m, row in zip(c, V, strict=True)
        for v, g_j in zip(row, g, strict=True)
    ]
    saturation = back(
        [c1_m * T_m for c1_m, T_m in zip(c1, T, strict=True)]
    )  # zero for linear outputs

    # The quadratic forms along the direction: Saito and Nakano, eq. 4.
    du = [0] + [dot(row, x) for row in A]
    dy = [s * d for s, d in zip(s1, du, strict=True)]
    ddy = [s * d * d for s, d in zip(s2, du, strict=True)]
    da = [dot(b, y) + dot(v, dy) for v, b in zip(V, B, strict=True)]
    dda = [2 * dot(b, dy) + dot(v, ddy) for v, b in zip(V, B, strict=True)]
    gauss_newton = dot(c, [d * d for d in da])

    return {
        "outputs": F,
        "P_p": P,
        "S_j": S,
        "error": sum(errors),
        "gradient": back(e),
        "slope": dot(e, da),
        "gaussNewtonCurvature": gauss_newton,
        "curvature": gauss_newton + dot(e, dda),
        "regularizer": dot(c, T),
        "regularizerGradient": [a + b for a, b in zip(direct, saturation, strict=True)],
    }


def answer(case):
    shares = [one_pattern(case, x, t) for x, t in zip(case["x"], case["targets"], strict=True)]
    result = {}
    for key in shares[0]:
        values = [share[key] for share in shares]
        if key in ("outputs", "P_p", "S_j"):
            result[key] = values
        elif isinstance(values[0], list):
            result[key] = [sum(entry) for entry in zip(*values, strict=True)]
        else:
            result[key] = sum(values)
    w, d = case["weights"], case["direction"]
    alpha = case["z"] ** 2 / (2 * len(w))
    result["objective"] = result["error"] + alpha * result["regularizer"]
    result["penalties"] = {
        "squared": {"value": dot(w, w) / 2, "gradient": w, "curvature": dot(d, d)}
    }
    return result


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
