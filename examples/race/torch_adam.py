"""Enters PyTorch's Adam in a race: `torch_adam.py [RATE]`."""

import sys
from typing import Any

import torch

import plumbline

RATE = float(sys.argv[1]) if len(sys.argv) > 1 else 0.01


def solve(problem: Any, start: Any) -> None:
    """Steps until the race ends the run, at the lowest point that was tried."""
    x = torch.tensor(start, dtype=torch.float64, requires_grad=True)
    adam = torch.optim.Adam([x], lr=RATE)
    while True:
        x.grad = torch.as_tensor(problem(x.detach())[1], dtype=torch.float64)
        adam.step()


plumbline.serve_optimizer(solve)
