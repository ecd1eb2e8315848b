package org.plumbline.core.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;

class CrossErrorProperties {
  private static final Network SMALLEST = Network.of(1, 1, 1);
  private static final Patterns ONE = Patterns.of(new double[][] {{1}}, new double[][] {{2}});

  @Property(tries = 60, seed = "28")
  void equalsTheMeanOfFullPassesAtEveryScale(
      @ForAll Activation activation, @ForAll OutputKind output, @ForAll long seed) {
    UniformRandomProvider random = Seeds.stream(seed);
    Network network = new Network(2, 3, 2, activation, output);
    Patterns patterns =
        Patterns.of(3, 2, 2, (p, i) -> random.nextDouble(-2, 2), (p, m) -> random.nextInt(-1, 2));
    double scale = new double[] {1e-4, 1, 30, 1000}[random.nextInt(4)];
    double z = random.nextBoolean() ? 0 : scale;
    double[] weights = random.doubles(network.weightCount(), -scale, scale).toArray();

    Evaluator plain =
        NetworkObjective.of(network, patterns).withKernel(KernelKind.SCALAR).newEvaluator();
    int tips = 2 * weights.length;
    double value = 0;
    double[] mean = new double[weights.length];
    double[] gradient = new double[weights.length];
    for (int tip = 0; tip < tips; tip++) {
      double[] moved = weights.clone();
      moved[tip / 2] += tip % 2 == 0 ? z : -z;
      value += plain.valueAndGradient(moved, gradient) / tips;
      for (int k = 0; k < mean.length; k++) {
        mean[k] += gradient[k] / tips;
      }
    }

    // A hidden weight's gradient holds a residual times an outgoing weight: up to scale squared.
    double rounding = 1e-12 * (1 + scale * scale);
    Evaluator cross = CrossError.of(network, patterns, z).newEvaluator();
    assertThat(cross.valueAndGradient(weights, gradient)).isCloseTo(value, within(rounding));
    assertThat(gradient).containsExactly(mean, within(rounding));
  }

  @Example
  void aSaturatedUnitComesBackWhenTheArmCancelsItsInput() {
    // The output is ±1000 at four tips, 0 at two, and -1 at the two where the unit is tanh 0.
    double value =
        CrossError.of(SMALLEST, ONE, 1000).newEvaluator().value(new double[] {0, 1000, -1, 1});
    double expected = (2 * (998.0 * 998 + 1002.0 * 1002) + 2 * 4 + 2 * 9) / 2 / 8;
    assertThat(value).isCloseTo(expected, within(1e-9));
  }

  @Example
  void convertsBetweenTheArmAndSigma() {
    assertThat(CrossError.armFor(Network.of(2, 7, 1), 0.2)).isCloseTo(1.077, within(1e-3));
    assertThat(CrossError.sigmaFor(SMALLEST, 3)).isEqualTo(1.5);
  }

  @Example
  void refusesWhatDoesNotFit() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CrossError.of(SMALLEST, ONE, Double.NaN))
        .withMessageContaining("z must");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CrossError.of(Network.of(2, 1, 1), ONE, 1))
        .withMessageContaining("2 inputs and 1 outputs, but the patterns have 1 and 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CrossError.of(SMALLEST.withOutput(OutputKind.TANH), ONE, 1))
        .withMessageContaining("[-1, 1]");
  }
}
