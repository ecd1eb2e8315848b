name: Benchmarks
on: pull_request
permissions:
  contents: read
jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix: {part: [1, 2, 3, 4]}
    steps:
      # HEAD is the merge of the pull request. Its first parent is the old side, and may be newer than base.sha.
      - uses: actions/checkout@v7
        with: {fetch-depth: 2, persist-credentials: false}
      # Name your copy of Plumbline here in full. Variables are empty in a pull request from a fork.
      - uses: actions/checkout@v7
        with: {repository: OWNER/plumbline, ref: COMMIT, path: plumbline, persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17}
      # The jar holds nothing of the build's jmh {} block, so repeat its settings here.
      # A shard fails only if it cannot do its work; the last job gives the verdict.
      - run: >
          plumbline/plumbline ab --git HEAD^1 HEAD
          --build './gradlew --no-daemon jmhJar' --jar 'build/libs/*-jmh.jar'
          -wi 3 -w 1s -i 5 -r 1s --budget 60 --shard ${{ matrix.part }}/4 --out parts
          || [ $? -ne 2 ]
      - uses: actions/upload-artifact@v7
        with: {name: "part-${{ matrix.part }}", path: parts, if-no-files-found: error}
  verdict:
    needs: shard
    # A skipped job would count as a pass, so it also runs, and fails, when a shard has failed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      # Name your copy of Plumbline here in full. Variables are empty in a pull request from a fork.
      - uses: actions/checkout@v7
        with: {repository: OWNER/plumbline, ref: COMMIT, path: plumbline, persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17}
      - uses: actions/download-artifact@v8
        with: {pattern: part-*, path: parts, merge-multiple: true}
      - run: plumbline/plumbline compare parts/old parts/new --markdown report.md
      - if: ${{ !cancelled() && hashFiles('report.md') != '' }}
        run: cat report.md >> "$GITHUB_STEP_SUMMARY"
