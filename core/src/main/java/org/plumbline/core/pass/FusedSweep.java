package org.plumbline.core.pass;

import java.util.Arrays;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.Sigmoid;
import org.plumbline.core.kernel.internal.UnitSweep;
import org.plumbline.core.network.OutputKind;

/**
 * The one special case: eq. 33 of Ruiz de Angulo and Torras, "Averaging over networks", for one
 * hidden layer of sigmoids, linear outputs and one level of noise a layer, Λh and Λo. Without noise
 * it serves any outputs. For one pattern, with n_O outputs and q_j = Σ_m V_mj²:
 *
 * <pre>
 * value    Λo n_O (1 + Σ_j y_j²) + Λh P_p Σ_j q_j s'_j²
 * V_mj     2 Λh P_p V_mj s'_j²
 * W_ji     x_i S_j,   S_j = 2 s'_j (Λo n_O y_j + Λh P_p q_j s''_j)
 * </pre>
 *
 * <p>S_j joins the unit's δ_j in a single loop, so the regularizer adds no work for each weight.
 */
final class FusedSweep extends Worker {
  /** Takes the sums that a value or a gradient has no use for. */
  private static final int UNUSED = RESIDUAL_CURVATURE;

  private final double[] w;
  private final double[] d;
  private final UnitSweep sweep;
  private final int hidden;
  private final int outputs;
  private final double hiddenLevel;
  private final double[][] first;
  private final double[][] second;

  /** Each unit's Σ P_p s'² has a slot. */
  FusedSweep(Passes passes, int patterns) {
    super(passes, patterns, passes.terms.noisy() ? passes.terms.network().hidden() : 0);
    w = weights[0];
    d = weights[1];
    hidden = network.hidden();
    outputs = network.outputs();
    hiddenLevel = terms.levels()[0];
    sweep = kernel.newSweep(network.activation(), hidden);
    sweep.outputFactor = 2 * terms.levels()[1] * outputs;
    sweep.rows = kernel.create(hidden);
    sweep.point = w;
    sweep.direction = d;
    sweep.slot = NOISE;
    Arrays.fill(sweep.scales, 1);
    first = kernel.create(outputs);
    second = kernel.create(outputs);
  }

  static boolean suits(Terms terms) {
    return terms.network().layerCount() == 2
        && Sigmoid.of(terms.network().activation()) != null
        && (!terms.noisy() || (terms.perLayer() && terms.network().output() == OutputKind.LINEAR));
  }

  @Override
  void bind(Job job) {
    if (job == Job.GRADIENT && outputs > 1) {
      bindWeights(0);
    } else if (job == Job.GRADIENT) {
      // With one output, a unit's signal is a multiple of e and needs no row of its own.
      System.arraycopy(w, network.outputRow(0) + 1, sweep.scales, 0, hidden);
    }
    if (terms.noisy()) {
      sumOverOutputs(2, w, w, sweep.hiddenFactors);
      if (job == Job.CURVATURE) {
        sumOverOutputs(4, w, d, sweep.hiddenFactorChanges[0]);
        sumOverOutputs(2, d, d, sweep.hiddenFactorChanges[1]);
      }
    }
  }

  private void sumOverOutputs(double scale, double[] left, double[] right, double[] sums) {
    for (int m = 0; m < outputs; m++) {
      int at = network.outputRow(m) + 1;
      for (int j = 0; j < hidden; j++) {
        sums[j] = (m == 0 ? 0 : sums[j]) + scale * hiddenLevel * left[at + j] * right[at + j];
      }
    }
  }

  private void aim(Forward at) {
    sweep.units = at.units[0];
    sweep.squaredNorms = at.block.squaredNorms;
  }

  @Override
  void addValue(Forward at) {
    aim(at);
    sweep.signals = Kernel.ZERO;
    aimGradient(UNUSED, 0, UNUSED, 0);
    sweepWithSj(at);
  }

  private void aimGradient(int biasSlot, int biasStep, int outgoingSlot, int outgoingStep) {
    sweep.biasSlot = biasSlot;
    sweep.biasStep = biasStep;
    sweep.outgoingSlot = outgoingSlot;
    sweep.outgoingStep = outgoingStep;
  }

  private void sweepWithSj(Forward at) {
    sweep.backpropagateWithSj();
    kernel.addTo(NOISE, sweep.outputFactor / 2 * at.block.count());
  }

  @Override
  double[][] addGradient(Forward at) {
    int slot = gradientSlot;
    aim(at);
    int columns = at.inputs[0].length;
    int outputSlot = slot + network.offset(1);
    if (outputs > 1) {
      kernel.multiply(transposes[1][0], 0, at.residuals, sweep.rows);
      kernel.addProducts(outputSlot, at.residuals, at.inputs[1]);
      sweep.signals = sweep.rows;
      aimGradient(slot, columns, UNUSED, 0);
    } else {
      kernel.addDots(outputSlot, at.residuals, Kernel.ONE);
      sweep.signals = at.residuals;
      aimGradient(slot, columns, outputSlot + 1, 1);
    }
    if (terms.noisy()) {
      sweepWithSj(at);
    } else {
      sweep.backpropagate();
    }
    kernel.addProducts(slot, sweep.rows, at.inputs[0], 1, columns);
    return sweep.rows;
  }

  @Override
  void complete(double[] totals, double[] gradient) {
    for (int m = 0; m < outputs && terms.noisy(); m++) {
      int at = network.outputRow(m) + 1;
      for (int j = 0; j < hidden; j++) {
        gradient[at + j] += 2 * hiddenLevel * w[at + j] * totals[SCALARS + j];
      }
    }
  }

  @Override
  void addCurvature(Forward at) {
    aim(at);
    kernel.multiply(d, 0, at.inputs[0], sweep.rows);
    int width = kernel.width;
    double[] present = at.block.inputs[0];
    for (int m = 0; m < outputs; m++) {
      int bias = network.outputRow(m);
      double change = d[bias];
      double[] one = first[m];
      double[] two = second[m];
      for (int p = 0; p < width; p++) {
        one[p] = change * present[p];
        two[p] = 0;
      }
      sweep.outgoing = bias + 1;
      sweep.first = one;
      sweep.second = two;
      sweep.addTangent();
    }
    kernel.addDots(ERROR, loss.timesHessian(at, first), first);
    kernel.addDots(RESIDUAL_CURVATURE, at.residuals, second);
    if (terms.noisy()) {
      sweep.addCurvature();
    }
  }
}
