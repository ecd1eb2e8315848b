import csv
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import plumbline

np = pytest.importorskip("numpy")

NAMES = ["a", "b", "c"]
X = np.random.default_rng(1).normal(5, 2, (60, 3))
FIXTURES = Path(__file__).parents[2] / "core/src/test/resources/org/plumbline/core/train"


def predicted(model):
    """Returns the header and the rows that the command predicts for X."""
    command = os.environ.get("PLUMBLINE") or shutil.which("plumbline")
    if command is None:
        pytest.skip("needs the plumbline command")
    table = model.with_name("rows.csv")
    np.savetxt(table, X, "%.17g", ",", header=",".join(NAMES), comments="")
    done = subprocess.run(
        [command, "predict", model, table], capture_output=True, text=True, check=True
    )
    header, *rows = csv.reader(done.stdout.splitlines())
    return header, np.array(rows)


@pytest.fixture
def nn():
    torch = pytest.importorskip("torch")
    torch.manual_seed(1)
    return torch.nn


def run(network, x):
    import torch

    return network.double().eval()(torch.tensor(x)).detach().numpy()


def test_a_deep_classifier_predicts_the_same_and_gives_its_weights_back(nn, tmp_path):
    relu = nn.ReLU()
    inner = nn.Sequential(nn.Linear(8, 6, bias=False), relu, nn.Dropout())
    network = nn.Sequential(
        nn.Linear(3, 8), relu, inner, nn.Linear(6, 5), nn.Tanh(), nn.Linear(5, 4)
    )
    path = tmp_path / "model.json"
    plumbline.save_model(network, path, NAMES, ["kind"], center=5, scale=[1, 2, 4])
    layers = plumbline.load_model(path)
    assert [layer.activation for layer in layers] == ["relu", "relu", "tanh", "softmax"]
    assert (layers[2].weights == network[3].weight.detach().numpy()).all()
    assert (layers[2].biases == network[3].bias.detach().numpy()).all()
    assert layers.input_scale.tolist() == [1, 2, 4]
    expected = run(network.append(nn.Softmax(1)), (X - 5) / [1, 2, 4])
    header, rows = predicted(path)
    assert header[:2] == ["kind", "P(kind=0)"]
    assert np.abs(rows[:, 1:].astype(float) - expected).max() < 1e-12
    assert (rows[:, 0].astype(int) == expected.argmax(1)).all()


@pytest.mark.parametrize("last", ["Sigmoid", "Softmax"])
def test_two_classes_give_the_probability_of_the_second(nn, tmp_path, last):
    ending = (
        [nn.Linear(3, 1), nn.Sigmoid()] if last == "Sigmoid" else [nn.Linear(3, 2), nn.Softmax(1)]
    )
    network = nn.Sequential(*ending)
    plumbline.save_model(network, tmp_path / "m.json", NAMES, "ok", classes=["no", "yes"])
    header, rows = predicted(tmp_path / "m.json")
    assert header == ["ok", "P(ok=yes)"]
    assert np.abs(rows[:, 1].astype(float) - run(network, X)[:, -1]).max() < 1e-12


@pytest.mark.filterwarnings("ignore:.*onverge")
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_a_pipeline_of_scikit_learn_predicts_the_same(tmp_path, classes):
    pytest.importorskip("sklearn")
    from sklearn.neural_network import MLPClassifier, MLPRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    mlp = (MLPClassifier if classes else MLPRegressor)(
        hidden_layer_sizes=(5, 4), max_iter=20, random_state=1
    )
    y = np.array(["x", "y", "z"])[np.arange(60) % classes] if classes else X[:, 0]
    pipeline = make_pipeline(StandardScaler(), mlp).fit(X, y)
    plumbline.save_model(pipeline, tmp_path / "m.json", NAMES, ["y"])
    assert (plumbline.load_model(tmp_path / "m.json")[-1].weights == mlp.coefs_[-1].T).all()
    expected = pipeline.predict_proba(X)[:, -1] if classes else pipeline.predict(X)
    assert np.abs(predicted(tmp_path / "m.json")[1][:, -1].astype(float) - expected).max() < 1e-12


def test_what_the_file_cannot_express_is_refused_by_name(nn, tmp_path):
    class Scaled(nn.Linear):
        pass

    path = tmp_path / "m.json"
    path.write_text("old")
    doubled = nn.ReLU()
    doubled.register_forward_hook(lambda module, given, result: 2 * result)
    for layers, cause in [
        ([nn.Linear(3, 2), doubled, nn.Linear(2, 1)], r"hook on layer 1 \(ReLU\)"),
        ([nn.utils.spectral_norm(nn.Linear(3, 1))], "hook on layer 0"),
        ([nn.Linear(3, 2), nn.Softmax(-2)], "Softmax"),
        ([nn.Linear(3, 2), nn.BatchNorm1d(2), nn.Linear(2, 1)], r"layer 1 \(BatchNorm1d\)"),
        ([nn.Linear(3, 2), nn.Sequential(nn.GELU()), nn.Linear(2, 1)], r"layer 1.0 \(GELU\)"),
        ([nn.Linear(3, 2), nn.Linear(2, 1)], r"layer 1 \(Linear\)"),
        ([Scaled(3, 1)], "Scaled"),
        ([nn.Linear(3, 2), nn.Softmax(0)], "Softmax"),
        ([nn.Linear(3, 1), nn.ReLU()], "last layer's ReLU"),
        ([nn.Linear(4, 1)], "takes 4 inputs"),
    ]:
        with pytest.raises(ValueError, match=cause):
            plumbline.save_model(nn.Sequential(*layers), path, NAMES, ["y"])
    assert path.read_text() == "old"


def test_format_one_loads():
    layers = plumbline.load_model(FIXTURES / "format-1-regression.json")
    x = (np.array([0.95, 118, 1, 0, 0]) - layers.input_center) / layers.input_scale
    x = np.tanh(x @ layers[0].weights.T + layers[0].biases)
    y = layers.output_center + layers.output_scale * (x @ layers[1].weights.T + layers[1].biases)
    first = (FIXTURES / "format-1-regression.csv").read_text().splitlines()[1]
    assert y[0] == pytest.approx(float(first.split(",")[-1]), rel=1e-13)


def test_a_damaged_file_is_refused(tmp_path):
    model = json.loads((FIXTURES / "format-1-regression.json").read_text())
    for change in [{"format": 3}, {"weights": model["weights"][1:]}, {"hidden": 3}]:
        (tmp_path / "m.json").write_text(json.dumps(model | change))
        with pytest.raises(ValueError, match="m.json cannot be read as a model"):
            plumbline.load_model(tmp_path / "m.json")
