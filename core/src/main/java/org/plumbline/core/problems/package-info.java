/** The papers' problems and two larger ones, drawn from a seed. */
@NullMarked
package org.plumbline.core.problems;

import org.jspecify.annotations.NullMarked;
