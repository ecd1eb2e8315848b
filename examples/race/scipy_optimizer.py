"""Enters SciPy in a race: `scipy_optimizer.py L-BFGS-B`, `BFGS` or `least_squares`.

The tolerances are as tight as SciPy allows, so that a run goes on as long as those of the built-in
optimizers do. With `defaults` as a second argument, SciPy keeps its own.
"""

import sys
from typing import Any

from scipy.optimize import least_squares, minimize

import plumbline

METHOD = sys.argv[1]
TIGHT = sys.argv[2:] != ["defaults"]


def solve(problem: Any, start: Any) -> Any:
    """Returns where SciPy ends. The race itself stops a run whose budget is spent."""
    many = 2 * problem.budget + 1
    if METHOD == "least_squares":
        limits = {"ftol": 1e-15, "xtol": 1e-15, "gtol": None, "max_nfev": many} if TIGHT else {}
        try:
            return least_squares(problem.residuals, start, problem.jacobian, **limits).x
        except ValueError as refusal:
            # SciPy raises this for residuals that are not finite.
            print(refusal, file=sys.stderr)
            return None
    options = {"gtol": 0, "maxiter": many} | (
        {"ftol": 0, "maxfun": many} if METHOD == "L-BFGS-B" else {}
    )
    return minimize(problem, start, jac=True, method=METHOD, options=options if TIGHT else {}).x


plumbline.serve_optimizer(solve)
