package org.plumbline.verification.audit.checks;

import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Layer;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;
import org.plumbline.verification.audit.oracle.Topology;

/**
 * Generators of the audit's cases. Every part has its own and none depends on another, so each
 * shrinks by itself: toward one unit, one pattern, plain weights and short lists of round numbers.
 */
final class Generators {
  private Generators() {}

  static Arbitrary<AuditCase> cases(CaseSpace space) {
    return Combinators.combine(
            networks(space),
            Arbitraries.of(space.sizes().patterns()),
            Arbitraries.of(space.choices(CaseSpace.Regime.class)),
            Arbitraries.of(space.choices(NoiseKind.class)),
            Arbitraries.of(Penalty.class),
            numbers(48),
            numbers(24),
            numbers(24))
        .as(
            (network, count, regime, noise, penalty, weights, data, levels) ->
                space.assemble(
                    network,
                    count,
                    regime,
                    noise,
                    penalty,
                    continued(weights),
                    continued(data),
                    continued(levels)))
        .filter(space::admits);
  }

  static Arbitrary<Topology> networks(CaseSpace space) {
    CaseSpace.Extents sizes = space.sizes();
    Arbitrary<List<Layer>> hidden =
        Combinators.combine(
                Arbitraries.of(sizes.upTo(sizes.units())),
                Arbitraries.of(space.choices(Activation.class)))
            .as(Layer::new)
            .list()
            .ofMinSize(Collections.min(sizes.depths()))
            .ofMaxSize(Collections.max(sizes.depths()))
            .withSizeDistribution(RandomDistribution.uniform());
    return Combinators.combine(
            Arbitraries.of(sizes.upTo(sizes.inputs())),
            hidden,
            Arbitraries.of(sizes.upTo(sizes.outputs())),
            Arbitraries.of(space.choices(OutputKind.class)))
        .as(
            (inputs, layers, outputs, output) ->
                new Topology(
                    inputs,
                    layers.stream().map(Layer::units).toList(),
                    Math.max(outputs, output == OutputKind.SOFTMAX ? 2 : 1),
                    layers.stream().map(Layer::activation).toList(),
                    output));
  }

  static Arbitrary<SeriesCase> polynomials() {
    Arbitrary<double[]> point = number().array(double[].class).ofSize(3);
    return Combinators.combine(
            numbers(120),
            point,
            point,
            Arbitraries.of(NoiseDistribution.class),
            number().map(v -> 0.55 + v / 4),
            number().map(v -> 2 * v))
        .as(SeriesCase::new);
  }

  /** Doubles of every size, with the edges of the range; the length crosses the lane widths. */
  static Arbitrary<double[]> netInputs() {
    Arbitrary<Double> anySize =
        Combinators.combine(number(), Arbitraries.integers().between(-1074, 1023)).as(Math::scalb);
    Arbitrary<Double> edges = Arbitraries.of(ActivationCheck.EDGES);
    return Arbitraries.oneOf(number().map(v -> 2 * v), number().map(v -> 40 * v), anySize, edges)
        .array(double[].class)
        .ofMinSize(1)
        .ofMaxSize(33);
  }

  /** Thousandths from −1 to 1; the edge cases include 0 and both ends. */
  private static Arbitrary<Double> number() {
    return Arbitraries.integers()
        .between(-1000, 1000)
        .withDistribution(RandomDistribution.uniform())
        .map(thousandths -> thousandths / 1000.0);
  }

  private static Arbitrary<double[]> numbers(int most) {
    return number()
        .array(double[].class)
        .ofMinSize(1)
        .ofMaxSize(most)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  /**
   * Gives the numbers, and then the same with ever other factors, so that any list fits any case.
   */
  private static DoubleSupplier continued(double[] numbers) {
    return IntStream.iterate(0, k -> k + 1)
            .mapToDouble(k -> numbers[k % numbers.length] * StrictMath.cos(k / numbers.length))
            .iterator()
        ::nextDouble;
  }
}
