package org.plumbline.verification.papers.claims;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A claim with what was measured for it.
 *
 * @param figures one for each of the claim's criteria, in their order
 */
public record ClaimResult(Claim claim, List<Spread> figures) {
  /** How many of a claim's thresholds were met: all, some or none. */
  public enum Support {
    HOLDS,
    PARTLY,
    FAILS
  }

  /** Copies the list and checks that every criterion has its figure. */
  public ClaimResult {
    figures = List.copyOf(figures);
    if (figures.size() != claim.criteria().size()) {
      throw new IllegalArgumentException(
          claim.id() + " needs " + claim.criteria().size() + " figures, not " + figures.size());
    }
  }

  /** Returns the claim's headline figure, which is its first. */
  public Spread measured() {
    return figures.get(0);
  }

  /** Returns whether the figure at this index meets its threshold. */
  public boolean meets(int index) {
    return claim.criteria().get(index).isMetBy(figures.get(index).value());
  }

  /** Returns the verdict, which follows from the figures and the thresholds alone. */
  public Support verdict() {
    long met = IntStream.range(0, figures.size()).filter(this::meets).count();
    long thresholds = claim.criteria().stream().filter(ClaimCriterion::decides).count();
    return met == thresholds ? Support.HOLDS : met == 0 ? Support.FAILS : Support.PARTLY;
  }
}
