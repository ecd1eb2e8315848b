package org.plumbline.benchmarks.tracking.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.apache.commons.lang3.StringUtils;

/**
 * Where a benchmark's time and allocation grew. Profiles give only the shares; the totals are those
 * of the unprofiled forks.
 *
 * @param causes the methods that gained time, the largest gain first
 * @param standsOut whether the first of them explains the slowdown, and did not just keep its share
 * @param sites the places that gained bytes, the largest gain first
 * @param before the nanoseconds an operation of each stack in the old version
 */
public record Explanation(
    List<MethodGain> causes,
    boolean standsOut,
    List<SiteGain> sites,
    Map<List<String>, Double> before,
    Map<List<String>, Double> after) {
  private static final int MOST_LISTED = 5;

  /** A gain below this part of the whole is not listed. */
  private static final double LEAST_PART = 0.05;

  /** A smaller share of the old version's samples is more than the sampler's own unsteadiness. */
  private static final double FEWER_SAMPLES = 0.8;

  /** Samples are counted, so their error is about their square root. */
  private static final double SIGMAS = 3;

  /**
   * A method's nanoseconds an operation, with those of the JDK's code and the helpers that it
   * calls.
   *
   * @param within the method in which most of the gain was spent: itself, or one of those
   */
  public record MethodGain(String method, double oldNanos, double newNanos, String within) {}

  /** The bytes an operation that one method allocates of one type. */
  public record SiteGain(String site, double oldBytes, double newBytes) {}

  /** One version's profile, with the nanoseconds and the bytes that an operation takes. */
  record Totals(StackProfile profile, double nanos, double bytes) {}

  static Explanation of(Totals old, Totals now) {
    Map<List<String>, Double> before = scaled(old.profile.time(), old.nanos);
    List<SiteGain> sites = sites(old, now);
    Map<List<String>, Double> after =
        scaled(withUnsampled(old.profile, now.profile, sites), now.nanos);
    Set<String> helpers = helpers(before, after);
    Function<List<String>, String> owner = stack -> stack.get(ownerAt(stack, helpers));
    Map<String, Double> oldOwn = sumBy(before, owner);
    Map<String, Double> newOwn = sumBy(after, owner);
    double oldSample = old.nanos / old.profile.samples();
    double newSample =
        now.nanos / Math.max(now.profile.samples(), FEWER_SAMPLES * old.profile.samples());
    List<MethodGain> causes = new ArrayList<>();
    for (String method : gainers(oldOwn, newOwn)) {
      double from = oldOwn.getOrDefault(method, 0.0);
      double to = newOwn.getOrDefault(method, 0.0);
      double variance =
          from * (1 - from / old.nanos) * oldSample + to * (1 - to / now.nanos) * newSample;
      if (to - from > SIGMAS * Math.sqrt(Math.abs(variance))) {
        Function<List<String>, String> leaf =
            stack -> owner.apply(stack).equals(method) ? stack.get(stack.size() - 1) : "";
        Map<String, Double> leaves = sumBy(after, leaf);
        leaves.remove("");
        causes.add(
            new MethodGain(
                method,
                from,
                to,
                gainers(sumBy(before, leaf), leaves).stream().findFirst().orElse(method)));
      }
    }
    return new Explanation(
        causes,
        !causes.isEmpty() && standsOut(causes.get(0), old.nanos, now.nanos),
        sites,
        before,
        after);
  }

  private static List<SiteGain> sites(Totals old, Totals now) {
    if (now.bytes < Math.max(old.bytes + 1, 1.03 * old.bytes)) {
      return List.of();
    }
    Map<String, Double> before = scaled(old.profile.allocation(), old.bytes);
    Map<String, Double> after = scaled(now.profile.allocation(), now.bytes);
    return gainers(before, after).stream()
        .map(
            site ->
                new SiteGain(site, before.getOrDefault(site, 0.0), after.getOrDefault(site, 0.0)))
        .toList();
  }

  /**
   * Returns the new samples with those that are lacking. Both versions ran equally long, so fewer
   * samples mean time outside Java code, which would otherwise be spread over innocent methods. It
   * is charged to the methods that allocate more, if any do.
   */
  private static Map<List<String>, Double> withUnsampled(
      StackProfile old, StackProfile now, List<SiteGain> sites) {
    Map<List<String>, Double> samples = new HashMap<>(now.time());
    if (now.samples() < FEWER_SAMPLES * old.samples()) {
      Map<List<String>, Double> shares = new HashMap<>();
      for (SiteGain site : sites) {
        String method = StringUtils.substringBefore(site.site, StackProfile.ALLOCATES);
        shares.merge(
            List.of(method, StackProfile.UNSAMPLED), site.newBytes - site.oldBytes, Double::sum);
      }
      samples.putAll(
          scaled(
              shares.isEmpty() ? Map.of(List.of(StackProfile.UNSAMPLED), 1.0) : shares,
              old.samples() - now.samples()));
    }
    return samples;
  }

  /** It must hold a third of the gain, and either be most of the benchmark or outgrow the rest. */
  private static boolean standsOut(MethodGain first, double oldNanos, double newNanos) {
    double part = (first.newNanos - first.oldNanos) / (newNanos - oldNanos);
    double share = first.oldNanos / oldNanos;
    return !first.method.equals(StackProfile.UNSAMPLED)
        && part >= 1.0 / 3
        && part >= Math.min(0.8, share + 0.2);
  }

  /** Returns the place of the innermost method that is neither the platform's nor a helper. */
  private static int ownerAt(List<String> stack, Set<String> helpers) {
    for (int k = stack.size() - 1; k >= 0; k--) {
      if (!StackProfile.isPlatform(stack.get(k)) && !helpers.contains(stack.get(k))) {
        return k;
      }
    }
    return stack.size() - 1;
  }

  /**
   * Returns the methods that gained time, but not for one of their main callers. Such a method is
   * no slower than it was: another caller asks more of it, and should be named.
   */
  private static Set<String> helpers(
      Map<List<String>, Double> before, Map<List<String>, Double> after) {
    Set<String> helpers = new HashSet<>();
    Function<List<String>, String> owner = stack -> stack.get(ownerAt(stack, helpers));
    Function<List<String>, List<String>> call =
        stack -> {
          String method = owner.apply(stack);
          int outermost = stack.indexOf(method);
          return List.of(outermost == 0 ? "" : owner.apply(stack.subList(0, outermost)), method);
        };
    Set<String> found;
    do {
      found = new HashSet<>();
      Map<String, Double> oldOwn = sumBy(before, owner);
      Map<String, Double> newOwn = sumBy(after, owner);
      Map<List<String>, Double> newCalls = sumBy(after, call);
      List<String> gainers = gainers(oldOwn, newOwn);
      for (Map.Entry<List<String>, Double> old : sumBy(before, call).entrySet()) {
        String method = old.getKey().get(1);
        double whole = oldOwn.getOrDefault(method, 0.0);
        double growth = newOwn.getOrDefault(method, 0.0) / whole - 1;
        double own = newCalls.getOrDefault(old.getKey(), 0.0) / old.getValue() - 1;
        if (gainers.contains(method)
            && old.getValue() > whole / 5
            && Math.abs(own) < Math.min(0.25, growth / 3)) {
          found.add(method);
        }
      }
    } while (helpers.addAll(found));
    return helpers;
  }

  /** Returns the keys that gained the most, the largest gain first. */
  private static List<String> gainers(Map<String, Double> before, Map<String, Double> after) {
    ToDoubleFunction<String> gain =
        key -> after.getOrDefault(key, 0.0) - before.getOrDefault(key, 0.0);
    double whole = after.keySet().stream().mapToDouble(gain).filter(each -> each > 0).sum();
    return after.keySet().stream()
        .filter(key -> gain.applyAsDouble(key) > LEAST_PART * whole)
        .sorted(Comparator.comparingDouble(gain).reversed())
        .limit(MOST_LISTED)
        .toList();
  }

  private static <K> Map<K, Double> sumBy(
      Map<List<String>, Double> stacks, Function<List<String>, K> key) {
    Map<K, Double> sums = new HashMap<>();
    stacks.forEach((stack, nanos) -> sums.merge(key.apply(stack), nanos, Double::sum));
    return sums;
  }

  private static <K> Map<K, Double> scaled(Map<K, Double> weights, double total) {
    double sum = weights.values().stream().mapToDouble(Double::doubleValue).sum();
    Map<K, Double> scaled = new HashMap<>(weights);
    scaled.replaceAll((key, weight) -> total * weight / sum);
    return scaled;
  }
}
