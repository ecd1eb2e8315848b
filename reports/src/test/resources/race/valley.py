"""Rosenbrock's valley in the form that the argument names, or with the fault that it names."""

import json
import sys

form = sys.argv[1]
for line in sys.stdin:
    x, y = json.loads(line)["x"]
    r = [10 * (y - x * x), 1 - x]
    reply = {
        "value": (r[0] * r[0] + r[1] * r[1]) / 2,
        "gradient": [-20 * x * r[0] - r[1], 10 * r[0]],
    }
    if form == "squares":
        reply = {"values": r, "jacobian": [[-20 * x, 10], [-1, 0]]}
    elif form == "hessian":
        reply["hessian"] = [[400 * x * x - 20 * r[0] + 1, -200 * x], [-200 * x, 100]]
    elif form == "wrong":
        reply["gradient"][1] *= 1.01
    elif form == "wrong-later" and x > 0:
        reply["gradient"][0] += 0.25
    elif form == "coarse":
        reply["value"] += 1e16
    elif form == "dies" and abs(x - 1) < 1e-3:
        sys.exit(9)
    print(json.dumps(reply), flush=True)
