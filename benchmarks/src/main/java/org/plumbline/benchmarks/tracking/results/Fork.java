package org.plumbline.benchmarks.tracking.results;

import java.util.Arrays;

/** The measured iterations of one process. Forks are independent samples; iterations are not. */
public final class Fork {
  private final double[] iterations;
  private final String pair;
  private final boolean sequential;

  private Fork(double[] iterations, String pair, boolean sequential) {
    this.iterations = iterations;
    this.pair = pair;
    this.sequential = sequential;
  }

  /** Returns a fork with the given scores, of which there must be at least one. */
  public static Fork of(double... iterations) {
    if (iterations.length == 0) {
      throw new IllegalArgumentException("a fork needs at least one iteration");
    }
    return new Fork(iterations.clone(), "", false);
  }

  /** Returns this fork, marked as run next to the other version's fork of the same label. */
  public Fork pairedAs(String label) {
    return new Fork(iterations, label, sequential);
  }

  /** Returns this fork, marked as part of a run that stopped by what it saw. */
  public Fork sequential() {
    return new Fork(iterations, pair, true);
  }

  /** Returns this fork with every score multiplied by {@code factor}. */
  public Fork times(double factor) {
    double[] scaled = iterations.clone();
    for (int k = 0; k < scaled.length; k++) {
      scaled[k] *= factor;
    }
    return new Fork(scaled, pair, sequential);
  }

  /** Returns a copy of the iterations' scores. */
  public double[] iterations() {
    return iterations.clone();
  }

  /** Returns the arithmetic mean of the iterations. */
  public double mean() {
    double sum = 0;
    for (double score : iterations) {
      sum += score;
    }
    return sum / iterations.length;
  }

  /** Returns the label of its pair, or an empty string if it has none. */
  public String pair() {
    return pair;
  }

  /** Tells whether its run stopped by what it saw, so that the test must allow for that. */
  public boolean isSequential() {
    return sequential;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Fork that
        && Arrays.equals(iterations, that.iterations)
        && pair.equals(that.pair)
        && sequential == that.sequential;
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(iterations) + pair.hashCode();
  }

  @Override
  public String toString() {
    return Arrays.toString(iterations);
  }
}
