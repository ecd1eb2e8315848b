#!/bin/sh
# Bisects histories of 16 commits of the example project, in which one commit adds 15% of work.
# Run it from the checkout's root. PLACES lists the guilty commits to try; arguments are passed on.
set -eu
# Nearly all the time goes into starting JVMs, so they start lean. Each fork times fixed batches
# of calls, which keeps it short, and warms it up however busy the machine is.
export JAVA_TOOL_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData'
right=0 wrong=0 unnamed=0
for place in ${PLACES:-1 3 4 6 7 9 10 12 14 15}; do
  work=target/experiments/bisect-$place
  rm -rf "$work"
  mkdir -p "$work"
  cp -R examples/tracking/pom.xml examples/tracking/src "$work"
  git -C "$work" init --quiet
  for commit in 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do
    echo "// Commit $commit" >>"$work/src/main/java/com/example/Hashing.java"
    if [ $commit -eq "$place" ]; then echo 1150 >"$work/src/main/resources/steps.txt"; fi
    git -C "$work" add .
    git -C "$work" -c user.name=Example -c user.email=example@example.org commit --quiet --message "Commit $commit"
  done
  "${PLUMBLINE:-./plumbline}" bisect HEAD~15 HEAD planted --repository "$work" --seed "$place" \
    --build 'mvn -q package' --jar target/1000.jar -bm ss -wi 2 -wbs 3000 -i 10 -bs 100 \
    --html "$work.html" "$@" >"$work.txt" || [ $? -ne 2 ]
  verdict=$(head -n 1 "$work.txt")
  echo "Planted in commit $place. $verdict"
  case $(echo "$verdict" | grep -o "'Commit [0-9]*'" || true) in
    "'Commit $place'") right=$((right + 1)) ;;
    "") unnamed=$((unnamed + 1)) ;;
    *) wrong=$((wrong + 1)) ;;
  esac
done
echo "$right right, $wrong wrong, $unnamed without a commit."
