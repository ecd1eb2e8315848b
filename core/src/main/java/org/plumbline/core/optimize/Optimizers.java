package org.plumbline.core.optimize;

import java.util.List;

/** The built-in optimizers, each with its default settings. */
public final class Optimizers {
  private static final List<Optimizer> ALL =
      List.of(
          Bpq.standard(),
          Backpropagation.standard(),
          Lbfgs.standard(),
          LevenbergMarquardt.standard(),
          DampedNewton.standard(),
          ScaledConjugateGradient.standard(),
          OneStepSecant.standard(),
          Quickprop.standard(),
          SuperSab.standard(),
          Adam.standard(),
          Bpq.original());

  private Optimizers() {}

  /** Returns every built-in optimizer. */
  public static List<Optimizer> all() {
    return ALL;
  }

  /** Returns the names that {@link #named} knows. */
  public static List<String> names() {
    return ALL.stream().map(Optimizer::name).toList();
  }

  /** Returns the optimizer of that name, or throws an exception that lists the names. */
  public static Optimizer named(String name) {
    for (Optimizer optimizer : ALL) {
      if (optimizer.name().equals(name)) {
        return optimizer;
      }
    }
    throw new IllegalArgumentException(
        "unknown optimizer '" + name + "'; choose from " + String.join(", ", names()));
  }
}
