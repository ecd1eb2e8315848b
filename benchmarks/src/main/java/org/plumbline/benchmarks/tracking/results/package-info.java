/** Reads JMH's results from JSON, CSV and text. */
@NullMarked
package org.plumbline.benchmarks.tracking.results;

import org.jspecify.annotations.NullMarked;
