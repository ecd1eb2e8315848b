package org.plumbline.benchmarks.cost;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.plumbline.core.network.Network;

/** A benchmark's sizes, written as in {@code 6-20-1x1024}: inputs, hidden, outputs, patterns. */
public record Shape(int inputs, int hidden, int outputs, int patterns) {
  private static final String SIZE = "([1-9][0-9]{0,8})";
  private static final Pattern FORM = Pattern.compile(SIZE + "-" + SIZE + "-" + SIZE + "x" + SIZE);

  /** Reads a shape, or throws a message that shows the form. */
  public static Shape parse(String text) {
    return find(text)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a shape is INPUTS-HIDDEN-OUTPUTSxPATTERNS, each at least 1, as in 6-20-1x1024,"
                        + " but this is '"
                        + text
                        + "'"));
  }

  /** Reads a shape, if the text is one. */
  static Optional<Shape> find(String text) {
    Matcher sizes = FORM.matcher(text);
    if (!sizes.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new Shape(
            Integer.parseInt(sizes.group(1)),
            Integer.parseInt(sizes.group(2)),
            Integer.parseInt(sizes.group(3)),
            Integer.parseInt(sizes.group(4))));
  }

  /** Returns the network of this shape with tanh units and linear outputs. */
  public Network network() {
    return Network.of(inputs, hidden, outputs);
  }

  @Override
  public String toString() {
    return inputs + "-" + hidden + "-" + outputs + "x" + patterns;
  }
}
