package org.plumbline.verification.papers.experiments;

import static org.plumbline.verification.papers.experiments.Claim.ALWAYS;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Lbfgs;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problems;

/**
 * Paper A, Fig. 6: the units of 2-7-1 by z, at minima found by L-BFGS to a gradient of 1e-7. The
 * caption names "the networks used in Fig. 4", so both kinds of minimum are measured.
 */
public record DyingUnits(Sweep<UnitState> closedForm, Sweep<UnitState> direct) {
  private static final List<Double> ARMS =
      List.of(0.0, 0.2, 0.6, 1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0);

  /** Live units have lengths near 1, and dead ones end near the gradient's bound of 1e-7. */
  private static final double LIVE_LENGTH = 0.01;

  /** "Exactly": within a hundred times the gradient at which the minimization stops. */
  private static final double EXACTLY = 1e-5;

  /**
   * The units at one minimum.
   *
   * @param lengths of the incoming weights of each hidden unit, and then of the output unit
   * @param slope the hidden units' mean slope on the training patterns
   * @param offMean the distance of the output's bias from the targets' mean
   */
  public record UnitState(double[] lengths, double slope, double offMean) {
    public long live() {
      return Arrays.stream(lengths, 0, lengths.length - 1).filter(l -> l > LIVE_LENGTH).count();
    }
  }

  public static DyingUnits run(Lab lab) {
    List<Replicate> seeds = lab.replicates(Problems::paperA2x7, lab.size(20, 1), 1);
    return new DyingUnits(
        lab.sweep("A, Fig. 6, eq. 33", seeds, ARMS, (on, z) -> units(lab, on, on.closedForm(z))),
        lab.sweep("A, Fig. 6, error(z)", seeds, ARMS, (on, z) -> units(lab, on, on.cross(z))));
  }

  public List<Claim> claims() {
    Spread offMean = closedForm.median(4, UnitState::offMean);
    Claim units =
        Claim.of("A-units", "Units die one by one, and the network grows more linear (Fig. 6)")
            .quoting("some hidden units become null early, but other units survive");
    return List.of(
        dying(dying(units, "eq. 33", closedForm), "error(z)", direct),
        Claim.of("A-collapse", "Nothing changes beyond z = 2.5")
            .quoting("increasing z above 2.5, the minimized networks do not change anymore")
            .atLeast(ALWAYS, "eq. 33: share with no live unit at z = 2.5", dead(closedForm, 2.5))
            .atLeast(ALWAYS, "at z = 4", dead(closedForm, 4))
            .atLeast(ALWAYS, "error(z): share with no live unit at z = 2.5", dead(direct, 2.5))
            .atLeast(ALWAYS, "at z = 4", dead(direct, 4)),
        Claim.of("A-output-bias", "The output bias then equals the targets' mean")
            .quoting("whose value is exactly the predicted one")
            .atMost(EXACTLY, "eq. 33: distance between them at z = 4", offMean)
            .atMost(EXACTLY, "error(z): the same", direct.median(4, UnitState::offMean)));
  }

  private static Claim dying(Claim claim, String objective, Sweep<UnitState> sweep) {
    Spread deaths = Spread.median(sweep.runs(), DyingUnits::deaths);
    Spread steeper = Spread.ratio(sweep.at(2.5), sweep.at(0), UnitState::slope);
    return claim
        .showing(objective + ": live units at z = 2.5", sweep.median(2.5, UnitState::live))
        .atLeast(2, "steps in z at which units die", deaths)
        .above(1, "units' mean slope at z = 2.5 over that at 0", steeper);
  }

  private static Spread dead(Sweep<UnitState> sweep, double z) {
    return Spread.share(sweep.at(z), units -> units.live() == 0);
  }

  private static long deaths(List<UnitState> byZ) {
    return IntStream.range(1, byZ.size())
        .filter(k -> byZ.get(k).live() < byZ.get(k - 1).live())
        .count();
  }

  private static UnitState units(Lab lab, Replicate on, Objective objective) {
    StoppingRule rule = on.untilGradient(1e-7, lab.size(50_000, 1_000));
    double[] w = Lbfgs.standard().minimize(objective, on.start(), rule).point();
    Network network = on.network();
    int hidden = network.hidden();
    double[] lengths = new double[hidden + 1];
    double slopes = 0;
    double targets = 0;
    for (int j = 0; j <= hidden; j++) {
      int end = j < hidden ? network.hiddenRow(j + 1) : w.length;
      lengths[j] = Vectors.norm(Arrays.copyOfRange(w, network.hiddenRow(j), end));
    }
    for (int p = 0; p < on.patterns(); p++) {
      targets += on.problem().training().target(p, 0);
      for (int j = 0; j < hidden; j++) {
        slopes += network.activation().slope(network.activation().value(on.netInput(w, j, p)));
      }
    }
    double offMean = Math.abs(w[network.outputRow(0)] - targets / on.patterns());
    return new UnitState(lengths, slopes / hidden / on.patterns(), offMean);
  }
}
