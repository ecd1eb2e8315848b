package org.plumbline.reports.check;

import java.util.List;
import org.plumbline.verification.derivative.DerivativeReport;
import org.plumbline.verification.derivative.TaylorPoint;

/**
 * The check of one derivative.
 *
 * @param value the function at the point, or NaN if it has several values
 * @param requests the lines that the verdict took; those for the Taylor test are not counted
 * @param taylor empty unless charts are drawn
 */
record CheckOutcome(
    List<String> program,
    double value,
    double tolerance,
    long seed,
    long requests,
    DerivativeReport report,
    List<TaylorPoint> taylor) {}
