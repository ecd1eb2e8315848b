"""Measures the time and the JVM's memory for right gradients of PyTorch networks, on Linux.

PYTHONPATH=python python3 examples/python/measure_cost.py
"""

import os
import re
import statistics
import time
from pathlib import Path
from typing import Any

import torch

import plumbline


def network(inputs: int, hidden: int, outputs: int) -> Any:
    layers = torch.nn.Linear(inputs, hidden), torch.nn.Tanh(), torch.nn.Linear(hidden, outputs)
    return torch.nn.Sequential(*layers)


def measure(inputs: int, hidden: int, outputs: int, repeats: int) -> None:
    model = network(inputs, hidden, outputs)
    x = torch.randn(8, inputs)
    labels = torch.randint(outputs, (8,))
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        report = plumbline.check(lambda m: torch.nn.functional.cross_entropy(m(x), labels), model)
        seconds.append(time.perf_counter() - start)
    print(
        f"{sum(p.numel() for p in model.parameters()):,} parameters: {report.verdict},"
        f" {report.calls} calls, median {statistics.median(seconds):.2f} s of {repeats},"
        f" JVM's peak {peak_megabytes():.0f} MB"
    )


def peak_megabytes() -> float:
    (jvm,) = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    status = Path(f"/proc/{jvm}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


torch.manual_seed(1)
torch.set_num_threads(1)
measure(5, 6, 2, repeats=7)
measure(784, 128, 10, repeats=3)
measure(784, 1258, 10, repeats=1)
