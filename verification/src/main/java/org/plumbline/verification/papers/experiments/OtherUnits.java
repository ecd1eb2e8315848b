package org.plumbline.verification.papers.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.core.problems.Problems;

/**
 * Paper A's remarks on other units, tried on 2-7-1.
 *
 * @param logistic logistic hidden units under eq. 33 at z = 6 (section 8), by epoch of descent
 * @param tanh eq. 33's regularizer for tanh outputs (section 5), against the right one
 */
public record OtherUnits(Sweep<Sizes> logistic, List<Alignment> tanh) {
  private static final List<Double> SHARES =
      List.of(1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.0);

  /** The hidden units' mean bias, and the mean size of their outgoing weights. */
  public record Sizes(double bias, double outgoing) {}

  /** The relative error of a gradient, and its cosine with the right one. */
  public record Alignment(double error, double cosine) {}

  public static OtherUnits run(Lab lab) {
    List<Replicate> seeds = lab.replicates(Problems::paperA2x7, lab.size(30, 2), 1);
    List<Replicate> fewer = seeds.subList(0, lab.size(10, 1));
    int length = lab.size(100_000, 10_000);
    List<Double> epochs = SHARES.stream().map(share -> Math.rint(share * length)).toList();
    return new OtherUnits(
        lab.sweep("A, logistic units", fewer, epochs, OtherUnits::descend),
        lab.each("A, tanh outputs", seeds, OtherUnits::compare));
  }

  public List<Claim> claims() {
    int tenth = SHARES.indexOf(0.1);
    int end = SHARES.indexOf(1.0);
    List<List<Sizes>> runs = logistic.runs();
    Spread bias = Spread.median(runs, run -> run.get(end).bias);
    Spread fall = Spread.median(runs, run -> run.get(end).bias - run.get(tenth).bias);
    Spread growth = Spread.median(runs, run -> run.get(end).outgoing / run.get(tenth).outgoing);
    Spread error = Spread.median(tanh, Alignment::error);
    return List.of(
        Claim.of(
                "A-logistic",
                "Logistic units' weights go to minus infinity, their outgoing weights to 0")
            .quoting(
                "the hidden-output layer tend to 0 and those of the input-output layer tend to -infinity")
            .showing("mean hidden bias at the end, z = 6", bias)
            .below(0, "its change in the last nine tenths of the run", fall)
            .below(1, "outgoing weights' size at the end over that after one tenth", growth),
        Claim.of("A-tanh-output", "Eq. 33 also serves tanh outputs with the relative entropy")
            .quoting("the two formulae coincide")
            .atMost(Claim.ALMOST, "relative error of the regularizer's gradient", error)
            .showing("its cosine with the right gradient", Spread.median(tanh, Alignment::cosine)));
  }

  private static Sizes descend(Replicate on, double epochs) {
    Network network = on.network().withActivation(Activation.LOGISTIC);
    StoppingRule rule =
        new StoppingRule(Double.MIN_VALUE, Double.NEGATIVE_INFINITY, (long) epochs, Long.MAX_VALUE);
    double[] w = on.descent().minimize(on.with(network).closedForm(6), on.start(), rule).point();
    int units = network.hidden();
    return new Sizes(
        IntStream.range(0, units).mapToDouble(j -> w[network.hiddenRow(j)]).sum() / units,
        Arrays.stream(w, network.outputRow(0) + 1, w.length).map(Math::abs).sum() / units);
  }

  /** Eq. 33's regularizer is that of linear outputs, whatever the outputs are. */
  private static Alignment compare(Replicate linear) {
    double[] printed = noiseGradient(linear);
    double[] right = noiseGradient(linear.with(linear.network().withOutput(OutputKind.TANH)));
    return new Alignment(
        Vectors.distance(printed, right) / Vectors.norm(right),
        Vectors.dot(printed, right) / Vectors.norm(printed) / Vectors.norm(right));
  }

  private static double[] noiseGradient(Replicate on) {
    return Replicate.gradient(on.regularized(1).withoutError().newEvaluator(), on.start());
  }
}
