package org.plumbline.verification.derivative;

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
    String entries = Labels.count(size) + (size == 1 ? " entry" : " entries");
    String some = (undecided > 0 ? "in at least " : "in ") + Labels.count(wrong) + " of ";
    String state =
        switch (verdict) {
          case WRONG -> "wrong " + (wrong == 0 ? "somewhere in its " : some);
          case INCONCLUSIVE -> "undecided in " + Labels.count(undecided) + " of ";
          case CORRECT, KINK -> "correct in " + (size == 1 ? "its " : "all ");
        };
    return name
        + ": "
        + state
        + entries
        + (kinks == 0 ? "" : ", " + Labels.count(kinks) + " at a kink");
  }
}
