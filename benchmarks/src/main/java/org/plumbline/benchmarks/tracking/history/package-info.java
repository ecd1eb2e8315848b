/** Keeps JMH results over time, and finds steps and creep in them. */
@NullMarked
package org.plumbline.benchmarks.tracking.history;

import org.jspecify.annotations.NullMarked;
