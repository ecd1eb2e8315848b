package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.OPAQUE;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import java.util.Arrays;
import java.util.Objects;
import jdk.incubator.vector.DoubleVector;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.internal.PatternBlock;

/**
 * The small passes on the Vector API. All units share one row, so the activation is one long loop,
 * and a unit's sums stay in registers. A network with one input gets a second that is always 0.
 *
 * <p>A running sum is always an argument, never the receiver. Java 17 knows such a receiver's class
 * only from a profile, and boxes it in a JVM that has come to distrust that profile.
 */
final class VectorSmallKernel implements SmallKernel {
  private static final OutOfLineCall WRITE_NET_INPUTS = step("writeNetInputs");
  private static final OutOfLineCall WRITE_OUTPUTS = step("writeOutputs");
  private static final OutOfLineCall SWEEP_UNITS = step("sweepUnits");

  private static final double[] ZEROS = Kernel.ZERO[0];

  private final Sigmoid sigmoid;
  private final int hidden;
  private final int columns;
  private final int outputRow;
  private final int count;
  private final int width;

  private final double outputLevel;
  private final double[] weights;
  private final double[] ones;
  private final double[] firstInputs;
  private final double[] secondInputs;
  private final double[] targets;

  /** 2 Λh P_p. */
  private final double[] norms;

  /** Added to every net input, so that the padding's y is 0 for the logistic too. */
  private final double[] offsets;

  /** Each unit's net inputs and then its y, one unit after another. */
  private final double[] units;

  private final double[][] unitsAsRow;
  private final double[] outputs;
  private final double[] residuals;
  private final double[] residualSquares = new double[LANES];
  private final double[] twiceNoiseSum = new double[LANES];
  private final double[] gradientSums;
  private final VectorActivations activations;

  VectorSmallKernel(Network network, PatternBlock block, double[] weights, double[] levels) {
    sigmoid = Objects.requireNonNull(Sigmoid.of(network.activation()));
    hidden = network.hidden();
    columns = network.inputs() + 1;
    outputRow = network.outputRow(0);
    count = block.count();
    width = Lanes.width(count);

    outputLevel = levels[1];
    this.weights = weights;
    ones = block.inputs[0];
    firstInputs = block.inputs[1];
    secondInputs = columns > 2 ? block.inputs[2] : ZEROS;
    targets = block.targets[0];
    // A P that has overflowed must not spoil a gradient that has no use for it.
    norms =
        Arrays.stream(block.squaredNorms)
            .map(p -> levels[0] == 0 ? 0 : 2 * levels[0] * p)
            .toArray();
    offsets = new double[width];
    if (network.activation().value(0) != 0) {
      Arrays.fill(offsets, count, width, 2 * Exponential.UNDERFLOW);
    }
    units = new double[hidden * width];
    unitsAsRow = new double[][] {units};
    outputs = new double[width];
    residuals = new double[width];
    gradientSums = new double[weights.length * LANES];
    activations = new VectorActivations(units.length);
  }

  private static OutOfLineCall step(String method) {
    return new OutOfLineCall(VectorSmallKernel.class, method);
  }

  @Override
  public void forward() {
    WRITE_NET_INPUTS.on(this);
    activations.apply(sigmoid, unitsAsRow, units.length);
    WRITE_OUTPUTS.on(this);
  }

  void writeNetInputs() {
    double[] w = weights;
    double[] nets = units;
    for (int p = 0; p < width; p += LANES) {
      DoubleVector offset = fromArray(SPECIES, offsets, p);
      DoubleVector x0 = fromArray(SPECIES, ones, p);
      DoubleVector x1 = fromArray(SPECIES, firstInputs, p);
      DoubleVector x2 = fromArray(SPECIES, secondInputs, p);
      for (int at = p, k = 0; at < nets.length; at += width, k += columns) {
        DoubleVector w0 = broadcast(SPECIES, w[k]);
        DoubleVector w1 = broadcast(SPECIES, w[k + 1]);
        DoubleVector w2 = broadcast(SPECIES, w[k + 2]);
        DoubleVector net =
            FUSED
                ? w2.fma(x2, w1.fma(x1, w0.fma(x0, offset)))
                : w2.mul(x2).add(w1.mul(x1).add(w0.mul(x0).add(offset)));
        net.intoArray(nets, at);
      }
    }
  }

