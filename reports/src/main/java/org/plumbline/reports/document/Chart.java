package org.plumbline.reports.document;

/**
 * A figure, as data. HTML and {@code --figures} draw it; the terminal and Markdown leave it out, so
 * the figures that matter belong in a table too. Values that an axis cannot show (NaN, infinite, or
 * not positive on a logarithmic one) are skipped. Charts that follow each other in a section stand
 * side by side where there is room.
 */
public sealed interface Chart extends Block
    permits XyChart, IntervalChart, ContourChart, MatrixChart, FlameGraph {
  /** Returns the short title above the chart, which also names its files. */
  String title();

  /** Returns the sentences below the chart that say how to read it, or the empty string. */
  String caption();
}
