package org.plumbline.reports.document;

import java.util.List;

/**
 * What a command has to say, in a form that every renderer can draw. All text is plain: renderers
 * escape it, and no markup is read from it.
 *
 * <pre>{@code
 * Table table =
 *     Table.builder().text("Check").numbers("Error").text("Verdict")
 *         .row("gradient", Numbers.significant(3e-13, 2), Cell.of("correct", Tone.GOOD))
 *         .build();
 * Section checks = Section.builder("Checks").paragraph("One row a check.").add(table).build();
 * Document report = Document.of("Audit", Tone.GOOD, "The check passed.", checks);
 * }</pre>
 *
 * @param title heads the files; the terminal starts with the verdict instead
 * @param tone the colour of the verdict's banner
 * @param verdict the answer in a sentence or two, which every format shows first
 * @param sections the evidence, the most important first
 */
public record Document(String title, Tone tone, String verdict, List<Section> sections) {
  /** Copies the list. */
  public Document {
    sections = List.copyOf(sections);
  }

  /** Returns a document of the given sections. */
  public static Document of(String title, Tone tone, String verdict, Section... sections) {
    return new Document(title, tone, verdict, List.of(sections));
  }

  /** Returns the blocks of one kind, such as every chart, in reading order. */
  public <T extends Block> List<T> blocks(Class<T> kind) {
    return sections.stream()
        .flatMap(section -> section.blocks().stream())
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }
}
