package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import jdk.incubator.vector.DoubleVector;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.internal.Block;

/**
 * The primitives on the Vector API. Widths are whole vectors, so no loop has a tail.
 *
 * <p>Both activations share each loop, through s' = c + y (d - y) and s'' / s' = d - 2 y, where (c,
 * d) is (1, 0) for tanh and (0, 1) for the logistic. A branch on the activation would make the JIT
 * box vectors once it had seen both.
 */
final class VectorKernel implements Kernel {
  private static final double[] ZEROS = new double[Block.CAPACITY];

  private final Panel panel = new Panel();
  private final WideProducts wideProducts = new WideProducts(panel);
  private final VectorActivations activations = new VectorActivations(Block.CAPACITY);

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public int width(int count) {
    return Lanes.width(count);
  }

  @Override
  public double[] newSums(int slots) {
    return new double[slots * LANES + WideProducts.extraSums(slots)];
  }

  @Override
  public void multiply(double[] matrix, int offset, double[][] rows, double[][] out, int width) {
    if (FUSED && out.length >= Panel.TILE_ROWS) {
      panel.pack(rows, width);
      panel.multiply(matrix, offset, out, width);
    } else {
      for (int r = 0; r < out.length; r++) {
        combine(matrix, offset + r * rows.length, rows, out[r], width);
      }
    }
  }

  /** Writes one row of the product, four terms at a time. Terms past the last have the factor 0. */
  private static void combine(double[] matrix, int at, double[][] rows, double[] out, int width) {
    int last = rows.length - 1;
    for (int k = 0; k <= last; k += 4) {
      DoubleVector a = broadcast(SPECIES, matrix[at + k]);
      DoubleVector b = broadcast(SPECIES, k + 1 <= last ? matrix[at + k + 1] : 0);
      DoubleVector c = broadcast(SPECIES, k + 2 <= last ? matrix[at + k + 2] : 0);
      DoubleVector d = broadcast(SPECIES, k + 3 <= last ? matrix[at + k + 3] : 0);
      double[] rowA = rows[k];
      double[] rowB = k + 1 <= last ? rows[k + 1] : ZEROS;
      double[] rowC = k + 2 <= last ? rows[k + 2] : ZEROS;
      double[] rowD = k + 3 <= last ? rows[k + 3] : ZEROS;
      double[] sofar = k == 0 ? ZEROS : out;
      for (int p = 0; p < width; p += LANES) {
        DoubleVector x = fromArray(SPECIES, rowA, p);
        DoubleVector y = fromArray(SPECIES, rowB, p);
        DoubleVector z = fromArray(SPECIES, rowC, p);
        DoubleVector w = fromArray(SPECIES, rowD, p);
        DoubleVector sum = fromArray(SPECIES, sofar, p);
        DoubleVector ab = FUSED ? x.fma(a, y.fma(b, sum)) : x.mul(a).add(y.mul(b).add(sum));
        DoubleVector cd = FUSED ? z.fma(c, w.mul(d)) : z.mul(c).add(w.mul(d));
        ab.add(cd).intoArray(out, p);
      }
    }
  }

  @Override
  public void addProducts(
      double[][] left, double[][] right, int columns, int width, double[] sums, int slot) {
    int done = wideProducts.add(left, right, columns, width, sums, slot);
    VectorProducts.add(left, right, done, columns, width, sums, slot);
  }

  @Override
  public void addDot(double[] left, double[] right, int width, double[] sums, int slot) {
    VectorProducts.addDot(left, right, width, sums, slot);
  }

  @Override
  public void fold(double[] sums, int slots, double[] totals) {
    for (int slot = 0; slot < slots; slot++) {
      totals[slot] += Lanes.sum(sums, slot);
      DoubleVector.zero(SPECIES).intoArray(sums, slot * LANES);
    }
    WideProducts.fold(sums, slots, totals);
  }

  @Override
  public void activate(Activation activation, double[][] rows, int width) {
    activations.apply(activation, rows, width);
  }

