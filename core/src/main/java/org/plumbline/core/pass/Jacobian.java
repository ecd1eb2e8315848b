package org.plumbline.core.pass;

import static org.plumbline.core.kernel.internal.Kernel.ONE;
import static org.plumbline.core.kernel.internal.Kernel.ZERO;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.network.Activation;
import org.plumbline.core.pass.Worker.Job;

/**
 * The matrix J for which JᵀJ is E's Gauss-Newton matrix, one block and one output at a time, so
 * that the whole of it is never held. Its entries are √c_m δ_j x_i, with δ from {@link
 * Backward#jacobian}. For linear outputs it is the Jacobian of the residuals.
 */
public final class Jacobian extends Pass {
  /** The rows of JᵀJ that are summed at once: the height of the kernel's tile. */
  private static final int BAND = 4;

  private final LayeredSums worker;
  private final Tangent point;

  /** The number of weights that one output depends on. */
  private final int size;

  /** J's column for each of those weights, then zeros that fill the last band. */
  private final double[][] columns;

  /** The same columns, by layer and unit. */
  private final double[][][][] byUnit;

  /** J's column for every weight. */
  private final double[][] allColumns;

  private final MeanWeights mean;
  private final double[][] rootGain;
  private final double[][] scratch;
  private final double[][] delta = new double[1][];
  private final double[][] band = new double[BAND][];
  private final Kernel bandKernel;
  private final double[] bandSums;
  private final double[] totals;

  Jacobian(LayeredSums worker) {
    super(worker);
    this.worker = worker;
    point = worker.point;
    size = network.outputRow(coupled ? network.outputs() : 1);
    columns = kernel.create(size + BAND);
    byUnit = new double[last + 1][][][];
    for (int l = 0; l <= last; l++) {
      byUnit[l] = new double[l < last || coupled ? network.units(l) : 1][][];
      for (int j = 0; j < byUnit[l].length; j++) {
        byUnit[l][j] = Arrays.copyOfRange(columns, network.row(l, j), network.row(l, j + 1));
      }
    }
    allColumns = new double[network.weightCount()][];
    mean = new MeanWeights(point);
    rootGain = kernel.create(1);
    scratch = kernel.create(1);
    bandSums = new double[BAND * (size + BAND)];
    bandKernel = Kernels.of(kernel.lanes > 1, 1, bandSums.length);
    totals = new double[worker.slots(Job.GRADIENT)];
  }

  /** Writes F - t block by block, and within a block output by output, as J's rows come. */
  public void residuals(double[] residuals) {
    int next = 0;
    for (int block = 0; block < worker.cache.blocks.length; block++) {
      Forward at = worker.forward(block);
      for (double[] row : at.residuals) {
        System.arraycopy(row, 0, residuals, next, at.block.count());
        next += at.block.count();
      }
    }
  }

  /** Hands over J's columns for each block and output, with the number of their rows. */
  public void forEachBlock(ObjIntConsumer<double[][]> consumer) {
    worker.bind(Job.GRADIENT);
    int shared = network.hiddenWeightCount();
    for (int block = 0; block < worker.cache.blocks.length; block++) {
      start(block);
      for (int m = 0; m < network.outputs(); m++) {
        fill(m);
        Arrays.fill(allColumns, ZERO[0]);
        System.arraycopy(columns, 0, allColumns, 0, shared);
        System.arraycopy(columns, shared, allColumns, shared + shift(m), size - shared);
        consumer.accept(allColumns, point.at.block.count());
      }
    }
  }

  /** Writes JᵀJ, if E is among the terms, plus a positive model of the noise term's Hessian. */
  public void normalMatrix(double[] matrix) {
    int n = network.weightCount();
    Arrays.fill(matrix, 0);
    worker.bind(Job.GRADIENT);
    NoiseGradient noise = worker.noise;
    for (int block = 0; block < worker.cache.blocks.length; block++) {
      start(block);
      for (int m = 0; m < network.outputs() && terms.error(); m++) {
        fill(m);
        addLowerTriangle(m, matrix);
      }
      if (noise != null) {
        noise.add();
        for (int l = 0; l < last; l++) {
          addNoiseBlocks(noise, l, matrix);
        }
      }
    }
    if (noise != null) {
      worker.foldAll(totals);
      for (int k = noise.firstSquared; k < n; k++) {
        matrix[k * n + k] += Math.max(0, 2 * totals[Worker.SCALARS + k - noise.firstSquared]);
      }
    }
    for (int row = 1; row < n; row++) {
      for (int column = 0; column < row; column++) {
        matrix[column * n + row] = matrix[row * n + column];
      }
    }
  }

