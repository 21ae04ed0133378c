# Tests the golden images in this repository, and explains what a pull request does to them.
#
# Set the repository variable PLUMBLINE_SOURCE to the Git URL of Plumbline's source.
# To accept a run's new pictures, run this workflow by hand on the branch, with that run's number.
name: Plumbline

on:
  pull_request:
  push:
    branches: [main, master]
  workflow_dispatch:
    inputs:
      approve_run:
        description: The number in the address of the run whose pictures to approve
        required: true

permissions:
  contents: read

env:
  # Pixels depend on the version, so everyone uses the same one.
  PLUMBLINE_VERSION: "@VERSION@"
  # Every *.scene.json in or below this folder.
  SUITE: .

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - id: cache
        uses: actions/cache@v4
        with:
          path: tool
          key: plumbline-${{ env.PLUMBLINE_VERSION }}-${{ vars.PLUMBLINE_REF }}-ubuntu-24.04
      - if: steps.cache.outputs.cache-hit != 'true'
        env:
          SOURCE: ${{ vars.PLUMBLINE_SOURCE }}
          REF: ${{ vars.PLUMBLINE_REF }}
        run: |
          git clone "${SOURCE:?set the repository variable PLUMBLINE_SOURCE}" source
          git -C source checkout --detach "${REF:-v$PLUMBLINE_VERSION}"
          sudo apt-get update
          sudo apt-get install -y cmake ninja-build pkgconf libpng-dev libjansson-dev \
            libcglm-dev libstb-dev libmd-dev libdeflate-dev libutf8proc-dev
          cmake -S source -B build -G Ninja -DPLUMB_GL=OFF -DCMAKE_BUILD_RPATH="\$ORIGIN"
          cmake --build build --target plumbline
          mkdir tool
          cp build/plumbline tool/
          # The other jobs install nothing, so the program takes its libraries along.
          ldd build/plumbline | awk '/=>/ && !/lib[cm]\.so/ {print $3}' | xargs cp -t tool
      - run: tool/plumbline --version | grep -Fx "plumbline $PLUMBLINE_VERSION"
      - uses: actions/upload-artifact@v4
        with:
          name: plumbline
          path: tool
          retention-days: 7

  test:
    if: github.event_name != 'workflow_dispatch'
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - uses: actions/download-artifact@v4
        with:
          name: plumbline
          path: ${{ runner.temp }}
      - env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          chmod +x "$RUNNER_TEMP/plumbline"
          "$RUNNER_TEMP/plumbline" test "$SUITE" --shard "$SHARD" --report "$RUNNER_TEMP/part"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: plumbline-part-${{ matrix.shard }}
          path: ${{ runner.temp }}/part
          retention-days: 1

  # Make this the required check: it fails if a shot did, or if any shard did not report.
  verdict:
    # A skipped job counts as passed, so a run that is started by hand must not have this check.
    name: ${{ github.event_name == 'workflow_dispatch' && 'no verdict' || 'verdict' }}
    if: always() && github.event_name != 'workflow_dispatch'
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: plumbline
      - uses: actions/download-artifact@v4
        with:
          pattern: plumbline-part-*
          path: parts
      - env:
          SHARDS: ${{ needs.test.result }}
        run: |
          chmod +x plumbline
          ./plumbline merge parts/* --report report
          test "$SHARDS" = success
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: plumbline-report
          path: report

  judge:
    if: github.event_name == 'pull_request'
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          lfs: true
      - uses: actions/download-artifact@v4
        with:
          name: plumbline
          path: ${{ runner.temp }}
      - env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          chmod +x "$RUNNER_TEMP/plumbline"
          before=$(git merge-base "$BASE" HEAD)
          if ! git ls-tree -rz --name-only "$before" -- "$SUITE" | grep -qz '\.scene\.json$'; then
            echo "Plumbline: this pull request adds the suite." >>"$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          status=0
          "$RUNNER_TEMP/plumbline" judge "$SUITE" --rev "$before" --report "$RUNNER_TEMP/changes" \
            --markdown "$RUNNER_TEMP/summary.md" || status=$?
          cat "$RUNNER_TEMP/summary.md" >>"$GITHUB_STEP_SUMMARY"
          # 1 only says that pixels changed; the goldens decide whether that is wanted.
          test "$status" -le 1
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: plumbline-changes
          path: ${{ runner.temp }}/changes
          if-no-files-found: ignore

  approve:
    if: github.event_name == 'workflow_dispatch'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      actions: read
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - uses: actions/download-artifact@v4
        with:
          name: plumbline
          path: ${{ runner.temp }}
      - uses: actions/download-artifact@v4
        with:
          name: plumbline-report
          path: ${{ runner.temp }}/report
          run-id: ${{ inputs.approve_run }}
          github-token: ${{ github.token }}
      - env:
          RUN: ${{ inputs.approve_run }}
        run: |
          chmod +x "$RUNNER_TEMP/plumbline"
          "$RUNNER_TEMP/plumbline" approve "$SUITE" --from "$RUNNER_TEMP/report"
          git add "$SUITE"
          git -c "user.name=$GITHUB_ACTOR" -c "user.email=$GITHUB_ACTOR@users.noreply.github.com" \
            commit -m "Approve the pictures of run $RUN"
          git push
