/** Not API: it may change in any release. */
@NullMarked
package org.plumbline.verification.audit.internal;

import org.jspecify.annotations.NullMarked;
