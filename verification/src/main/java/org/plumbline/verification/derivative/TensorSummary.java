package org.plumbline.verification.derivative;

import java.util.Locale;
import org.plumbline.verification.Verdict;

/**
 * The verdict on the derivative with respect to one {@link Tensor}.
 *
 * @param size how many entries of the derivative belong to it
 * @param wrong how many of them were found to be wrong; a search that stops early finds only some
 * @param undecided how many were neither confirmed nor found to be wrong
 * @param kinks how many are valid at a kink
 */
public record TensorSummary(
    String name, Verdict verdict, int size, int wrong, int undecided, int kinks) {
  /** Returns one line, such as "hidden.bias: wrong in 8 of 8 entries". */
  public String describe() {
    String entries = String.format(Locale.ROOT, size == 1 ? "%,d entry" : "%,d entries", size);
    String state =
        switch (verdict) {
          case WRONG ->
              wrong == 0
                  ? "wrong somewhere in its " + entries
                  : String.format(
                      Locale.ROOT,
                      "wrong in %s%,d of %s",
                      undecided > 0 ? "at least " : "",
                      wrong,
                      entries);
          case INCONCLUSIVE ->
              String.format(Locale.ROOT, "undecided in %,d of %s", undecided, entries);
          case CORRECT, KINK -> "correct in " + (size == 1 ? "its " : "all ") + entries;
        };
    return name
        + ": "
        + state
        + (kinks == 0 ? "" : String.format(Locale.ROOT, ", %,d at a kink", kinks));
  }
}
