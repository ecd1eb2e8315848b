package org.plumbline.core.network;

/**
 * The function y = s(u) of a hidden unit, with its first three derivatives. The derivatives take y,
 * so a pass that follows the forward one needs no new exponential.
 */
public enum Activation {
  /** y = tanh u, so s' = 1 - y². */
  TANH {
    @Override
    public double value(double u) {
      return StrictMath.tanh(u);
    }

    @Override
    public double slope(double y) {
      return 1 - y * y;
    }

    @Override
    public double bend(double y) {
      return -2 * y;
    }

    @Override
    public double thirdDerivative(double y) {
      return -2 * slope(y) * (1 - 3 * y * y);
    }
  },

  /** y = 1 / (1 + exp(-u)), so s' = y (1 - y). */
  LOGISTIC {
    @Override
    public double value(double u) {
      return 1 / (1 + StrictMath.exp(-u));
    }

    @Override
    public double slope(double y) {
      return y * (1 - y);
    }

    @Override
    public double bend(double y) {
      return 1 - 2 * y;
    }

    @Override
    public double thirdDerivative(double y) {
      return slope(y) * (1 - 6 * slope(y));
    }
  },

  /** y = max(0, u), with s'(0) = 0. The regularizer jumps where such a unit turns on. */
  RELU {
    @Override
    public double value(double u) {
      return Math.max(0, u);
    }

    /** A branch would be mispredicted for half the patterns. */
    @Override
    public double slope(double y) {
      return Math.min(1, Math.ceil(y));
    }

    @Override
    public double bend(double y) {
      return 0;
    }

    @Override
    public double thirdDerivative(double y) {
      return 0;
    }
  };

  /** Returns s(u), with the same bits on every machine. */
  public abstract double value(double u);

  /** Returns s'(u), given y = s(u). */
  public abstract double slope(double y);

  /** Returns s''(u) / s'(u), given y = s(u). */
  public abstract double bend(double y);

  /** Returns s'''(u), given y = s(u). */
  public abstract double thirdDerivative(double y);
}
