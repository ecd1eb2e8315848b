package org.plumbline.reports.document;

/** A dashed line across a chart at one value, such as a threshold. The label may be empty. */
public record Reference(double value, String label) {}
