/** Runs one fork at a time of a JMH jar or of a shell command, and keeps finished ones. */
@NullMarked
package org.plumbline.benchmarks.tracking.forks;

import org.jspecify.annotations.NullMarked;
