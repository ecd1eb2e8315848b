/** The race command. */
@NullMarked
package org.plumbline.reports.race;

import org.jspecify.annotations.NullMarked;
