package org.plumbline.verification.derivative;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import org.plumbline.core.Seeds;
import org.plumbline.verification.Verdict;

/**
 * Checks many claims at once along random directions, and halves a direction that fails until
 * single entries remain.
 *
 * <p>Directions come in two kinds. One moves each coordinate in proportion to its size, so it keeps
 * every sign and leaves zeros alone. The other moves small coordinates as far as typical ones.
 */
final class DirectionCheck {
  private static final int DIRECTIONS = 6;

  /** The search ends once it has this many wrong columns. */
  private static final int MOST_WRONG = 8;

  /** The most blocks tried in search of wrong entries: eight paths of 20 halvings. */
  private static final int MOST_BLOCKS = 320;

  /** The most blocks tried in order to set kinks and the domain's edges apart from the rest. */
  private static final int MOST_KINK_BLOCKS = 100;

  /** A sum with random signs stays within this many times the root of its terms' squares. */
  private static final double SPREAD = 4;

  private final Site site;
  private final Settings settings;
  private final EntryCheck singles;
  private final List<Entry> directions = new ArrayList<>();
  private final double[] leastFault;
  private int blocksLeft;
  private int wrongColumns;
  private boolean vanishes = true;
  private boolean nothingAmiss = true;

  DirectionCheck(Site site, Settings settings) {
    this.site = site;
    this.settings = settings;
    singles = new EntryCheck(site, settings);
    leastFault = new double[site.claims().length];
    Arrays.fill(leastFault, Double.POSITIVE_INFINITY);
    run();
  }

  /** Returns whether every direction's slope is too near zero to show a fault. */
  boolean vanishes() {
    return vanishes;
  }

  /** Returns whether some claims are 0, which hides a wrong factor, and nothing else is amiss. */
  boolean hasUntriedZeros() {
    return nothingAmiss && Arrays.stream(site.claims()).anyMatch(claim -> claim == 0);
  }

  List<Entry> directions() {
    return directions;
  }

  List<Entry> entries() {
    return singles.entries();
  }

  /** Returns how many claims other than 0 could be wrong by 1% without any check showing it. */
  int unseen(List<Entry> entries) {
    entries.forEach(entry -> leastFault[entry.index()] = 0);
    int unseen = 0;
    for (int k = 0; k < leastFault.length; k++) {
      double claim = Math.abs(site.claims()[k]);
      boolean seen =
          claim == 0 ? Double.isFinite(leastFault[k]) : leastFault[k] <= Finding.COARSEST * claim;
      unseen += seen ? 0 : 1;
    }
    return unseen;
  }

  private void run() {
    Direction troubled = null;
    for (int k = 0; k < DIRECTIONS; k++) {
      settings.progress().update("directions", k, DIRECTIONS);
      Direction direction =
          Direction.random(site.point(), k % 2 == 0, Seeds.stream(settings.seed(), 2, k));
      List<Finding> findings = measure(direction, true);
      record(direction, findings);
      nothingAmiss &= findings.stream().noneMatch(DirectionCheck::isAmiss);
      vanishes &= findings.stream().allMatch(EntryCheck::isNearZero);
      if (findings.stream().anyMatch(Finding::isWrong)) {
        blocksLeft = MOST_BLOCKS;
        halve(direction, Finding::isWrong);
        if (wrongColumns > 0) {
          break;
        }
      }
      if (findings.stream().anyMatch(DirectionCheck::isTroubled)) {
        troubled = direction;
      }
    }
    if (troubled != null && wrongColumns == 0) {
      blocksLeft = MOST_KINK_BLOCKS;
      halve(troubled, DirectionCheck::isAmiss);
    }
    settings.progress().update("directions", DIRECTIONS, DIRECTIONS);
  }

  private static boolean isAmiss(Finding finding) {
    return finding.isWrong() || isTroubled(finding);
  }

  private static boolean isTroubled(Finding finding) {
    return finding.slope().isKink() || !finding.slope().source().exists();
  }

  private void halve(Direction direction, Predicate<Finding> suspect) {
    double[] block = direction.block();
    if (block.length == 1) {
      wrongColumns += singles.checkColumn(direction.from()) ? 1 : 0;
      return;
    }
    int[] cuts = {0, block.length / 2, block.length};
    for (int k = 0; k < 2 && wrongColumns < MOST_WRONG && blocksLeft-- > 0; k++) {
      Direction half =
          new Direction(
              direction.from() + cuts[k], Arrays.copyOfRange(block, cuts[k], cuts[k + 1]));
      List<Finding> findings = measure(half, false);
      if (findings.stream().anyMatch(suspect)) {
        halve(half, suspect);
      } else if (wrongColumns == 0) {
        record(half, findings);
      }
    }
  }

  private List<Finding> measure(Direction direction, boolean confirm) {
    Line line = new Line(site, direction);
    double[] claims = site.subject().along(direction, site.claims());
    List<Finding> findings = new ArrayList<>();
    for (int row = 0; row < claims.length; row++) {
      double rounding = SPREAD * norm(direction, row, k -> site.rounding()[k]);
      double allowance = SPREAD * settings.tolerance() * size(direction, row);
      findings.add(
          confirm
              ? Finding.confirmed(line, row, claims[row], rounding, allowance)
              : Finding.tentative(line, row, claims[row], rounding, allowance));
    }
    return findings;
  }

  private void record(Direction direction, List<Finding> findings) {
    for (int row = 0; row < findings.size(); row++) {
      Finding finding = findings.get(row);
      // Kinks of opposite senses can put a sum outside its slopes while each entry is within its
      // own.
      if (finding.isWrong() && finding.slope().isKink()) {
        finding = finding.undecided();
      }
      double size = Math.max(size(direction, row), finding.size());
      Entry entry = finding.toEntry(directions.size(), size, false, null);
      directions.add(entry);
      for (int k = 0; entry.verdict() == Verdict.CORRECT && k < direction.block().length; k++) {
        int index = row * site.subject().columns() + direction.from() + k;
        double fault = Finding.MARGIN * entry.tolerance() / Math.abs(direction.block()[k]);
        leastFault[index] = fault < leastFault[index] ? fault : leastFault[index];
      }
    }
  }

  /** Returns the typical size of a row's slope along such a direction, whatever its signs. */
  private double size(Direction direction, int row) {
    return norm(direction, row, k -> Double.isFinite(site.claims()[k]) ? site.claims()[k] : 0);
  }

  private double norm(Direction direction, int row, IntToDoubleFunction ofClaim) {
    int offset = row * site.subject().columns() + direction.from();
    double[] terms = new double[direction.block().length];
    Arrays.setAll(terms, k -> Math.abs(direction.block()[k] * ofClaim.applyAsDouble(offset + k)));
    double largest = Arrays.stream(terms).max().orElse(0);
    return largest == 0
        ? 0
        : largest * Math.sqrt(Arrays.stream(terms).map(t -> (t / largest) * (t / largest)).sum());
  }
}
