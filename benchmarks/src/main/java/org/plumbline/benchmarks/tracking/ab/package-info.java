/** Runs two versions in turns, until each benchmark is decided. */
@NullMarked
package org.plumbline.benchmarks.tracking.ab;

import org.jspecify.annotations.NullMarked;
