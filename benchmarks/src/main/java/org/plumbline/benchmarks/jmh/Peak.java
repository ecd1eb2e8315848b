package org.plumbline.benchmarks.jmh;

import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.openjdk.jmh.annotations.Benchmark;
import org.plumbline.benchmarks.cost.CostResult;
import org.plumbline.core.kernel.internal.JvmFlags;

/** The most multiply-adds that one core can do: independent chains that touch no memory. */
public class Peak extends CostBenchmark {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final boolean FUSED = JvmFlags.hasFusedMultiplyAdd();

  /** Enough to hide a latency of 6 cycles on two pipes, and few enough for 16 registers. */
  private static final int CHAINS = 12;

  private final double[] sums = new double[CHAINS * LANES];

  /** Not final, so that the JIT cannot fold it. */
  public double factor = 0.5;

  /** {@link CostResult#PEAK_MULTIPLY_ADDS} steps of s ← s x + x, which tends to 1. */
  @Benchmark
  public double[] multiplyAdd() {
    DoubleVector x = DoubleVector.broadcast(SPECIES, factor);
    DoubleVector a = fromArray(SPECIES, sums, 0);
    DoubleVector b = fromArray(SPECIES, sums, LANES);
    DoubleVector c = fromArray(SPECIES, sums, 2 * LANES);
    DoubleVector d = fromArray(SPECIES, sums, 3 * LANES);
    DoubleVector e = fromArray(SPECIES, sums, 4 * LANES);
    DoubleVector f = fromArray(SPECIES, sums, 5 * LANES);
    DoubleVector g = fromArray(SPECIES, sums, 6 * LANES);
    DoubleVector h = fromArray(SPECIES, sums, 7 * LANES);
    DoubleVector i = fromArray(SPECIES, sums, 8 * LANES);
    DoubleVector j = fromArray(SPECIES, sums, 9 * LANES);
    DoubleVector k = fromArray(SPECIES, sums, 10 * LANES);
    DoubleVector l = fromArray(SPECIES, sums, 11 * LANES);
    for (int step = 0; step < CostResult.PEAK_MULTIPLY_ADDS / (CHAINS * LANES); step++) {
      a = FUSED ? a.fma(x, x) : a.mul(x).add(x);
      b = FUSED ? b.fma(x, x) : b.mul(x).add(x);
      c = FUSED ? c.fma(x, x) : c.mul(x).add(x);
      d = FUSED ? d.fma(x, x) : d.mul(x).add(x);
      e = FUSED ? e.fma(x, x) : e.mul(x).add(x);
      f = FUSED ? f.fma(x, x) : f.mul(x).add(x);
      g = FUSED ? g.fma(x, x) : g.mul(x).add(x);
      h = FUSED ? h.fma(x, x) : h.mul(x).add(x);
      i = FUSED ? i.fma(x, x) : i.mul(x).add(x);
      j = FUSED ? j.fma(x, x) : j.mul(x).add(x);
      k = FUSED ? k.fma(x, x) : k.mul(x).add(x);
      l = FUSED ? l.fma(x, x) : l.mul(x).add(x);
    }
    a.intoArray(sums, 0);
    b.intoArray(sums, LANES);
    c.intoArray(sums, 2 * LANES);
    d.intoArray(sums, 3 * LANES);
    e.intoArray(sums, 4 * LANES);
    f.intoArray(sums, 5 * LANES);
    g.intoArray(sums, 6 * LANES);
    h.intoArray(sums, 7 * LANES);
    i.intoArray(sums, 8 * LANES);
    j.intoArray(sums, 9 * LANES);
    k.intoArray(sums, 10 * LANES);
    l.intoArray(sums, 11 * LANES);
    return sums;
  }
}
