package org.plumbline.core.optimize;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.plumbline.core.optimize.PairHistory.Renewal;

/** The built-in optimizers, each with its default settings. */
public final class Optimizers {
  private static final List<Optimizer> ALL =
      List.of(
          Bpq.standard(),
          AdaptiveDescent.backpropagation(0.01),
          Lbfgs.standard(),
          DampedNewton.LEVENBERG_MARQUARDT,
          DampedNewton.NEWTON,
          new SteppingMethod("scg", "", ScaledConjugateGradient::descend),
          Lbfgs.ONE_STEP_SECANT,
          AdaptiveDescent.quickprop(0.01),
          AdaptiveDescent.superSab(0.01),
          Adam.withRate(0.01),
          Bpq.withPairs("bpq-restart", Renewal.RESTART, 0));

  private static final Pattern SIZED =
      Pattern.compile("(bpq-restart|bpq-window|lbfgs)-([1-9][0-9]{0,3})");

  private Optimizers() {}

  public static List<Optimizer> all() {
    return ALL;
  }

  public static List<String> names() {
    return ALL.stream().map(Optimizer::name).toList();
  }

  public static Optimizer named(String name) {
    return named(name, ALL);
  }

  /**
   * Returns the optimizer of that name, in any case. Besides those given, {@code bpq-restart-S},
   * {@code bpq-window-S} and {@code lbfgs-S} name the forms that keep S pairs.
   *
   * @throws IllegalArgumentException if there is none; the message lists the names
   */
  public static Optimizer named(String name, List<Optimizer> among) {
    for (Optimizer optimizer : among) {
      if (optimizer.name().equalsIgnoreCase(name.strip())) {
        return optimizer;
      }
    }
    Matcher sized = SIZED.matcher(name.strip().toLowerCase(Locale.ROOT));
    if (sized.matches()) {
      int pairs = Integer.parseInt(sized.group(2));
      return switch (sized.group(1)) {
        case "bpq-restart" -> Bpq.withPairs(sized.group(), Renewal.RESTART, pairs);
        case "bpq-window" -> Bpq.sliding(pairs);
        default -> Lbfgs.withPairs(pairs);
      };
    }
    throw new IllegalArgumentException(
        ("unknown optimizer '" + name + "'; choose from ")
            + String.join(", ", among.stream().map(Optimizer::name).toList())
            + ", or bpq-restart-S, bpq-window-S or lbfgs-S with S from 1 to 9999 pairs");
  }
}
