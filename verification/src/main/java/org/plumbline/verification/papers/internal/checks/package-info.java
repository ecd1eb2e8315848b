/** Not API: it may change in any release. */
@NullMarked
package org.plumbline.verification.papers.internal.checks;

import org.jspecify.annotations.NullMarked;
