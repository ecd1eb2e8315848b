package org.plumbline.reports.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.Validate;
import org.plumbline.core.network.Network;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.reports.document.Numbers;
import picocli.CommandLine.Option;

/** The weight noise to train for, as a picocli mixin. */
public final class NoiseOptions {
  /** Beyond this, noise swamps any weight of a standardized network. */
  public static final double MAX_SIGMA = 100;

  @Option(
      names = "--noise",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "SIGMA",
      description =
          "Train for noise of this standard deviation on every weight and bias of the network that"
              + " works on standardized columns. S1,S2,... gives each layer its own, the outputs' last.")
  private List<Double> sigmas = new ArrayList<>();

  @Option(
      names = "--multiplicative",
      description = "Take SIGMA as a share of each weight: 0.05 is 5%%.")
  private boolean multiplicative;

  /** Asks for no noise. */
  public NoiseOptions() {}

  /** Returns the value if it is from 0 to {@link #MAX_SIGMA}. */
  public static double checked(double sigma) {
    if (!(sigma >= 0 && sigma <= MAX_SIGMA)) {
      throw new IllegalArgumentException(
          "--noise must be from 0 to " + Numbers.compact(MAX_SIGMA) + ", but is " + sigma);
    }
    return sigma;
  }

  /** Returns the noise, which is {@link WeightNoise#NONE} if no sigma is above 0. */
  public WeightNoise value() {
    sigmas.forEach(NoiseOptions::checked);
    Validate.isTrue(
        !multiplicative || sigmas.size() == 1, "--multiplicative needs one value of --noise");
    if (sigmas.size() == 2 && sigmas.get(0) == 0 && sigmas.get(1) >= 1) {
      throw new IllegalArgumentException(
          "--noise seems to have a decimal comma; write it with a point, as in 0.05");
    }
    if (sigmas.stream().allMatch(sigma -> sigma == 0)) {
      return WeightNoise.NONE;
    }
    if (multiplicative) {
      return WeightNoise.multiplicative(sigmas.get(0));
    }
    return sigmas.size() == 1
        ? WeightNoise.additive(sigmas.get(0))
        : WeightNoise.perLayer(sigmas.stream().mapToDouble(Double::doubleValue).toArray());
  }

  void requireLayersOf(Network network) {
    Validate.isTrue(
        sigmas.size() < 2 || sigmas.size() == network.layerCount(),
        "--noise takes one value, or one for each of the %s layers, the outputs' last",
        Integer.toString(network.layerCount()));
  }

  /** Describes the noise with its units; the text is empty if there is none. */
  public String description() {
    if (value().isNone()) {
      return "";
    }
    String all = sigmas.stream().map(Numbers::compact).collect(Collectors.joining(", "));
    return multiplicative
        ? "multiplicative, sigma = " + all + " of each weight"
        : "additive, sigma = "
            + all
            + (sigmas.size() > 1 ? " by layer," : "")
            + " on the weights of the standardized network";
  }
}
