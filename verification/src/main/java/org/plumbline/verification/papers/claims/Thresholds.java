package org.plumbline.verification.papers.claims;

/** The papers' words as numbers. A plain comparison, such as "better", is a ratio against 1. */
final class Thresholds {
  /** "Almost identical", "similarly good", "accurate": a relative difference of at most this. */
  static final double ALMOST = 0.05;

  /** A statement without exceptions: true of at least this share of the runs. */
  static final double ALWAYS = 0.95;

  /** "Does not": true of at most this share of the runs. */
  static final double NEVER = 0.05;

  /** "Frequently": in at least this share of the runs. */
  static final double FREQUENTLY = 0.1;

  /** "Fails completely, remaining at a high level of error": at least this many times the error. */
  static final double FAILS_COMPLETELY = 2;

  /** "Exactly": within a hundred times the gradient at which the minimization stops. */
  static final double EXACTLY = 1e-5;

  /** "Abruptly": at least this many times as far as the noise grew in the same step. */
  static final double ABRUPTLY = 10;

  private Thresholds() {}
}
