#!/bin/sh
# Bisects histories of 16 commits of the example project, in which one commit adds 15% of work.
# Run it from the checkout's root. PLACES lists the guilty commits to try; arguments are passed on.
set -eu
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
    --build 'mvn -q package' --jar target/1000.jar "$@" >"$work.txt" || [ $? -ne 2 ]
  echo "Planted in commit $place. $(head -n 1 "$work.txt")"
done
