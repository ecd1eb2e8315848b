package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/**
 * The matrix on the Vector API, with fused multiply-adds. Each row runs on to the end of the vector
 * that holds its diagonal entry, so no loop has a tail. Those last vectors make up square blocks,
 * which need no mirror image.
 */
final class VectorSymmetricMatrix extends SymmetricMatrix {
  private static final int ROWS_AT_ONCE = 2;

  /** Shared, since the JVM makes and compiles a class for each busy handle: a millisecond a run. */
  private static final OutOfLineCall PASS =
      new OutOfLineCall(VectorSymmetricMatrix.class, "passTwoRows");

  private final double[] mate;
  private final double[] step;
  private final double[] operand;
  private final double[] mirrored;
  private final double[] dots;
  private double scale;
  private int first;

  VectorSymmetricMatrix(int dimension) {
    super(dimension + dimension % ROWS_AT_ONCE, Lanes::width);
    int width = Lanes.width(dimension);
    mate = new double[width];
    step = new double[width];
    operand = new double[width];
    mirrored = new double[width];
    dots = new double[width * LANES];
  }

  @Override
  public void updateAndMultiply(double tau, double[] u, double[] p, double[] g, double[] product) {
    scale = tau;
    System.arraycopy(u, 0, mate, 0, u.length);
    System.arraycopy(p, 0, step, 0, p.length);
    System.arraycopy(g, 0, operand, 0, g.length);
    Arrays.fill(mirrored, 0);
    if (rows.length > g.length) {
      // The row of padding would grow by τ each time, and an infinity times 0 is NaN.
      rows[g.length][g.length] = 0;
    }
    for (first = 0; first < rows.length; first += ROWS_AT_ONCE) {
      PASS.on(this);
    }
    for (int j = 0; j < product.length; j++) {
      product[j] = mirrored[j] + Lanes.sum(dots, j);
    }
  }

  void passTwoRows() {
    double[] rowA = rows[first];
    double[] rowB = rows[first + 1];
    DoubleVector tau = broadcast(SPECIES, scale);
    DoubleVector mateA = broadcast(SPECIES, mate[first]);
    DoubleVector mateB = broadcast(SPECIES, mate[first + 1]);
    DoubleVector stepA = broadcast(SPECIES, step[first]);
    DoubleVector stepB = broadcast(SPECIES, step[first + 1]);
    DoubleVector operandA = broadcast(SPECIES, operand[first]);
    DoubleVector operandB = broadcast(SPECIES, operand[first + 1]);
    DoubleVector dotA = broadcast(SPECIES, 0.0);
    DoubleVector dotB = broadcast(SPECIES, 0.0);
    for (int k = 0; k < rowA.length; k += LANES) {
      DoubleVector u = fromArray(SPECIES, mate, k);
      DoubleVector p = fromArray(SPECIES, step, k);
      DoubleVector a = u.fma(stepA, p.fma(mateA, fromArray(SPECIES, rowA, k).mul(tau)));
      DoubleVector b = u.fma(stepB, p.fma(mateB, fromArray(SPECIES, rowB, k).mul(tau)));
      a.intoArray(rowA, k);
      b.intoArray(rowB, k);
      DoubleVector g = fromArray(SPECIES, operand, k);
      dotA = a.fma(g, dotA);
      dotB = b.fma(g, dotB);
      a.fma(operandA, b.fma(operandB, fromArray(SPECIES, mirrored, k))).intoArray(mirrored, k);
    }
    // No earlier row reaches the block on the diagonal, so clearing takes back just its image.
    broadcast(SPECIES, 0.0).intoArray(mirrored, rowA.length - LANES);
    dotA.intoArray(dots, first * LANES);
    dotB.intoArray(dots, (first + 1) * LANES);
  }
}
