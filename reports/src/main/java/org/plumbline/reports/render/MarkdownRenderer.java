package org.plumbline.reports.render;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.plumbline.reports.document.Block;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.PlainText;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;

/**
 * Draws a document as GitHub's Markdown, to suit a pull-request comment: detail sections are
 * folded, and charts are left out.
 */
public final class MarkdownRenderer {
  /** An underscore inside a word, as in S_j, is not emphasis and stays as it is. */
  private static final Pattern MARKUP =
      Pattern.compile(
          "[\\\\`*\\[\\]|~#$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|:(?=//)|(?<=www)\\.");

  private static final Pattern LIST_MARK =
      Pattern.compile("^(\\d+(?=[.)](?: |$))|(?=[-+](?:[- ]|$)))");

  /**
   * What GitHub and GitLab turn into a mention, a reference or an emoji. They look for these after
   * the Markdown is rendered, so a backslash does not stop them, but an unseen word joiner does.
   */
  private static final Pattern REFERENCE =
      Pattern.compile("[@#](?=\\w)|(?:!|(?i:\\bGH-))(?=\\d)|:(?=[\\w+-]+:)");

  private MarkdownRenderer() {}

  /** Returns the Markdown. */
  public static String render(Document document) {
    List<String> parts = new ArrayList<>();
    parts.add("## " + inline(document.title()));
    parts.add("**" + inline(document.verdict()) + "**");
    for (Section section : document.sections()) {
      List<String> blocks =
          section.blocks().stream().map(MarkdownRenderer::block).filter(b -> !b.isEmpty()).toList();
      if (blocks.isEmpty()) {
        continue;
      }
      String title = section.title();
      parts.add(
          section.detail()
              ? "<details>\n<summary>" + entities(PlainText.line(title)) + "</summary>"
              : "### " + inline(title));
      parts.addAll(blocks);
      if (section.detail()) {
        parts.add("</details>");
      }
    }
    return String.join("\n\n", parts) + "\n";
  }

  private static String block(Block block) {
    if (block instanceof Block.Heading heading) {
      return "#### " + inline(heading.text());
    } else if (block instanceof Block.Paragraph paragraph) {
      return opening(paragraph.text());
    } else if (block instanceof Block.Finding finding) {
      return "**" + inline(finding.text()) + "**";
    } else if (block instanceof Block.Warning warning) {
      return "> **Warning:** " + inline(warning.text());
    } else if (block instanceof Block.Bullets bullets) {
      return list(bullets.items().stream().map(MarkdownRenderer::opening));
    } else if (block instanceof Block.Facts facts) {
      return list(
          facts.facts().stream().map(f -> "**" + inline(f.name()) + ":** " + inline(f.value())));
    } else if (block instanceof Block.Code code) {
      String fence = "```";
      while (code.text().contains(fence)) {
        fence += "`";
      }
      return fence + "\n" + PlainText.lines(code.text()).stripTrailing() + "\n" + fence;
    }
    return block instanceof Table table ? table(table) : "";
  }

  private static String table(Table table) {
    List<String> lines = new ArrayList<>();
    lines.add(row(table.columns().stream().map(column -> inline(column.header()))));
    lines.add(row(table.columns().stream().map(column -> column.numeric() ? "---:" : "---")));
    table.rows().forEach(cells -> lines.add(row(cells.stream().map(MarkdownRenderer::cell))));
    return String.join("\n", lines);
  }

  private static String cell(Cell cell) {
    String text = inline(cell.text());
    return cell.tone() == Tone.BAD && !text.isEmpty() ? "**" + text + "**" : text;
  }

  private static String row(Stream<String> cells) {
    return cells.collect(Collectors.joining(" | ", "| ", " |"));
  }

  private static String list(Stream<String> items) {
    return items.map(item -> "- " + item).collect(Collectors.joining("\n"));
  }

  /** Escapes text that opens a line, where it could also start a list or a rule. */
  private static String opening(String text) {
    return LIST_MARK.matcher(inline(text)).replaceFirst("$1\\\\");
  }

  private static String inline(String text) {
    return entities(MARKUP.matcher(PlainText.line(text).strip()).replaceAll("\\\\$0"));
  }

  private static String entities(String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    return REFERENCE.matcher(escaped).replaceAll("$0&#8288;");
  }
}