  private void start(int block) {
    point.run(worker.forward(block));
    mean.run();
  }

  /** Returns how far an output's own weights lie beyond their place among the columns. */
  private int shift(int output) {
    return coupled ? 0 : network.outputRow(output) - network.outputRow(0);
  }

  private void fill(int output) {
    Forward at = point.at;
    for (int p = 0; p < kernel.width; p++) {
      rootGain[0][p] = Math.sqrt(at.gains[output][p]);
    }
    if (last > 0) {
      worker.backward.jacobian(output, mean);
    }
    for (int l = 0; l <= last; l++) {
      for (int j = 0; j < byUnit[l].length; j++) {
        if (l < last) {
          delta[0] = worker.backward.deltas[l].value()[j];
        } else if (coupled) {
          delta[0] = at.outputs[j];
          kernel.set(scratch, j == output ? ONE : ZERO, -1, delta, ONE, ONE);
          delta[0] = scratch[0];
        } else {
          delta[0] = ONE[0];
        }
        kernel.set(byUnit[l][j], 1, rootGain, delta, at.inputs[l]);
      }
    }
  }

  private void addLowerTriangle(int output, double[] matrix) {
    int shared = network.hiddenWeightCount();
    int shift = shift(output);
    for (int first = 0; first < size; first += BAND) {
      int count = first + BAND;
      System.arraycopy(columns, first, band, 0, BAND);
      sumProducts(band, columns, count);
      for (int row = first; row < Math.min(size, count); row++) {
        int at = (row < shared ? row : row + shift) * allColumns.length;
        int from = (row - first) * count;
        for (int column = 0; column < Math.min(row + 1, shared); column++) {
          matrix[at + column] += bandSums[from + column];
        }
        for (int column = shared; column <= row; column++) {
          matrix[at + column + shift] += bandSums[from + column];
        }
      }
    }
  }

  /**
   * The noise term is a sum of squares in each unit's y and s'. Its Gauss-Newton matrix in that
   * unit's own weights is ω x xᵀ, with ω = 2 s'² ∂N/∂(y²) + (s''/s')² s' ∂N/∂s'.
   */
  private void addNoiseBlocks(NoiseGradient noise, int layer, double[] matrix) {
    Activation s = network.activation(layer);
    double[][] x = point.at.inputs[layer];
    for (int j = 0; j < network.units(layer); j++) {
      double[] y = point.at.units[layer][j];
      double[] slope = point.slopes[layer].value()[j];
      double[] bySquare = noise.bySquare[layer][terms.perLayer() ? 0 : j];
      double[] bySlope = noise.bySlope[layer][j];
      for (int p = 0; p < kernel.width; p++) {
        double bend = s.bend(y[p]);
        scratch[0][p] =
            Math.max(0, 2 * slope[p] * slope[p] * bySquare[p])
                + Math.max(0, bend * bend * bySlope[p]);
      }
      kernel.set(byUnit[layer][j], 1, scratch, x);
      int first = network.row(layer, j);
      for (int i = 0; i < x.length; i++) {
        delta[0] = byUnit[layer][j][i];
        sumProducts(delta, x, i + 1);
        for (int column = 0; column <= i; column++) {
          matrix[(first + i) * allColumns.length + first + column] += bandSums[column];
        }
      }
    }
  }

  /** Writes the products of each left row with the first {@code count} right ones. */
  private void sumProducts(double[][] left, double[][] right, int count) {
    bandKernel.cover(kernel.width);
    bandKernel.addProducts(0, left, right, 0, count);
    Arrays.fill(bandSums, 0, left.length * count, 0);
    bandKernel.fold(left.length * count, bandSums);
  }
}
