package org.plumbline.verification.papers.experiments;

import java.util.List;

/**
 * Paper A, Fig. 1: the minimum of a function's mean under uniform noise, as the noise widens. The
 * paper gives no functions, so these two, of one and of two variables, are made to its captions.
 */
public record JumpingMinimum(BoxMeans wells, BoxMeans ridge) {
  /** Minima are sought within this distance of the origin, on each axis. */
  public static final double REACH = 3;

  /** "Abruptly": at least this many times as far as the noise grew in the same step. */
  private static final double ABRUPTLY = 10;

  public static JumpingMinimum run() {
    return new JumpingMinimum(
        new BoxMeans((u, unused) -> threeWells(u), REACH, 0, 1),
        new BoxMeans(JumpingMinimum::bowlBehindRidge, REACH, REACH, 1.5));
  }

  public List<Claim> claims() {
    double jump = wells.longestJump();
    double ridgeJump = ridge.localMinima() == 1 ? ridge.longestJump() : Double.NaN;
    Spread steps = Spread.of(jump / BoxMeans.STEP);
    Spread ridgeSteps = Spread.of(ridgeJump / BoxMeans.STEP);
    return List.of(
        Claim.of("A-jump", "The minimum can jump as the variance grows (Fig. 1)")
            .quoting("can jump abruptly and without transition")
            .showing("longest jump, one variable", Spread.of(jump))
            .atLeast(ABRUPTLY, "that jump over the step in the noise's half-width", steps)
            .atLeast(ABRUPTLY, "the same for two variables and a single minimum", ridgeSteps));
  }

  /** A narrow, deep well on the left, a middling one on the right, a wide one in the centre. */
  private static double threeWells(double u) {
    return 0.06 * u * u - 1.5 * bump(u + 2, 0.08) - 0.9 * bump(u - 2, 0.2) - 0.4 * bump(u, 0.8);
  }

  /** A bowl whose bottom at (2, 2) lies between a steep wall and a ridge with one narrow pass. */
  private static double bowlBehindRidge(double u1, double u2) {
    double along = (u1 + u2 - 2.2) / Math.sqrt(2);
    double across = (u1 - u2) / Math.sqrt(2);
    double bowl = wall(u1 - 2) + wall(u2 - 2) + 0.1 * across * across;
    return bowl + 10 * bump(along, 0.15) * (1 - bump(across, 0.15));
  }

  private static double wall(double offset) {
    return (StrictMath.expm1(3 * offset) - 3 * offset) / 20;
  }

  private static double bump(double offset, double width) {
    return StrictMath.exp(-offset * offset / (2 * width * width));
  }
}
