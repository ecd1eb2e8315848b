package org.plumbline.core.kernel.internal;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static org.plumbline.core.kernel.internal.Kernel.row;
import static org.plumbline.core.kernel.internal.Lanes.FUSED;
import static org.plumbline.core.kernel.internal.Lanes.LANES;
import static org.plumbline.core.kernel.internal.Lanes.SPECIES;

import java.util.Objects;
import jdk.incubator.vector.DoubleVector;
import org.plumbline.core.network.Activation;

/** The sweep on the Vector API. */
final class VectorUnitSweep extends UnitSweep {
  private static final OutOfLineCall DELTAS = step("deltas");
  private static final OutOfLineCall DELTAS_WITH_SJ = step("deltasWithSj");
  private static final OutOfLineCall TANGENT = step("tangent");
  private static final OutOfLineCall CURVATURE = step("curvature");

  private final Sigmoid sigmoid;

  VectorUnitSweep(Kernel kernel, Activation activation, int count) {
    super(kernel, activation, count);
    sigmoid = Objects.requireNonNull(Sigmoid.of(activation));
  }

  private static OutOfLineCall step(String method) {
    return new OutOfLineCall(VectorUnitSweep.class, method);
  }

  @Override
  public void backpropagate() {
    DELTAS.on(this);
  }

  @Override
  public void backpropagateWithSj() {
    DELTAS_WITH_SJ.on(this);
  }

  @Override
  public void addTangent() {
    TANGENT.on(this);
  }

  @Override
  public void addCurvature() {
    CURVATURE.on(this);
  }

  void deltas() {
    int end = kernel.width;
    for (int j = 0; j < units.length; j++) {
      double[] y = units[j];
      double[] signal = row(signals, j);
      double[] delta = rows[j];
      DoubleVector c = broadcast(SPECIES, sigmoid.c);
      DoubleVector d = broadcast(SPECIES, sigmoid.d);
      DoubleVector scale = broadcast(SPECIES, scales[j]);
      int biasAt = (biasSlot + j * biasStep) * LANES;
      int outAt = (outgoingSlot + j * outgoingStep) * LANES;
      DoubleVector bias = fromArray(SPECIES, sums, biasAt);
      DoubleVector out = fromArray(SPECIES, sums, outAt);
      for (int p = 0; p < end; p += LANES) {
        DoubleVector unit = fromArray(SPECIES, y, p);
        DoubleVector gap = d.sub(unit);
        DoubleVector slope = FUSED ? gap.fma(unit, c) : gap.mul(unit).add(c);
        DoubleVector back = fromArray(SPECIES, signal, p);
        DoubleVector change = slope.mul(back.mul(scale));
        change.intoArray(delta, p);
        bias = change.add(bias);
        out = unit.mul(back).add(out);
      }
      bias.intoArray(sums, biasAt);
      out.intoArray(sums, outAt);
    }
  }

  void deltasWithSj() {
    int end = kernel.width;
    double[] pp = squaredNorms;
    double[] lanes = sums;
    for (int j = 0; j < units.length; j++) {
      double[] y = units[j];
      double[] signal = row(signals, j);
      double[] delta = rows[j];
      DoubleVector c = broadcast(SPECIES, sigmoid.c);
      DoubleVector d = broadcast(SPECIES, sigmoid.d);
      DoubleVector scale = broadcast(SPECIES, scales[j]);
      DoubleVector minusHalfA = broadcast(SPECIES, -outputFactor / 2);
      DoubleVector halfAd = broadcast(SPECIES, outputFactor * sigmoid.d / 2);
      DoubleVector b = broadcast(SPECIES, hiddenFactors[j]);
      DoubleVector squares = DoubleVector.zero(SPECIES);
      DoubleVector slopes = squares;
      int biasAt = (biasSlot + j * biasStep) * LANES;
      int outAt = (outgoingSlot + j * outgoingStep) * LANES;
      DoubleVector bias = fromArray(SPECIES, sums, biasAt);
      DoubleVector out = fromArray(SPECIES, sums, outAt);
      for (int p = 0; p < end; p += LANES) {
        DoubleVector unit = fromArray(SPECIES, y, p);
        DoubleVector gap = d.sub(unit);
        DoubleVector slope = FUSED ? gap.fma(unit, c) : gap.mul(unit).add(c);
        DoubleVector weighted = fromArray(SPECIES, pp, p).mul(slope);
        DoubleVector back = fromArray(SPECIES, signal, p);
        // a y = a d / 2 - a (d - 2 y) / 2, so that one product with d - 2 y serves both terms.
        DoubleVector factor = FUSED ? weighted.fma(b, minusHalfA) : weighted.mul(b).add(minusHalfA);
        DoubleVector rest = FUSED ? back.fma(scale, halfAd) : back.mul(scale).add(halfAd);
        DoubleVector bend = gap.sub(unit);
        DoubleVector change =
            (FUSED ? bend.fma(factor, rest) : bend.mul(factor).add(rest)).mul(slope);
        change.intoArray(delta, p);
        bias = change.add(bias);
        out = FUSED ? unit.fma(back, out) : unit.mul(back).add(out);
        squares = FUSED ? unit.fma(unit, squares) : unit.mul(unit).add(squares);
        slopes = FUSED ? weighted.fma(slope, slopes) : weighted.mul(slope).add(slopes);
      }
      bias.intoArray(sums, biasAt);
      out.intoArray(sums, outAt);
      int term = slot * LANES;
      int own = (slot + 1 + j) * LANES;
      DoubleVector share =
          broadcast(SPECIES, hiddenFactors[j] / 2).mul(slopes).sub(minusHalfA.mul(squares));
      share.add(fromArray(SPECIES, lanes, term)).intoArray(lanes, term);
      fromArray(SPECIES, lanes, own).add(slopes).intoArray(lanes, own);
    }
  }

