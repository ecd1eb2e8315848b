package org.plumbline.verification.audit.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Compares two implementations on one case. */
final class Comparison {
  /**
   * The tolerance of the reference cases too. Two right float64 programs differ by the rounding of
   * each term, 1e-16, times what saturation and cancellation add, which stays below 1e4 here.
   */
  static final double TOLERANCE = 1e-11;

  /** The cases' inputs are of size 1, so a result below 1 may have lost digits to cancellation. */
  private static final double FLOOR = 1;

  /** One form can cancel to nothing by chance; three at once do not. */
  private static final int DIRECTIONS = 3;

  private Comparison() {}

  /** Returns the worst relative distance in the 2-norm, over the quantities. */
  static Measurement of(
      Implementation subject, Implementation oracle, Case at, Terms terms, List<Quantity> asked) {
    Implementation.Model claimed = subject.prepare(at, terms);
    Implementation.Model expected = oracle.prepare(at, terms);
    return asked.stream()
        .map(q -> of(answers(claimed, q, at), answers(expected, q, at), where(at, q)))
        .reduce(Measurement::worse)
        .orElseThrow();
  }

  static Measurement of(double[] claimed, double[] expected, String where) {
    return Measurement.relative(claimed, expected, FLOOR, TOLERANCE, where);
  }

  /** Returns the number of entries that differ in any bit, against a tolerance of none. */
  static Measurement bits(double[] claimed, double[] expected, String where) {
    long different =
        IntStream.range(0, expected.length)
            .filter(k -> Double.compare(claimed[k], expected[k]) != 0)
            .count();
    return new Measurement((double) different, 0, where);
  }

  static String where(Case at, Quantity quantity) {
    return at.name() + ", " + quantity.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static double[] answers(Implementation.Model model, Quantity quantity, Case at) {
    return IntStream.range(0, quantity.isFormInDirection() ? DIRECTIONS : 1)
        .mapToObj(turn -> model.compute(quantity, at.weights(), rotated(at.direction(), turn)))
        .flatMapToDouble(Arrays::stream)
        .toArray();
  }

  private static double[] rotated(double[] vector, int places) {
    double[] rotated = new double[vector.length];
    Arrays.setAll(rotated, k -> vector[(k + places) % vector.length]);
    return rotated;
  }
}
