import dataclasses

import pytest

import plumbline

torch = pytest.importorskip("torch")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(1)


def custom(forward, backward):
    class Custom(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            context.save_for_backward(x)
            return forward(x)

        @staticmethod
        def backward(context, upstream):
            return backward(context.saved_tensors[0], upstream)

    return Custom.apply


class Network(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.hidden = torch.nn.Linear(3, 4)
        self.norm = torch.nn.BatchNorm1d(4)
        self.register_buffer("total", torch.zeros(3))

    def forward(self, x):
        self.total = self.total + x.detach().sum(0)
        return self.norm(self.hidden(x).tanh())


def test_a_float32_module_is_checked_in_float64_and_left_as_it_was():
    model, x = Network(), torch.randn(5, 3)
    before = {name: tensor.clone() for name, tensor in model.state_dict().items()}
    report = plumbline.check(model, x)
    assert report and "in float64" in str(report)
    torch.testing.assert_close(dict(model.state_dict()), before, rtol=0, atol=0)
    assert model.hidden.bias.grad is None and not x.requires_grad
    assert torch.get_default_dtype() == torch.float32
    model(x).sum().backward()


def test_a_fault_is_named_by_its_parameter():
    model = Network()
    model.hidden.bias.register_hook(lambda slopes: slopes * torch.tensor([1, 1, 1, 2]))
    report = plumbline.check(model, torch.randn(5, 3))
    assert report.verdict == "wrong" and "hidden.bias[3]" in str(report)


def test_parameters_that_a_closure_holds_are_varied():
    layer, x = torch.nn.Linear(2, 1), torch.randn(3, 2)
    doubled = custom(lambda y: y.sum(), lambda y, g: 2 * g * torch.ones_like(y))
    assert plumbline.check(lambda *_: doubled(layer(x)), *layer.parameters()).verdict == "wrong"
    assert plumbline.check(lambda _: layer(x).sum(), layer)


def test_only_marked_inputs_vary_when_some_are_marked():
    x, weights = torch.randn(3, requires_grad=True), torch.randn(3)
    report = plumbline.check(lambda x, w, k: (x * w.detach())[k], x, weights, torch.tensor([0, 2]))
    assert report and "w was held fixed" in str(report)
    assert not plumbline.check(lambda x, w: x * w.detach(), x.detach(), weights)


def test_several_outputs_and_complex_numbers():
    z = torch.randn(3, dtype=torch.complex64)
    assert plumbline.check(lambda z: {"square": z * z.conj(), "fft": torch.fft.fft(z)}, z)
    assert plumbline.check(custom(torch.sin, lambda z, g: g * z.cos().conj()), z)
    assert plumbline.check(custom(torch.sin, lambda z, g: g * z.cos()), z).verdict == "wrong"


@pytest.mark.parametrize("spoil", [torch.ones_like, torch.abs])
def test_a_backward_pass_must_be_linear_in_its_upstream_gradient(spoil):
    f = custom(lambda x: x.sin().sum(), lambda x, g: spoil(g) * x.cos())
    assert plumbline.check(f, torch.randn(3)).verdict == "wrong"


def test_second_derivatives():
    x = torch.randn(3)
    assert plumbline.check(custom(torch.sin, lambda x, g: g * x.cos()), x, order=2)
    for backward in (lambda x, g: g * x.detach().cos(), lambda x, g: g.detach() * x.cos()):
        assert plumbline.check(custom(torch.sin, backward), x)
        report = plumbline.check(custom(torch.sin, backward), x, order=2)
        assert report.verdict == "wrong" and str(report).startswith("Second order")


def test_a_function_bound_to_float32_is_checked_so():
    report = plumbline.check(lambda x: torch.ones(2, 3, dtype=torch.float32) @ x, torch.randn(3))
    assert report.verdict != "wrong" and "ran in float32" in str(report)


def test_torchs_own_refusals_mark_the_domain():
    p = torch.tensor([1e-4, 0.9999], dtype=torch.float64)
    assert plumbline.check(
        lambda p: torch.nn.functional.binary_cross_entropy(p, torch.ones(2).double()), p
    )


def test_an_exception_comes_back_with_the_module_restored():
    layer, error, calls = torch.nn.Linear(2, 2), RuntimeError("mine"), []

    def f(layer):
        calls.append(1)
        if len(calls) > 5:
            raise error
        return layer.weight.sum()

    with pytest.raises(RuntimeError) as raised:
        plumbline.check(f, layer)
    assert raised.value is error and layer.weight.dtype == torch.float32


def test_a_large_model_goes_by_directions():
    layer, x = torch.nn.Linear(100, 100), torch.randn(4, 100)
    report = plumbline.check(lambda layer: layer(x).tanh().sum(), layer)
    assert report and report.calls < 1000


def test_dropout_draws_one_mask_and_the_generator_is_left_as_it_was():
    x, before = torch.randn(6), torch.get_rng_state()
    assert plumbline.check(torch.nn.Dropout(0.5), x)
    assert torch.equal(torch.get_rng_state(), before)
    redrawn = custom(lambda x: x * torch.rand_like(x), lambda x, g: g * torch.rand_like(x))
    assert plumbline.check(redrawn, x).verdict == "wrong"


def test_what_a_closure_reaches_runs_in_float64_and_is_left_as_it_was():
    class Trainer:
        def loss(self, x):
            return self.norm(x * scale).sin().sum()

    trainer, scale = Trainer(), torch.randn(2)
    trainer.norm = torch.nn.BatchNorm1d(2)
    report = plumbline.check(lambda x: trainer.loss(x), torch.randn(4, 2))
    assert report and "copies of them in float64" in str(report) and "fixed (2)" in str(report)
    assert trainer.norm.num_batches_tracked == 0 and not trainer.norm.running_mean.any()
    assert scale.dtype == trainer.norm.weight.dtype == torch.float32


def test_attributes_that_a_forward_pass_sets_are_put_back():
    class Cached(torch.nn.Module):
        def forward(self, x):
            self.history.append(x)
            self.table = getattr(self, "table", torch.eye(2))
            return self.table @ x

    module = Cached()
    module.history = []
    assert plumbline.check(module, torch.randn(2))
    assert module.history == [] and not hasattr(module, "table")


def test_a_function_may_work_in_place():
    x, counts = torch.tensor([-1.0, 2.0], requires_grad=True), torch.tensor([1, 2])
    x.grad = torch.ones(2)
    assert plumbline.check(lambda x, counts: x.relu_() * counts.add_(1), x, counts)
    assert (x.tolist(), x.grad.tolist(), counts.tolist()) == ([-1, 2], [1, 1], [1, 2])


def test_no_input_or_output_goes_unchecked():
    @dataclasses.dataclass(frozen=True)
    class Box:
        item: object

    bad, x = custom(torch.sin, lambda x, g: g), torch.randn(1)
    assert plumbline.check(lambda x: (x, Box(bad(x))), x).verdict == "wrong"
    assert plumbline.check(lambda x, box: x + bad(box.item), x, Box(x)).verdict == "wrong"
    assert plumbline.check(lambda x: {"a.b": bad(x), "a": {"b": x}}, x).verdict == "wrong"
    with pytest.raises(TypeError, match=r"output\[1\] holds a Normal"):
        plumbline.check(lambda x: (x, torch.distributions.Normal(bad(x), 1)), x)


def test_float64_hides_no_overflow_in_float32():
    def softplus(x):
        return torch.where(x > 20, x, x.exp().log1p())

    assert plumbline.check(softplus, torch.tensor([100.0])).verdict == "wrong"
    assert plumbline.check(softplus, torch.tensor([100.0], dtype=torch.float64))


def test_inference_mode_does_not_reach_the_check():
    with torch.inference_mode():
        assert plumbline.check(torch.sin, torch.randn(2), order=2)


def test_an_infinite_input_or_output_is_named():
    x, mask = torch.randn(2), torch.tensor([0, -torch.inf])
    with pytest.raises(ValueError, match="^mask is infinite"):
        plumbline.check(lambda x, mask: (x + mask).exp(), x, mask)
    with pytest.raises(ValueError, match="^output is infinite"):
        plumbline.check(lambda x: x + mask, x)


def test_a_cast_to_float32_inside_is_no_fault():
    def loss(layer, x):
        return torch.nn.functional.cross_entropy(layer(x).float(), torch.tensor([0, 1]))

    assert plumbline.check(loss, torch.nn.Linear(3, 2), torch.randn(2, 3)).verdict != "wrong"