  void tangent() {
    int end = kernel.width;
    double[] one = first;
    double[] two = second;
    for (int j = 0; j < units.length; j++) {
      double[] y = units[j];
      double[] du = rows[j];
      DoubleVector c = broadcast(SPECIES, sigmoid.c);
      DoubleVector d = broadcast(SPECIES, sigmoid.d);
      DoubleVector v = broadcast(SPECIES, point[outgoing + j]);
      DoubleVector halfV = broadcast(SPECIES, point[outgoing + j] / 2);
      DoubleVector dv = broadcast(SPECIES, direction[outgoing + j]);
      for (int p = 0; p < end; p += LANES) {
        DoubleVector unit = fromArray(SPECIES, y, p);
        DoubleVector net = fromArray(SPECIES, du, p);
        DoubleVector gap = d.sub(unit);
        DoubleVector dy = (FUSED ? gap.fma(unit, c) : gap.mul(unit).add(c)).mul(net);
        DoubleVector t = gap.sub(unit).mul(net);
        DoubleVector factor = FUSED ? t.fma(halfV, dv) : t.mul(halfV).add(dv);
        DoubleVector a1 = fromArray(SPECIES, one, p);
        DoubleVector a2 = fromArray(SPECIES, two, p);
        (FUSED ? v.fma(dy, dv.fma(unit, a1)) : v.mul(dy).add(dv.mul(unit).add(a1)))
            .intoArray(one, p);
        (FUSED ? dy.fma(factor, a2) : dy.mul(factor).add(a2)).intoArray(two, p);
      }
    }
  }

  void curvature() {
    int end = kernel.width;
    double[] pp = squaredNorms;
    for (int j = 0; j < units.length; j++) {
      double[] y = units[j];
      double[] du = rows[j];
      DoubleVector c = broadcast(SPECIES, sigmoid.c);
      DoubleVector d = broadcast(SPECIES, sigmoid.d);
      DoubleVector a = broadcast(SPECIES, outputFactor / 2);
      DoubleVector quadratic = broadcast(SPECIES, hiddenFactors[j]);
      DoubleVector linear = broadcast(SPECIES, hiddenFactorChanges[0][j]);
      DoubleVector constant = broadcast(SPECIES, hiddenFactorChanges[1][j] / 2);
      DoubleVector sum = fromArray(SPECIES, sums, slot * LANES);
      for (int p = 0; p < end; p += LANES) {
        DoubleVector unit = fromArray(SPECIES, y, p);
        DoubleVector net = fromArray(SPECIES, du, p);
        DoubleVector gap = d.sub(unit);
        DoubleVector slope = gap.mul(unit).add(c);
        DoubleVector dy = slope.mul(net);
        DoubleVector t = gap.sub(unit).mul(net);
        DoubleVector change =
            t.mul(t).sub(dy.mul(net)).mul(quadratic).add(linear.mul(t).add(constant));
        DoubleVector weighted = fromArray(SPECIES, pp, p).mul(slope).mul(slope);
        sum = unit.mul(t).add(dy).mul(dy.mul(a)).add(weighted.mul(change)).add(sum);
      }
      sum.intoArray(sums, slot * LANES);
    }
  }
}
