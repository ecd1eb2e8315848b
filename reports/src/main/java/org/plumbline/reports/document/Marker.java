package org.plumbline.reports.document;

/** One point singled out by a ring and a label, such as a minimum or a chosen setting. */
public record Marker(double x, double y, String label, Tone tone) {}
