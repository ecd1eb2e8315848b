package org.plumbline.verification.derivative;

/** A vector that is zero outside the block of coordinates that starts at {@code from}. */
record Direction(int from, double[] block) {
  static Direction axis(int coordinate) {
    return new Direction(coordinate, new double[] {1});
  }

  /** Returns origin + t · this, as a new array. */
  double[] move(double[] origin, double t) {
    double[] point = origin.clone();
    for (int k = 0; k < block.length; k++) {
      point[from + k] += t * block[k];
    }
    return point;
  }

  boolean isAxis() {
    return block.length == 1 && block[0] == 1;
  }
}
