/**
 * The 35 sums of squares of Moré, Garbow and Hillstrom, "Testing Unconstrained Optimization
 * Software", ACM Transactions on Mathematical Software 7 (1981), written from their formulas.
 */
@NullMarked
package org.plumbline.benchmarks.race.mgh;

import org.jspecify.annotations.NullMarked;
