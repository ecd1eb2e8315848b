package org.plumbline.verification.audit.oracle;

import static org.plumbline.verification.audit.oracle.HyperDual.ZERO;

import java.util.Arrays;
import org.plumbline.core.objective.Penalty;

/**
 * The terms of an objective F = E + μ Ω + Σ σ_k² GN_kk / 2.
 *
 * @param error false for an objective without E
 * @param sigmas one, or one for each layer or weight, as the kind of noise needs
 */
public record ObjectiveTerms(
    boolean error, Penalty penalty, double mu, NoiseKind noise, double... sigmas) {
  /** E alone. */
  public static final ObjectiveTerms E =
      new ObjectiveTerms(true, Penalty.SQUARED, 0, NoiseKind.NO_NOISE);

  /** R alone, since σ² / 2 = 1. */
  public static final ObjectiveTerms R = E.with(NoiseKind.ADDITIVE, Math.sqrt(2)).noiseAlone();

  /** M alone. */
  public static final ObjectiveTerms M = R.with(NoiseKind.MULTIPLICATIVE, Math.sqrt(2));

  /** How the standard deviation of a weight's noise depends on the weight. */
  public enum NoiseKind {
    NO_NOISE("0"),
    ADDITIVE("αR"),
    PER_LAYER("R(σ_l)"),
    MULTIPLICATIVE("σ²M / 2"),
    PER_WEIGHT("R(σ_k)");

    /** The noise term's name in a formula. */
    public final String term;

    NoiseKind(String term) {
      this.term = term;
    }

    public static NoiseKind[] noisy() {
      return Arrays.copyOfRange(values(), 1, values().length);
    }
  }

  /** Returns Ω alone. */
  public static ObjectiveTerms only(Penalty penalty) {
    return new ObjectiveTerms(false, penalty, 1, NoiseKind.NO_NOISE);
  }

  public ObjectiveTerms noiseAlone() {
    return with(false, 0);
  }

  public ObjectiveTerms with(boolean newError, double newMu) {
    return new ObjectiveTerms(newError, penalty, newMu, noise, sigmas);
  }

  public ObjectiveTerms with(NoiseKind kind, double... newSigmas) {
    return new ObjectiveTerms(error, penalty, mu, kind, newSigmas);
  }

  /** Returns the standard deviation of weight k, which has the given value, up to its sign. */
  public HyperDual sigma(Topology network, int k, HyperDual weight) {
    return switch (noise) {
      case NO_NOISE -> ZERO;
      case ADDITIVE -> HyperDual.of(sigmas[0]);
      case PER_LAYER -> HyperDual.of(sigmas[network.layerOf(k)]);
      case MULTIPLICATIVE -> weight.times(sigmas[0]);
      case PER_WEIGHT -> HyperDual.of(sigmas[k]);
    };
  }
}
