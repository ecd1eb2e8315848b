/** Finds the commit that made a benchmark slower. */
@NullMarked
package org.plumbline.benchmarks.tracking.bisect;

import org.jspecify.annotations.NullMarked;
