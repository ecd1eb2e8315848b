"""Checks derivatives from PyTorch, JAX and NumPy, and enters Python code in a race.

    report = plumbline.check(f, *inputs)

The plumbline command gives the verdicts. It is found through PLUMBLINE or the PATH.
"""

from ._check import Report, assert_gradient, check
from ._model_file import load_model, save_model
from ._optimizer import Problem, serve_optimizer
from ._serve import serve
from ._session import PlumblineError

__version__ = "2.0.0"

__all__ = [
    "PlumblineError",
    "Problem",
    "Report",
    "assert_gradient",
    "check",
    "load_model",
    "save_model",
    "serve",
    "serve_optimizer",
]
