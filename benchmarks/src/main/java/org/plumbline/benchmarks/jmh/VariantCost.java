package org.plumbline.benchmarks.jmh;

import org.openjdk.jmh.annotations.Param;
import org.plumbline.benchmarks.cost.Shape;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;

/** The other kinds of network, to set beside {@link PatternCost#regularizedGradient}. */
public class VariantCost extends RegularizedCost {
  /** One output, and enough of them to fill a tile. */
  @Param({"6-20-1x1024", "6-20-4x1024"})
  public String shape;

  @Param({"TANH", "LOGISTIC", "RELU"})
  public Activation activation;

  @Param({"LINEAR", "TANH", "SOFTMAX"})
  public OutputKind output;

  @Override
  Workload workload() {
    Shape sizes = Shape.parse(shape);
    return new Workload(
        sizes.network().withActivation(activation).withOutput(output), sizes.patterns());
  }
}
