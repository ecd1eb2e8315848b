package org.plumbline.verification.audit.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;

/**
 * A network as the oracles know it. Layer 0 is the one that reads the inputs. Weights go layer by
 * layer, each as rows of (bias, weights).
 *
 * @param widths the number of inputs, of units in each hidden layer, and of outputs
 * @param activations one for each hidden layer
 */
public record Topology(List<Integer> widths, List<Activation> activations, OutputKind output) {
  /** Copies the lists. */
  public Topology {
    widths = List.copyOf(widths);
    activations = List.copyOf(activations);
  }

  /** Returns the topology with these hidden layers between its inputs and outputs. */
  public static Topology of(
      int inputs,
      List<Integer> hidden,
      int outputs,
      List<Activation> activations,
      OutputKind output) {
    List<Integer> widths = new ArrayList<>(hidden);
    widths.add(0, inputs);
    widths.add(outputs);
    return new Topology(widths, activations, output);
  }

  /** Returns the number of layers of weights, the outputs' included. */
  public int layers() {
    return widths.size() - 1;
  }

  /** Returns the number of inputs. */
  public int inputs() {
    return widths.get(0);
  }

  /** Returns the number of units in each hidden layer. */
  public List<Integer> hidden() {
    return widths.subList(1, layers());
  }

  /** Returns the number of outputs. */
  public int outputs() {
    return widths.get(layers());
  }

  /** Returns the number of a layer's units. */
  public int units(int layer) {
    return widths.get(layer + 1);
  }

  /** Returns the number of weights into each of a layer's units, the bias included. */
  public int fanIn(int layer) {
    return widths.get(layer) + 1;
  }

  /** Returns the index of a unit's bias, which its other weights follow. */
  public int row(int layer, int unit) {
    int start = 0;
    for (int below = 0; below < layer; below++) {
      start += units(below) * fanIn(below);
    }
    return layer == layers() ? start : start + unit * fanIn(layer);
  }

  /** Returns N. */
  public int weightCount() {
    return row(layers(), 0);
  }

  /** Returns the layer that weight k belongs to. */
  public int layerOf(int k) {
    int layer = 0;
    while (k >= row(layer + 1, 0)) {
      layer++;
    }
    return layer;
  }

  /** Returns whether this is a network of the papers: one layer of sigmoids, and no softmax. */
  public boolean isOfThePapers() {
    return layers() == 2
        && List.of(Activation.TANH, Activation.LOGISTIC).containsAll(activations)
        && List.of(OutputKind.LINEAR, OutputKind.TANH).contains(output);
  }

  @Override
  public String toString() {
    return Stream.of(widths, activations, List.of(output))
        .flatMap(List::stream)
        .map(part -> part.toString().toLowerCase(Locale.ROOT))
        .collect(Collectors.joining("-"));
  }
}
