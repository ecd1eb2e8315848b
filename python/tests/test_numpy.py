import math

import pytest

import plumbline

np = pytest.importorskip("numpy")

#: No check in float32 resolves less than its rounding.
FLOAT32 = 2.0**-24


def wrong_names(report):
    return {entry["name"] for entry in report.entries if entry["verdict"] == "wrong"}


def test_a_right_gradient_is_true_and_a_wrong_one_false():
    x = np.array([0.3, -1.2])
    right = plumbline.check(lambda x: np.sin(x).sum(), x, gradient=np.cos)
    assert right and right.verdict == "correct" and right.calls > 4 and right.resolution < FLOAT32
    wrong = plumbline.check(lambda x: np.sin(x).sum(), x, gradient=np.sin)
    assert not wrong and wrong.verdict == "wrong"


def test_assert_gradient_raises_the_findings_in_the_users_names():
    def loss(layer, scale):
        return scale * (layer["w"] ** 2).sum() + layer["b"].sum()

    def gradient(layer, scale):
        w = 2 * scale * layer["w"]
        w[1, 0] *= 2
        return {"b": np.ones(2), "w": w}, (layer["w"] ** 2).sum()

    layer = {"w": np.array([[1.0, 2], [3, 4]]), "b": np.array([0.5, 0.25])}
    with pytest.raises(AssertionError, match=r"layer\.w\[1, ?0\]"):
        plumbline.assert_gradient(loss, layer, 1.5, gradient=gradient)


def test_inputs_without_a_derivative_are_held_fixed_and_listed():
    data = np.array([[1.0, 2], [3, 4]])
    report = plumbline.check(
        lambda w, data: (data @ w).sum(), [1, 2], data, gradient=lambda w, data: data.sum(0)
    )
    assert report and "data was held fixed" in str(report)


def test_jacobians_products_and_hessians():
    a, x = np.array([[1.0, 2], [3, 5], [7, 4]]), np.array([0.3, 0.6])
    assert plumbline.check(lambda x: a @ x, x, jacobian=lambda x: a)
    assert plumbline.check(lambda x: a @ x, x, vjp=lambda x, u: u @ a)
    report = plumbline.check(lambda x: a @ x, x, jacobian=lambda x: a * (a != 7))
    assert [(e["row"], e["column"]) for e in report.entries if e["verdict"] == "wrong"] == [(2, 0)]
    cubes = {"gradient": lambda x: 3 * x**2}
    assert plumbline.check(lambda x: (x**3).sum(), x, hessian=lambda x: np.diag(6 * x), **cubes)
    report = plumbline.check(lambda x: (x**3).sum(), x, hessian=lambda x: np.diag(x), **cubes)
    assert str(report).startswith("The Hessian is wrong")


def test_a_complex_gradient_holds_the_slopes_in_both_parts():
    z = np.array([1 + 2j, -0.5j])
    assert plumbline.check(lambda z: (abs(z) ** 2).sum(), z, gradient=lambda z: 2 * z)
    report = plumbline.check(lambda z: (abs(z) ** 2).sum(), z, gradient=lambda z: 2 * z.conj())
    assert wrong_names(report) == {"z.imag[0]", "z.imag[1]"}


def test_float32_runs_in_float64_where_it_can():
    x = np.float32([0.3, 0.7])
    report = plumbline.check(lambda x: np.exp(x).sum(), x, gradient=np.exp)
    assert report.resolution < FLOAT32 and "copies of them in float64" in str(report)

    def strict(x):
        assert x.dtype == np.float32
        return np.exp(x).sum()

    report = plumbline.check(strict, x, gradient=lambda x: 2 * np.exp(x))
    assert report.verdict == "wrong" and "ran in float32" in str(report)


def test_a_function_may_alter_its_arguments():
    def f(x, data):
        x *= data
        data[:] = 0
        return x.sum()

    x, data = np.array([1.0, 2]), np.array([3.0, 4])
    assert plumbline.check(f, x, data, gradient=lambda x, data: data)
    assert x.tolist() == [1, 2] and data.tolist() == [3, 4]


def test_the_domain_may_end_nearby():
    report = plumbline.check(math.log, 1e-5, gradient=lambda x: 1 / x)
    assert report


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"gradient": lambda x: x.T}, ValueError, r"x needs shape \(2, 3\), but got \(3, 2\)"),
        ({"gradient": lambda x: None}, TypeError, "nothing to vary"),
        ({"gradient": np.ones_like, "vjp": np.ones_like}, TypeError, "only one of"),
        ({"gradient": np.ones_like, "order": 2}, TypeError, "hessian="),
        ({"gradient": np.ones_like, "tolerance": -1}, ValueError, "tolerance"),
        ({}, TypeError, "gradient="),
    ],
)
def test_misuse_is_named(options, error, message):
    with pytest.raises(error, match=message):
        plumbline.check(lambda x: np.asarray(x).sum(), np.ones((2, 3)), **options)


def test_an_undecided_gradient_fails_with_advice_in_pythons_words():
    f, x = lambda x: 1e12 + 1e-6 * x.sum(), np.array([1.0, 2])
    with pytest.raises(AssertionError, match="absolute="):
        plumbline.assert_gradient(f, x, gradient=lambda x: np.full(2, 1e-6))
    assert plumbline.check(f, x, gradient=lambda x: np.full(2, 1e-6), absolute=1)


def test_a_slope_that_is_missing_from_a_dictionary_is_refused():
    def f(p):
        return p["w"] * p["b"]

    point = {"w": 2.0, "b": 3.0}
    with pytest.raises(TypeError, match="gives nothing for p.b"):
        plumbline.check(f, point, gradient=lambda p: {"w": p["b"], "bias": p["w"]})
    assert plumbline.check(f, point, gradient=lambda p: {"w": p["b"], "b": None})


def test_scalar_inputs_may_have_their_slopes_in_one_array():
    assert plumbline.check(lambda a, b: a * b, 2.0, 3.0, gradient=lambda a, b: np.array([b, a]))
