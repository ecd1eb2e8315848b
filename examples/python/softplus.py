"""A backward pass with a fault that torch.autograd.gradcheck passes.

PYTHONPATH=python python3 examples/python/softplus.py
"""

from typing import Any

import torch

import plumbline


class Softplus(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Any) -> Any:
        context.save_for_backward(x)
        return torch.log1p(torch.exp(x))

    @staticmethod
    def backward(context: Any, upstream: Any) -> Any:
        e = torch.exp(context.saved_tensors[0])
        return upstream * e / (1 + e + 1e-4)  # The guard is not in the forward pass.


x = torch.tensor([-1.0, 0.5, 2.0], dtype=torch.float64, requires_grad=True)
print("gradcheck:", torch.autograd.gradcheck(Softplus.apply, x))
print(plumbline.check(lambda x: Softplus.apply(x).sum(), x))
