package org.plumbline.reports.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.ExpectedError;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.noise.NoiseForecast;
import org.plumbline.core.objective.NetworkEvaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Model;
import org.plumbline.core.train.TargetError;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Numbers;

/** Measures one model on one table. */
final class ToleranceStudy {
  private static final int MOST_UNITS_REMOVED = 20;

  /**
   * What to measure.
   *
   * @param outputFactor the output layer's sigma over the hidden layers'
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
    WeightNoise noise(double sigma, Model model) {
      double[] sigmas = new double[model.network().layerCount()];
      Arrays.setAll(sigmas, l -> l == sigmas.length - 1 ? outputFactor * sigma : sigma);
      return multiplicative
          ? WeightNoise.multiplicative(sigma)
          : model.onWeights(WeightNoise.perLayer(sigmas));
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
  private final Network network;
  private final Dataset data;
  private final NetworkObjective objective;

  ToleranceStudy(Plan plan, Model model, Dataset data, KernelKind kernel) {
    this.plan = plan;
    this.model = model;
    this.data = data;
    network = model.network();
    objective = NoisyErrors.objective(model, data, kernel);
  }

  Tolerance measure(String name, Progress progress) {
    List<Tolerance.Level> levels = new ArrayList<>();
    for (double sigma : plan.sigmas()) {
      String task = name + " at sigma " + Numbers.compact(sigma);
      levels.add(level(sigma, (drawing, done, total) -> progress.update(task, done, total)));
    }
    List<TargetError> exact = model.errors(data);
    return new Tolerance(
        name,
        data.rows(),
        data.targets().stream().map(target -> target.name()).toList(),
        each(exact, TargetError::rmse),
        each(exact, TargetError::accuracy),
        levels,
        plan.bits().stream().map(this::rounding).toList(),
        layers(),
        units());
  }

  private Tolerance.Rounding rounding(int bits) {
    List<TargetError> errors = model.rounded(bits).errors(data);
    return new Tolerance.Rounding(
        bits, each(errors, TargetError::rmse), each(errors, TargetError::accuracy));
  }

  private Tolerance.Level level(double sigma, Progress progress) {
    ExpectedError study =
        new ExpectedError(
            objective.withNoise(plan.noise(sigma, model)),
            plan.distribution(),
            plan.pairs(),
            plan.threads(),
            progress);
    List<NoisyErrors> drawn = NoisyErrors.draw(study, model, data, plan.seed());
    List<Double> squares = forecast(sigma).meanSquares();
    // The classes of a softmax make one target, whose mean square is half the sum of theirs.
    List<Double> forecast =
        network.output() == OutputKind.SOFTMAX
            ? List.of(squares.stream().mapToDouble(square -> square / 2).sum())
            : squares;
    double t = TDistribution.of(plan.pairs() - 1).inverseCumulativeProbability(0.975);
    return new Tolerance.Level(
        sigma,
        each(drawn, e -> e.rmse(e.meanSquares().mean())),
        each(drawn, e -> e.rmse(shifted(e.meanSquares(), -t))),
        each(drawn, e -> e.rmse(shifted(e.meanSquares(), t))),
        IntStream.range(0, drawn.size()).mapToObj(m -> drawn.get(m).rmse(forecast.get(m))).toList(),
        each(drawn, e -> e.rmse(e.meanSquares().quantile(0.95))),
        each(drawn, e -> e.accuracies().mean()),
        each(drawn, e -> Math.max(0, shifted(e.accuracies(), -t))),
        each(drawn, e -> Math.min(1, shifted(e.accuracies(), t))),
        each(drawn, e -> e.accuracies().quantile(0.05)));
  }

  private static double shifted(ExpectedError.Draws draws, double standardErrors) {
    return draws.mean() + standardErrors * draws.standardError();
  }

  private NoiseForecast forecast(double sigma) {
    return NoiseForecast.of(
        network, objective.patterns(), model.weights(), plan.noise(sigma, model));
  }

  /** Every term grows with sigma squared, so the shares of layers and units hold for any sigma. */
  private List<Tolerance.LayerShare> layers() {
    double[] terms = IntStream.range(0, network.layerCount()).mapToDouble(this::term).toArray();
    double total = Arrays.stream(terms).sum();
    return IntStream.range(0, terms.length)
        .mapToObj(
            l ->
                new Tolerance.LayerShare(
                    l + 1,
                    network.offset(l + 1) - network.offset(l),
                    total == 0 ? 0 : terms[l] / total))
        .toList();
  }

  /** Returns the regularizer with noise in this layer alone. */
  private double term(int layer) {
    double[] weights = model.weights();
    WeightNoise noise = plan.noise(1, model);
    double[] sigmas = new double[weights.length];
    Arrays.setAll(
        sigmas, k -> network.layerOf(k) == layer ? noise.sigma(network, k, weights[k]) : 0);
    NetworkEvaluator evaluator = objective.withNoise(WeightNoise.perWeight(sigmas)).newEvaluator();
    evaluator.value(weights);
    return Math.max(0, evaluator.noiseTerm());
  }

  private List<Tolerance.UnitShare> units() {
    List<Double> variances = forecast(1).unitVariances();
    double total = variances.stream().mapToDouble(Double::doubleValue).sum();
    NetworkEvaluator evaluator = objective.newEvaluator();
    return IntStream.range(0, variances.size())
        .boxed()
        .sorted(Comparator.comparing(variances::get, Comparator.reverseOrder()))
        .limit(MOST_UNITS_REMOVED)
        .map(j -> unit(j, total == 0 ? 0 : variances.get(j) / total, evaluator))
        .toList();
  }

  /** Measures the error without a unit, which is numbered through all hidden layers. */
  private Tolerance.UnitShare unit(int number, double share, NetworkEvaluator evaluator) {
    int layer = 0;
    int unit = number;
    while (unit >= network.units(layer)) {
      unit -= network.units(layer++);
    }
    double[] weights = model.weights();
    for (int next = 0; next < network.units(layer + 1); next++) {
      weights[network.row(layer + 1, next) + 1 + unit] = 0;
    }
    double[] outputs = new double[data.rows() * network.outputs()];
    evaluator.predict(weights, outputs);
    List<Double> rmse = each(TargetError.of(model.scaling(), data, outputs), TargetError::rmse);
    return new Tolerance.UnitShare(layer + 1, unit + 1, share, rmse);
  }

  private static <T> List<Double> each(List<T> targets, ToDoubleFunction<T> value) {
    return Tolerance.listed(targets.stream().mapToDouble(value));
  }
}
