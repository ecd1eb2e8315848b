#!/bin/sh
# Runs hyperfine and pytest-benchmark through ab, on identical code and on 20% more work.
# Run it from the checkout's root, with both on the PATH; arguments are passed on to ab.
set -eu
work=target/experiments/harnesses
mkdir -p $work
cat >$work/test_sum.py <<'PYTHON'
import os


def test_sum(benchmark):
    benchmark(sum, range(1000 * int(os.environ["WORK"])))
PYTHON
hyperfine="hyperfine -N --warmup 2 --runs 10 --export-json $work/result.json \"awk 'BEGIN { for (k = 0; k < \${WORK}0000; k++) s += k }'\""
pytest="pytest -q -p no:cacheprovider $work --benchmark-timer time.process_time --benchmark-max-time 0.1 --benchmark-json $work/result.json"
for harness in "$pytest" "$hyperfine"; do
  for amount in 100 120; do
    status=0
    "${PLUMBLINE:-./plumbline}" ab --old "export WORK=100; $harness" --new "export WORK=$amount; $harness" \
      --results $work/result.json "$@" || status=$?
    echo "${harness%% *}, $amount against 100: status $status."
  done
done
