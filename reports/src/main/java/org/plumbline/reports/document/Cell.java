package org.plumbline.reports.document;

/** A table's cell. */
public record Cell(String text, Tone tone) {
  /** Returns a plain cell. */
  public static Cell of(String text) {
    return new Cell(text, Tone.NEUTRAL);
  }

  /** Returns a coloured cell. */
  public static Cell of(String text, Tone tone) {
    return new Cell(text, tone);
  }
}
