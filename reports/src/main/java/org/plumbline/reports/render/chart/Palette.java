package org.plumbline.reports.render.chart;

import java.util.List;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Tone;

/**
 * The look of every chart. The first six colours are Okabe and Ito's and the next three Paul Tol's,
 * both made for colour-blind readers. No eleven colours are distinct for everyone, or in grey
 * print, so each series has its own symbol too.
 */
final class Palette {
  /** The series whose colour is grey. */
  static final int UNNAMED = 10;

  static final String INK = "#1c2530";
  static final String MUTED = "#55616f";
  static final String RULE = "#aab3bd";
  static final String GRID = "#e7ebef";
  static final double LINE = 1.8;

  /** Symbols are paths that start from their centre. */
  static final String SQUARE = "m-3.2-3.2h6.4v6.4h-6.4z";

  private static final String CIRCLE = "m-3.5 0a3.5 3.5 0 0 1 7 0a3.5 3.5 0 0 1-7 0z";
  private static final String TRIANGLE = "m0-4.5l4.5 8h-9z";
  private static final String DIAMOND = "m0-4.6l4.6 4.6-4.6 4.6-4.6-4.6z";

  /** The last four have a hole, which runs the other way round. */
  private static final List<String> SYMBOLS =
      List.of(
          CIRCLE,
          SQUARE,
          TRIANGLE,
          DIAMOND,
          "m0 4.5l-4.5-8h9z",
          "m-1.2-4.5h2.4v3.3h3.3v2.4h-3.3v3.3h-2.4v-3.3h-3.3v-2.4h3.3z",
          "m0-1.6l2.6-2.6 1.6 1.6-2.6 2.6 2.6 2.6-1.6 1.6-2.6-2.6-2.6 2.6-1.6-1.6 2.6-2.6-2.6-2.6 1.6-1.6z",
          CIRCLE + "m1.5 0a2 2 0 0 0 4 0a2 2 0 0 0-4 0z",
          SQUARE + "m1.4 1.4v3.6h3.6v-3.6z",
          TRIANGLE + "m0 2.8l-2.2 3.9h4.4z",
          DIAMOND + "m0 2l-2.6 2.6 2.6 2.6 2.6-2.6z");

  private static final List<String> COLOURS =
      List.of(
          "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#882255",
          "#999933", "#222222", "#8a8a8a");

  private Palette() {}

  static String colour(int series) {
    return COLOURS.get(series % COLOURS.size());
  }

  static String colour(Tone tone) {
    return switch (tone) {
      case NEUTRAL -> INK;
      case GOOD -> "#00795a";
      case CAUTION -> "#b87a00";
      case BAD -> "#bf2f1b";
    };
  }

  /** Past the last colour, the symbols shift by one so that each pairing is new. */
  static String symbol(int series) {
    return SYMBOLS.get((series + series / COLOURS.size()) % SYMBOLS.size());
  }

  static String dashes(Series.Style style) {
    return style == Series.Style.DASHED ? "6 5" : "none";
  }
}
