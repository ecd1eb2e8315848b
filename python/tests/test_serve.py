import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import plumbline
from plumbline._session import _launcher

ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(plumbline.__file__).parents[1])}


def program(code, *flags):
    return [sys.executable, *flags, "-c", "import math, plumbline\n" + code]


def replies(command, *messages):
    text = "".join(json.dumps(message) + "\n" for message in messages)
    run = subprocess.run(command, input=text, env=ENVIRONMENT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def command(*arguments):
    return subprocess.run(
        [_launcher(), *arguments], env=ENVIRONMENT, capture_output=True, text=True
    )


@pytest.mark.parametrize("flags", [(), ("-S",)], ids=["as installed", "without NumPy"])
def test_plain_requests_get_plain_replies_whatever_the_function_prints(flags):
    code = "plumbline.serve(lambda x: print('hello') or math.log(x[0]), lambda x: [1 / x[0]])"
    first, outside, alone = replies(
        program(code, *flags), {"x": [1]}, {"x": [-1]}, {"x": [1], "want": "value"}
    )
    assert (first["value"], first["gradient"]) == (0, [1])
    assert outside == {"value": None} and alone == {"value": 0}


def test_residuals_come_with_the_rows_of_their_jacobian():
    code = """
def jacobian(x):
    return [[1, 0], [x[1], x[0]], [0, 0]]
plumbline.serve(lambda x: [x[0], x[0] * x[1], 1], jacobian=jacobian)"""
    (reply,) = replies(program(code), {"x": [2, 3]})
    assert (reply["values"], reply["jacobian"]) == ([2, 6, 1], [[1, 0], [3, 2], [0, 0]])
    assert command("check", "--at", "2,3", *program(code)).returncode == 0


@pytest.mark.parametrize(
    ("library", "sine"), [("torch", "torch.sin"), ("jax.numpy", "jax.numpy.sin")]
)
def test_autodiff_is_served_to_the_command(library, sine):
    pytest.importorskip(library)
    run = command("check", "--at", "1,2", *program(f"import {library}\nplumbline.serve({sine})"))
    assert run.returncode == 0 and run.stdout.startswith("The Jacobian is correct"), run.stderr


def test_an_optimizer_runs_until_it_returns_or_is_stopped():
    code = """
def minimize(problem, x):
    for _ in range(2):
        try:
            x = [a - b / 2 for a, b in zip(x, problem(x)[1])]
        except Exception:
            pass
    return x
plumbline.serve_optimizer(minimize)"""
    lines = replies(
        program(code),
        {"start": [3], "budget": 1},
        {"stop": True},
        {"start": [1], "budget": 9},
        {"value": 1, "gradient": [2]},
        {"value": 0, "gradient": [0]},
    )
    assert all(line.pop("seconds") >= 0 for line in lines)
    assert lines == [{"x": [3]}, {"x": [1]}, {"x": [0]}, {"result": [0]}]


def test_an_optimizer_sees_infinite_residuals_outside_the_domain():
    code = """
def minimize(problem, x):
    assert list(problem.residuals([-1])) == [math.inf] * 2
    assert problem.jacobian([5])[1][0] == 4
plumbline.serve_optimizer(minimize)"""
    lines = replies(
        program(code),
        {"start": [3], "budget": 9, "residuals": 2},
        {"value": None},
        {"value": 2.5, "values": [1, 2], "jacobian": [[3], [4]]},
    )
    assert [line.get("want") for line in lines] == ["values", "jacobian", None]
    assert lines[-1]["result"] == [5]
