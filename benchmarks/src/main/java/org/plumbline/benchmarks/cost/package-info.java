/** Runs Plumbline's own benchmarks, and reads their results as costs per pattern. */
@NullMarked
package org.plumbline.benchmarks.cost;

import org.jspecify.annotations.NullMarked;
