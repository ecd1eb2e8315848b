package org.plumbline.benchmarks.race;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Optimizers;

/** The optimizers that can be entered in a race: core's, and one from outside. */
public final class Contestants {
  private static final Set<String> ON_REQUEST =
      Set.of("oss", "quickprop", "supersab", "bpq-restart");

  private Contestants() {}

  /** Returns every contestant. */
  public static List<Optimizer> all() {
    return Stream.concat(Optimizers.all().stream(), Stream.of(CommonsLevenberg.ON_ANY_SIZE))
        .toList();
  }

  /**
   * Returns those of the default race. OSS, Quickprop, SuperSAB and BPQ's original form are left
   * out, and Commons Math takes the small problems only.
   */
  public static List<Optimizer> standard() {
    return Stream.concat(
            Optimizers.all().stream().filter(each -> !ON_REQUEST.contains(each.name())),
            Stream.of(CommonsLevenberg.ON_SMALL_PROBLEMS))
        .toList();
  }
}
