package org.plumbline.reports.reproduce;

import java.util.List;
import org.plumbline.reports.document.Section;
import org.plumbline.verification.papers.experiments.Claim;
import org.plumbline.verification.papers.experiments.Savings;

/** What the experiments of one paper gave. */
record Rerun(String paper, List<Claim> claims, List<Savings> savings, List<Section> figures) {}
