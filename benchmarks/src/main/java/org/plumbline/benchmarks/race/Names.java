package org.plumbline.benchmarks.race;

import java.util.List;
import java.util.function.Function;

/** Looks up what a user named, in any case and with any spaces around it. */
final class Names {
  private Names() {}

  static <T> T find(String kind, String name, List<T> among, Function<T, String> nameOf) {
    for (T each : among) {
      if (nameOf.apply(each).equalsIgnoreCase(name.strip())) {
        return each;
      }
    }
    throw new IllegalArgumentException(
        ("unknown " + kind + " '" + name + "'; choose from ")
            + String.join(", ", among.stream().map(nameOf).toList()));
  }
}
