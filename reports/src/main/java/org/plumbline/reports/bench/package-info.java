/** The bench command. */
@NullMarked
package org.plumbline.reports.bench;

import org.jspecify.annotations.NullMarked;
