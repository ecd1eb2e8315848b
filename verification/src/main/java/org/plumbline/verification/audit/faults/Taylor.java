package org.plumbline.verification.audit.faults;

import java.util.Arrays;
import java.util.function.IntFunction;

/** A number with its first and second derivatives along a direction. */
record Taylor(double value, double first, double second) {
  static final Taylor ZERO = of(0);
  static final Taylor ONE = of(1);

  static Taylor of(double constant) {
    return new Taylor(constant, 0, 0);
  }

  static Taylor sum(int count, IntFunction<Taylor> term) {
    Taylor sum = ZERO;
    for (int k = 0; k < count; k++) {
      sum = sum.plus(term.apply(k));
    }
    return sum;
  }

  static Taylor[] row(int length, IntFunction<Taylor> entry) {
    Taylor[] row = new Taylor[length];
    Arrays.setAll(row, entry);
    return row;
  }

  static Taylor dot(Taylor[] left, Taylor[] right) {
    return sum(left.length, k -> left[k].times(right[k]));
  }

  static Taylor[] product(Taylor[][] matrix, Taylor[] vector) {
    return row(matrix.length, m -> dot(matrix[m], vector));
  }

  Taylor plus(Taylor other) {
    return new Taylor(value + other.value, first + other.first, second + other.second);
  }

  Taylor times(double factor) {
    return new Taylor(factor * value, factor * first, factor * second);
  }

  Taylor times(Taylor other) {
    return new Taylor(
        value * other.value,
        first * other.value + value * other.first,
        second * other.value + 2 * first * other.first + value * other.second);
  }

  Taylor squared() {
    return times(this);
  }

  /** Returns a function of this number, given its value and its two derivatives here. */
  Taylor through(double f, double f1, double f2) {
    return new Taylor(f, f1 * first, f2 * first * first + f1 * second);
  }
}
