/** Not API: it may change in any release. */
@NullMarked
package org.plumbline.verification.papers.claims;

import org.jspecify.annotations.NullMarked;
