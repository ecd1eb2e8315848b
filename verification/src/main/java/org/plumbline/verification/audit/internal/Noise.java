package org.plumbline.verification.audit.internal;

import java.util.List;
import org.plumbline.core.network.Network;

/**
 * Weight noise as the oracles describe it. Its term in the objective is Σ σ_k² GN_kk / 2.
 *
 * @param sigmas none, one, one for each layer or one for each weight, according to the kind
 */
record Noise(Kind kind, double[] sigmas) {
  static final Noise NONE = new Noise(Kind.NONE, new double[0]);

  /** The noise whose term is R itself, since σ² / 2 = 1. */
  static final Noise R = additive(Math.sqrt(2));

  /** The noise whose term is M itself. */
  static final Noise M = new Noise(Kind.MULTIPLICATIVE, new double[] {Math.sqrt(2)});

  /** How the standard deviation depends on the weight. */
  enum Kind {
    NONE("no-noise", "0"),
    ADDITIVE("additive", "αR"),
    PER_LAYER("per-layer", "R(Lh, Lo)"),
    MULTIPLICATIVE("multiplicative", "σ²M / 2"),
    PER_WEIGHT("per-weight", "R(σ_k)");

    static final List<Kind> NOISY = List.of(ADDITIVE, PER_LAYER, MULTIPLICATIVE, PER_WEIGHT);

    final String label;
    final String term;

    Kind(String label, String term) {
      this.label = label;
      this.term = term;
    }

    /** Returns each kind in turn for consecutive seeds. */
    static Kind of(long seed) {
      return values()[Math.floorMod(seed, values().length)];
    }
  }

  static Noise additive(double sigma) {
    return new Noise(Kind.ADDITIVE, new double[] {sigma});
  }

  /** Returns the standard deviation of the weight at index k, whose value is w. */
  double sigma(Network network, int k, double w) {
    return switch (kind) {
      case NONE -> 0;
      case ADDITIVE -> sigmas[0];
      case PER_LAYER -> sigmas[k < network.hidden() * (network.inputs() + 1) ? 0 : 1];
      case MULTIPLICATIVE -> sigmas[0] * Math.abs(w);
      case PER_WEIGHT -> sigmas[k];
    };
  }
}
