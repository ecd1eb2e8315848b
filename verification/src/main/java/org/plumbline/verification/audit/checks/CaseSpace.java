package org.plumbline.verification.audit.checks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.AuditCase.Example;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.HyperDual;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;
import org.plumbline.verification.audit.oracle.Topology;

/**
 * The cases that a claim is made for.
 *
 * @param kept the choices among activations, outputs, regimes and noises; all, where none is named
 * @param margin how far a case must lie from every kink; with 0, it may lie exactly on one
 * @param terms gives the objective of a case, from the one that was drawn
 */
public record CaseSpace(
    Extents sizes, List<Enum<?>> kept, double margin, UnaryOperator<ObjectiveTerms> terms)
    implements LongFunction<AuditCase> {
  /** Rounding could move a net input that is closer than this to the other side of a kink. */
  private static final double ROUNDING_MARGIN = 1e-9;

  /**
   * The patterns repeat after so many, which keeps the oracles quick on any number of them. It is
   * odd and exceeds 8 lanes, so a lane, vector or block out of place changes every sum.
   */
  static final int PERIOD = 9;

  /** Past the 710 at which an exponential overflows. */
  private static final double FAR = 800;

  /** The most inputs, units in a layer and outputs, and by how many each may be fewer. */
  record Extents(
      int inputs, int units, int outputs, int fewer, List<Integer> depths, List<Integer> patterns) {
    List<Integer> upTo(int most) {
      return IntStream.rangeClosed(Math.max(1, most - fewer), most).boxed().toList();
    }
  }

  /** Where the weights lie. */
  public enum Regime {
    PLAIN,
    NEAR_ORIGIN,
    SATURATED_HIDDEN,
    /** Large net inputs at the outputs, and targets at the ends of their range. */
    SATURATED_OUTPUT,
    /** A third of the weights are exactly 0. */
    ZERO_WEIGHTS,
    /** The output layer is 0, as many programs start it, so all of a softmax's inputs tie. */
    TIED_OUTPUTS,
    /** Each sigmoid and each output has a bias of ±800. */
    FAR_BIASES
  }

  /** Returns every kind of network of one to so many inputs, hidden layers, units and outputs. */
  public static CaseSpace upTo(int inputs, int depth, int units, int outputs, Integer... patterns) {
    Integer[] depths = IntStream.rangeClosed(1, depth).boxed().toArray(Integer[]::new);
    return near(Integer.MAX_VALUE, inputs, units, outputs, patterns).withDepths(depths);
  }

  /**
   * Returns every kind of network with one hidden layer, of these sizes or so many fewer. The last
   * two regimes are left to the rows that ask for them: one zeroes most terms, and the other costs
   * second derivatives three digits.
   */
  public static CaseSpace near(int fewer, int inputs, int units, int outputs, Integer... patterns) {
    Extents sizes = new Extents(inputs, units, outputs, fewer, List.of(1), List.of(patterns));
    List<Enum<?>> usual = List.copyOf(EnumSet.range(Regime.PLAIN, Regime.ZERO_WEIGHTS));
    return new CaseSpace(sizes, usual, 0, drawn -> drawn);
  }

  public CaseSpace withDepths(Integer... depths) {
    Extents deep =
        new Extents(
            sizes.inputs, sizes.units, sizes.outputs, sizes.fewer, List.of(depths), sizes.patterns);
    return new CaseSpace(deep, kept, margin, terms);
  }

  /** Returns the part with only these choices, which are all of one enum. */
  public CaseSpace with(Enum<?>... choices) {
    Class<?> type = choices[0].getDeclaringClass();
    Stream<Enum<?>> others = kept.stream().filter(choice -> !type.isInstance(choice));
    return new CaseSpace(sizes, Stream.concat(others, Stream.of(choices)).toList(), margin, terms);
  }

  <E extends Enum<E>> List<E> choices(Class<E> type) {
    List<E> some = kept.stream().filter(type::isInstance).map(type::cast).toList();
    return some.isEmpty() ? List.of(type.getEnumConstants()) : some;
  }

  /** Returns the part with one layer of sigmoids, and linear or tanh outputs. */
  public CaseSpace ofThePapers() {
    CaseSpace sigmoids = withDepths(1).with(Activation.TANH, Activation.LOGISTIC);
    return sigmoids.with(OutputKind.LINEAR, OutputKind.TANH);
  }

  public CaseSpace linear() {
    return with(OutputKind.LINEAR);
  }

  CaseSpace only(ObjectiveTerms fixed) {
    return new CaseSpace(sizes, kept, margin, drawn -> fixed);
  }

  /** Returns the part with ordinary weights, at least so far from every kink. */
  public CaseSpace plain(double room) {
    return new CaseSpace(sizes, kept, room, terms).with(Regime.PLAIN);
  }

  /** Returns how many consecutive seeds meet each activation with each output at each depth. */
  int kinds() {
    return choices(Activation.class).size()
        * choices(OutputKind.class).size()
        * sizes.depths.size();
  }

  @Override
  public AuditCase apply(long seed) {
    UniformRandomProvider random = Seeds.stream(seed);
    return Stream.generate(() -> draw(seed, random)).filter(this::admits).findFirst().orElseThrow();
  }

  private AuditCase draw(long seed, UniformRandomProvider random) {
    List<Activation> activations = choices(Activation.class);
    List<OutputKind> outputs = choices(OutputKind.class);
    long round = Math.floorDiv(seed, activations.size());
    int depth = pick(sizes.depths, Math.floorDiv(round, outputs.size()));
    OutputKind output = pick(outputs, round);
    int least = output == OutputKind.SOFTMAX ? 2 : 1;
    Topology network =
        new Topology(
            pick(sizes.upTo(sizes.inputs), random.nextLong()),
            random.longs(depth).mapToObj(k -> pick(sizes.upTo(sizes.units), k)).toList(),
            Math.max(pick(sizes.upTo(sizes.outputs), random.nextLong()), least),
            LongStream.concat(LongStream.of(seed), random.longs())
                .limit(depth)
                .mapToObj(k -> pick(activations, k))
                .toList(),
            output);
    NoiseKind noise = pick(choices(NoiseKind.class), random.nextLong());
    Penalty penalty = pick(choices(Penalty.class), random.nextLong());
    Regime regime = pick(choices(Regime.class), seed);
    DoubleSupplier any = () -> random.nextDouble(-1, 1);
    // Each round of the counts starts one further on, so that none stays with one kind or regime.
    int count = pick(sizes.patterns, seed + Math.floorDiv(seed, sizes.patterns.size()));
    return assemble(network, count, regime, noise, penalty, any, any, any);
  }

  static <T> T pick(List<T> choices, long index) {
    return choices.get(Math.floorMod(index, choices.size()));
  }

  /** Returns the case that these parts make. Each source gives numbers from −1 to 1. */
  AuditCase assemble(
      Topology network,
      int count,
      Regime regime,
      NoiseKind noise,
      Penalty penalty,
      DoubleSupplier weights,
      DoubleSupplier data,
      DoubleSupplier levels) {
    List<Example> patterns = new ArrayList<>();
    for (int p = 0; p < count; p++) {
      patterns.add(p < PERIOD ? pattern(network, regime, data) : patterns.get(p - PERIOD));
    }
    int sigmaCount =
        switch (noise) {
          case NO_NOISE, ADDITIVE, MULTIPLICATIVE -> 1;
          case PER_LAYER -> network.top() + 1;
          case PER_WEIGHT -> network.weightCount();
        };
    // Each term is large enough to count beside E. Some weights or layers, but not all, are exact.
    double[] sigmas = DoubleStream.generate(levels).limit(sigmaCount).toArray();
    Arrays.setAll(sigmas, k -> k > 0 && sigmas[k] < -0.5 ? 0 : 0.8 + sigmas[k] / 2);
    return new AuditCase(
        network + "-p" + count + (regime == Regime.PLAIN ? "" : "-" + Check.label(regime)),
        network,
        weights(network, regime, weights),
        weights(network, Regime.PLAIN, levels),
        patterns,
        Math.rint(55 + 45 * levels.getAsDouble()) / 100,
        terms.apply(new ObjectiveTerms(true, penalty, 1.1 + levels.getAsDouble(), noise, sigmas)));
  }

  private static double[] weights(Topology network, Regime regime, DoubleSupplier source) {
    double[] weights = DoubleStream.generate(source).limit(network.weightCount()).toArray();
    for (int k = 0; k < weights.length; k++) {
      int l = network.layerOf(k);
      double scale =
          switch (regime) {
            case PLAIN, FAR_BIASES -> 1;
            case NEAR_ORIGIN -> l == 0 || l == network.top() ? 1e-4 : 1;
            case SATURATED_HIDDEN -> l == 0 && l < network.top() ? 12 : 1;
            case SATURATED_OUTPUT -> l == network.top() ? 12 : l == 0 ? 2 : 1;
            case ZERO_WEIGHTS -> Math.abs(weights[k]) < 1 / 3.0 ? 0 : 1;
            case TIED_OUTPUTS -> l == network.top() ? 0 : 1;
          };
      weights[k] = scale == 0 ? 0 : 2 * scale * weights[k] / Math.sqrt(network.fanIn(l));
      boolean relu = l < network.top() && network.activations().get(l) == Activation.RELU;
      if (regime == Regime.FAR_BIASES && network.isBias(k) && !relu) {
        weights[k] += Math.copySign(FAR, weights[k]);
      }
    }
    return weights;
  }

  private static Example pattern(Topology network, Regime regime, DoubleSupplier source) {
    double[] x = DoubleStream.generate(source).limit(network.inputs()).map(v -> 2 * v).toArray();
    double[] t = DoubleStream.generate(source).limit(network.outputs()).toArray();
    boolean extreme = regime == Regime.SATURATED_OUTPUT;
    if (network.output() == OutputKind.SOFTMAX) {
      double largest = Arrays.stream(t).max().orElseThrow();
      Arrays.setAll(t, m -> extreme && t[m] < largest ? 0 : 1.1 + t[m]);
      double sum = Arrays.stream(t).sum();
      Arrays.setAll(t, m -> t[m] / sum);
    } else {
      Arrays.setAll(t, m -> extreme ? Math.copySign(1, t[m]) : 0.95 * t[m]);
    }
    return new Example(x, t);
  }

  /** Returns whether a case keeps the margin from the kinks of ReLU and of the absolute penalty. */
  boolean admits(AuditCase at) {
    double[] w = at.weights();
    // A net input that is 0 because its terms are stays 0 at other weights; one that cancels moves.
    HyperDual[] other = HyperDual.vector(w.length, k -> HyperDual.of(w[k] * (2 + Math.sin(k))));
    DenseReference reference = new DenseReference(at);
    List<Activation> kinds = at.network().activations();
    int distinct = kinds.contains(Activation.RELU) ? Math.min(PERIOD, at.patterns().size()) : 0;
    for (Example p : at.patterns().subList(0, distinct)) {
      HyperDual[][] u = reference.netInputs(HyperDual.of(w), p);
      for (int l = 0; l < kinds.size(); l++) {
        for (int j = 0; j < u[l].length && kinds.get(l) == Activation.RELU; j++) {
          double distance = Math.abs(u[l][j].value());
          if (distance < Math.max(margin, ROUNDING_MARGIN)
              && (margin > 0 || distance > 0 || reference.netInputs(other, p)[l][j].value() != 0)) {
            return false;
          }
        }
      }
    }
    return at.terms().penalty() != Penalty.ABSOLUTE
        || Arrays.stream(w).allMatch(weight -> Math.abs(weight) >= margin);
  }
}
