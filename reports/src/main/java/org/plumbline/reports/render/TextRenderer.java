package org.plumbline.reports.render;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.plumbline.reports.document.Block;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;

/**
 * Draws a document for the terminal: the verdict on the first line, then the sections that are not
 * detail, without charts or warnings. Lines are not wrapped, so that they can be searched.
 */
public final class TextRenderer {
  /** A longer cell pushes its own row to the right instead of widening every row. */
  private static final int WIDEST_COLUMN = 100;

  private TextRenderer() {}

  /** Returns the text. */
  public static String render(Document document) {
    List<String> parts = new ArrayList<>(List.of(PlainText.lines(document.verdict())));
    for (Section section : document.sections()) {
      if (section.detail()) {
        continue;
      }
      List<String> blocks =
          section.blocks().stream().map(TextRenderer::block).filter(b -> !b.isEmpty()).toList();
      if (!blocks.isEmpty()) {
        String title = PlainText.line(section.title());
        parts.add(title + "\n" + "=".repeat(width(title)) + "\n" + String.join("\n\n", blocks));
      }
    }
    return String.join("\n\n", parts) + "\n";
  }

  private static String block(Block block) {
    if (block instanceof Block.Heading heading) {
      return PlainText.line(heading.text()) + ":";
    } else if (block instanceof Block.Paragraph paragraph) {
      return PlainText.lines(paragraph.text());
    } else if (block instanceof Block.Finding finding) {
      return PlainText.lines(finding.text());
    } else if (block instanceof Block.Bullets bullets) {
      return bullets.items().stream()
          .map(item -> "- " + PlainText.line(item))
          .collect(Collectors.joining("\n"));
    } else if (block instanceof Block.Facts facts) {
      return aligned(
          List.of(Column.text(""), Column.text("")),
          facts.facts().stream().map(fact -> List.of(fact.name() + ":", fact.value())).toList());
    } else if (block instanceof Block.Code code) {
      return PlainText.lines(code.text()).indent(4).stripTrailing();
    }
    return block instanceof Table table ? table(table) : "";
  }

  private static String table(Table table) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(table.columns().stream().map(Column::header).toList());
    table.rows().stream()
        .limit(table.terminalRows())
        .forEach(row -> rows.add(row.stream().map(Cell::text).toList()));
    int hidden = table.rows().size() - table.terminalRows();
    return aligned(table.columns(), rows)
        + (hidden > 0
            ? "\n... and "
                + Numbers.count(hidden, "more row")
                + ", which --html and --markdown show"
            : "");
  }

  private static String aligned(List<Column> columns, List<List<String>> rawRows) {
    List<List<String>> rows =
        rawRows.stream().map(row -> row.stream().map(PlainText::line).toList()).toList();
    int[] widths = new int[columns.size()];
    for (List<String> row : rows) {
      for (int c = 0; c < widths.length; c++) {
        widths[c] = Math.max(widths[c], Math.min(WIDEST_COLUMN, width(row.get(c))));
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int c = 0; c < widths.length; c++) {
        String padding = " ".repeat(Math.max(0, widths[c] - width(row.get(c))));
        line.append(columns.get(c).numeric() ? padding + row.get(c) : row.get(c) + padding)
            .append("  ");
      }
      lines.add(line.toString().stripTrailing());
    }
    return String.join("\n", lines);
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
