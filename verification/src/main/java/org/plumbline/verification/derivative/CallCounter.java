package org.plumbline.verification.derivative;

import java.util.function.UnaryOperator;

/** Counts the calls of the user's code against a budget, and sees which type it computes in. */
final class CallCounter {
  long calls;
  long budget = Long.MAX_VALUE;

  /** Whether every value and every claim so far was a float32. */
  boolean single = true;

  /** Ends the measurements, so that the check reports what it knows. */
  static final class BudgetSpent extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Returns the user's code, counted. Its results are copied, since it may reuse an array. */
  UnaryOperator<double[]> counting(UnaryOperator<double[]> user) {
    return x -> {
      if (calls >= budget) {
        throw new BudgetSpent();
      }
      calls++;
      double[] result = user.apply(x).clone();
      for (int k = 0; single && k < result.length; k++) {
        single = (float) result[k] == result[k] || Double.isNaN(result[k]);
      }
      return result;
    };
  }

  /** Returns the machine epsilon of the type. */
  double epsilon() {
    return single ? Math.ulp(1f) : Math.ulp(1.0);
  }
}
