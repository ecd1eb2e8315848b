/** The commands that run code in turns: {@code ab} and {@code bisect}. */
@NullMarked
package org.plumbline.reports.ab;

import org.jspecify.annotations.NullMarked;
