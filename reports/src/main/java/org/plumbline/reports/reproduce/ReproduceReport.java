package org.plumbline.reports.reproduce;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Tone;
import org.plumbline.verification.papers.experiments.Claim;
import org.plumbline.verification.papers.experiments.Claim.Criterion;
import org.plumbline.verification.papers.experiments.Claim.Support;
import org.plumbline.verification.papers.experiments.Lab;
import org.plumbline.verification.papers.experiments.Savings;

/** The document and the JSON of a run on one paper or both. */
record ReproduceReport(Lab lab, List<Rerun> papers) {
  record ReproduceJson(
      long seed,
      KernelKind kernel,
      boolean quick,
      List<ClaimJson> claims,
      List<Savings> savings,
      Environment environment) {}

  record ClaimJson(
      String id,
      String claim,
      Support verdict,
      double measured,
      String words,
      List<Criterion> criteria) {}

  Document document() {
    List<Claim> claims = all(Rerun::claims);
    List<Section> sections = new ArrayList<>(List.of(ClaimSections.claims(papers, lab.quick())));
    if (!all(Rerun::savings).isEmpty()) {
      sections.add(SavingsSection.of(all(Rerun::savings)));
    }
    sections.addAll(all(Rerun::figures));
    sections.add(ClaimSections.words(claims));
    String kernel = Constants.word(lab.kernel());
    sections.add(Environment.current().section(lab.seed()).fact("Kernel", kernel).build());
    boolean allHold = claims.stream().allMatch(claim -> claim.verdict() == Support.HOLDS);
    return new Document(
        "The papers' claims",
        allHold && !lab.quick() ? Tone.GOOD : Tone.CAUTION,
        (lab.quick() ? "Preview only. " : "") + ClaimSections.summary(claims),
        sections);
  }

  ReproduceJson json() {
    List<ClaimJson> claims = all(Rerun::claims).stream().map(ReproduceReport::json).toList();
    return new ReproduceJson(
        lab.seed(), lab.kernel(), lab.quick(), claims, all(Rerun::savings), Environment.current());
  }

  private static ClaimJson json(Claim c) {
    double headline = c.criteria().get(0).measured().value();
    return new ClaimJson(c.id(), c.statement(), c.verdict(), headline, c.words(), c.criteria());
  }

  private <T> List<T> all(Function<Rerun, List<T>> part) {
    return papers.stream().map(part).flatMap(List::stream).toList();
  }
}
