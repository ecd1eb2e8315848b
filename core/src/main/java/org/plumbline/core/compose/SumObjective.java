package org.plumbline.core.compose;

import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Objective;

/**
 * The sum of two objectives of the same parameters, with the capabilities that both have. It lets
 * the noise term, which needs no targets, be minimized at any input (Ruiz de Angulo and Torras,
 * "Averaging over networks", section 5). Its patterns are the first objective's, then the second's.
 */
public final class SumObjective extends Composition {
  private SumObjective(List<Objective> terms, int size) {
    super(terms, new double[size], IntStream.range(0, size).toArray());
  }

  public static SumObjective of(Objective first, Objective second) {
    int size = first.dimension();
    String message = "the terms of a sum need one dimension, but have %s and %s";
    Require.that(size == second.dimension(), message, size, second.dimension());
    return new SumObjective(List.of(first, second), size);
  }
}
