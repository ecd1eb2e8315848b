package org.plumbline.core.objective;

import org.plumbline.core.kernel.internal.Kernel;

/** Numbered sums over patterns, kept lane by lane until they are folded. */
final class Sums {
  /** The slot of the sum of twice E, or of dᵀGd in a curvature pass. */
  static final int ERROR = 0;

  /** The slot of what dᵀHd adds to dᵀGd. */
  static final int RESIDUAL_CURVATURE = 1;

  /** The slot of the noise term's curvature. */
  static final int NOISE_CURVATURE = 2;

  /** The number of slots above. The noise term's own slots follow, and then the gradient's. */
  static final int SCALARS = 3;

  final double[] lanes;
  private final Kernel kernel;

  Sums(Kernel kernel, int slots) {
    this.kernel = kernel;
    lanes = kernel.newSums(slots);
  }

  void add(int slot, double value) {
    lanes[slot * kernel.lanes()] += value;
  }

  void addDot(int slot, double[] left, double[] right, int width) {
    kernel.addDot(left, right, width, lanes, slot);
  }

  /** Adds every left[r] · right[k], row by row from {@code slot} on. */
  void addProducts(int slot, double[][] left, double[][] right, int width) {
    kernel.addProducts(left, right, right.length, width, lanes, slot);
  }

  /** Adds the first {@code slots} sums to {@code totals}, and clears them. */
  void foldInto(double[] totals, int slots) {
    kernel.fold(lanes, slots, totals);
  }
}
