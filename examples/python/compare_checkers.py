"""Sets plumbline.check beside torch's gradcheck and JAX's check_grads, each at its defaults.

    PYTHONPATH=python python3 examples/python/compare_checkers.py [SEED]

It lists the cases that any checker misjudges or leaves undecided, and then prints the totals. The
peers get float32 points in float64, as their manuals advise.
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import jax.test_util
import torch
from cases import Case, all_cases

import plumbline


def in_torch(case: Case) -> Any:
    class Custom(torch.autograd.Function):
        @staticmethod
        def forward(context: Any, x: Any) -> Any:
            context.save_for_backward(x)
            return case.forward(torch, x)

        @staticmethod
        def backward(context: Any, g: Any) -> Any:
            return case.backward(torch, context.saved_tensors[0], g)

    return Custom.apply


def in_jax(case: Case) -> Any:
    f = jax.custom_vjp(lambda x: case.forward(jnp, x))
    f.defvjp(lambda x: (case.forward(jnp, x), x), lambda x, g: (case.backward(jnp, x, g),))
    return f


def gradcheck(case: Case) -> str:
    x = torch.tensor(case.point, dtype=torch.float64, requires_grad=True)
    passed = torch.autograd.gradcheck(in_torch(case), x, raise_exception=False)
    return "correct" if passed else "wrong"


def check_grads(case: Case) -> str:
    try:
        x = jnp.asarray(case.point, dtype=float)
        jax.test_util.check_grads(in_jax(case), (x,), order=1, modes=["rev"])
    except AssertionError:
        return "wrong"
    return "correct"


CHECKERS: dict[str, Callable[[Case], str]] = {
    "plumbline, on PyTorch": lambda c: plumbline.check(in_torch(c), torch.tensor(c.point)).verdict,
    "plumbline, on JAX": lambda c: plumbline.check(in_jax(c), jnp.asarray(c.point)).verdict,
    "torch.autograd.gradcheck": gradcheck,
    "jax.test_util.check_grads": check_grads,
}


def main(seed: int) -> int:
    jax.config.update("jax_enable_x64", True)
    cases = all_cases(seed)
    right = sum(case.right for case in cases)
    rows, misjudged = [], 0
    for name, checker in CHECKERS.items():
        passed = failed = undecided = 0
        seconds = []
        for case in cases:
            start = time.perf_counter()
            verdict = checker(case)
            seconds.append(time.perf_counter() - start)
            passed += verdict == "correct" and not case.right
            failed += verdict == "wrong" and case.right
            undecided += verdict == "inconclusive"
            if verdict != ("correct" if case.right else "wrong"):
                print(f"{name} says {verdict}: {case.name} ({case.kind})")
        median = 1e3 * statistics.median(seconds)
        rows.append(f"| {name} | {passed} | {failed} | {undecided} | {median:.0f} ms |")
        misjudged += passed + failed if name.startswith("plumbline") else 0
    print(
        f"\n| Checker | Passed, of {len(cases) - right} wrong | Failed, of {right} right"
        " | Undecided | Median time |\n|---|---|---|---|---|",
        *rows,
        sep="\n",
    )
    return 1 if misjudged else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 1))
