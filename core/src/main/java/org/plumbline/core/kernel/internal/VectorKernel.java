package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import jdk.incubator.vector.DoubleVector;
import org.plumbline.core.network.Activation;

/**
 * The primitives on the Vector API. Widths are whole pairs of vectors, so no loop has a tail.
 *
 * <p>Both activations share each loop, through s' = c + y (d - y) and s'' / s' = d - 2 y, where (c,
 * d) is (1, 0) for tanh and (0, 1) for the logistic. A branch on the activation would make the JIT
 * box vectors once it had seen both.
 */
final class VectorKernel implements Kernel {
  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public int width(int count) {
    return (count + 2 * LANES - 1) & -(2 * LANES);
  }

  @Override
  public void multiply(double[] matrix, int offset, double[][] rows, double[][] out, int width) {
    VectorTiles.multiply(matrix, offset, rows, out, width);
  }

  @Override
  public void addProducts(
      double[][] left, double[][] right, int columns, int width, double[] sums, int slot) {
    VectorProducts.add(left, right, columns, width, sums, slot);
  }

  @Override
  public void addDot(double[] left, double[] right, int width, double[] sums, int slot) {
    VectorProducts.addDot(left, right, width, sums, slot);
  }

  @Override
  public void fold(double[] sums, int slots, double[] totals) {
    for (int slot = 0; slot < slots; slot++) {
      int at = slot * LANES;
      double sum = 0;
      for (int lane = 0; lane < LANES; lane++) {
        sum += sums[at + lane];
      }
      totals[slot] += sum;
      DoubleVector.zero(SPECIES).intoArray(sums, at);
    }
  }

  @Override
  public void activate(Activation activation, double[] row, int width) {
    if (activation == Activation.TANH) {
      VectorActivations.tanh(row, width);
    } else {
      VectorActivations.logistic(row, width);
    }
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
  public void backpropagate(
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
    DoubleVector b = broadcast(SPECIES, noise.hiddenFactor);
    double[] norms = noise.norms;
    int at = noise.slot * LANES;
    DoubleVector squares = fromArray(SPECIES, noise.sums, at);
    DoubleVector slopes = fromArray(SPECIES, noise.sums, at + LANES);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector unit = fromArray(SPECIES, y, p);
      DoubleVector gap = d.sub(unit);
      DoubleVector slope = gap.mul(unit).add(c);
      DoubleVector weighted = fromArray(SPECIES, norms, p).mul(slope);
      DoubleVector sum = fromArray(SPECIES, signal, p).mul(scales).add(a.mul(unit));
      gap.sub(unit).mul(b).mul(weighted).add(sum).mul(slope).intoArray(delta, p);
      squares = unit.mul(unit).add(squares);
      slopes = weighted.mul(slope).add(slopes);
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
    DoubleVector step = broadcast(SPECIES, b);
    DoubleVector twoSteps = broadcast(SPECIES, 2 * b);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector unit = fromArray(SPECIES, y, p);
      DoubleVector change = fromArray(SPECIES, du, p);
      DoubleVector gap = d.sub(unit);
      DoubleVector dy = gap.mul(unit).add(c).mul(change);
      weight.mul(dy).add(step.mul(unit)).add(fromArray(SPECIES, first, p)).intoArray(first, p);
      DoubleVector factor = gap.sub(unit).mul(change).mul(weight).add(twoSteps);
      dy.mul(factor).add(fromArray(SPECIES, second, p)).intoArray(second, p);
    }
  }
}
