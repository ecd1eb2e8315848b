/** Objectives made from others: sums, and a choice of the weights that are trained. */
@NullMarked
package org.plumbline.core.compose;

import org.jspecify.annotations.NullMarked;
