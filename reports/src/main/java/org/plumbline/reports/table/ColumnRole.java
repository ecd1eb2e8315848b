package org.plumbline.reports.table;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * Whether a column identifies its rows or measures them. Its name and its set of values each give
 * evidence, and the order of the rows gives none. Under a name that these lists do not know, values
 * like an identifier's leave a column in doubt.
 */
enum ColumnRole {
  IDENTIFIER,
  DATE,
  MEASUREMENT,
  DOUBTFUL;

  private static final String NUMBER =
      "(#|no|nr|num|nbr|number|nummer|numero|idx|index|code|key|ref|serial|seq|номер|編號|编号|序号|番号)";
  private static final String THING =
      "(account|animal|case|client|cust(omer)?|employee|individual|invoice|item|kunden?|member|obs|order"
          + "|participant|patient|person|rec(ord)?|respondent|row(names?)?|run|sample|seq|serial|specimen"
          + "|student|subj(ect)?|ticket|transaction|trial|unnamed|user)";
  private static final String GROUP =
      "(article|batch|cent(er|re)|clinic|cluster|community|device|district|group|hospital|lot|school"
          + "|site|store|study)";
  private static final String SUFFIX = "( \\d+){0,2}( ?[(\\[].*)?";
  private static final String ID_WORD =
      "id .*|(.* )?(id|uu?id|guid|identifi(er|ant|cador)|kennung)";
  private static final Pattern ID =
      Pattern.compile("(" + ID_WORD + "|" + THING + " ?(id|" + NUMBER + "))" + SUFFIX);

  /** What pandas and the programs that plan experiments call their row numbers. */
  private static final String ROW_NUMBER = "(index )?level 0|(std|standard|run) order";

  private static final Pattern COUNTER =
      Pattern.compile("|" + ROW_NUMBER + "|(" + NUMBER + "|[cpsu]id|.* key)" + SUFFIX);
  private static final Pattern ENTITY = Pattern.compile(THING + SUFFIX);
  private static final Pattern NUMBERED =
      Pattern.compile("(.* " + NUMBER + "|.*(nr|num|nummer))" + SUFFIX);
  private static final Pattern DATED =
      Pattern.compile("(?!.*\\b(to|since|from) )(date of .*|(.* )?(date( ?time)?|time ?stamp))");
  private static final Pattern UNIT =
      Pattern.compile(
          ".*(%|(?<!\\bn)°).*|.*\\w[ (\\[/]+([kcmnuµμ]?(m|g|s|l|v|a|w|j|hz|pa|mol|ohm)[23²³]?|[cfhk]|bar|db|deg|ft"
              + "|[km]n|lbs?|min|pct|ppm|psi|sec|yrs?)[)\\]]?");
  private static final Pattern QUANTITY =
      Pattern.compile(
          "[a-hj-mo-z]|(n|num|no of|number of|reynolds) .*|(.* )?(age|alter|altitude|amount|angle|area"
              + "|concentration|cost|count|current|cycle|day|depth|diameter|distance|dose|druck|duration"
              + "|edad|elapsed|energy|epoch|flow|force|freq(uency)?|generation|height|hour|humidity"
              + "|income|iteration|length|level|load|mass|minute|month|pct|percent|population|position|power"
              + "|pressure|price|quarter|radius|rank|rate|rating|rpm|salary|score|second|size|speed|step"
              + "|strain|stress|temp(eratur[ae]?)?|thickness|tiempo|time|torque|total|velocity|volt(age)?"
              + "|volume|wavelength|week|weight|width|year|zeit)s?( .*)?");

  /** No more values than this can single out a row, or show how they are spread. */
  static final int FEW = 12;

  /** Of real columns, nearly all identifiers lie within this Kolmogorov distance of uniform. */
  private static final double EVEN = 0.125;

