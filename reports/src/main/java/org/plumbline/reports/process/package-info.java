/** Talks to a user's program, a line at a time. */
@NullMarked
package org.plumbline.reports.process;

import org.jspecify.annotations.NullMarked;
