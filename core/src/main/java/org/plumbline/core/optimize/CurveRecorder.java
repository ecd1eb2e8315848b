package org.plumbline.core.optimize;

import java.util.ArrayList;
import java.util.List;

/** Keeps a run's curve, thinned geometrically so that any run fits in arrays made at the start. */
final class CurveRecorder {
  /** Gaps of 1/32 reach 10¹⁰ iterations within this many samples. */
  private static final int CAPACITY = 700;

  private final long[] iterations = new long[CAPACITY];
  private final long[] evaluations = new long[CAPACITY];
  private final double[] values = new double[CAPACITY];
  private int last;
  private long nextKept;
  private boolean lastIsKept;

  /** Records an iteration. One that is not due stays only until the next arrives. */
  void add(long iteration, long evaluationCount, double value) {
    if (lastIsKept && last < CAPACITY - 1) {
      last++;
    }
    iterations[last] = iteration;
    evaluations[last] = evaluationCount;
    values[last] = value;
    lastIsKept = iteration >= nextKept;
    if (lastIsKept) {
      nextKept = iteration + Math.max(1, iteration / 32);
    }
  }

  List<Result.Sample> samples() {
    List<Result.Sample> samples = new ArrayList<>(last + 1);
    for (int i = 0; i <= last; i++) {
      samples.add(new Result.Sample(iterations[i], evaluations[i], values[i]));
    }
    return samples;
  }
}
