/** Races optimizers from the same starts, under one stopping rule and budget. */
@NullMarked
package org.plumbline.benchmarks.race;

import org.jspecify.annotations.NullMarked;
