/** Reads users' tables. */
@NullMarked
package org.plumbline.reports.table;

import org.jspecify.annotations.NullMarked;
