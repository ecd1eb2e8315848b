package com.example.consumer;

import java.util.Arrays;

/** A loss with a hand-written gradient: the sum of log(1 + exp(x)). */
final class Softplus {
  private Softplus() {}

  static double value(double[] x) {
    return Arrays.stream(x).map(each -> Math.log1p(Math.exp(each))).sum();
  }

  static double[] gradient(double[] x) {
    return Arrays.stream(x).map(each -> 1 / (1 + Math.exp(-each))).toArray();
  }
}
