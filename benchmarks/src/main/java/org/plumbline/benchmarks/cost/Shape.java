package org.plumbline.benchmarks.cost;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plumbline.core.network.Layer;
import org.plumbline.core.network.Network;

/**
 * A benchmark's sizes, written as in {@code 16-64-64-1x8192}: the inputs, the units of each hidden
 * layer, the outputs, and the patterns.
 *
 * @param network the network of these sizes, with tanh units and linear outputs
 */
public record Shape(Network network, int patterns) {
  private static final String SIZE = "[1-9][0-9]{0,8}";
  private static final Pattern FORM = Pattern.compile(SIZE + "(-" + SIZE + "){1,100}x" + SIZE);

  /** Reads a shape, or throws a message that shows the form. */
  public static Shape parse(String text) {
    return find(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a shape is INPUTS-HIDDEN-OUTPUTSxPATTERNS, with any number of hidden layers"
                        + " and each size at least 1, as in 6-20-1x1024 or 16-64-64-1x8192,"
                        + (" but this is '" + text + "'")));
  }

  /** Reads a shape, if the text is one. */
  static Optional<Shape> find(String text) {
    if (!FORM.matcher(text).matches()) {
      return Optional.empty();
    }
    int[] sizes = Arrays.stream(text.split("[-x]")).mapToInt(Integer::parseInt).toArray();
    int last = sizes.length - 1;
    return Optional.of(new Shape(Network.of(Arrays.copyOf(sizes, last)), sizes[last]));
  }

  /** Returns the number of inputs. */
  public int inputs() {
    return network.inputs();
  }

  /** Returns the number of units in all the hidden layers. */
  public int hidden() {
    return network.hiddenLayers().stream().mapToInt(Layer::units).sum();
  }

  @Override
  public String toString() {
    return IntStream.range(0, network.layerCount())
        .mapToObj(l -> "-" + network.units(l))
        .collect(Collectors.joining("", String.valueOf(inputs()), "x" + patterns));
  }
}
