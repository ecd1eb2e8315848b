package org.plumbline.core.optimize;

import org.plumbline.core.internal.Vectors;

/**
 * H as its latest pairs, applied by the two-loop recursion in 4 s N multiply-adds (Nocedal and
 * Wright, "Numerical Optimization", algorithm 7.4).
 */
final class PairHistory extends InverseHessian {
  /** What happens when a pair arrives and the history is full, and what H starts from. */
  enum Renewal {
    /** Drop all pairs; start from the identity. */
    PAPER,
    /** Drop all pairs; start from the identity times 10 p·q / q·q of the first. */
    RESTART,
    /** Drop the oldest pair; start from the identity times p·q / q·q of the newest. */
    SLIDE
  }

  private static final int MAX_ENTRIES = 1 << 23;

  final Renewal renewal;
  private final double[][] steps;
  private final double[][] changes;
  private final double[] inverseProducts;
  private final double[] shares;
  private int oldest;
  private int size;
  private double scale = 1;

  /** Makes room for the pairs wanted, or for as many as fit in 64 MiB. */
  PairHistory(Renewal renewal, int wanted, int dimension) {
    super(dimension);
    this.renewal = renewal;
    int capacity = Math.min(wanted, Math.max(1, MAX_ENTRIES / 2 / dimension));
    steps = new double[capacity][dimension];
    changes = new double[capacity][dimension];
    inverseProducts = new double[capacity];
    shares = new double[capacity];
  }

  @Override
  void clear() {
    size = 0;
    scale = 1;
  }

  @Override
  boolean isEmpty() {
    return size == 0;
  }

  @Override
  void add(double stepDotChange) {
    if (size == steps.length) {
      oldest = slot(1);
      size = renewal == Renewal.SLIDE ? size - 1 : 0;
    }
    int slot = slot(size++);
    System.arraycopy(step, 0, steps[slot], 0, step.length);
    System.arraycopy(change, 0, changes[slot], 0, change.length);
    inverseProducts[slot] = 1 / stepDotChange;
    if (renewal == Renewal.SLIDE) {
      scale = stepDotChange / Vectors.dot(change, change);
    } else if (renewal == Renewal.RESTART && size == 1) {
      scale = FIRST_BOOST * stepDotChange / Vectors.dot(change, change);
    }
  }

  @Override
  void turn(double[] gradient) {
    Vectors.scale(-1, gradient, direction);
    for (int age = size - 1; age >= 0; age--) {
      int i = slot(age);
      shares[i] = inverseProducts[i] * Vectors.dot(steps[i], direction);
      Vectors.add(-shares[i], changes[i], direction);
    }
    Vectors.scale(scale, direction, direction);
    for (int age = 0; age < size; age++) {
      int i = slot(age);
      double back = inverseProducts[i] * Vectors.dot(changes[i], direction);
      Vectors.add(shares[i] - back, steps[i], direction);
    }
  }

  private int slot(int offset) {
    int slot = oldest + offset;
    return slot < steps.length ? slot : slot - steps.length;
  }
}
