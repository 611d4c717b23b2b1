name: reckon
description: Diagnose the log of a build or a test run, annotate the likely cause, and write the job summary

inputs:
  log:
    description: The log, a test report, or a folder of them
    required: true
  exit-code:
    description: The exit code of the command that wrote it
    default: ""
  compare:
    description: If true, the default branch caches a redacted copy of its log, and failures in that copy are known
    default: "false"
  fail-on-new:
    description: If true, fail when a failure is not known, or the run is not understood
    default: "false"
  sarif:
    description: Also write SARIF to this file
    default: ""
  cache-key:
    description: Tells apart the jobs of a matrix
    default: ""
  download-url:
    description: The folder of the release's files. By default, the release that the action's tag names
    default: ""

runs:
  using: composite
  steps:
    - name: Install reckon
      shell: bash
      env:
        RELEASE: ${{ github.server_url }}/${{ github.action_repository }}/releases/download/${{ github.action_ref }}
        DOWNLOAD_URL: ${{ inputs.download-url }}
      run: bash "$GITHUB_ACTION_PATH/install" "${DOWNLOAD_URL:-$RELEASE}"

    - uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/reckon-cache
        key: reckon/${{ runner.os }}/${{ github.workflow }}/${{ github.job }}/${{ inputs.cache-key }}/${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: reckon/${{ runner.os }}/${{ github.workflow }}/${{ github.job }}/${{ inputs.cache-key }}/

    # Inputs reach the script as variables, so that none is read as code.
    - name: Diagnose
      shell: bash
      env:
        LOG: ${{ inputs.log }}
        EXIT_CODE: ${{ inputs.exit-code }}
        COMPARE: ${{ inputs.compare }}
        FAIL_ON_NEW: ${{ inputs.fail-on-new }}
        SARIF: ${{ inputs.sarif }}
      run: bash "$GITHUB_ACTION_PATH/diagnose"

    # Only the default branch saves, so every other branch starts from its index and its failures.
    - if: ${{ !cancelled() && github.ref_name == github.event.repository.default_branch }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/reckon-cache
        key: reckon/${{ runner.os }}/${{ github.workflow }}/${{ github.job }}/${{ inputs.cache-key }}/${{ github.run_id }}-${{ github.run_attempt }}
