package org.plumbline.reports.document;

import java.util.ArrayList;
import java.util.List;

/**
 * A titled run of blocks.
 *
 * @param detail whether the terminal leaves the section out and Markdown folds it; charts never
 *     appear on the terminal, so a section of charts and the text about them should be detail
 */
public record Section(String title, boolean detail, List<Block> blocks) {
  /** Copies the list. */
  public Section {
    blocks = List.copyOf(blocks);
  }

  /** Starts a section. */
  public static Builder builder(String title) {
    return new Builder(title);
  }

  /** Returns this section, marked as detail. */
  public Section asDetail() {
    return new Section(title, true, blocks);
  }

  /** Collects blocks in reading order. */
  public static final class Builder {
    private final String title;
    private final List<Block> blocks = new ArrayList<>();
    private boolean detail;

    private Builder(String title) {
      this.title = title;
    }

    /** Marks the section as detail, which the terminal leaves out. */
    public Builder detail() {
      detail = true;
      return this;
    }

    /** Adds a table, a chart or any other block. */
    public Builder add(Block block) {
      blocks.add(block);
      return this;
    }

    /** Adds a heading inside the section. */
    public Builder heading(String text) {
      return add(new Block.Heading(text));
    }

    /** Adds running text. */
    public Builder paragraph(String text) {
      return add(new Block.Paragraph(text));
    }

    /** Adds a verdict on this part of the report. */
    public Builder finding(Tone tone, String text) {
      return add(new Block.Finding(tone, text));
    }

    /** Adds a caveat, which reaches standard error even from a detail section. */
    public Builder warning(String text) {
      return add(new Block.Warning(text));
    }

    /** Adds an unordered list, unless it is empty. */
    public Builder bullets(List<String> items) {
      return items.isEmpty() ? this : add(new Block.Bullets(items));
    }

    /** Adds a command or a formula. */
    public Builder code(String text) {
      return add(new Block.Code(text));
    }

    /** Adds a named value. Facts that follow each other form one list. */
    public Builder fact(String name, String value) {
      List<Block.Fact> facts = new ArrayList<>();
      if (!blocks.isEmpty() && blocks.get(blocks.size() - 1) instanceof Block.Facts earlier) {
        facts.addAll(earlier.facts());
        blocks.remove(blocks.size() - 1);
      }
      facts.add(new Block.Fact(name, value));
      return add(new Block.Facts(facts));
    }

    /** Returns the section. */
    public Section build() {
      return new Section(title, detail, blocks);
    }
  }
}
