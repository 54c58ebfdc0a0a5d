name: Kernelwatch gate
description: Times a pull request against its base on your GPUs, and comments with the verdict.
inputs:
  server:
    description: The Kernelwatch server's URL.
    required: true
  token:
    description: A Kernelwatch token that may only compare.
    required: true
  target:
    description: The manifest, or its folder.
    default: .
  options:
    description: Further options of `kernelwatch submit`, separated by spaces.
    default: --timeout 1800
  github-token:
    description: The token that writes the comment.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        KERNELWATCH_SKIP_UI: "1"
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/kernelwatch"
        "$RUNNER_TEMP/kernelwatch/bin/pip" install --quiet "$GITHUB_ACTION_PATH/../.."
    # Inputs reach the shell as variables, so that no branch's name or path becomes code.
    - shell: bash
      env:
        KERNELWATCH_SERVER: ${{ inputs.server }}
        KERNELWATCH_TOKEN: ${{ inputs.token }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
        TARGET: ${{ inputs.target }}
        OPTIONS: ${{ inputs.options }}
      run: |
        set -o noglob
        "$RUNNER_TEMP/kernelwatch/bin/kernelwatch" submit "$TARGET" \
          --against "origin/$GITHUB_BASE_REF" --comment --markdown $OPTIONS | tee -a "$GITHUB_STEP_SUMMARY"
