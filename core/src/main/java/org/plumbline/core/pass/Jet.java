package org.plumbline.core.pass;

import static org.plumbline.core.kernel.internal.Kernel.ONE;
import static org.plumbline.core.kernel.internal.Kernel.ZERO;

import java.util.Arrays;
import org.plumbline.core.kernel.internal.Kernel;

/**
 * Rows as a Taylor polynomial in a step t along a direction: f + t f' + t² f'' / 2, cut off at an
 * order from 0 to 2. Products follow the product rule, so a pass that is written on jets gives a
 * value at order 0 and its derivatives at higher orders.
 */
final class Jet {
  /** The rows of each power of t. Any that are left out are 0. */
  final double[][][] terms;

  private final Kernel kernel;
  private double[][] spare = {};

  Jet(Kernel kernel, double[][]... terms) {
    this.kernel = kernel;
    this.terms = terms;
  }

  Jet(Kernel kernel, int order, int count) {
    this(kernel, new double[order + 1][][]);
    Arrays.setAll(terms, k -> kernel.create(count));
  }

  /** Returns a jet whose value will be rows from elsewhere, and whose other terms are new. */
  static Jet ofChanges(Kernel kernel, int order, int count) {
    Jet jet = new Jet(kernel, new double[order + 1][][]);
    Arrays.setAll(jet.terms, k -> k == 0 ? ZERO : kernel.create(count));
    return jet;
  }

  double[][] value() {
    return terms[0];
  }

  /** Makes this jet of one row share a row of another. */
  void select(Jet whole, int row) {
    for (int k = 0; k < terms.length; k++) {
      terms[k][0] = k < whole.terms.length ? whole.terms[k][row] : ZERO[0];
    }
  }

  void clear() {
    for (double[][] term : terms) {
      kernel.clear(term);
    }
  }

  /** Writes scale · a b. */
  void set(double scale, Jet a, Jet b) {
    set(ZERO, scale, a, b);
  }

  /** Writes constant + scale · a b, where b may be this jet. */
  void set(double[][] constant, double scale, Jet a, Jet b) {
    for (int k = terms.length - 1; k >= 0; k--) {
      writeTerm(k, k == 0 ? constant : ZERO, scale, a, b);
    }
  }

  /** Adds scale · a b. */
  void add(double scale, Jet a, Jet b) {
    for (int k = 0; k < terms.length; k++) {
      writeTerm(k, terms[k], scale, a, b);
    }
  }

  private void writeTerm(int k, double[][] start, double scale, Jet a, Jet b) {
    double[][] base = start;
    for (int i = Math.max(0, k + 1 - b.terms.length); i <= k && i < a.terms.length; i++) {
      kernel.set(terms[k], base, scale, a.terms[i], b.terms[k - i], ONE);
      base = terms[k];
    }
    if (base != terms[k]) {
      kernel.clear(terms[k]);
    }
  }

  /** Writes the terms from {@code first} on of a matrix, itself given by its terms, times a jet. */
  void multiply(int first, double[][] matrix, int offset, Jet in) {
    for (int k = first; k < terms.length; k++) {
      int least = Math.max(0, k + 1 - in.terms.length);
      if (least >= matrix.length) {
        kernel.clear(terms[k]);
        continue;
      }
      kernel.multiply(matrix[least], offset, in.terms[k - least], terms[k]);
      for (int i = least + 1; i <= k && i < matrix.length; i++) {
        if (spare.length == 0) {
          spare = kernel.create(terms[k].length);
        }
        kernel.multiply(matrix[i], offset, in.terms[k - i], spare);
        kernel.add(terms[k], 1, spare, ONE);
      }
    }
  }

  /** Writes the changes of f(u) by the chain rule, given the rows of f' and f'' at u's value. */
  void compose(double[][] first, double[][] second, Jet u) {
    for (int k = 1; k < terms.length; k++) {
      kernel.set(terms[k], 1, first, k < u.terms.length ? u.terms[k] : ZERO);
    }
    if (terms.length > 2) {
      kernel.add(terms[2], 0.5, second, u.terms[1], u.terms[1]);
    }
  }
}
