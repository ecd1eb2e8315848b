import pytest

import plumbline

jax = pytest.importorskip("jax")
jnp = jax.numpy


def sine(backward):
    f = jax.custom_vjp(lambda x: jnp.sin(x))
    f.defvjp(lambda x: (jnp.sin(x), x), lambda x, g: (backward(x, g),))
    return f


def test_a_pytree_in_float32_is_checked_in_float64():
    params = {"hidden": {"w": jnp.array([[0.1, 0.2], [0.3, -0.4]]), "bias": jnp.array([0.5, 0.6])}}

    def model(params, x, activation, count):
        return activation(
            params["hidden"]["w"] @ x + sine(lambda x, g: g * jnp.cos(x))(params["hidden"]["bias"])
        )[:count]

    report = plumbline.check(model, params, jnp.array([1.0, 2]), jnp.tanh, 2)
    assert report and report.resolution < 1e-6 and "in float64" in str(report)
    assert not jax.config.jax_enable_x64


def test_a_fault_is_named_by_its_path():
    f = sine(lambda x, g: g * jnp.cos(x) * jnp.array([1, 2]))
    report = plumbline.check(lambda p: f(p["bias"][0]).sum(), {"bias": [jnp.array([0.5, 0.6])]})
    assert report.verdict == "wrong" and "p.bias[0][1]" in str(report)


def test_complex_numbers_follow_jaxs_convention():
    z = jnp.array([0.3 + 0.4j, -1j])
    assert plumbline.check(lambda z: (z * z, abs(z)), z)
    assert plumbline.check(sine(lambda z, g: g * jnp.cos(z).conj()), z).verdict == "wrong"


def test_second_derivatives():
    x = jnp.array([0.3, 1.1])
    assert plumbline.check(jnp.sin, x, order=2)
    f = sine(lambda x, g: g * jnp.cos(jax.lax.stop_gradient(x)))
    assert plumbline.check(f, x) and plumbline.check(f, x, order=2).verdict == "wrong"


def test_control_flow_that_cannot_be_compiled():
    assert plumbline.check(lambda x: x**3 if x > 0 else -x, 0.7)


def test_float64_hides_no_overflow_in_float32():
    def softplus(x):
        return jnp.where(x > 20, x, jnp.log1p(jnp.exp(x)))

    assert plumbline.check(softplus, jnp.float32(100)).verdict == "wrong"
