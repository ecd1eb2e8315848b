/** What all commands share: options, errors, progress and safe writing. */
@NullMarked
package org.plumbline.reports.cli;

import org.jspecify.annotations.NullMarked;
