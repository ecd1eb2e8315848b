package org.plumbline.reports.document;

/** A table's column. Numeric ones are aligned to the right and never wrap. */
public record Column(String header, boolean numeric) {
  /** Returns a column of words. */
  public static Column text(String header) {
    return new Column(header, false);
  }

  /** Returns a column of figures. Put their unit in the header. */
  public static Column number(String header) {
    return new Column(header, true);
  }
}
