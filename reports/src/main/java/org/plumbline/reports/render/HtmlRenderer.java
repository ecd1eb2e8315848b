package org.plumbline.reports.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.plumbline.reports.document.Block;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.FlameGraph;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.render.chart.SvgCharts;

/**
 * Draws a document as one offline page with no script. This class only sorts the document into
 * maps; the template holds all of the markup, and escapes every value but the charts and the style
 * sheet.
 */
public final class HtmlRenderer {
  private static final int SECTIONS_FOR_CONTENTS = 5;
  private static final int ROWS_FOR_SCROLLING = 60;
  private static final int CHARACTERS_FOR_WRAPPING = 26;

  private final Set<String> ids = new HashSet<>();
  private int figures;

  private HtmlRenderer() {}

  /** Writes the page. */
  public static void render(Document document, Writer out) throws IOException {
    List<Map<String, Object>> sections =
        document.sections().stream().map(new HtmlRenderer()::section).toList();
    Map<String, Object> page =
        Map.of(
            "title", document.title(),
            "tone", document.tone(),
            "verdict", document.verdict(),
            "style", resource("page.css"),
            "contents", sections.size() >= SECTIONS_FOR_CONTENTS,
            "sections", sections);
    Mustache.compiler()
        .withFormatter(
            value ->
                value instanceof Tone tone
                    ? Constants.word(tone)
                    : PlainText.lines(value.toString()))
        .compile(resource("page.mustache"))
        .execute(page, out);
  }

  private Map<String, Object> section(Section section) {
    List<Map<String, Object>> blocks = new ArrayList<>();
    List<Map<String, Object>> gallery = new ArrayList<>();
    for (Block block : section.blocks()) {
      if (block instanceof Chart chart) {
        if (gallery.isEmpty()) {
          blocks.add(Map.of("gallery", Map.of("figures", gallery)));
        }
        gallery.add(figure(chart));
      } else {
        gallery = new ArrayList<>();
        blocks.add(block(block));
      }
    }
    String slug = "section-" + PlainText.slug(section.title());
    String id = slug;
    for (int copy = 2; !ids.add(id); copy++) {
      id = slug + "-" + copy;
    }
    return Map.of("id", id, "name", section.title(), "blocks", blocks);
  }

  private Map<String, Object> figure(Chart chart) {
    return Map.of(
        "number",
        ++figures,
        "name",
        chart.title(),
        "wide",
        chart instanceof FlameGraph,
        "svg",
        SvgCharts.inline(chart),
        "caption",
        chart.caption().isEmpty() ? List.of() : List.of(chart.caption()));
  }

  /** The template has a part for each kind of block, under its class's name in lower case. */
  private static Map<String, Object> block(Block block) {
    String kind = block.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    return Map.of(kind, block instanceof Table table ? table(table) : block);
  }

  private static Map<String, Object> table(Table table) {
    List<Column> columns = table.columns();
    return Map.of(
        "tall", table.rows().size() > ROWS_FOR_SCROLLING,
        "columns",
            columns.stream().map(c -> Map.of("text", c.header(), "numeric", c.numeric())).toList(),
        "rows",
            table.rows().stream()
                .map(
                    row ->
                        Map.of(
                            "cells",
                            IntStream.range(0, row.size())
                                .mapToObj(c -> cell(row.get(c), columns.get(c)))
                                .toList()))
                .toList());
  }

  private static Map<String, Object> cell(Cell cell, Column column) {
    String layout =
        column.numeric() ? "number" : cell.text().length() > CHARACTERS_FOR_WRAPPING ? "prose" : "";
    String classes =
        (layout + " " + (cell.tone() == Tone.NEUTRAL ? "" : Constants.word(cell.tone()))).strip();
    return Map.of("text", cell.text(), "classes", classes.isEmpty() ? List.of() : List.of(classes));
  }

  private static String resource(String name) throws IOException {
    return IOUtils.toString(requireNonNull(HtmlRenderer.class.getResource(name), name), UTF_8);
  }
}
