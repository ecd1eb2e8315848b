name: Benchmark history
on:
  push: {branches: [main]}
permissions:
  contents: write
jobs:
  record:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with: {path: perf, ref: perf}
      # Name your copy of Plumbline here in full.
      - uses: actions/checkout@v7
        with: {repository: OWNER/plumbline, ref: COMMIT, path: plumbline, persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17}
      - run: mvn --batch-mode package -DskipTests
      - run: java -jar target/benchmarks.jar -f 1 -foe true -prof gc -rf json -rff result.json
      - run: plumbline/plumbline history add --dir perf result.json --date "$(git log -1 --format=%cI)"
      - working-directory: perf
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add runs
          git commit --message "Record $GITHUB_SHA"
          git pull --rebase
          git push
      # Status 3 is a warning: the first runs decide nothing, and a jump needs a second run.
      - run: |
          plumbline/plumbline history check --dir perf --markdown report.md && status=0 || status=$?
          [ "$status" -eq 3 ] || exit "$status"
          echo "::warning::The benchmark history is undecided; see the job's summary."
      - if: ${{ !cancelled() && hashFiles('report.md') != '' }}
        run: cat report.md >> "$GITHUB_STEP_SUMMARY"
