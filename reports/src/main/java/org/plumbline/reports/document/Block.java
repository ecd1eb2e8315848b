package org.plumbline.reports.document;

import java.util.List;

/** One piece of a section. {@link Section.Builder} has a method for each simple kind. */
public sealed interface Block
    permits Block.Heading,
        Block.Paragraph,
        Block.Finding,
        Block.Warning,
        Block.Bullets,
        Block.Facts,
        Block.Code,
        Table,
        Chart {

  /** A heading inside a section. */
  record Heading(String text) implements Block {}

  /** Running text. */
  record Paragraph(String text) implements Block {}

  /** A verdict on one part of the report, drawn as a small banner. */
  record Finding(Tone tone, String text) implements Block {}

  /** A caveat. Files show it in place; on the terminal it goes to standard error. */
  record Warning(String text) implements Block {}

  /** An unordered list. */
  record Bullets(List<String> items) implements Block {
    /** Copies the list. */
    public Bullets {
      items = List.copyOf(items);
    }
  }

  /** Named values, one a line. */
  record Facts(List<Fact> facts) implements Block {
    /** Copies the list. */
    public Facts {
      facts = List.copyOf(facts);
    }
  }

  /** One line of {@link Facts}. */
  record Fact(String name, String value) {}

  /** A command or a formula, kept as typed in a fixed-width font. */
  record Code(String text) implements Block {}
}
