package org.plumbline.verification.audit.oracle;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A number a + b ε with ε² = 0, whose parts a and b may hold other such infinitesimals. Since f(a +
 * b ε) = f(a) + f'(a) b ε, a function written in these numbers has exact derivatives of any order:
 * one infinitesimal for each. For a {@link #gradient}, the operations on the real parts are also
 * recorded on a tape, and the chain rule runs over it in reverse.
 */
public final class HyperDual {
  public static final HyperDual ZERO = new HyperDual(0, null);
  public static final HyperDual ONE = of(1);

  private final double value;

  /** Which ε this number splits on: 0 for a real one. Its parts hold only lower ones. */
  private final int level;

  private final HyperDual base;
  private final HyperDual slope;
  private final @Nullable Deque<Runnable> tape;
  private double adjoint;

  private HyperDual(double value, @Nullable Deque<Runnable> tape) {
    this.value = value;
    this.tape = tape;
    level = 0;
    base = this;
    slope = this;
  }

  private HyperDual(int level, HyperDual base, HyperDual slope) {
    value = base.value;
    tape = null;
    this.level = level;
    this.base = base;
    this.slope = slope;
  }

  public static HyperDual of(double value) {
    return value == 0 ? ZERO : new HyperDual(value, null);
  }

  public static HyperDual[] of(double[] values) {
    return vector(values.length, k -> of(values[k]));
  }

  public static HyperDual[] vector(int length, IntFunction<HyperDual> entry) {
    HyperDual[] vector = new HyperDual[length];
    Arrays.setAll(vector, entry);
    return vector;
  }

  /** Returns the unit vector of variable k. */
  public static HyperDual[] axis(int length, int k) {
    return vector(length, i -> i == k ? ONE : ZERO);
  }

  public static HyperDual sum(int count, IntFunction<HyperDual> term) {
    HyperDual sum = ZERO;
    for (int k = 0; k < count; k++) {
      sum = sum.plus(term.apply(k));
    }
    return sum;
  }

  /** Returns the derivative of each of f's results at a point, along a direction. */
  static HyperDual[] derivative(UnaryOperator<HyperDual[]> f, HyperDual[] point, HyperDual[] d) {
    int highest = 0;
    for (int k = 0; k < d.length; k++) {
      highest = Math.max(highest, Math.max(point[k].level, d[k].level));
    }
    int fresh = highest + 1;
    HyperDual[] y =
        f.apply(
            vector(d.length, k -> d[k] == ZERO ? point[k] : new HyperDual(fresh, point[k], d[k])));
    return vector(y.length, m -> y[m].level == fresh ? y[m].slope : ZERO);
  }

  static double[] gradient(Function<HyperDual[], HyperDual> f, double[] point) {
    Deque<Runnable> tape = new ArrayDeque<>(1024);
    HyperDual[] variables = vector(point.length, k -> new HyperDual(point[k], tape));
    f.apply(variables).gather(1);
    tape.forEach(Runnable::run);
    return Arrays.stream(variables).mapToDouble(variable -> variable.adjoint).toArray();
  }

  /** Returns a function of this real number and another, given its two partial derivatives. */
  private HyperDual real(double result, double inThis, HyperDual other, double inOther) {
    HyperDual made = new HyperDual(result, tape == null ? other.tape : tape);
    if (made.tape != null) {
      made.tape.push(
          () -> {
            gather(inThis * made.adjoint);
            other.gather(inOther * made.adjoint);
          });
    }
    return made;
  }

  /** Constants, which threads share, are left alone. */
  private void gather(double signal) {
    if (tape != null) {
      adjoint += signal;
    }
  }

  /** Returns the real part. */
  public double value() {
    return value;
  }

  public HyperDual plus(HyperDual other) {
    if (this == ZERO || other == ZERO) {
      return this == ZERO ? other : this;
    } else if (level != other.level) {
      return level < other.level ? other.plus(this) : new HyperDual(level, base.plus(other), slope);
    }
    return level == 0
        ? real(value + other.value, 1, other, 1)
        : new HyperDual(level, base.plus(other.base), slope.plus(other.slope));
  }

  public HyperDual minus(HyperDual other) {
    return plus(other.times(-1));
  }

  public HyperDual times(HyperDual other) {
    if (this == ZERO || other == ZERO) {
      return ZERO;
    } else if (level < other.level) {
      return other.times(this);
    } else if (level > other.level) {
      return new HyperDual(level, base.times(other), slope.times(other));
    }
    return level == 0
        ? real(value * other.value, other.value, other, value)
        : new HyperDual(
            level, base.times(other.base), base.times(other.slope).plus(slope.times(other.base)));
  }

  public HyperDual times(double factor) {
    return times(of(factor));
  }

  public HyperDual squared() {
    return times(this);
  }

  /** Returns a function of this number, given its derivative of each order at the real part. */
  public HyperDual through(IntToDoubleFunction f) {
    return level == 0
        ? real(f.applyAsDouble(0), f.applyAsDouble(1), ZERO, 0)
        : new HyperDual(
            level, base.through(f), slope.times(base.through(k -> f.applyAsDouble(k + 1))));
  }

  /** Returns the same number, through which a {@link #gradient} passes times a factor. */
  public HyperDual gradientTimes(double factor) {
    return level == 0
        ? real(value, factor, ZERO, 0)
        : new HyperDual(level, base.gradientTimes(factor), slope.gradientTimes(factor));
  }

  HyperDual exp() {
    double exp = Math.exp(value);
    return through(k -> exp);
  }

  HyperDual log() {
    return through(k -> k == 0 ? Math.log(value) : inverse(k - 1));
  }

  HyperDual inverse() {
    return through(this::inverse);
  }

  private double inverse(int order) {
    return (order == 0 ? 1 : -order * inverse(order - 1)) / value;
  }
}
