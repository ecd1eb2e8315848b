package org.plumbline.core.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.plumbline.core.Seeds;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.WeightNoise;

class NoiseForecastTest {
  private static final double STEP = 1e-3;

  @ParameterizedTest
  @CsvSource({"TANH,LINEAR,false", "LOGISTIC,LINEAR,true", "TANH,TANH,true", "LOGISTIC,TANH,false"})
  void agreesWithDifferencesOfThePrediction(
      Activation activation, OutputKind output, boolean multiplicative) {
    Network network = Network.of(2, 3, 2).withActivation(activation).withOutput(output);
    WeightNoise noise =
        multiplicative ? WeightNoise.multiplicative(0.2) : WeightNoise.perLayer(0.3, 0.1);
    double[] weights =
        DoubleStream.generate(NoiseDistribution.UNIFORM.sampler(Seeds.stream(3))::getAsDouble)
            .limit(network.weightCount())
            .toArray();
    double[] x = {0.4, -1.1};
    double[] targets = {0.5, -0.2};
    NoiseForecast forecast =
        NoiseForecast.of(
            network,
            Patterns.of(new double[][] {x, x}, new double[][] {targets, targets}),
            weights,
            noise);
    double ofFirstUnit = 0;
    for (int m = 0; m < 2; m++) {
      double value = network.predict(weights, x)[m];
      double mean = value;
      double variance = 0;
      for (int k = 0; k < weights.length; k++) {
        double up = network.predict(shifted(weights, k, STEP), x)[m];
        double down = network.predict(shifted(weights, k, -STEP), x)[m];
        double ratio = Math.pow(noise.sigma(network, k, weights[k]) / STEP, 2);
        mean += ratio * (up - 2 * value + down) / 2;
        double part = ratio * (up - down) * (up - down) / 4;
        variance += part;
        ofFirstUnit += k < 3 || k == network.outputRow(m) + 1 ? part : 0;
      }
      // Central differences are off by about STEP squared, relatively; this allows ten times that.
      assertThat(forecast.meanSquares().get(m))
          .isCloseTo(Math.pow(mean - targets[m], 2) + variance, withinPercentage(1e-3));
    }
    assertThat(forecast.unitVariances().get(0)).isCloseTo(ofFirstUnit, withinPercentage(1e-3));
  }

  private static double[] shifted(double[] weights, int index, double step) {
    double[] copy = weights.clone();
    copy[index] += step;
    return copy;
  }
}
