package org.plumbline.verification.audit.checks;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.HyperDual;
import org.plumbline.verification.audit.oracle.NoiseKind;
import org.plumbline.verification.audit.oracle.NoiseLevels;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.Topology;

/**
 * The cases that a claim is made for. Each list holds its simplest choice first.
 *
 * @param margin how far a case must lie from every kink; with 0, it may lie exactly on one
 */
public record CaseSpace(
    Sizes sizes,
    List<Activation> activations,
    List<OutputKind> outputs,
    List<Regime> regimes,
    List<NoiseKind> noises,
    double margin)
    implements LongFunction<AuditCase> {

  /** Rounding could move a net input that is closer than this to the other side of a kink. */
  private static final double ROUNDING_MARGIN = 1e-9;

  /** The choices for the inputs, hidden layers, units in a layer, outputs and patterns. */
  public record Sizes(
      List<Integer> inputs,
      List<Integer> depths,
      List<Integer> units,
      List<Integer> outputs,
      List<Integer> patterns) {}

  /** Where the weights lie: each has a scale for the first layer and one for the outputs'. */
  public enum Regime {
    PLAIN(1, 1),
    NEAR_ORIGIN(1e-4, 1e-4),
    SATURATED_HIDDEN(12, 1),
    /** Large net inputs at the outputs, and targets at the ends of their range. */
    SATURATED_OUTPUT(2, 12),
    /** A third of the weights are exactly 0. */
    ZERO_WEIGHTS(1, 1);

    private final double first;
    private final double last;

    Regime(double first, double last) {
      this.first = first;
      this.last = last;
    }
  }

  /** The sources of a case's numbers, each of which gives values from −1 to 1. */
  public record Sources(
      DoubleSupplier weights,
      DoubleSupplier direction,
      DoubleSupplier patterns,
      DoubleSupplier levels) {}

  /** Returns every kind of network of one to so many inputs, hidden layers, units and outputs. */
  public static CaseSpace upTo(int inputs, int depth, int units, int outputs, Integer... patterns) {
    return of(
        new Sizes(oneTo(inputs), oneTo(depth), oneTo(units), oneTo(outputs), List.of(patterns)));
  }

  static CaseSpace of(Sizes sizes) {
    return new CaseSpace(
        sizes,
        List.of(Activation.values()),
        List.of(OutputKind.values()),
        List.of(Regime.values()),
        List.of(NoiseKind.values()),
        0);
  }

  static List<Integer> oneTo(int most) {
    return IntStream.rangeClosed(1, most).boxed().toList();
  }

  /** Returns the part with one layer of sigmoids, and linear or tanh outputs. */
  public CaseSpace ofThePapers() {
    return new CaseSpace(
        new Sizes(sizes.inputs, List.of(1), sizes.units, sizes.outputs, sizes.patterns),
        List.of(Activation.TANH, Activation.LOGISTIC),
        List.of(OutputKind.LINEAR, OutputKind.TANH),
        regimes,
        noises,
        margin);
  }

  CaseSpace linear() {
    return new CaseSpace(sizes, activations, List.of(OutputKind.LINEAR), regimes, noises, margin);
  }

  CaseSpace with(NoiseKind... kinds) {
    return new CaseSpace(sizes, activations, outputs, regimes, List.of(kinds), margin);
  }

  /** Returns the part with ordinary weights, at least so far from every kink. */
  CaseSpace plain(double newMargin) {
    return new CaseSpace(sizes, activations, outputs, List.of(Regime.PLAIN), noises, newMargin);
  }

  /** Returns how many consecutive seeds meet each activation with each output at each depth. */
  int kinds() {
    return activations.size() * outputs.size() * sizes.depths.size();
  }

  /** Returns the case of a seed. */
  @Override
  public AuditCase apply(long seed) {
    return LongStream.iterate(0, attempt -> attempt + 1)
        .mapToObj(attempt -> draw(seed, Seeds.stream(seed, attempt)))
        .filter(this::admits)
        .findFirst()
        .orElseThrow();
  }

  private AuditCase draw(long seed, UniformRandomProvider random) {
    long round = Math.floorDiv(seed, activations.size());
    int depth = pick(sizes.depths, Math.floorDiv(round, outputs.size()));
    List<Integer> hidden = random.longs(depth).mapToObj(k -> pick(sizes.units, k)).toList();
    Topology network =
        Topology.of(
            pick(sizes.inputs, random.nextLong()),
            hidden,
            pick(sizes.outputs, random.nextLong()),
            IntStream.range(0, depth).mapToObj(l -> pick(activations, seed + l / 2)).toList(),
            pick(outputs, round));
    DoubleSupplier any = () -> random.nextDouble(-1, 1);
    return assemble(
        network,
        pick(sizes.patterns, seed),
        pick(regimes, seed),
        pick(noises, random.nextLong()),
        pick(List.of(NoiseDistribution.values()), random.nextLong()),
        pick(List.of(Penalty.values()), random.nextLong()),
        new Sources(any, any, any, any));
  }

  private static <T> T pick(List<T> choices, long index) {
    return choices.get(Math.floorMod(index, choices.size()));
  }

  /** Returns the case that these parts make. A softmax gets two outputs at least. */
  public static AuditCase assemble(
      Topology shape,
      int patterns,
      Regime regime,
      NoiseKind noise,
      NoiseDistribution distribution,
      Penalty penalty,
      Sources from) {
    int outputs = Math.max(shape.outputs(), shape.output() == OutputKind.SOFTMAX ? 2 : 1);
    Topology network =
        Topology.of(shape.inputs(), shape.hidden(), outputs, shape.activations(), shape.output());
    double[][] x = new double[patterns][];
    double[][] targets = new double[patterns][];
    for (int p = 0; p < patterns; p++) {
      x[p] = take(from.patterns, network.inputs()).map(v -> 2 * v).toArray();
      targets[p] = target(network.output(), regime, take(from.patterns, outputs).toArray());
    }
    // Each term is large enough to count beside E. Some weights or layers, but not all, are exact.
    double[] sigmas = take(from.levels, noise.sigmaCount(network)).toArray();
    Arrays.setAll(sigmas, k -> k > 0 && sigmas[k] < -0.5 ? 0 : 0.8 + sigmas[k] / 2);
    double mu = 1.1 + from.levels.getAsDouble();
    String name = network + "-p" + patterns;
    return new AuditCase(
        regime == Regime.PLAIN ? name : name + "-" + Checks.label(regime),
        network,
        weights(network, regime, from.weights),
        weights(network, Regime.PLAIN, from.direction),
        x,
        targets,
        Math.rint(55 + 45 * from.levels.getAsDouble()) / 100,
        new ObjectiveTerms(true, penalty, mu, new NoiseLevels(noise, sigmas, distribution)));
  }

  private static DoubleStream take(DoubleSupplier source, int count) {
    return DoubleStream.generate(source).limit(count);
  }

  private static double[] weights(Topology network, Regime regime, DoubleSupplier source) {
    double[] weights = take(source, network.weightCount()).toArray();
    for (int k = 0; k < weights.length; k++) {
      int l = network.layerOf(k);
      double scale = l == network.layers() - 1 ? regime.last : l == 0 ? regime.first : 1;
      boolean zero = regime == Regime.ZERO_WEIGHTS && Math.abs(weights[k]) < 1 / 3.0;
      weights[k] = zero ? 0 : 2 * scale * weights[k] / Math.sqrt(network.fanIn(l));
    }
    return weights;
  }

  private static double[] target(OutputKind output, Regime regime, double[] drawn) {
    boolean extreme = regime == Regime.SATURATED_OUTPUT;
    return switch (output) {
      case LINEAR, TANH ->
          Arrays.stream(drawn).map(v -> extreme ? Math.copySign(1, v) : 0.95 * v).toArray();
      case SOFTMAX -> {
        double largest = Arrays.stream(drawn).max().orElseThrow();
        double[] odds =
            Arrays.stream(drawn).map(v -> extreme && v < largest ? 0 : 1.1 + v).toArray();
        double sum = Arrays.stream(odds).sum();
        yield Arrays.stream(odds).map(v -> v / sum).toArray();
      }
    };
  }

  /** Returns whether a case keeps the margin from the kinks of ReLU and of the absolute penalty. */
  public boolean admits(AuditCase at) {
    Topology network = at.network();
    double[] w = at.weights();
    if (at.terms().penalty() == Penalty.ABSOLUTE
        && Arrays.stream(w).anyMatch(weight -> Math.abs(weight) < margin)) {
      return false;
    }
    // A net input that is 0 because its terms are stays 0 at these weights; one that cancels moves.
    double[] nudged =
        IntStream.range(0, w.length).mapToDouble(k -> w[k] * (2 + Math.sin(k))).toArray();
    for (int l = 0; l < network.layers() - 1; l++) {
      for (int p = 0; p < at.x().length && network.activations().get(l) == Activation.RELU; p++) {
        HyperDual[] u = DenseReference.netInputs(network, HyperDual.of(w), at.x()[p], l);
        for (int j = 0; j < u.length; j++) {
          if (Math.abs(u[j].value()) < Math.max(margin, ROUNDING_MARGIN)
              && (margin > 0
                  || u[j].value() != 0
                  || DenseReference.netInputs(network, HyperDual.of(nudged), at.x()[p], l)[j]
                          .value()
                      != 0)) {
            return false;
          }
        }
      }
    }
    return true;
  }
}
