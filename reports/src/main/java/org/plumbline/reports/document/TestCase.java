package org.plumbline.reports.document;

/**
 * One thing that a command judged, as a CI server lists it.
 *
 * @param tone BAD is a failure, CAUTION is undecided and shown as skipped, and the rest pass
 * @param message why, in a sentence
 */
public record TestCase(String name, Tone tone, String message) {}
