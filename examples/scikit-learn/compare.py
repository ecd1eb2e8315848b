"""Times scikit-learn's MLPRegressor and BPQ on the same objective, from the same starts.

    python compare.py TABLE CLASSPATH [DELIMITER]

TABLE has a header and numbers only, with the target last. CLASSPATH is plumbline.jar.
Both sides fit 16 tanh units with mu = 1/8 on standardized columns, on one thread, and report
that thread's CPU time.
"""

import pathlib
import subprocess
import sys
import time
import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

HIDDEN, MU, STARTS = 16, 0.125, 21


def started(inputs, targets, seed):
    """Returns a model after its first iteration, the earliest at which it shows its weights."""
    model = MLPRegressor(
        hidden_layer_sizes=(HIDDEN,),
        activation="tanh",
        solver="lbfgs",
        alpha=MU,
        max_iter=1,
        max_fun=10**6,
        warm_start=True,
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(inputs, targets)


def weights(model):
    """Returns the weights in Plumbline's order: unit by unit, the bias first."""
    layers = zip(model.intercepts_, model.coefs_, strict=True)
    return np.concatenate([np.column_stack([bias, matrix.T]).ravel() for bias, matrix in layers])


def scikit_learn(inputs, targets, seed, tolerance):
    model = started(inputs, targets, seed).set_params(max_iter=10**5, tol=tolerance)
    began = time.thread_time()
    model.fit(inputs, targets)
    return time.thread_time() - began, model.n_iter_, model.loss_ * len(targets)


def bpq(table, starts, classpath):
    source = pathlib.Path(__file__).with_name("SameObjective.java")
    lines = [" ".join(map(repr, row.tolist())) for row in [*table, *starts]]
    command = [
        "java",
        "--add-modules=jdk.incubator.vector",
        "-cp",
        classpath,
        source,
        str(len(table)),
        str(HIDDEN),
        str(MU),
    ]
    done = subprocess.run(
        command, input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=True
    )
    return np.loadtxt(done.stdout.splitlines())


def main(path, classpath, delimiter=","):
    table = np.loadtxt(path, delimiter=delimiter, skiprows=1)
    table = (table - table.mean(axis=0)) / table.std(axis=0)
    inputs, targets = table[:, :-1], table[:, -1]
    ours = bpq(table, [weights(started(inputs, targets, s)) for s in range(STARTS)], classpath)
    seconds, iterations, objective = np.median(ours, axis=0)
    print(f"bpq: {seconds:.4f} s, {iterations:.0f} iterations, objective {objective:.3f}")
    # The second is the size of gradient at which BPQ stops, in scikit-learn's per-row units.
    for tolerance in (1e-4, 1e-6 / len(table)):
        theirs = np.array([scikit_learn(inputs, targets, s, tolerance) for s in range(STARTS)])
        their_seconds, iterations, objective = np.median(theirs, axis=0)
        print(
            f"scikit-learn, tol {tolerance:.0e}: {their_seconds:.4f} s,"
            f" {iterations:.0f} iterations,"
            f" objective {objective:.3f}; bpq is {their_seconds / seconds:.1f} times as fast,"
            f" and ends lower from {np.sum(ours[:, 2] < theirs[:, 2])} of {STARTS} starts"
        )


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    with threadpool_limits(1):
        main(*sys.argv[1:])
