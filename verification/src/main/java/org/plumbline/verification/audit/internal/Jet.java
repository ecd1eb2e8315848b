package org.plumbline.verification.audit.internal;

/** A number with its first and second derivatives along a direction. */
record Jet(double value, double first, double second) {
  static final Jet ZERO = new Jet(0, 0, 0);

  Jet plus(Jet other) {
    return new Jet(value + other.value, first + other.first, second + other.second);
  }

  Jet times(double factor) {
    return new Jet(factor * value, factor * first, factor * second);
  }

  Jet times(Jet other) {
    return new Jet(
        value * other.value,
        first * other.value + value * other.first,
        second * other.value + 2 * first * other.first + value * other.second);
  }

  Jet squared() {
    return times(this);
  }
}