  @Override
  public void backpropagate(
      Activation activation, double[] y, double[] signal, double scale, double[] delta, int width) {
    DoubleVector c = broadcast(SPECIES, activation.slope(0));
    DoubleVector d = broadcast(SPECIES, activation.bend(0));
    DoubleVector scales = broadcast(SPECIES, scale);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector unit = fromArray(SPECIES, y, p);
      d.sub(unit)
          .mul(unit)
          .add(c)
          .mul(fromArray(SPECIES, signal, p).mul(scales))
          .intoArray(delta, p);
    }
  }

  @Override
  public void backpropagateNoise(
      Activation activation,
      double[] y,
      double[] signal,
      double scale,
      UnitNoise noise,
      double[] delta,
      int width) {
    DoubleVector c = broadcast(SPECIES, activation.slope(0));
    DoubleVector d = broadcast(SPECIES, activation.bend(0));
    DoubleVector scales = broadcast(SPECIES, scale);
    DoubleVector a = broadcast(SPECIES, noise.outputFactor);
    DoubleVector bd = broadcast(SPECIES, noise.hiddenFactor * activation.bend(0));
    DoubleVector minusTwoB = broadcast(SPECIES, -2 * noise.hiddenFactor);
    double[] norms = noise.norms;
    int at = noise.slot * LANES;
    DoubleVector squares = fromArray(SPECIES, noise.sums, at);
    DoubleVector slopes = fromArray(SPECIES, noise.sums, at + LANES);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector unit = fromArray(SPECIES, y, p);
      DoubleVector gap = d.sub(unit);
      DoubleVector slope = FUSED ? gap.fma(unit, c) : gap.mul(unit).add(c);
      DoubleVector weighted = fromArray(SPECIES, norms, p).mul(slope);
      DoubleVector back = fromArray(SPECIES, signal, p).mul(scales);
      DoubleVector sum = FUSED ? a.fma(unit, back) : a.mul(unit).add(back);
      DoubleVector bend = FUSED ? unit.fma(minusTwoB, bd) : unit.mul(minusTwoB).add(bd);
      DoubleVector all = FUSED ? bend.fma(weighted, sum) : bend.mul(weighted).add(sum);
      all.mul(slope).intoArray(delta, p);
      squares = FUSED ? unit.fma(unit, squares) : unit.mul(unit).add(squares);
      slopes = FUSED ? weighted.fma(slope, slopes) : weighted.mul(slope).add(slopes);
    }
    squares.intoArray(noise.sums, at);
    slopes.intoArray(noise.sums, at + LANES);
  }

  @Override
  public void addTangent(
      Activation activation,
      double[] y,
      double[] du,
      double v,
      double b,
      double[] first,
      double[] second,
      int width) {
    DoubleVector c = broadcast(SPECIES, activation.slope(0));
    DoubleVector d = broadcast(SPECIES, activation.bend(0));
    DoubleVector weight = broadcast(SPECIES, v);
    DoubleVector change = broadcast(SPECIES, b);
    DoubleVector twoChanges = broadcast(SPECIES, 2 * b);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector unit = fromArray(SPECIES, y, p);
      DoubleVector net = fromArray(SPECIES, du, p);
      DoubleVector gap = d.sub(unit);
      DoubleVector dy = gap.mul(unit).add(c).mul(net);
      weight.mul(dy).add(change.mul(unit)).add(fromArray(SPECIES, first, p)).intoArray(first, p);
      DoubleVector factor = gap.sub(unit).mul(net).mul(weight).add(twoChanges);
      dy.mul(factor).add(fromArray(SPECIES, second, p)).intoArray(second, p);
    }
  }

  @Override
  public void addBend(
      Activation activation,
      double[] y,
      double[] du,
      double[] norms,
      UnitBend factors,
      int width,
      double[] sums,
      int slot) {
    DoubleVector c = broadcast(SPECIES, activation.slope(0));
    DoubleVector d = broadcast(SPECIES, activation.bend(0));
    DoubleVector square = broadcast(SPECIES, factors.square);
    DoubleVector constant = broadcast(SPECIES, factors.constant);
    DoubleVector linear = broadcast(SPECIES, factors.linear);
    DoubleVector quadratic = broadcast(SPECIES, factors.quadratic);
    DoubleVector sum = fromArray(SPECIES, sums, slot * LANES);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector unit = fromArray(SPECIES, y, p);
      DoubleVector net = fromArray(SPECIES, du, p);
      DoubleVector gap = d.sub(unit);
      DoubleVector slope = gap.mul(unit).add(c);
      DoubleVector dy = slope.mul(net);
      DoubleVector t = gap.sub(unit).mul(net);
      DoubleVector spread =
          t.mul(t).sub(dy.mul(net)).mul(quadratic).add(linear.mul(t).add(constant));
      DoubleVector weighted = fromArray(SPECIES, norms, p).mul(slope).mul(slope);
      sum = unit.mul(t).add(dy).mul(dy.mul(square)).add(weighted.mul(spread)).add(sum);
    }
    sum.intoArray(sums, slot * LANES);
  }
}
