name: Benchmarks
on: pull_request
permissions:
  contents: read
jobs:
  ab:
    runs-on: ubuntu-latest
    steps:
      # HEAD is the merge of the pull request. Its first parent is the old side, and may be newer than base.sha.
      - uses: actions/checkout@v7
        with: {fetch-depth: 2, persist-credentials: false}
      # Name your copy of Plumbline here in full. Variables are empty in a pull request from a fork.
      - uses: actions/checkout@v7
        with: {repository: OWNER/plumbline, ref: COMMIT, path: plumbline, persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17}
      - run: >
          plumbline/plumbline ab --git HEAD^1 HEAD
          --build 'mvn --batch-mode package -DskipTests' --jar target/benchmarks.jar
          --budget 30 -prof gc --markdown report.md --html report.html
      - if: ${{ !cancelled() && hashFiles('report.md') != '' }}
        run: cat report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('report.html') != '' }}
        uses: actions/upload-artifact@v7
        with: {name: benchmark-report, path: report.html}
