/** Values by name, from a file of reference cases or from someone's port of the formulas. */
@NullMarked
package org.plumbline.verification.audit.port;

import org.jspecify.annotations.NullMarked;
