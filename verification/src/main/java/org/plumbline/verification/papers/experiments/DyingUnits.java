package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.CrossError;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Lbfgs;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problem;
import org.plumbline.core.problems.Problems;
import org.plumbline.verification.papers.claims.Claim;
import org.plumbline.verification.papers.claims.ClaimResult;
import org.plumbline.verification.papers.claims.Spread;

/**
 * Paper A, Fig. 6: the units of 2-7-1 at minima found by L-BFGS to a gradient of 1e-7. The caption
 * names "the networks used in Fig. 4", which are the minima of eq. 33 and of error(z), so both are
 * measured, in that order. All curves are by z.
 *
 * @param lengths for the first seed and each objective, the length of each unit's incoming weights
 * @param live the hidden units whose incoming weights are longer than 0.01
 * @param linearity the hidden units' mean slope on the training patterns
 */
public record DyingUnits(
    List<ClaimResult> findings,
    List<List<MeasuredCurve>> lengths,
    List<MeasuredCurve> live,
    List<MeasuredCurve> linearity) {
  private static final double[] ARMS = {0, 0.2, 0.6, 1, 1.5, 2, 2.5, 3, 3.5, 4};
  private static final String CLOSED = "eq. 33 minimized";
  private static final String DIRECT = "error(z) minimized";

  /** Live units have lengths near 1, and dead ones end near the gradient's bound of 1e-7. */
  private static final double LIVE_LENGTH = 0.01;

  /** The lengths are those of the hidden units, then that of the output unit. */
  private record Minimum(double[] lengths, double linearity, double biasFromMean) {
    double live() {
      return Arrays.stream(lengths, 0, lengths.length - 1).filter(l -> l > LIVE_LENGTH).count();
    }
  }

  static DyingUnits run(Lab lab) {
    int seeds = lab.size(20, 1);
    List<List<Minimum>> closed = lab.runs("A, Fig. 6, eq. 33", seeds, k -> minima(lab, k, false));
    List<List<Minimum>> direct = lab.runs("A, Fig. 6, error(z)", seeds, k -> minima(lab, k, true));
    return new DyingUnits(
        List.of(
            Claim.A_UNITS.judge(
                Spread.median(closed, s -> at(s, 2.5).live()),
                Spread.median(closed, DyingUnits::deaths),
                Spread.median(closed, DyingUnits::linearization),
                Spread.median(direct, s -> at(s, 2.5).live()),
                Spread.median(direct, DyingUnits::deaths),
                Spread.median(direct, DyingUnits::linearization)),
            Claim.A_COLLAPSE.judge(
                collapsed(closed, 2.5),
                collapsed(closed, 4),
                collapsed(direct, 2.5),
                collapsed(direct, 4)),
            Claim.A_OUTPUT_BIAS.judge(
                Spread.median(closed, s -> at(s, 4).biasFromMean),
                Spread.median(direct, s -> at(s, 4).biasFromMean))),
        List.of(lengths(closed.subList(0, 1)), lengths(direct.subList(0, 1))),
        List.of(curve(CLOSED, closed, Minimum::live), curve(DIRECT, direct, Minimum::live)),
        List.of(
            curve(CLOSED, closed, Minimum::linearity), curve(DIRECT, direct, Minimum::linearity)));
  }

  private static List<Minimum> minima(Lab lab, int seed, boolean direct) {
    Problem problem = lab.problem(Problems::paperA2x7, seed);
    Network network = problem.network();
    Patterns patterns = problem.training();
    StoppingRule rule =
        SteadyDescent.untilGradient(1e-7, patterns.count(), lab.size(50_000, 1_000));
    return Arrays.stream(ARMS)
        .<Objective>mapToObj(
            z ->
                direct
                    ? CrossError.of(network, patterns, z)
                    : lab.error(problem)
                        .withNoise(WeightNoise.additive(CrossError.sigmaFor(network, z))))
        .map(objective -> Lbfgs.standard().minimize(objective, lab.start(problem, seed), rule))
        .map(result -> describe(network, patterns, result.point()))
        .toList();
  }

  private static List<MeasuredCurve> lengths(List<List<Minimum>> seed) {
    int units = seed.get(0).get(0).lengths.length;
    return IntStream.range(0, units)
        .mapToObj(
            j -> curve(j < units - 1 ? "hidden " + (j + 1) : "output", seed, m -> m.lengths[j]))
        .toList();
  }

  private static Spread collapsed(List<List<Minimum>> seeds, double z) {
    return Spread.share(seeds, minima -> at(minima, z).live() == 0);
  }

  private static double linearization(List<Minimum> minima) {
    return at(minima, 2.5).linearity / at(minima, 0).linearity;
  }

  private static Minimum describe(Network network, Patterns patterns, double[] weights) {
    double[] lengths = new double[network.hidden() + 1];
    double slopes = 0;
    for (int j = 0; j < network.hidden(); j++) {
      double[] row = Arrays.copyOfRange(weights, network.hiddenRow(j), network.hiddenRow(j + 1));
      lengths[j] = ArrayMath.norm(row);
      for (int p = 0; p < patterns.count(); p++) {
        double u =
            row[0] + ArrayMath.dot(patterns.inputRow(p), Arrays.copyOfRange(row, 1, row.length));
        slopes += network.activation().slope(network.activation().value(u));
      }
    }
    double[] output = Arrays.copyOfRange(weights, network.outputRow(0), weights.length);
    lengths[network.hidden()] = ArrayMath.norm(output);
    double mean =
        IntStream.range(0, patterns.count()).mapToDouble(p -> patterns.target(p, 0)).sum()
            / patterns.count();
    return new Minimum(
        lengths, slopes / network.hidden() / patterns.count(), Math.abs(output[0] - mean));
  }

  private static double deaths(List<Minimum> minima) {
    return IntStream.range(1, minima.size())
        .filter(k -> minima.get(k).live() < minima.get(k - 1).live())
        .count();
  }

  private static Minimum at(List<Minimum> minima, double z) {
    return minima.get(Arrays.binarySearch(ARMS, z));
  }

  private static MeasuredCurve curve(
      String name, List<List<Minimum>> seeds, ToDoubleFunction<Minimum> figure) {
    return MeasuredCurve.medians(
        name, ARMS, seeds, minima -> minima.stream().mapToDouble(figure).toArray());
  }
}
