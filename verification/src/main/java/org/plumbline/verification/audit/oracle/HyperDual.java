package org.plumbline.verification.audit.oracle;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * A number a + b ε with ε² = 0, whose parts a and b may hold other such infinitesimals. Since f(a +
 * b ε) = f(a) + f'(a) b ε, a function written in these numbers has exact derivatives of any order:
 * one infinitesimal for each.
 */
public final class HyperDual {
  /** The real number 0. */
  public static final HyperDual ZERO = of(0);

  private final double value;

  /** Which ε this number splits on: 0 for a real one. Its parts hold only lower ones. */
  private final int level;

  private final HyperDual base;
  private final HyperDual slope;

  private HyperDual(double value) {
    this.value = value;
    level = 0;
    base = this;
    slope = this;
  }

  private HyperDual(int level, HyperDual base, HyperDual slope) {
    value = base.value;
    this.level = level;
    this.base = base;
    this.slope = slope;
  }

  /** Returns a real number. */
  public static HyperDual of(double value) {
    return new HyperDual(value);
  }

  /** Returns real numbers. */
  public static HyperDual[] of(double[] values) {
    HyperDual[] numbers = new HyperDual[values.length];
    Arrays.setAll(numbers, k -> of(values[k]));
    return numbers;
  }

  /** Returns the derivative of each of f's results at a point, along a direction. */
  static HyperDual[] derivative(
      UnaryOperator<HyperDual[]> f, HyperDual[] point, HyperDual[] direction) {
    int highest = 0;
    for (int k = 0; k < point.length; k++) {
      highest = Math.max(highest, Math.max(point[k].level, direction[k].level));
    }
    int fresh = highest + 1;
    HyperDual[] moved = point.clone();
    for (int k = 0; k < point.length; k++) {
      if (direction[k].level > 0 || direction[k].value != 0) {
        moved[k] = new HyperDual(fresh, point[k], direction[k]);
      }
    }
    HyperDual[] results = f.apply(moved);
    HyperDual[] slopes = new HyperDual[results.length];
    Arrays.setAll(slopes, m -> results[m].level == fresh ? results[m].slope : ZERO);
    return slopes;
  }

  /** Returns the sum of the terms from 0 up to but excluding {@code count}. */
  public static HyperDual sum(int count, IntFunction<HyperDual> term) {
    HyperDual sum = ZERO;
    for (int k = 0; k < count; k++) {
      sum = sum.plus(term.apply(k));
    }
    return sum;
  }

  /** Returns the real part. */
  public double value() {
    return value;
  }

  HyperDual plus(HyperDual other) {
    if (level < other.level) {
      return other.plus(this);
    }
    if (level > other.level) {
      return new HyperDual(level, base.plus(other), slope);
    }
    return level == 0
        ? of(value + other.value)
        : new HyperDual(level, base.plus(other.base), slope.plus(other.slope));
  }

  HyperDual plus(double constant) {
    return plus(of(constant));
  }

  HyperDual minus(HyperDual other) {
    return plus(other.times(-1));
  }

  HyperDual times(HyperDual other) {
    if (level < other.level) {
      return other.times(this);
    }
    if (level > other.level) {
      return new HyperDual(level, base.times(other), slope.times(other));
    }
    return level == 0
        ? of(value * other.value)
        : new HyperDual(
            level, base.times(other.base), base.times(other.slope).plus(slope.times(other.base)));
  }

  HyperDual times(double factor) {
    return times(of(factor));
  }

  HyperDual squared() {
    return times(this);
  }

  HyperDual inverse() {
    if (level == 0) {
      return of(1 / value);
    }
    HyperDual inverse = base.inverse();
    return new HyperDual(level, inverse, slope.times(inverse.squared()).times(-1));
  }

  HyperDual exp() {
    if (level == 0) {
      return of(Math.exp(value));
    }
    HyperDual exp = base.exp();
    return new HyperDual(level, exp, slope.times(exp));
  }

  HyperDual log() {
    return level == 0
        ? of(Math.log(value))
        : new HyperDual(level, base.log(), slope.times(base.inverse()));
  }

  /** Returns 1 / (1 + exp(−u)), from whichever exponential is below 1. */
  HyperDual logistic() {
    HyperDual small = times(value < 0 ? 1 : -1).exp();
    return value < 0 ? small.times(small.plus(1).inverse()) : small.plus(1).inverse();
  }

  HyperDual tanh() {
    return times(2).logistic().times(2).plus(-1);
  }
}
