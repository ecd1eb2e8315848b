/** The compare, ab and history commands. */
@NullMarked
package org.plumbline.reports.tracking;

import org.jspecify.annotations.NullMarked;
