package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks claims one by one, and turns to a nearby point for those that vanish. */
final class EntryCheck {
  /**
   * An entry vanishes, and is not merely lost in rounding, if its error bound at the point is under
   * this share of its size nearby.
   */
  private static final double VANISHED = 1e-6;

  private final Site site;
  private final Settings settings;
  private final SortedMap<Integer, Finding> findings = new TreeMap<>();
  private final SortedMap<Integer, Finding> decidedNearby = new TreeMap<>();

  /** For each coordinate, how far the function was seen to be smooth. */
  private final double[] reaches;

  private @Nullable Site nearby;
  private boolean nearbySought;

  EntryCheck(Site site, Settings settings) {
    this.site = site;
    this.settings = settings;
    reaches = site.reaches();
  }

  /** Checks every claim in a column, and returns whether any is wrong. */
  boolean checkColumn(int column) {
    Subject subject = site.subject();
    Line line = new Line(site, subject.direction(column));
    boolean wrong = false;
    for (int row = 0; row < subject.rows(); row++) {
      int index = row * subject.columns() + column;
      Finding finding = measure(site, line, index);
      findings.put(index, finding);
      wrong |= finding.isWrong();
      Estimate source = finding.slope().source();
      if (subject.direction(column).isAxis() && source.exists()) {
        reaches[column] = Math.min(reaches[column], line.step(source.outer()));
      }
    }
    return wrong;
  }

  /** Measures again, at a nearby point, the claims that are too near zero to show a fault. */
  void revisitVanishing() {
    boolean allVanish = largest(findings.values()) == 0;
    int columns = site.subject().columns();
    SortedMap<Integer, List<Integer>> byColumn = new TreeMap<>();
    findings.forEach(
        (index, finding) -> {
          if (isNearZero(finding)) {
            byColumn.computeIfAbsent(index % columns, column -> new ArrayList<>()).add(index);
          }
        });
    Site there = byColumn.isEmpty() ? null : nearby().orElse(null);
    if (there == null) {
      return;
    }
    byColumn.forEach(
        (column, indices) -> {
          Line line = new Line(there, site.subject().direction(column));
          for (int index : indices) {
            Finding second = measure(there, line, index);
            Finding first = findings.getOrDefault(index, second);
            boolean vanished = allVanish || first.errorBound() <= VANISHED * second.size();
            if (second.isWrong() || (vanished && isSeen(second))) {
              decidedNearby.put(index, second);
            }
          }
        });
  }

  /** Returns the nearby point if it decided an entry, and otherwise no coordinates. */
  double[] decidingPoint() {
    return nearby == null || decidedNearby.isEmpty() ? new double[0] : nearby.point();
  }

  /** Returns the entries checked so far, in order, with a diagnosis for each wrong one. */
  List<Entry> entries() {
    SortedMap<Integer, Finding> decided = new TreeMap<>(findings);
    decided.putAll(decidedNearby);
    double largest = largest(decided.values());
    SortedMap<Integer, Finding> wrong = new TreeMap<>(decided);
    wrong.values().removeIf(finding -> !finding.isWrong());
    Diagnoser diagnoser = new Diagnoser(wrong, this::elsewhere);
    List<Entry> entries = new ArrayList<>();
    for (Map.Entry<Integer, Finding> indexed : decided.entrySet()) {
      int index = indexed.getKey();
      Finding finding = indexed.getValue();
      boolean sizeless = finding.claim() == 0 && !finding.isWrong();
      entries.add(
          finding.toEntry(
              index,
              sizeless ? largest : finding.size(),
              decidedNearby.containsKey(index),
              finding.isWrong() ? diagnoser.diagnose(index, finding) : null));
    }
    return entries;
  }

  private Optional<Finding> elsewhere(int index) {
    long seed = settings.seed() + 1;
    Optional<Site> second =
        decidedNearby.containsKey(index) ? site.nearby(seed, reaches) : nearby();
    Direction direction = site.subject().direction(index % site.subject().columns());
    return second.map(there -> measure(there, new Line(there, direction), index));
  }

  private Optional<Site> nearby() {
    if (!nearbySought) {
      nearbySought = true;
      nearby = site.nearby(settings.seed(), reaches).orElse(null);
    }
    return Optional.ofNullable(nearby);
  }

  private Finding measure(Site at, Line line, int index) {
    double claim = at.claims()[index];
    double allowance = Double.isFinite(claim) ? settings.tolerance() * Math.abs(claim) : 0;
    int row = index / site.subject().columns();
    return Finding.confirmed(line, row, claim, at.rounding()[index], allowance);
  }

  /** Returns whether the slope cannot be told from zero well enough to show a wrong factor. */
  static boolean isNearZero(Finding finding) {
    return !finding.isWrong()
        && !finding.doubtful()
        && !finding.slope().isKink()
        && finding.slope().source().exists()
        && Double.isFinite(finding.claim())
        && !isSeen(finding);
  }

  private static boolean isSeen(Finding finding) {
    return finding.size() > 0 && finding.resolves(finding.size());
  }

  /** Returns the size of the largest slope that was measured well, or 0 if none was. */
  private static double largest(Collection<Finding> findings) {
    return findings.stream()
        .filter(EntryCheck::isSeen)
        .mapToDouble(finding -> Math.abs(finding.slope().middle()))
        .max()
        .orElse(0);
  }
}
