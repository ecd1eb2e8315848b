package org.plumbline.reports.table;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.plumbline.reports.document.Numbers;

/** Counts lines by their kind, and remembers the first of each. */
final class Tally {
  private record Count(String noun, long firstLine, long count) {}

  private final Map<String, Count> kinds = new LinkedHashMap<>();

  void add(String noun, String kind, long line) {
    kinds.merge(
        kind, new Count(noun, line, 1), (a, b) -> new Count(noun, a.firstLine, a.count + 1));
  }

  /** Returns notes such as "3 rows of empty cells (from line 7)". */
  List<String> notes() {
    return kinds.entrySet().stream().map(kind -> note(kind.getKey(), kind.getValue())).toList();
  }

  private static String note(String kind, Count seen) {
    String place = (seen.count == 1 ? " (line " : " (from line ") + seen.firstLine + ")";
    return Numbers.count(seen.count, seen.noun) + " " + kind + place;
  }
}
