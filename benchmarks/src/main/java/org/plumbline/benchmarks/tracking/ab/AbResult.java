package org.plumbline.benchmarks.tracking.ab;

import org.plumbline.benchmarks.tracking.compare.Comparison;
import org.plumbline.benchmarks.tracking.results.ResultSet;

/**
 * What an interleaved run measured and concluded.
 *
 * @param before the old jar's forks, marked so that a later comparison pairs them again
 * @param forks how many forks there were, on both sides together
 * @param reusedForks how many of them an earlier run had finished
 */
public record AbResult(
    ResultSet before, ResultSet after, Comparison comparison, int forks, int reusedForks) {}
