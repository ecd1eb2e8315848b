package org.plumbline.benchmarks.tracking.results;

import java.util.List;

/** Small files in each of JMH's formats. */
final class Fixtures {
  static final String JSON =
      """
      [{"benchmark": "a.b.Parse.run", "mode": "avgt", "threads": 2, "forks": 2,
        "jdkVersion": "17.0.9", "jvmArgs": ["-Xmx1g", "-ea"], "params": {"size": "10"},
        "primaryMetric": {"score": 2.5, "scoreError": "NaN", "scoreUnit": "us/op",
          "rawData": [[1.0, 2.0], [3.0, 4.0]]},
        "secondaryMetrics": {
          "·gc.alloc.rate.norm": {"score": 64.0, "scoreUnit": "B/op", "rawData": [[64.0], [64.0]]},
          "asm": {"score": "NaN", "scoreUnit": "---", "rawData": []}}},
       {"benchmark": "a.b.Parse.latency", "mode": "sample", "threads": 1,
        "primaryMetric": {"score": 2.0, "scoreUnit": "ms/op",
          "rawDataHistogram": [[[[1.0, 3], [5.0, 1]], [[4.0, 2]]]]}}]
      """;

  static final String CSV =
      """
      "Benchmark","Mode","Threads","Samples","Score","Score Error (99,9%)","Unit","Param: size"
      "a.b.Parse.run","avgt",2,4,"2,500000","0,100000","us/op",10
      "a.b.Parse.run:·gc.alloc.rate.norm","avgt",2,4,"64,000000",NaN,"B/op",10
      """;

  static final String SCSV =
      """
      "Benchmark";"Mode";"Threads";"Samples";"Score";"Score Error (99.9%)";"Unit";"Param: size"
      "a.b.Parse.run";"avgt";2;4;2,500000;0,100000;"us/op";10
      "a.b.Parse.run:gc.alloc.rate.norm";"avgt";2;4;64,000000;NaN;"B/op";10
      """;

  static final String TEXT =
      """
      Benchmark                     (size)   Mode  Cnt   Score   Error  Units
      Parse.run                         10   avgt    4   2,500 ± 0,100  us/op
      Parse.run:gc.alloc.rate.norm      10   avgt    4  64,000           B/op
      Parse.tiny                       N/A   avgt       ≈ 10⁻⁴           s/op
      Parse.words                      a b  thrpt    4  12,000 ± 1,000  ops/s
      """;

  static final List<String> ALL = List.of(JSON, CSV, SCSV, TEXT);

  private Fixtures() {}
}
