package org.plumbline.core.optimize;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.plumbline.core.internal.Require;
import org.plumbline.core.internal.Vectors;

/**
 * Gradient descent in which each weight's step follows from its last two slopes. As published, such
 * rules can raise F without bound, so all have BP's safeguard: the step is halved until F falls.
 */
public final class AdaptiveDescent extends SteppingMethod {
  /** Writes the next step over the last, and updates the rates and the remembered slopes. */
  private interface Rule {
    void apply(double firstRate, double[] slopes, double[] last, double[] rates, double[] step);
  }

  private final Rule rule;

  private AdaptiveDescent(String name, double rate, Rule rule) {
    super(name, "rate=" + Require.positive("rate", rate), r -> descend(r, rate, rule));
    this.rule = rule;
  }

  /**
   * Returns BP with Silva and Almeida's rule, as Saito and Nakano use it ("Second-order Learning
   * Algorithm with Squared Penalty Term", section 3.3). A weight's rate is multiplied by 1.1 when
   * its slope keeps its sign, and divided by 1.1 when the sign changes.
   */
  public static AdaptiveDescent backpropagation(double rate) {
    Rule rule =
        (first, slopes, last, rates, step) -> {
          for (int k = 0; k < step.length; k++) {
            double agreement = slopes[k] * last[k];
            rates[k] *= agreement > 0 ? 1.1 : agreement < 0 ? 1 / 1.1 : 1;
            last[k] = slopes[k];
            step[k] = -rates[k] * slopes[k];
          }
        };
    return new AdaptiveDescent("bp", rate, rule);
  }

  /**
   * Returns Tollenaere's SuperSAB, with a momentum of 0.9. A rate grows by 1.05 while its slope
   * keeps its sign. When that changes, the rate is halved and rests once, and the momentum goes.
   */
  public static AdaptiveDescent superSab(double rate) {
    Rule rule =
        (first, slopes, last, rates, step) -> {
          for (int k = 0; k < step.length; k++) {
            double agreement = slopes[k] * last[k];
            rates[k] *= agreement > 0 ? 1.05 : agreement < 0 ? 0.5 : 1;
            last[k] = agreement < 0 ? 0 : slopes[k];
            step[k] = (slopes[k] * step[k] < 0 ? 0.9 * step[k] : 0) - rates[k] * slopes[k];
          }
        };
    return new AdaptiveDescent("supersab", rate, rule);
  }

  /**
   * Returns Fahlman's Quickprop. Each weight jumps to the minimum of the parabola through its last
   * two slopes, Δ = Δ' g / (g' - g), growing by at most 1.75, plus a gradient step while the slope
   * keeps its sign. A jump that does not lead down gives way to a gradient step.
   */
  public static AdaptiveDescent quickprop(double rate) {
    Rule rule =
        (first, slopes, last, rates, step) -> {
          for (int k = 0; k < step.length; k++) {
            double ratio = slopes[k] / last[k];
            double growth = ratio < 1.75 / (1 + 1.75) ? ratio / (1 - ratio) : 1.75;
            double descent = -first * slopes[k];
            boolean jumps = last[k] * step[k] < 0;
            step[k] = jumps ? growth * step[k] + (ratio > 0 ? descent : 0) : descent;
            last[k] = slopes[k];
          }
          if (!(Vectors.dot(slopes, step) < 0)) {
            Vectors.scale(-first, slopes, step);
          }
        };
    return new AdaptiveDescent("quickprop", rate, rule);
  }

  @Override
  public List<Optimizer> candidates() {
    return DoubleStream.of(1e-5, 1e-4, 1e-3, 1e-2, 1e-1)
        .<Optimizer>mapToObj(rate -> new AdaptiveDescent(name(), rate, rule))
        .toList();
  }

  private static void descend(Run run, double rate, Rule rule) {
    double[] last = new double[run.dimension];
    double[] step = new double[run.dimension];
    double[] rates = new double[run.dimension];
    Arrays.fill(rates, rate);
    while (run.isActive()) {
      rule.apply(rate, run.gradient(), last, rates, step);
      double share = LineSearch.backtrack(run, step, Vectors.dot(run.gradient(), step), 1, false);
      if (share == 0) {
        run.giveUp();
      } else if (share < 1) {
        Vectors.scale(share, step, step);
        Vectors.scale(share, rates, rates);
      }
    }
  }
}
