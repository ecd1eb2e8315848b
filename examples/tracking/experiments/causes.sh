#!/bin/sh
# Plants ten regressions, and counts how often ab lists the guilty method among its first three causes.
# Run it from the checkout's root; arguments are passed on to ab.
set -eu
work=target/experiments/causes
for side in old new; do
  sources=$work/$side/src/main/java/com/example
  mkdir -p "$sources"
  cp examples/tracking/pom.xml "$work/$side"
  if [ $side = new ]; then edit=$(cat examples/tracking/experiments/planted.sed); else edit=; fi
  sed "$edit" examples/tracking/experiments/Planted.java >"$sources/Planted.java"
  mvn -q -f "$work/$side" package
done
"${PLUMBLINE:-./plumbline}" ab $work/old/target/1000.jar $work/new/target/1000.jar \
  --json $work/result.json --html $work/result.html "$@" || [ $? -eq 1 ]
python3 - $work/result.json <<'PYTHON'
import json
import sys

with open(sys.argv[1]) as file:
    rows = json.load(file)["benchmarks"]
named = [
    row["name"]
    for row in rows
    if row["name"] + "Step" in [cause["method"] for cause in row.get("causes", [])[:3]]
]
print(f"The guilty method is among the first three causes in {len(named)} of {len(rows)}.")
PYTHON
