package org.plumbline.core.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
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

  @Provide
  Arbitrary<Network> networks() {
    return Combinators.combine(
            Arbitraries.integers().between(1, 3),
            Arbitraries.of(Activation.TANH, Activation.LOGISTIC),
            Arbitraries.of(OutputKind.LINEAR, OutputKind.TANH))
        .as(
            (units, activation, output) ->
                Network.of(2, units, 2).withActivation(activation).withOutput(output));
  }

  @Property(tries = 100, seed = "28")
  void equalsTheMeanOfFullPassesAtEveryScale(
      @ForAll("networks") Network network,
      @ForAll @Size(17) List<@DoubleRange(min = -1, max = 1) Double> unitWeights,
      @ForAll @IntRange(min = -4, max = 3) int exponent,
      @ForAll boolean moves) {
    Patterns patterns =
        Patterns.of(3, 2, 2, (p, i) -> 2 * Math.sin(1 + 2 * p + i), (p, m) -> (p + m) % 3 - 1);
    double scale = Math.pow(10, exponent);
    double z = moves ? scale : 0;
    double[] weights =
        unitWeights.stream().limit(network.weightCount()).mapToDouble(w -> scale * w).toArray();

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
    for (Network other :
        List.of(Network.of(1, 2, 2, 1), SMALLEST.withActivation(Activation.RELU))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> CrossError.of(other, ONE, 1))
          .withMessageContaining("one layer of tanh or logistic units");
    }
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
