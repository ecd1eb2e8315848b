package org.plumbline.reports.render.chart;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.util.Optional;
import org.plumbline.reports.document.Chart;

/** Draws charts as SVG, where this machine can. The drawing libraries load on first use. */
public final class SvgCharts {
  /** What to tell the reader when {@link #isAvailable} is false. */
  public static final String UNAVAILABLE =
      "Charts were not drawn, because Java found no font on this machine. Install one, as with"
          + " 'apt-get install fontconfig fonts-dejavu-core'. The tables are complete.";

  private static final boolean AVAILABLE = hasFont();

  private SvgCharts() {}

  /** Returns whether text can be measured, which laying out a chart needs. */
  public static boolean isAvailable() {
    return AVAILABLE;
  }

  /**
   * Returns an svg element for a page, without the title. Every id in it starts with the prefix.
   */
  public static Optional<String> inline(Chart chart, String idPrefix) {
    return AVAILABLE ? Optional.of(SvgWriter.write(chart, idPrefix, false)) : Optional.empty();
  }

  /** Returns the text of an SVG file, with the title above the chart. */
  public static Optional<String> standalone(Chart chart) {
    return AVAILABLE ? Optional.of(SvgWriter.write(chart, "chart-", true)) : Optional.empty();
  }

  private static boolean hasFont() {
    // Otherwise AWT would connect to whatever display the environment names.
    System.setProperty("java.awt.headless", "true");
    try {
      Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
      return font.getStringBounds("0", new FontRenderContext(null, true, true)).getWidth() > 0;
    } catch (RuntimeException | LinkageError | InternalError noFont) {
      return false;
    }
  }
}
