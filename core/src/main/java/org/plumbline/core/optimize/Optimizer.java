package org.plumbline.core.optimize;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Objective;

/**
 * A method that minimizes an {@link Objective}. It is immutable and can be shared between threads.
 * {@link Optimizers} lists the built-in ones, and {@link Run} does the bookkeeping for a new one.
 */
public interface Optimizer {
  /** Returns the short name that selects this method, such as {@code bpq}. */
  String name();

  /** Returns this instance's settings for a report, such as {@code rate=0.01}. */
  default String settings() {
    return "";
  }

  /** Returns what an objective must offer beyond the value and the gradient. */
  default Set<Capability> needs() {
    return Set.of();
  }

  /** Returns why this method cannot take the objective, as in "needs CURVATURE", if it cannot. */
  default Optional<String> refusal(Objective objective) {
    return needs().stream()
        .filter(need -> !objective.capabilities().contains(need))
        .min(Comparator.naturalOrder())
        .map(need -> "needs " + need + ", which this objective does not offer");
  }

  /** Returns whether this method has no {@link #refusal} of the objective. */
  default boolean accepts(Objective objective) {
    return refusal(objective).isEmpty();
  }

  /** Returns the settings worth trying on a new problem: several if the method has a rate. */
  default List<Optimizer> candidates() {
    return List.of(this);
  }

  /**
   * Minimizes from {@code start}, which is left unchanged. A divergence, a NaN or an interrupt ends
   * the run with a {@link StopReason}, not with an exception.
   *
   * @throws IllegalArgumentException if the start has the wrong length or is not finite, or this
   *     method does not {@link #accepts accept} the objective
   */
  Result minimize(Objective objective, double[] start, StoppingRule rule, Observer observer);

  default Result minimize(Objective objective, double[] start, StoppingRule rule) {
    return minimize(objective, start, rule, Observer.NONE);
  }
}
