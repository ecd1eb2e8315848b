package org.plumbline.core.optimize;

import org.plumbline.core.internal.Vectors;

/** A model A of the Hessian at a run's point, and the factor U of A + λD² = UᵀU. */
abstract class DampedModel {
  /** The rows of U, which is upper triangular. */
  final double[][] upper;

  /** The least damping that has an effect, relative to A's diagonal. */
  final double leastDamping;

  /** The least share of a diagonal entry that cancellation left in the last factor. */
  double leastPivot = 1;

  DampedModel(int dimension, double leastDamping) {
    upper = new double[dimension][dimension];
    this.leastDamping = leastDamping;
  }

  /** Builds A at the bound point, and writes its diagonal. */
  abstract void build(double[] diagonal);

  /** Factors A + λD², and returns whether that is positive definite. */
  abstract boolean factor(double damping, double[] scales);

  /** Writes the step d that solves (A + λD²) d = -∇F. */
  abstract void step(double[] step);

  /** Writes the change of a step that the same factor asks for, given the run's last trial. */
  abstract void correction(double[] step, double[] correction);

  /** Returns how often to correct a step whose decrease was this share of the model's. */
  abstract int corrections(double gain);

  /** Overwrites b with (A + λD²)⁻¹ b. */
  void solve(double[] b) {
    for (int i = 0; i < b.length; i++) {
      b[i] /= upper[i][i];
      subtract(b[i], upper[i], b, i + 1);
    }
    substituteBack(b);
  }

  /** Overwrites b with U⁻¹b. */
  void substituteBack(double[] b) {
    for (int i = b.length - 1; i >= 0; i--) {
      b[i] = (b[i] - Vectors.dot(upper[i], b, i + 1, b.length)) / upper[i][i];
    }
  }

  static void subtract(double factor, double[] a, double[] row, int from) {
    for (int k = from; k < a.length; k++) {
      row[k] -= factor * a[k];
    }
  }
}
