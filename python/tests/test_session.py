"""These need no library."""

import contextlib
import math
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import plumbline
from plumbline import _session

CHECK = "plumbline.check(lambda x: x[0] * x[1], [2.0, 3.0], gradient=lambda x: [x[1], x[0]])"


def product():
    return eval(CHECK)


def script(code, **environment):
    """Runs without site-packages, and so without NumPy."""
    package = str(Path(plumbline.__file__).parents[1])
    return subprocess.run(
        [sys.executable, "-S", "-c", "import os, plumbline\n" + code],
        env=os.environ | {"PYTHONPATH": package} | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )


def jvms():
    return [session.process.pid for session in _session._idle]


@pytest.mark.parametrize("kind", [KeyError, ValueError, KeyboardInterrupt])
@pytest.mark.parametrize("after", [0, 3])
def test_an_exception_comes_back_as_itself(kind, after):
    error, calls = kind("mine"), []

    def f(x):
        calls.append(1)
        if len(calls) > after:
            raise error
        return x[0]

    with pytest.raises(kind) as raised:
        plumbline.check(f, [1.0], gradient=lambda x: [1.0])
    assert raised.value is error
    assert product()


def test_an_error_that_does_not_repeat_is_no_edge_of_the_domain():
    errors = [ValueError("once")]

    def f(x):
        if x[0] != 1 and errors:
            raise errors.pop()
        return x[0]

    with pytest.raises(ValueError, match="once"):
        plumbline.check(f, [1.0], gradient=lambda x: [1.0])


def test_one_jvm_serves_every_check_even_after_a_failure():
    assert product()
    before = jvms()
    with pytest.raises(ValueError, match="inside the function's domain"):
        plumbline.check(lambda x: math.nan, [1.0], gradient=lambda x: [1.0])
    with pytest.raises(KeyError):
        plumbline.check(lambda x: {1.0: 1.0}[x[0]], [1.0], gradient=lambda x: [1.0])
    assert product() and jvms() == before


def test_a_jvm_that_died_is_replaced():
    assert product()
    _session._idle[-1].process.kill()
    _session._idle[-1].process.wait()
    assert product()


def test_checks_on_two_threads_do_not_mix():
    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(lambda _: product(), range(4)))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", ["", "os._exit(0)"])
def test_no_jvm_is_left_behind(ending):
    code = f"assert {CHECK}\nprint(plumbline._session._idle[0].process.pid, flush=True)\n{ending}"
    run = script(code)
    assert run.returncode == 0, run.stderr
    # An orphan that has ended stays listed until it is reaped, but has no command line.
    command = Path("/proc", run.stdout.strip(), "cmdline")
    deadline = time.monotonic() + 30
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        while command.read_bytes():
            assert time.monotonic() < deadline
            time.sleep(0.02)


def test_a_missing_launcher_or_jdk_gets_a_plain_message(tmp_path):
    last = script(CHECK, PLUMBLINE=str(tmp_path / "none")).stderr.splitlines()[-1]
    assert "PlumblineError" in last and "which is not the plumbline command" in last
    launcher = str(Path(__file__).parents[2] / "plumbline")
    last = script(CHECK, PLUMBLINE=launcher, JAVA_HOME=str(tmp_path)).stderr.splitlines()[-1]
    assert "PlumblineError" in last and "Point it to a JDK" in last
