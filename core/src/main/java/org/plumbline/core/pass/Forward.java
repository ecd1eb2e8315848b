package org.plumbline.core.pass;

import java.util.Arrays;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.SmallKernel;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.internal.PatternBlock;

/**
 * The forward pass over one block, u = W x and y = s(u), and the rows that it leaves for the other
 * passes. Every row is 0 in the block's padding.
 */
final class Forward {
  /** Each layer's x. */
  final double[][][] inputs;

  /** Each hidden layer's y: the next layer's x without its leading 1. */
  final double[][][] units;

  /** F. */
  final double[][] outputs;

  /** e = F - t, which is dE/da. Without E among the terms, it stays 0. */
  final double[][] residuals;

  /** c, where C = diag c, less F Fᵀ for coupled outputs. */
  final double[][] gains;

  PatternBlock block;

  private final Terms terms;
  private final Network network;
  private final Activation[] activations;

  /** Whether a layer's s(0) would fill the padding. */
  private final boolean[] spills;

  /** The block's E, unless the outputs are linear. */
  private double entropy;

  Forward(Terms terms, Kernel kernel, PatternBlock initial) {
    this.terms = terms;
    network = terms.network();
    inputs = new double[network.layerCount()][][];
    units = new double[inputs.length - 1][][];

    activations = new Activation[units.length];
    spills = new boolean[units.length];
    for (int l = 0; l < units.length; l++) {
      units[l] = kernel.create(network.units(l));
      inputs[l + 1] = Kernel.withBias(units[l]);

      activations[l] = network.activation(l);
      spills[l] = activations[l].value(0) != 0;
    }
    outputs = kernel.create(network.outputs());
    residuals = kernel.create(network.outputs());
    gains =
        switch (network.output()) {
          case LINEAR -> new double[outputs.length][];
          case TANH -> kernel.create(outputs.length);
          case SOFTMAX -> outputs;
        };
    block = initial;
    enter(initial);
  }

  private void enter(PatternBlock next) {
    block = next;
    inputs[0] = next.inputs;
    for (int l = 1; l < inputs.length; l++) {
      inputs[l][0] = next.inputs[0];
    }
    if (network.output() == OutputKind.LINEAR) {
      Arrays.fill(gains, next.inputs[0]);
    }
  }

  void run(Kernel kernel, Loss loss, double[] weights, PatternBlock next) {
    if (next != block) {
      enter(next);
    }
    for (int l = 0; l < units.length; l++) {
      kernel.multiply(weights, network.offset(l), inputs[l], units[l]);
      kernel.activate(activations[l], units[l]);
      if (spills[l]) {
        clearPadding(units[l], kernel.width);
      }
    }
    kernel.multiply(weights, network.offset(units.length), inputs[units.length], outputs);
    entropy = loss.squash(this);
    for (int m = 0; m < outputs.length && terms.error(); m++) {
      subtract(outputs[m], block.targets[m], residuals[m], kernel.width);
    }
  }

  private static void subtract(double[] a, double[] b, double[] out, int width) {
    for (int p = 0; p < width; p++) {
      out[p] = a[p] - b[p];
    }
  }

  /** Takes the rows of this pass's own block from a kernel that has run it. */
  void copy(SmallKernel source) {
    source.copyRows(units[0], outputs[0], residuals[0]);
  }

  void clearPadding(double[][] layer, int width) {
    for (int j = 0; j < layer.length && block.count() < width; j++) {
      Arrays.fill(layer[j], block.count(), width, 0);
    }
  }

  /** Adds twice the block's E. */
  void addError(Kernel kernel) {
    if (network.output() == OutputKind.LINEAR) {
      kernel.addDots(Worker.ERROR, residuals, residuals);
    } else if (terms.error()) {
      kernel.addTo(Worker.ERROR, 2 * entropy);
    }
  }
}