  void writeOutputs() {
    double[] w = weights;
    double[] y = units;
    DoubleVector bias = broadcast(SPECIES, w[outputRow]);
    for (int p = 0; p < width; p += LANES) {
      DoubleVector output = fromArray(SPECIES, ones, p).mul(bias);
      for (int at = p, k = outputRow + 1; at < y.length; at += width, k++) {
        DoubleVector v = broadcast(SPECIES, w[k]);
        DoubleVector unit = fromArray(SPECIES, y, at);
        output = FUSED ? v.fma(unit, output) : v.mul(unit).add(output);
      }
      output.intoArray(outputs, p);
    }
    DoubleVector total = fromArray(SPECIES, ZEROS, 0);
    DoubleVector squares = total;
    for (int p = 0; p < width; p += LANES) {
      DoubleVector residual = fromArray(SPECIES, outputs, p).sub(fromArray(SPECIES, targets, p));
      residual.intoArray(residuals, p);
      total = residual.add(total);
      squares = residual.mul(residual).add(squares);
    }
    total.intoArray(gradientSums, outputRow * LANES);
    squares.intoArray(residualSquares, 0);
  }

  @Override
  public double error() {
    return Lanes.sum(residualSquares, 0) / 2;
  }

  @Override
  public double[] outputs() {
    return outputs;
  }

  @Override
  public void copyRows(double[][] unitRows, double[] outputsOut, double[] residualsOut) {
    for (int j = 0; j < hidden; j++) {
      System.arraycopy(units, j * width, unitRows[j], 0, width);
    }
    System.arraycopy(outputs, 0, outputsOut, 0, width);
    System.arraycopy(residuals, 0, residualsOut, 0, width);
  }

  @Override
  public double backward() {
    SWEEP_UNITS.on(this);
    return outputLevel * count + Lanes.sum(twiceNoiseSum, 0) / 2;
  }

  /**
   * The loop has few constants and is not unrolled, so that no vector spills to the stack. A spill
   * that happens to cross a page doubles its time.
   */
  void sweepUnits() {
    double[] y = units;
    for (int j = 0; j < hidden; j++) {
      DoubleVector c = broadcast(SPECIES, sigmoid.c);
      DoubleVector d = broadcast(SPECIES, sigmoid.d);
      DoubleVector a = broadcast(SPECIES, 2 * outputLevel);
      DoubleVector v = broadcast(SPECIES, weights[outputRow + 1 + j]);
      DoubleVector g0 = fromArray(SPECIES, ZEROS, 0);
      DoubleVector g1 = g0;
      DoubleVector g2 = g0;
      DoubleVector gv = g0;
      DoubleVector noise = fromArray(SPECIES, j == 0 ? ZEROS : twiceNoiseSum, 0);
      for (int p = 0; p < width; p += LANES) {
        DoubleVector unit = fromArray(SPECIES, y, (j * width + p) & OPAQUE);
        DoubleVector e = fromArray(SPECIES, residuals, p & OPAQUE);
        DoubleVector gap = d.sub(unit);
        DoubleVector slope = FUSED ? gap.fma(unit, c) : gap.mul(unit).add(c);
        DoubleVector weighted = fromArray(SPECIES, norms, p & OPAQUE).mul(v).mul(slope);
        DoubleVector ay = a.mul(unit);
        DoubleVector pull = weighted.mul(slope);
        gv = (FUSED ? e.fma(unit, pull) : e.mul(unit).add(pull)).add(gv);
        noise = (FUSED ? ay.fma(unit, pull.mul(v)) : ay.mul(unit).add(pull.mul(v))).add(noise);
        DoubleVector bend = gap.sub(unit);
        DoubleVector signal = FUSED ? bend.fma(weighted, e) : bend.mul(weighted).add(e);
        DoubleVector delta = (FUSED ? signal.fma(v, ay) : signal.mul(v).add(ay)).mul(slope);
        DoubleVector x1 = fromArray(SPECIES, firstInputs, p & OPAQUE);
        DoubleVector x2 = fromArray(SPECIES, secondInputs, p);
        g0 = delta.add(g0);
        g1 = FUSED ? x1.fma(delta, g1) : x1.mul(delta).add(g1);
        g2 = FUSED ? x2.fma(delta, g2) : x2.mul(delta).add(g2);
      }
      int at = j * columns * LANES;
      // With one input, the second sum overwrites the third.
      g2.intoArray(gradientSums, at + (columns - 1) * LANES);
      g1.intoArray(gradientSums, at + LANES);
      g0.intoArray(gradientSums, at);
      gv.intoArray(gradientSums, (outputRow + 1 + j) * LANES);
      noise.intoArray(twiceNoiseSum, 0);
    }
  }

  @Override
  public void writeGradient(double[] gradient) {
    for (int k = 0; k < gradient.length; k++) {
      gradient[k] = Lanes.sum(gradientSums, k);
    }
  }
}
