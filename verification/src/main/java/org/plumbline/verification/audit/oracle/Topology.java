package org.plumbline.verification.audit.oracle;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;

/**
 * A network as the oracles know it, with a width and an activation for each hidden layer. Layer 0
 * reads the inputs. Weights go layer by layer, each as rows of (bias, weights).
 */
public record Topology(
    int inputs,
    List<Integer> hidden,
    int outputs,
    List<Activation> activations,
    OutputKind output) {
  /** Returns the index of the outputs' layer. */
  public int top() {
    return hidden.size();
  }

  public int units(int layer) {
    return layer == top() ? outputs : hidden.get(layer);
  }

  /** Returns the number of weights into each of a layer's units, the bias included. */
  public int fanIn(int layer) {
    return 1 + (layer == 0 ? inputs : units(layer - 1));
  }

  /** Returns the index of a unit's bias, which its other weights follow. */
  public int row(int layer, int unit) {
    return unit * fanIn(layer) + (layer == 0 ? 0 : row(layer - 1, units(layer - 1)));
  }

  public int weightCount() {
    return row(top(), outputs);
  }

  public int layerOf(int k) {
    return (int) IntStream.range(0, top()).filter(l -> k >= row(l + 1, 0)).count();
  }

  public boolean isBias(int k) {
    return (k - row(layerOf(k), 0)) % fanIn(layerOf(k)) == 0;
  }

  /** Returns the entries that belong to the first layer's biases. */
  public double[] firstBiases(double[] vector) {
    return IntStream.range(0, units(0)).mapToDouble(j -> vector[row(0, j)]).toArray();
  }

  /** Returns whether this is a network of the papers: one layer of sigmoids, and no softmax. */
  public boolean isOfThePapers() {
    return top() == 1
        && List.of(Activation.TANH, Activation.LOGISTIC).containsAll(activations)
        && List.of(OutputKind.LINEAR, OutputKind.TANH).contains(output);
  }

  @Override
  public String toString() {
    return Stream.of(List.of(inputs), hidden, List.of(outputs), activations, List.of(output))
        .flatMap(List::stream)
        .map(part -> part.toString().toLowerCase(Locale.ROOT))
        .collect(Collectors.joining("-"));
  }
}
