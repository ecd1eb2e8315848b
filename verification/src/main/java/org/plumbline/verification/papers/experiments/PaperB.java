package org.plumbline.verification.papers.experiments;

import java.util.List;
import java.util.stream.Stream;
import org.plumbline.core.Progress;
import org.plumbline.verification.papers.claims.ClaimResult;

/**
 * The experiments of Saito and Nakano, "Second-order Learning Algorithm with Squared Penalty Term",
 * rerun. Costs are counted in evaluations, where the paper has seconds.
 */
public record PaperB(Penalties penalties, TwoWeights twoWeights, CrossValidation validation) {
  /** Runs them all. */
  public static PaperB run(ExperimentOptions settings, Progress progress) {
    Lab lab = new Lab(settings, progress);
    return new PaperB(Penalties.run(lab), TwoWeights.run(lab), CrossValidation.run(lab));
  }

  /** Returns one finding for each of the paper's claims. */
  public List<ClaimResult> findings() {
    return Stream.of(penalties.findings(), twoWeights.findings(), validation.findings())
        .flatMap(List::stream)
        .toList();
  }
}
