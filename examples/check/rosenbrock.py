"""Rosenbrock's function and its gradient, behind the protocol of `plumbline check`.

    ./plumbline check --at -1.2,1,0.5 -- python3 examples/check/rosenbrock.py

With --fault, the last entry lacks a factor of 2, to show what a finding looks like.
"""

import json
import sys


def rosenbrock(x):
    value = 0.0
    gradient = [0.0] * len(x)
    for k in range(len(x) - 1):
        valley = x[k + 1] - x[k] ** 2
        value += 100 * valley**2 + (1 - x[k]) ** 2
        gradient[k] -= 400 * x[k] * valley + 2 * (1 - x[k])
        gradient[k + 1] += 200 * valley
    if "--fault" in sys.argv:
        gradient[-1] /= 2
    return value, gradient


for line in sys.stdin:
    try:
        value, gradient = rosenbrock(json.loads(line)["x"])
        reply = {"value": value, "gradient": gradient}
    except (ValueError, ArithmeticError):  # Outside the domain, as with math.log(-1).
        reply = {"value": None}
    print(json.dumps(reply), flush=True)
