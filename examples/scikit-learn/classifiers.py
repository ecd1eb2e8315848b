"""Compares the default `fit` with scikit-learn's default MLPClassifier, on the same five splits.

    python examples/scikit-learn/classifiers.py [TABLE TARGET]

It takes scikit-learn's wine, breast cancer and digits data, and a CSV file if one is named. Last,
it gives the CPU time of `fit` on the breast cancer data, beside that of a grid search over ten
values of mu in five folds. PLUMBLINE names the command.
"""

import csv
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

Rows = list[dict[str, float | str]]


def cpu_time(*command: object) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def plumbline(*arguments: object) -> float:
    return cpu_time(os.environ.get("PLUMBLINE", "./plumbline"), *arguments)


def bundled(name: str) -> tuple[Rows, list[str]]:
    data = getattr(datasets, f"load_{name}")()
    rows = [dict(zip(data.feature_names, row, strict=True)) for row in data.data.tolist()]
    return rows, [f"class {label}" for label in data.target]


def from_file(path: str, target: str) -> tuple[Rows, list[str]]:
    def value(cell: str) -> float | str:
        try:
            return float(cell)
        except ValueError:
            return cell

    with open(path, newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if all(row.values())]
    labels = [row.pop(target) for row in rows]
    return [{name: value(cell) for name, cell in row.items()} for row in rows], labels


def write(path: Path, rows: Rows, labels: list[str]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        out = csv.writer(file)
        out.writerow([*rows[0], "label"])
        out.writerows([*row.values(), label] for row, label in zip(rows, labels, strict=True))
    return path


def accuracies(rows: Rows, labels: list[str], seed: int, folder: Path) -> tuple[float, float]:
    x, x_test, y, y_test = train_test_split(rows, labels, test_size=0.2, random_state=seed)
    model, result = folder / "model.json", folder / "result.json"
    plumbline("fit", write(folder / "train.csv", x, y), "--model", model)
    test = write(folder / "test.csv", x_test, y_test)
    plumbline("tolerance", model, test, "--noise", 0, "--draws", 100, "--json", result)
    peer = make_pipeline(
        DictVectorizer(sparse=False), StandardScaler(), MLPClassifier(random_state=seed)
    )
    return json.loads(result.read_text())["testAccuracy"][0], peer.fit(x, y).score(x_test, y_test)


def cpu_times(folder: Path) -> tuple[float, float, float]:
    """Returns the times of `fit` in all, of the search alone, and of Python's start."""
    rows, labels = bundled("breast_cancer")
    ours = plumbline("fit", write(folder / "all.csv", rows, labels), "--model", folder / "m.json")
    x = StandardScaler().fit_transform([list(row.values()) for row in rows])
    network = MLPClassifier((16,), activation="tanh", solver="lbfgs", random_state=1)
    began = time.process_time()
    GridSearchCV(network, {"alpha": 2.0 ** np.arange(-4, 6)}, cv=5).fit(x, labels)
    search = time.process_time() - began
    return ours, search, cpu_time(sys.executable, "-c", "import sklearn.neural_network")


def main() -> None:
    tables = {name: bundled(name) for name in ("wine", "breast_cancer", "digits")}
    if len(sys.argv) > 1:
        tables[Path(sys.argv[1]).stem] = from_file(sys.argv[1], sys.argv[2])
    warnings.simplefilter("ignore", ConvergenceWarning)
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        for name, table in tables.items():
            ours, peer = np.mean([accuracies(*table, s, Path(folder)) for s in range(1, 6)], axis=0)
            print(f"{name}: fit {ours:.1%}, MLPClassifier {peer:.1%}", flush=True)
        ours, peer, start = np.median([cpu_times(Path(folder)) for _ in range(5)], axis=0)
        print(f"CPU time on breast_cancer: fit {ours:.2f} s with the JVM's start;")
        print(f"grid search {peer:.2f} s, or {peer + start:.2f} s with Python's start")


if __name__ == "__main__":
    main()
