# Gates a merge request, and comments with the verdict. docs/gate.md lists the variables to set.
kernelwatch:
  image: python:3.12
  rules:
    # A fork's code must not run on your GPUs unless a person asks for it.
    - if: $CI_MERGE_REQUEST_IID && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID != $CI_MERGE_REQUEST_PROJECT_ID
      when: manual
      allow_failure: true
    - if: $CI_MERGE_REQUEST_IID
  variables:
    GIT_DEPTH: 0
    GATE_TARGET: .
    GATE_OPTIONS: --timeout 1800
  before_script:
    - KERNELWATCH_SKIP_UI=1 pip install --quiet "$KERNELWATCH_PACKAGE"
  script:
    - set -f
    # A merged-results pipeline builds a merge with the target's tip, and only there is that set.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - kernelwatch submit "$GATE_TARGET" --against "$base" --comment $GATE_OPTIONS
