/** Runs two JMH jars fork by fork, interleaved. */
@NullMarked
package org.plumbline.benchmarks.tracking.ab;

import org.jspecify.annotations.NullMarked;
