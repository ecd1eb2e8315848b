package org.plumbline.reports.table;

import java.util.ArrayList;
import java.util.List;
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
              + " works on standardized columns. HIDDEN,OUTPUT gives each layer its own.")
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
    if (multiplicative ? sigmas.size() != 1 : sigmas.size() > 2) {
      throw new IllegalArgumentException(
          multiplicative
              ? "--multiplicative needs one value of --noise"
              : "--noise takes one value, or two for the hidden and the output layer");
    }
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
        : WeightNoise.perLayer(sigmas.get(0), sigmas.get(1));
  }

  /** Describes the noise with its units; the text is empty if there is none. */
  public String description() {
    if (value().isNone()) {
      return "";
    }
    String first = Numbers.compact(sigmas.get(0));
    if (multiplicative) {
      return "multiplicative, sigma = " + first + " of each weight";
    }
    String layers =
        sigmas.size() == 1
            ? ""
            : " (hidden layer) and " + Numbers.compact(sigmas.get(1)) + " (output layer)";
    return "additive, sigma = " + first + layers + " on the weights of the standardized network";
  }
}
