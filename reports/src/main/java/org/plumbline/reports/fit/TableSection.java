package org.plumbline.reports.fit;

import java.util.List;
import java.util.stream.Collectors;
import org.plumbline.core.train.Variable;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.table.TrainingTable;

/** Says what was read from a table, and what was dropped. */
final class TableSection {
  private static final int MOST_NAMES = 40;
  private static final int MOST_CATEGORIES = 6;

  private TableSection() {}

  static Section of(TrainingTable table, int heldOut) {
    Section.Builder section =
        Section.builder("What was read")
            .fact("File", table.file() + ", " + table.description())
            .fact(
                "Rows",
                Numbers.count(table.data().rows())
                    + (heldOut == 0 ? "" : ", with " + Numbers.count(heldOut) + " held out"))
            .fact("Inputs", names(table.data().inputs()))
            .fact("Targets", names(table.data().targets()))
            .fact("Dropped", table.dropped().isEmpty() ? "nothing" : table.dropped().get(0));
    table.dropped().stream().skip(1).forEach(more -> section.fact("Dropped", more));
    table.warnings().forEach(section::warning);
    return section.build();
  }

  private static String names(List<Variable> columns) {
    return columns.stream()
            .limit(MOST_NAMES)
            .map(TableSection::name)
            .collect(Collectors.joining(", "))
        + (columns.size() > MOST_NAMES ? " and " + (columns.size() - MOST_NAMES) + " more" : "");
  }

  private static String name(Variable column) {
    List<String> categories = column.categories();
    if (categories.size() > MOST_CATEGORIES) {
      return column.name() + " (" + categories.size() + " categories)";
    }
    return column.name()
        + (categories.isEmpty() ? "" : " (" + String.join(" / ", categories) + ")");
  }
}
