package org.plumbline.reports.render.chart;

/**
 * The room that text takes. The reader's font is unknown, so widths are estimated for DejaVu Sans,
 * the widest of the usual ones.
 */
final class TextWidth {
  static final int FONT_SIZE = 13;

  private TextWidth() {}

  static double of(String text) {
    return FONT_SIZE * text.codePoints().mapToDouble(TextWidth::ems).sum();
  }

  /** Returns the size of font at which the text fits. */
  static double sizeToFit(String text, double room) {
    return FONT_SIZE * Math.min(1, room / of(text));
  }

  /** Returns the text with its middle left out, if it is too wide. */
  static String shorten(String text, double room) {
    int[] all = text.codePoints().toArray();
    String line = text;
    for (int kept = Math.min(all.length - 1, 120); kept > 1 && of(line) > room; kept--) {
      int head = kept / 3;
      line =
          new String(all, 0, head) + "…" + new String(all, all.length - kept + head, kept - head);
    }
    return line;
  }

  private static double ems(int character) {
    if (" .,:;'!|()[]/-fijlrtIJ".indexOf(character) >= 0) {
      return 0.35;
    }
    if ("mwMW%@=+<>".indexOf(character) >= 0 || character > 0x2000) {
      return 0.95;
    }
    return Character.isUpperCase(character) ? 0.7 : 0.62;
  }
}
