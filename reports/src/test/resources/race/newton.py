"""Newton's method for two equations, as an outside optimizer with the fault that is named."""

import json
import os
import subprocess
import sys
import time

fault, mark = sys.argv[1:]
for line in sys.stdin:
    x = json.loads(line)["start"]
    if fault in ("hangs", "exits", "junk") and not os.path.exists(mark):
        with open(mark, "w") as file:
            file.write(str(subprocess.Popen(["sleep", "60"], stdout=subprocess.DEVNULL).pid))
        if fault == "junk":
            print("iteration 1", flush=True)
        if fault == "exits":
            time.sleep(0.5)
            sys.exit(3)
        time.sleep(60)
    for _ in range(10**9 if fault == "endless" else 5):
        time.sleep(0.02 if fault == "slow-pipe" else 0)
        print(json.dumps({"x": x, "want": "jacobian"}), flush=True)
        reply = json.loads(sys.stdin.readline())
        if "stop" in reply:
            break
        (a, b), (c, d) = reply["jacobian"]
        r, s = reply["values"]
        x = [x[0] - (d * r - b * s) / (a * d - b * c), x[1] - (a * s - c * r) / (a * d - b * c)]
    else:
        time.sleep(0.02 if fault == "slow-pipe" else 0)
        print(json.dumps({"result": [1e3, 0] if fault == "diverges" else x}), flush=True)
