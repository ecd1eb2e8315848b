benchmarks:
  image: maven:3.9-eclipse-temurin-17
  timeout: 1h
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  before_script:
    # Name your copy of Plumbline here.
    - git clone --quiet https://gitlab.example.com/OWNER/plumbline.git /tmp/plumbline
    - git -C /tmp/plumbline checkout --quiet COMMIT
  script:
    # The target's commit is set only when HEAD is a merge into it. Otherwise the old side is the branch's base.
    - >
      /tmp/plumbline/plumbline ab
      --git "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}" HEAD
      --build 'mvn --batch-mode package -DskipTests' --jar target/benchmarks.jar
      --budget 30 -prof gc --junit report.xml --html report.html
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: report.xml
