package org.plumbline.reports.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.noise.ExpectedError;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.noise.NoiseForecast;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Model;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Numbers;

/** Measures one model on one table. */
final class ToleranceStudy {
  private static final int MOST_UNITS_REMOVED = 20;

  /**
   * What to measure.
   *
   * @param outputFactor the output layer's sigma over the hidden layer's
   */
  record Plan(
      List<Double> sigmas,
      List<Integer> bits,
      boolean multiplicative,
      double outputFactor,
      NoiseDistribution distribution,
      int pairs,
      long seed,
      int threads) {
    WeightNoise noise(double sigma) {
      return multiplicative
          ? WeightNoise.multiplicative(sigma)
          : WeightNoise.perLayer(sigma, outputFactor * sigma);
    }

    String description() {
      String kind = Constants.word(distribution).replace("gauss", "Gauss");
      if (multiplicative) {
        return "Multiplicative " + kind + " noise: sigma is a share of each weight.";
      }
      return "Additive "
          + kind
          + " noise: sigma is its standard deviation on each weight and bias of the"
          + " network that works on standardized columns"
          + (outputFactor == 1
              ? "."
              : ", times " + Numbers.compact(outputFactor) + " in the output layer.");
    }
  }

  private final Plan plan;
  private final Model model;
  private final Dataset data;
  private final Patterns patterns;
  private final NetworkObjective objective;

  ToleranceStudy(Plan plan, Model model, Dataset data, KernelKind kernel) {
    this.plan = plan;
    this.model = model;
    this.data = data;
    patterns = model.scaling().patterns(data);
    if (model.network().output() == OutputKind.TANH) {
      requireYesNoRange();
    }
    objective = NetworkObjective.of(model.network(), patterns).withKernel(kernel);
  }

  private void requireYesNoRange() {
    for (int p = 0; p < patterns.count(); p++) {
      for (int m = 0; m < patterns.outputs(); m++) {
        if (Math.abs(patterns.target(p, m)) > 1) {
          throw new IllegalArgumentException(
              "the target '"
                  + data.targets().get(m).name()
                  + "' has the value "
                  + data.target(p, m)
                  + ", which is outside the range of the model's tanh output");
        }
      }
    }
  }

  Tolerance measure(String name, Progress progress) {
    List<Tolerance.Level> levels = new ArrayList<>();
    for (double sigma : plan.sigmas()) {
      String task = name + " at sigma " + Numbers.compact(sigma);
      levels.add(level(sigma, (drawing, done, total) -> progress.update(task, done, total)));
    }
    return new Tolerance(
        name,
        data.rows(),
        data.targets().stream().map(target -> target.name()).toList(),
        rmse(model),
        levels,
        plan.bits().stream()
            .map(bits -> new Tolerance.Rounding(bits, rmse(model.rounded(bits))))
            .toList(),
        units());
  }

  private Tolerance.Level level(double sigma, Progress progress) {
    List<ExpectedError.Draws> draws =
        study(plan.noise(sigma), plan.pairs())
            .withProgress(progress)
            .meanSquares(model.weights(), plan.seed());
    List<Double> forecast = forecast(sigma).meanSquares();
    double t = TDistribution.of(plan.pairs() - 1).inverseCumulativeProbability(0.975);
    return new Tolerance.Level(
        sigma,
        inUnits(m -> draws.get(m).mean()),
        inUnits(m -> draws.get(m).mean() - t * draws.get(m).standardError()),
        inUnits(m -> draws.get(m).mean() + t * draws.get(m).standardError()),
        inUnits(forecast::get),
        inUnits(m -> draws.get(m).quantile(0.95)));
  }

  private ExpectedError study(WeightNoise noise, int pairs) {
    return ExpectedError.of(objective.withNoise(noise))
        .withDistribution(plan.distribution())
        .withPairs(pairs)
        .withThreads(plan.threads());
  }

  private NoiseForecast forecast(double sigma) {
    return NoiseForecast.of(model.network(), patterns, model.weights(), plan.noise(sigma));
  }

  /** Every variance grows with sigma squared, so the shares hold for any sigma. */
  private List<Tolerance.Unit> units() {
    List<Double> variances = forecast(1).unitVariances();
    double total = variances.stream().mapToDouble(Double::doubleValue).sum();
    return IntStream.range(0, variances.size())
        .boxed()
        .sorted(Comparator.comparing(variances::get, Comparator.reverseOrder()))
        .limit(MOST_UNITS_REMOVED)
        .map(
            j ->
                new Tolerance.Unit(
                    j + 1, total == 0 ? 0 : variances.get(j) / total, rmseWithout(j)))
        .toList();
  }

  private List<Double> rmseWithout(int unit) {
    Network network = model.network();
    double[] weights = model.weights();
    for (int m = 0; m < network.outputs(); m++) {
      weights[network.outputRow(m) + 1 + unit] = 0;
    }
    // Draws without noise are plain passes on the tuned kernel, far quicker than Model.rmse.
    List<ExpectedError.Draws> exact = study(WeightNoise.NONE, 2).meanSquares(weights, plan.seed());
    return inUnits(m -> exact.get(m).mean());
  }

  private List<Double> rmse(Model measured) {
    return Arrays.stream(measured.rmse(data)).boxed().toList();
  }

  private List<Double> inUnits(IntToDoubleFunction meanSquare) {
    return IntStream.range(0, patterns.outputs())
        .mapToObj(
            m ->
                model.scaling().targets().get(m).scale()
                    * Math.sqrt(Math.max(0, meanSquare.applyAsDouble(m))))
        .toList();
  }
}
