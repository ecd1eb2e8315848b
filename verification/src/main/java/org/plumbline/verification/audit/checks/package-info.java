/** The claims that the audit and the properties test, and the cases that they test them on. */
@NullMarked
package org.plumbline.verification.audit.checks;

import org.jspecify.annotations.NullMarked;
