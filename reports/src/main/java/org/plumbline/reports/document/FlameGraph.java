package org.plumbline.reports.document;

import java.util.List;

/**
 * A differential flame graph, after Gregg, "The flame graph", 2016. A frame's width is its new
 * amount with all that it calls, and its colour is how its own amount changed.
 *
 * @param quantity what the amounts are, with their unit
 */
public record FlameGraph(String title, String caption, String quantity, List<Stack> stacks)
    implements Chart {
  /** Copies the list. */
  public FlameGraph {
    stacks = List.copyOf(stacks);
  }

  /** The amounts spent in the last of these frames, which run from the outermost inward. */
  public record Stack(List<String> frames, double before, double after) {}
}
