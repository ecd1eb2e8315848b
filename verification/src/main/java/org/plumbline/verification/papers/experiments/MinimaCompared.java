package org.plumbline.verification.papers.experiments;

import static org.plumbline.verification.papers.experiments.Claim.ALMOST;

import java.util.List;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.network.Network;
import org.plumbline.core.optimize.Lbfgs;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.problems.Problems;

/**
 * Paper A, Fig. 4 and 5: 2-7-1 trained from one start on error(z) itself and on eq. 33.
 *
 * @param descents by z, by gradient descent until the mean's gradient is under 1e-3
 * @param quasiNewton at z = 0.2, by L-BFGS to 1e-7
 */
public record MinimaCompared(Network network, Sweep<Minima> descents, List<Minima> quasiNewton) {
  private static final List<Double> ARMS = List.of(0.2, 0.4, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0, 2.5);

  /** The minima of error(z) and of eq. 33, and error(z) per pattern at each. */
  public record Minima(Result direct, Result closedForm, double directError, double otherError) {
    /** Returns how much worse the minimum of eq. 33 is. */
    public double ratio() {
      return otherError / directError;
    }

    /** Returns the distance between the minima, over the length of the direct one. */
    public double distance() {
      double[] weights = direct.point();
      return Vectors.distance(weights, closedForm.point()) / Vectors.norm(weights);
    }
  }

  public static MinimaCompared run(Lab lab) {
    List<Replicate> seeds = lab.replicates(Problems::paperA2x7, lab.size(20, 1), 1);
    int budget = lab.size(100_000, 1_000);
    return new MinimaCompared(
        seeds.get(0).network(),
        lab.sweep("A, Fig. 4", seeds, ARMS, (on, z) -> both(on, z, on.descent(), 1e-3, budget)),
        lab.each("A, Fig. 5", seeds, on -> both(on, 0.2, Lbfgs.standard(), 1e-7, budget)));
  }

  public List<Claim> claims() {
    double worst = descents.best(minima -> -minima.ratio());
    Spread tight = Spread.median(quasiNewton, Minima::distance);
    return List.of(
        Claim.of("A-minima", "Eq. 33 reaches as good a minimum as error(z) itself (Fig. 4)")
            .quoting("no matter the value of z, both methods reach a similarly good minimum")
            .atMost(1 + ALMOST, "ratio of error(z) at z = 0.2", descents.median(0.2, Minima::ratio))
            .atMost(1 + ALMOST, "at z = 0.6", descents.median(0.6, Minima::ratio))
            .atMost(1 + ALMOST, "at the worst z up to 2.5", descents.median(worst, Minima::ratio)),
        Claim.of("A-weights", "The two minima have almost the same weights (Fig. 5)")
            .quoting("the weights are almost identical")
            .atMost(ALMOST, "relative distance at z = 0.2", descents.median(0.2, Minima::distance))
            .atMost(ALMOST, "at z = 0.6", descents.median(0.6, Minima::distance))
            .showing("at z = 0.2 with a quasi-Newton method", tight));
  }

  private static Minima both(Replicate on, double z, Optimizer method, double rms, int budget) {
    Result direct = method.minimize(on.cross(z), on.start(), on.untilGradient(rms, budget));
    Result other = method.minimize(on.closedForm(z), on.start(), on.untilGradient(rms, budget));
    double otherError = on.perPattern(on.cross(z), other.point());
    return new Minima(direct, other, direct.value() / on.patterns(), otherError);
  }
}
