"""A least-squares problem for `race --at`: fits a exp(-b t) + c to six made-up readings."""

import json
import math
import sys

READINGS = [(0, 5.1), (1, 3.4), (2, 2.5), (3, 1.9), (5, 1.3), (8, 1.1)]

for line in sys.stdin:
    a, b, c = json.loads(line)["x"]
    try:
        reply: dict[str, object] = {
            "values": [a * math.exp(-b * t) + c - y for t, y in READINGS],
            "jacobian": [[math.exp(-b * t), -a * t * math.exp(-b * t), 1] for t, _ in READINGS],
        }
    except OverflowError:
        reply = {"value": None}
    print(json.dumps(reply), flush=True)
