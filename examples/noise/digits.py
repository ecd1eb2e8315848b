"""Hardens a PyTorch classifier against weight noise in three ways, in the same time.

    PYTHONPATH=python python examples/noise/digits.py FOLDER [SEED] [--multiplicative]

It trains a 64-32-16-10 ReLU network on scikit-learn's digits, and finds the noise that costs it ten
points of accuracy. Then `fit --from --noise` retrains it. PyTorch gets the same CPU time, once for
training on sampled noise and once for weight decay alone. Each way picks its decay on a fifth of
the training rows. The tables and models stay in FOLDER. PLUMBLINE names the command.
"""

import copy
import csv
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import torch
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from torch import Tensor, nn

import plumbline

DECAYS = (0.0, 1e-5, 1e-4, 1e-3, 1e-2)
PIXELS = [f"pixel {i}" for i in range(64)]
KIND = [word for word in sys.argv if word == "--multiplicative"]
Rows = tuple[Tensor, Tensor]


def command(*arguments: object) -> str:
    line = [os.environ.get("PLUMBLINE", "./plumbline"), *map(str, arguments)]
    return subprocess.run(line, check=True, capture_output=True, text=True).stdout


def noisy_outputs(network: nn.Module, x: Tensor, sigma: float) -> Tensor:
    if sigma == 0:
        return network(x)
    weights = {
        name: w + sigma * torch.randn_like(w) * (w if KIND else 1)
        for name, w in network.named_parameters()
    }
    return torch.func.functional_call(network, weights, x)


def accuracy(network: nn.Module, rows: Rows, sigma: float, draws: int = 200) -> float:
    with torch.no_grad(), torch.random.fork_rng():
        torch.manual_seed(0)
        right = [noisy_outputs(network, rows[0], sigma).argmax(1) == rows[1] for _ in range(draws)]
    return torch.stack(right).double().mean().item()


def retrain(start: nn.Module, rows: Rows, sigma: float, decay: float, seconds: float) -> nn.Module:
    """Runs Adam on batches of 128, at a rate that falls from 0.01 to 0 as the time runs out."""
    network = copy.deepcopy(start)
    adam = torch.optim.Adam(network.parameters(), weight_decay=decay)
    end = time.process_time() + seconds
    while (left := end - time.process_time()) > 0:
        adam.param_groups[0]["lr"] = 0.01 * left / seconds
        for batch in torch.randperm(len(rows[1])).split(128):
            adam.zero_grad()
            outputs = noisy_outputs(network, rows[0][batch], sigma)
            nn.functional.cross_entropy(outputs, rows[1][batch]).backward()
            adam.step()
    return network


def tuned(start: nn.Module, rows: Rows, drawn: float, sigma: float, seconds: float) -> nn.Module:
    """Spends half the time on choosing the decay, and half on all rows."""
    cut = len(rows[1]) // 5
    held, rest = (rows[0][:cut], rows[1][:cut]), (rows[0][cut:], rows[1][cut:])
    each = seconds / 2 / len(DECAYS)
    best = max(DECAYS, key=lambda d: accuracy(retrain(start, rest, drawn, d, each), held, sigma))
    return retrain(start, rows, drawn, best, seconds / 2)


def pretrain(rows: Rows) -> nn.Module:
    network = nn.Sequential(
        nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 16), nn.ReLU(), nn.Linear(16, 10)
    )
    adam = torch.optim.Adam(network.parameters(), lr=0.003)
    for _ in range(100):
        for batch in torch.randperm(len(rows[1])).split(64):
            adam.zero_grad()
            nn.functional.cross_entropy(network(rows[0][batch]), rows[1][batch]).backward()
            adam.step()
    return network


def costly_sigma(network: nn.Module, rows: Rows) -> float:
    low, high, wanted = 0.0, 1.0, accuracy(network, rows, 0, 1) - 0.1
    while high - low > 0.001:
        middle = (low + high) / 2
        low, high = (middle, high) if accuracy(network, rows, middle) > wanted else (low, middle)
    return round(low, 3)


def main() -> None:
    folder, *rest = [word for word in sys.argv[1:] if word not in KIND]
    seed, out = int(rest[0]) if rest else 1, Path(folder)
    out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    x, x_test, y, y_test = train_test_split(*load_digits(return_X_y=True), random_state=seed)
    for name, table in {"train": np.c_[x, y], "test": np.c_[x_test, y_test]}.items():
        header = ",".join([*PIXELS, "digit"])
        np.savetxt(out / f"{name}.csv", table, "%d", ",", header=header, comments="")
    train = torch.tensor(x / 16).float(), torch.tensor(y)
    test = torch.tensor(x_test / 16).float(), torch.tensor(y_test)

    network = pretrain(train)
    plumbline.save_model(network, out / "plain.json", PIXELS, "digit", scale=16)
    _, *rows = csv.reader(command("predict", out / "plain.json", out / "test.csv").splitlines())
    theirs = copy.deepcopy(network).double()(test[0].double()).softmax(1).detach().numpy()
    gap = np.abs(np.array(rows, dtype=float)[:, 1:] - theirs).max()
    sigma = costly_sigma(network, test)
    print(f"probabilities differ by at most {gap:.1e}; sigma = {sigma}", flush=True)

    noise = ["--noise", sigma, *KIND]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    start = ["--from", out / "plain.json"]
    command("fit", out / "train.csv", *start, *noise, "--model", out / "fit.json")
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    for name, drawn in {"sampled": sigma, "decay": 0.0}.items():
        peer = tuned(network, train, drawn, sigma, seconds)
        plumbline.save_model(peer, out / f"{name}.json", PIXELS, "digit", scale=16)

    models = [out / f"{name}.json" for name in ("plain", "fit", "sampled", "decay")]
    command("tolerance", *models, out / "test.csv", *noise, "--json", out / "tolerance.json")
    print(f"each way took {seconds:.1f} s of CPU time")
    for model in json.loads((out / "tolerance.json").read_text())["models"]:
        weights = np.concatenate(
            [h.weights.ravel() for h in plumbline.load_model(out / model["model"])]
        )
        print(
            f"{model['model']}: {model['testAccuracy'][0]:.1%} exact,"
            f" {model['levels'][0]['accuracy'][0]:.1%} under the noise,"
            f" root mean square weight {np.sqrt(np.mean(weights**2)):.2f}"
        )


if __name__ == "__main__":
    main()
