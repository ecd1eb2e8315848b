package org.plumbline.core.optimize;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.plumbline.core.internal.Require;

/** A method whose one setting is the factor of the gradient at the start. */
abstract class RateMethod implements Optimizer {
  final double rate;
  private final String name;
  private final DoubleFunction<Optimizer> withRate;

  RateMethod(String name, double rate, DoubleFunction<Optimizer> withRate) {
    this.name = name;
    this.rate = Require.positive("rate", rate);
    this.withRate = withRate;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String settings() {
    return "rate=" + rate;
  }

  @Override
  public List<Optimizer> candidates() {
    return DoubleStream.of(1e-5, 1e-4, 1e-3, 1e-2, 1e-1).mapToObj(withRate).toList();
  }
}
