package org.plumbline.verification.audit.checks;

/**
 * A deliberate mistake in a copy of a formula, which the audit must catch.
 *
 * @param name unique, in lower case with hyphens
 * @param description the mistake, in a phrase
 * @param check one of the audit's own checks, aimed at the faulty copy; it is expected to fail
 */
public record PlantedFault(String name, String description, Check<?> check) {}