  /** Judges one of a table's columns, whose name is empty if the header leaves it blank. */
  static ColumnRole of(String name, ColumnValues column, List<ColumnValues> table) {
    // R's readr names a blank header by its place, as in "...1".
    String words = name.matches("\\.{3}\\d+") ? "" : words(name);
    boolean named = ID.matcher(words).matches();
    boolean mentioned = named || words.contains(" id ");
    if (UNIT.matcher(words).matches() || !(column.isText() || column.isWhole())) {
      return mentioned ? DOUBTFUL : MEASUREMENT;
    }
    // A data frame's index stands first, and repeats where frames were joined.
    if (named || (column.index == 0 && column.isWhole() && words.matches("|unnamed 0"))) {
      return IDENTIFIER;
    }
    double[] sorted = column.values().sorted().toArray();
    int different = WildValues.different(sorted).length;
    boolean many = different > FEW;
    if (many && DATED.matcher(words).matches()) {
      return DATE;
    }
    boolean numbers = !column.isText();
    boolean repeated = 2 * different <= sorted.length;
    boolean handedOut =
        many
            && (column.holdsCodes()
                || (numbers
                    && (areHandedOut(sorted)
                        || (repeated && table.stream().anyMatch(column::isKeyOf)))
                    && !(repeated && isCommonScale(sorted, table))));
    if (ENTITY.matcher(words).matches() || COUNTER.matcher(words).matches()) {
      if (handedOut || (different > 2 && different >= 0.9 * sorted.length)) {
        return IDENTIFIER;
      }
      // A few values under "item 2" are a questionnaire's answers.
      return many || (words.matches(THING) && different > 2 && numbers) ? DOUBTFUL : MEASUREMENT;
    }
    // R calls a column of row numbers X.
    boolean quantity = QUANTITY.matcher(words).matches() && !name.equals("X");
    boolean numbered =
        mentioned || NUMBERED.matcher(words).matches() || (numbers && words.matches(GROUP));
    boolean suspect = numbered ? handedOut || (many && !quantity) : handedOut && !quantity;
    return suspect ? DOUBTFUL : MEASUREMENT;
  }

  /**
   * Numbers that are handed out cover their range evenly, however sparse or repeated, or are long
   * and of one length. Groups of uneven size are counted from 0 or 1 without a gap, and the first
   * and last quarter of them hold at least half their share of the rows. Measurements bunch up,
   * thin out at an end, are years, or go in steps above 1.
   */
  private static boolean areHandedOut(double[] sorted) {
    int n = sorted.length;
    double low = sorted[0];
    double high = sorted[n - 1];
    long step = 0;
    double distance = 0;
    for (int i = 0; i < n; i++) {
      step = ArithmeticUtils.gcd(step, (long) (sorted[i] - low));
      double place = (sorted[i] - low + 0.5) / (high - low + 1);
      distance = Math.max(distance, Math.abs(place - (i + 0.5) / n));
    }
    boolean oneLength = low >= 1e6 && (int) Math.log10(low) == (int) Math.log10(high);
    double quarter = (high - low) / 4;
    boolean counted =
        low <= 1
            && WildValues.different(sorted).length == high - low + 1
            && sorted[n / 8] <= low + quarter
            && sorted[n - 1 - n / 8] >= high - quarter;
    boolean years = low >= 1800 && high <= 2050;
    // A few scattered values lie evenly by chance.
    boolean enough = n > 2 * FEW || high - low < 2 * n;
    return low >= 0 && step == 1 && !years && enough && (distance <= EVEN || oneLength || counted);
  }

  /** Three columns of one range, as pixels and scores are, share a scale and no numbering. */
  private static boolean isCommonScale(double[] sorted, List<ColumnValues> table) {
    return table.stream()
        .filter(ColumnValues::isWhole)
        .map(column -> column.values().summaryStatistics())
        .filter(range -> range.getMin() == sorted[0] && range.getMax() == sorted[sorted.length - 1])
        .skip(2)
        .findAny()
        .isPresent();
  }

  /** Spells PassengerID2, PASSENGER_ID_2 and passenger.id.2 as "passenger id 2". */
  private static String words(String name) {
    String breaks =
        "(?<=\\p{Ll})(?=\\p{Lu}|#)|(?<=ID)(?=\\p{Lu}\\p{Ll})|(?<=(?i:id|no))(?=\\d)|[-_.:'\\s]+";
    return StringUtils.stripAccents(name).replaceAll(breaks, " ").strip().toLowerCase(Locale.ROOT);
  }
}
