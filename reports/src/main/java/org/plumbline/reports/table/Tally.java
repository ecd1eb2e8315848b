package org.plumbline.reports.table;

import java.util.List;
import org.plumbline.reports.document.Numbers;

/** Counts lines of one kind, and remembers the first. */
final class Tally {
  private long count;
  private long firstLine;

  void add(long line) {
    if (count++ == 0) {
      firstLine = line;
    }
  }

  long count() {
    return count;
  }

  /** Adds a note such as "3 rows of empty cells (from line 7)", unless nothing was counted. */
  void report(String noun, String kind, List<String> notes) {
    if (count > 0) {
      String place = (count == 1 ? " (line " : " (from line ") + firstLine + ")";
      notes.add(Numbers.count(count, noun) + " " + kind + place);
    }
  }
}
